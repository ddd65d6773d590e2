import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { CallHazard } from "../features/cards/CallHazard";
import { DealCard } from "../features/cards/DealCard";
import { ImproviseChallenge } from "../features/challenges/Challenges";
import { StartFight } from "../features/fight/StartFight";
import { Palette } from "../features/palette/Palette";
import { StartQuickFight } from "../features/quickshock/StartQuickFight";
import { openNotes } from "../features/saving/useNotes";
import { Invite } from "../features/seats/Invite";
import { Jot } from "../features/story/Jot";
import { CallTest } from "../features/tests/CallTest";
import type { System } from "../generated/types";
import { send } from "../shared/api";
import { Button, Tag } from "../shared/controls";
import { modal, open } from "../shared/Dialog";
import { go, navOpen, page } from "../shared/gmPage";
import { view } from "../shared/gmView";
import { connected } from "../shared/live";
import { Menu } from "../shared/Menu";
import { menu, PAGE_LIST, PAGES, PLACES, pagesOf } from "./places";

/** What she calls for most often in this game: each button's label, and the dialog that it opens. */
function calls(system: System): Record<string, VNode> {
  if (system.dice_ratings)
    return { Challenge: <ImproviseChallenge />, "Quick Test": <CallTest />, Cards: <DealCard /> };
  if (system.harm_cards)
    return { Test: <CallTest />, Hazard: <CallHazard />, Fight: <StartQuickFight />, Cards: <DealCard /> };
  return { "Call a test": <CallTest />, Fight: <StartFight />, Hazard: <CallHazard /> };
}

function undo(): void {
  const action = view().undo?.action;
  if (action) send({ do: "undo", action });
}

function openPalette(): void {
  const pages = PAGE_LIST.flatMap(({ title, to }) => (title ? [[title, () => go(to)]] : []));
  open(<Palette places={{ ...Object.fromEntries(pages), ...menu() }} />);
}

function shortcuts(event: KeyboardEvent): void {
  const pressed = event.key?.toLowerCase();
  const typing = (event.target as HTMLElement).matches("input, textarea, select, [contenteditable]");
  if (!(event.ctrlKey || event.metaKey)) {
    if (pressed !== "j" || typing || event.altKey || document.querySelector("dialog[open]")) return;
    open(<Jot />);
  } else if (pressed === "k") openPalette();
  else if (pressed !== "z" || typing || modal.value || PAGES[page.value.at].Tools) return;
  else if (event.shiftKey) send({ do: "redo" });
  else undo();
  event.preventDefault();
}

export function TopBar() {
  const { place: current, frame, Tools = PlayTools } = PAGES[page.value.at];
  useLayoutEffect(() => {
    addEventListener("keydown", shortcuts);
    return () => removeEventListener("keydown", shortcuts);
  }, []);
  const title = openNotes.value?.title || view().notes.title;
  const toggleNav = () => {
    navOpen.value = !navOpen.value;
  };
  return (
    <header class="top">
      {frame !== "whole" && (
        <Button look="nav-toggle" pressed={navOpen.value} onClick={toggleNav}>
          Scenes
        </Button>
      )}
      <button
        type="button"
        class="quiet to-home"
        aria-label="Home"
        title="Campaigns and mysteries"
        aria-current={page.value.at === "home" ? "page" : undefined}
        onClick={() => go({ at: "home" })}
      >
        <svg viewBox="0 0 20 20" aria-hidden="true">
          <path d="M2.5 9.5 10 3l7.5 6.5M4.5 8v9h4v-5h3v5h4V8" />
        </svg>
      </button>
      <h1 title={title}>{title}</h1>
      <fieldset class="tabs" aria-label="Places">
        {PLACES.map((place) => {
          const [first] = pagesOf(place);
          return (
            first && (
              <button
                type="button"
                key={place}
                aria-current={place === current || undefined}
                onClick={() => go(first.to)}
              >
                {place}
              </button>
            )
          );
        })}
      </fieldset>
      <span class="connection" role="status">
        {!connected.value && <Tag look="bad">Reconnecting…</Tag>}
      </span>
      <Tools />
      <Menu label="Menu" items={menu()} />
    </header>
  );
}

function PlayTools() {
  const { undo: last, redo, room, rules } = view();
  return (
    <>
      <Button look="anything" onClick={openPalette}>
        Do anything… <kbd>Ctrl K</kbd>
      </Button>
      {Object.entries(calls(rules.system)).map(([label, dialog]) => (
        <Button key={label} label={label} onClick={() => open(dialog)}>
          {label === "Call a test" ? "Test" : label}
        </Button>
      ))}
      <Button title="Jot a private note (J)" onClick={() => open(<Jot />)}>
        Jot
      </Button>
      <Button look="undo" disabled={!last} title={last?.label} onClick={undo}>
        ↶ Undo{last && <span class="muted">: {last.label}</span>}
      </Button>
      {/* Always there, so that Undo does not move when it is used. */}
      <Button
        disabled={!redo}
        title={redo ? `Redo: ${redo.label}` : "Redo"}
        label={redo ? `Redo: ${redo.label}` : "Nothing to redo"}
        onClick={() => send({ do: "redo" })}
      >
        ↷
      </Button>
      <Button look={room.seats.some((seat) => seat.taken) ? "" : "primary"} onClick={() => open(<Invite />)}>
        Invite
      </Button>
    </>
  );
}
