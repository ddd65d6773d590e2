// The phone once it is seated: its tabs, and whatever the table is waiting on.

import { cloneElement } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { newLines } from "../features/log/Log";
import { Recap } from "../features/log/Recap";
import { JustShown } from "../features/pictures/JustShown";
import { isUnread } from "../features/private/heard";
import { PromptDialog } from "../features/prompts/PromptDialog";
import { LinkLost } from "../features/remote/LinkLost";
import { ShownRule } from "../features/rulebook/later";
import { countUse } from "../features/sheet/mostUsed";
import { FirstTime, NextTip } from "../features/tips/Tips";
import { Button } from "../shared/controls";
import { modal, Notice } from "../shared/Dialog";
import { connected } from "../shared/live";
import { Portrait } from "../shared/Portrait";
import { unanswered } from "../shared/pending";
import { type Seated, TABS } from "./places";

export function Seat({ view, stand }: Seated) {
  const [at, setAt] = useState({ tab: "Sheet", page: "" });
  const [putOff, setPutOff] = useState("");
  const [seen, setSeen] = useState(view.board.items[0]?.id);
  const [prompt] = view.prompts;
  const rolls = !!prompt?.dice?.length || prompt?.kind === "challenge";
  const { hand } = view.sheet;
  const tabs = TABS.filter(({ offered }) => offered?.(view) ?? true);
  const tab = tabs.find(({ name }) => name === at.tab) ?? TABS[0];
  const page = tab.pages.find(({ name }) => name === at.page) ?? tab.pages[0];
  const newest = view.board.items[0]?.id;
  useEffect(() => {
    if (tab.name === "Case") setSeen(newest);
  }, [tab, newest]);
  useEffect(() => {
    if (prompt && rolls) countUse(prompt.title);
  }, [prompt?.id]);
  const theirTurn = view.fight?.order.some(({ name, now }) => now && name === view.sheet.name);
  const show = (tab: string, page = "") => {
    setAt({ tab, page });
    scrollTo(0, 0);
  };

  return (
    <div class="phone">
      <header class="row spread">
        {!page.title && (
          <Portrait name={view.sheet.name} picture={view.portraits[view.sheet.name]} size="36px" />
        )}
        <h1>{page.title ?? view.sheet.name}</h1>
        <span role="status" class={connected.value ? "small good" : "small away"}>
          ● {connected.value ? "connected" : unanswered.value ? "will send when back" : "reconnecting"}
        </span>
      </header>
      <main class="stack">
        <LinkLost />
        {view.gone && (tab === TABS[0] || page.name === "Options") && (
          <div class="card lit stack tight">
            <p>{view.sheet.name}’s story is over. Yours need not be.</p>
            <p class="small muted">
              Your journal follows you if you make your own. To pick a ready-made one, first save your
              dossier, under More.
            </p>
            <Button look="primary" onClick={stand}>
              Play someone else
            </Button>
          </div>
        )}
        <Recap recap={view.recap} />
        {page.show({ view, stand })}
      </main>
      <footer>
        <Latest log={view.log} words={view.words} />
        <Notice />
        {!view.gone && <NextTip guide={view.guide} />}
        <div class="your-move" role="status">
          {isUnread(view.words, false) && (
            <Button onClick={() => show("More", "Tell GM")}>A private word from the GM</Button>
          )}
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
        {tab.pages.length > 1 && (
          <fieldset class="pages" aria-label={`Pages of ${tab.name}`}>
            {tab.pages.map(({ name }) => (
              <Button key={name} pressed={name === page.name} onClick={() => show(tab.name, name)}>
                {name}
              </Button>
            ))}
          </fieldset>
        )}
        <nav aria-label="Pages">
          {tabs.map(({ name }) => (
            <button
              type="button"
              key={name}
              aria-current={name === tab.name ? "page" : undefined}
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
      <ShownRule />
      <JustShown items={view.board.items} />
      {prompt && putOff !== prompt.id && (
        <PromptDialog
          key={prompt.id}
          prompt={prompt}
          more={view.prompts.length - 1}
          putOff={() => setPutOff(prompt.id)}
        >
          {rolls && <FirstTime guide={view.guide} topic="test" />}
        </PromptDialog>
      )}
    </div>
  );
}

/** Shows new log lines for a few seconds, so that a player sees their roll without leaving the sheet. */
function Latest({ log, words }: Pick<Seated["view"], "log" | "words">) {
  const before = useRef(log);
  const [lines, setLines] = useState<string[]>([]);
  useEffect(() => {
    // A private word must not flash up on a phone that is lying on the table.
    const isPrivate = (line: string) => words.some(({ text }) => line.endsWith(`alone: ${text}`));
    const fresh = newLines(log, before.current)
      .filter((line) => !isPrivate(line))
      .reverse();
    setLines(fresh.length > 4 ? [...fresh.slice(0, 1), "…", ...fresh.slice(-2)] : fresh);
    before.current = log;
    const timer = setTimeout(() => setLines([]), 9000);
    return () => clearTimeout(timer);
  }, [log]);
  return (
    <div class="latest">
      <p role="status">{lines.join(" ")}</p>
      {lines.length > 0 && (
        <button type="button" aria-label="Put these lines away" onClick={() => setLines([])}>
          ✕
        </button>
      )}
    </div>
  );
}
