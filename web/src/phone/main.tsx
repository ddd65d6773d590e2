import "../shared/base.css";
import "../shared/controls.css";
import "./phone.css";
import { signal } from "@preact/signals";
import { render } from "preact";
import { Join } from "../features/seats/Join";
import type { PlayerView } from "../generated/types";
import { key, table } from "../shared/api";
import { close, Notice } from "../shared/Dialog";
import { follow } from "../shared/live";
import { applyTheme, recall, store } from "../shared/stored";
import { guardTaps } from "../shared/taps";
import { Seat } from "./Seat";

const view = signal<PlayerView | null>(null);
const joinKey = location.hash.slice(1) || recall(`join:${table}`);

let disconnect = () => {};

// Leaves the seat. The stored key is kept, so that picking the same name again needs no approval.
function stand(): void {
  disconnect();
  close();
  view.value = null;
  key.value = "";
}

// They have chosen to play someone else, so a reload must not seat them again.
function leave(): void {
  store(`left:${table}`, "yes");
  stand();
}

function sit(seatKey: string): void {
  store(`seat:${table}`, seatKey);
  store(`left:${table}`, "");
  key.value = seatKey;
  disconnect = follow(view, stand);
}

function App() {
  return (
    <>
      {view.value ? (
        <Seat view={view.value} stand={leave} />
      ) : key.value ? (
        <main class="splash stack">
          <h1>Coreclue</h1>
          <p class="muted">
            Finding the table… If this goes on, the GM’s laptop is asleep or has a new address: scan the code
            again.
          </p>
        </main>
      ) : (
        <Join
          joinKey={joinKey}
          lastKey={recall(`seat:${table}`)}
          lastName={recall(`name:${table}`)}
          sit={sit}
        />
      )}
      {!view.value && <Notice />}
    </>
  );
}

applyTheme();
guardTaps();
store(`join:${table}`, joinKey);
// A renewed link differs only after the #, which does not reload the page by itself.
addEventListener("hashchange", () => location.reload());
view.subscribe((now) => now && store(`name:${table}`, now.sheet.name));
if (recall(`seat:${table}`) && !recall(`left:${table}`)) sit(recall(`seat:${table}`));
render(<App />, document.getElementById("app") as HTMLElement);
