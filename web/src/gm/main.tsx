import "../shared/base.css";
import "../shared/controls.css";
import "./layout.css";
import { effect, signal } from "@preact/signals";
import { render } from "preact";
import { Cast } from "../features/cast/Cast";
import { ChaseTracker } from "../features/chase/ChaseTracker";
import { FightTracker } from "../features/fight/FightTracker";
import { DropTarget } from "../features/files/Files";
import { cardWriter } from "../features/madeup/WriteCard";
import { WordsWaiting } from "../features/private/GmWords";
import { Closed, hasQuit } from "../features/program/Quit";
import { watchForFaults } from "../features/program/Report";
import { ShownRule } from "../features/rulebook/later";
import { useFollowing } from "../features/saving/useFollowing";
import { OnTheWall } from "../features/wall/PutUp";
import { key } from "../shared/api";
import { modal, Notice } from "../shared/Dialog";
import { navOpen, page } from "../shared/gmPage";
import { live } from "../shared/gmView";
import { follow } from "../shared/live";
import { notify } from "../shared/notice";
import { applyTheme } from "../shared/stored";
import { guardTaps } from "../shared/taps";
import { Alerts } from "./Alerts";
import { CurrentPage, Tabs } from "./CurrentPage";
import { Nav } from "./Nav";
import { PAGES } from "./places";
import { TopBar } from "./TopBar";

const rejected = signal(false);

function App() {
  useFollowing();
  if (hasQuit.value) return <Closed />;
  if (!live.value)
    return (
      <main class="splash stack">
        <h1>Coreclue</h1>
        <p>
          {rejected.value
            ? "This link does not open a table, or its campaign was deleted. Start Coreclue again, or ask your host for the link."
            : "Opening the table…"}
        </p>
      </main>
    );
  const { frame = "" } = PAGES[page.value.at];
  const atTable = frame !== "whole";
  return (
    <div class={`screen ${navOpen.value ? "nav-open" : ""} ${frame && `frame-${frame}`}`}>
      <TopBar />
      {atTable && <Nav />}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <main class="stack" tabIndex={0}>
        <Tabs />
        {atTable && <Alerts />}
        {atTable && <FightTracker />}
        {atTable && <ChaseTracker />}
        <CurrentPage />
      </main>
      {atTable && <Cast />}
      <OnTheWall />
      <WordsWaiting />
      {modal.value}
      {cardWriter.value}
      <ShownRule />
      <DropTarget />
      <Notice />
    </div>
  );
}

applyTheme();
guardTaps();
watchForFaults();
key.value = location.hash.slice(1);
// Deleting the campaign on show, or restoring a backup, sends her here, to carry on at the home page.
if (location.search.startsWith("?home")) {
  if (location.search.endsWith("restored")) notify("The backup is restored.", undefined, "done");
  page.value = { at: "home" };
  history.replaceState(null, "", location.pathname + location.hash);
}
addEventListener("hashchange", () => location.reload());
const stopFollowing = follow(live, () => {
  live.value = null;
  rejected.value = true;
});
effect(() => {
  if (hasQuit.value) stopFollowing();
});
render(<App />, document.getElementById("app") as HTMLElement);
