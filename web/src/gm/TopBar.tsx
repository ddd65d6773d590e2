import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { CallHazard } from "../features/cards/CallHazard";
import { DealCard } from "../features/cards/DealCard";
import { ImproviseChallenge } from "../features/challenges/Challenges";
import { StartFight } from "../features/fight/StartFight";
import { Palette } from "../features/palette/Palette";
import { StartQuickFight } from "../features/quickshock/StartQuickFight";
import { Invite } from "../features/seats/Invite";
import { CallTest } from "../features/tests/CallTest";
import { PassTime } from "../features/time/PassTime";
import type { System } from "../generated/types";
import { send } from "../shared/api";
import { Button, Tag } from "../shared/controls";
import { modal, open } from "../shared/Dialog";
import { navOpen } from "../shared/gmPage";
import { view } from "../shared/gmView";
import { connected } from "../shared/live";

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

function shortcuts(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey)) return;
  const pressed = event.key.toLowerCase();
  const typing = (event.target as HTMLElement).matches("input, textarea");
  if (pressed === "k") open(<Palette />);
  else if (pressed !== "z" || typing || modal.value) return;
  else if (event.shiftKey) send({ do: "redo" });
  else undo();
  event.preventDefault();
}

export function TopBar() {
  const { notes, clock, case: progress, undo: last, redo, room, rules } = view();
  useEffect(() => {
    addEventListener("keydown", shortcuts);
    return () => removeEventListener("keydown", shortcuts);
  }, []);
  const toggleNav = () => {
    navOpen.value = !navOpen.value;
  };
  return (
    <header class="top">
      <Button look="nav-toggle" pressed={navOpen.value} onClick={toggleNav}>
        Scenes
      </Button>
      <h1>{notes.title}</h1>
      <span class="muted clock" role="status">
        {connected.value ? `${clock} · interval ${progress.interval}` : <Tag look="bad">Reconnecting…</Tag>}
      </span>
      <Button look="anything" onClick={() => open(<Palette />)}>
        Do anything… <kbd>Ctrl K</kbd>
      </Button>
      {Object.entries(calls(rules.system)).map(([label, dialog]) => (
        <Button key={label} onClick={() => open(dialog)}>
          {label}
        </Button>
      ))}
      <Button onClick={() => open(<PassTime />)}>Pass time</Button>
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
    </header>
  );
}
