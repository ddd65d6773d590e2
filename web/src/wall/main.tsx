import "../shared/base.css";
import "../shared/controls.css";
import { signal } from "@preact/signals";
import { render } from "preact";
import { Wall } from "../features/wall/Wall";
import type { WallView } from "../generated/types";
import { key } from "../shared/api";
import { follow, shutOut } from "../shared/live";

const view = signal<WallView | null>(null);

function App() {
  if (view.value) return <Wall view={view.value} />;
  return (
    <main class="splash stack">
      <h1>Coreclue</h1>
      <p>
        {shutOut.value
          ? "This link does not open a table. The GM has the current one, under Invite."
          : "Finding the table…"}
      </p>
    </main>
  );
}

key.value = location.hash.slice(1);
addEventListener("hashchange", () => location.reload());
follow(view, () => {
  view.value = null;
});
render(<App />, document.getElementById("app") as HTMLElement);
