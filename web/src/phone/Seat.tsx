// The phone once it is seated: its tabs, and whatever the table is waiting on.

import { cloneElement } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Hand } from "../features/cards/Hand";
import { Log, newLines } from "../features/log/Log";
import { Recap } from "../features/log/Recap";
import { PromptDialog } from "../features/prompts/PromptDialog";
import type { PlayerView } from "../generated/types";
import { Button } from "../shared/controls";
import { modal } from "../shared/Dialog";
import { connected } from "../shared/live";
import { unanswered } from "../shared/pending";
import { switchTheme } from "../shared/stored";
import { CaseTab } from "./CaseTab";
import { SheetTab } from "./SheetTab";
import { TableTab } from "./TableTab";

const TABS = ["Sheet", "Case", "Cards", "Table", "Log"] as const;

export function Seat({ view, stand }: { view: PlayerView; stand: () => void }) {
  const [tab, setTab] = useState<(typeof TABS)[number]>("Sheet");
  const [putOff, setPutOff] = useState("");
  const [seen, setSeen] = useState(view.board.items[0]?.id);
  const [prompt] = view.prompts;
  const { hand } = view.sheet;
  const hasHand = hand.pushes !== null || hand.cards.length > 0;
  const newest = view.board.items[0]?.id;
  useEffect(() => {
    if (tab === "Case") setSeen(newest);
  }, [tab, newest]);
  const theirTurn = view.fight?.order.some(({ name, now }) => now && name === view.sheet.name);
  const show = (name: typeof tab) => {
    setTab(name);
    scrollTo(0, 0);
  };

  const title = {
    Sheet: view.sheet.name,
    Case: "What we know",
    Cards: "Your cards",
    Table: "The table",
    Log: "What happened",
  }[tab];
  return (
    <div class="phone">
      <header class="row spread">
        <h1>{title}</h1>
        <span role="status" class={connected.value ? "small good" : "small away"}>
          ● {connected.value ? "connected" : unanswered.value ? "will send when back" : "reconnecting"}
        </span>
      </header>
      <main class="stack">
        {view.gone && (
          <div class="card lit stack tight">
            <p>{view.sheet.name}’s story is over. Yours need not be.</p>
            <Button look="primary" onClick={stand}>
              Play someone else
            </Button>
          </div>
        )}
        <Recap recap={view.recap} />
        {tab === "Sheet" && <SheetTab view={view} />}
        {tab === "Case" && <CaseTab view={view} />}
        {tab === "Cards" && <Hand sheet={view.sheet} />}
        {tab === "Table" && <TableTab view={view} stand={stand} />}
        {tab === "Log" && (
          <>
            <Log
              lines={view.log.map((text) => ({ text }))}
              names={[view.sheet, ...view.allies].map(({ name }) => name)}
            />
            <Button look="quiet" onClick={switchTheme}>
              Switch between dark and light
            </Button>
          </>
        )}
      </main>
      <footer>
        <Latest log={view.log} />
        <div class="your-move" role="status">
          {prompt ? (
            <Button look="primary" onClick={() => setPutOff("")}>
              The table is waiting: {prompt.title}
            </Button>
          ) : (
            theirTurn && (
              <Button look="primary" onClick={() => show("Sheet")}>
                Your turn · round {view.fight?.round}
              </Button>
            )
          )}
        </div>
        <nav aria-label="Pages">
          {TABS.filter((name) => name !== "Cards" || hasHand).map((name) => (
            <button
              type="button"
              key={name}
              aria-current={name === tab ? "page" : undefined}
              onClick={() => show(name)}
            >
              {name}
              {name === "Cards" && hand.cards.length > 0 && ` ${hand.cards.length}`}
              {name === "Case" && newest && newest !== seen && (
                <span class="dot" role="img" aria-label="(new)" />
              )}
            </button>
          ))}
        </nav>
      </footer>
      {/* Dialogs get the live view. A prompt opens on top, so a half-typed note is still there afterwards. */}
      {modal.value && cloneElement(modal.value, { view })}
      {prompt && putOff !== prompt.id && (
        <PromptDialog
          key={prompt.id}
          prompt={prompt}
          more={view.prompts.length - 1}
          putOff={() => setPutOff(prompt.id)}
        />
      )}
    </div>
  );
}

/** Shows new log lines for a few seconds, so that a player sees their roll without leaving the sheet. */
function Latest({ log }: { log: string[] }) {
  const before = useRef(log);
  const [lines, setLines] = useState<string[]>([]);
  useEffect(() => {
    const fresh = newLines(log, before.current).reverse();
    setLines(fresh.length > 4 ? [...fresh.slice(0, 1), "…", ...fresh.slice(-2)] : fresh);
    before.current = log;
    const timer = setTimeout(() => setLines([]), 9000);
    return () => clearTimeout(timer);
  }, [log]);
  return (
    <p class="latest" role="status">
      {lines.join(" ")}
    </p>
  );
}
