// What she has made up at the table, to change or remove.
import type { DeckView, RemoveMadeUp } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Tag } from "../../shared/controls";
import { Dialog, open } from "../../shared/Dialog";
import { capital } from "../../shared/words";
import { deck, sameName, showBlanks } from "../cards/deck";
import { MakeChallenge } from "./MakeChallenge";
import { MakeFoe } from "./MakeFoe";
import { MakeHazard } from "./MakeHazard";
import { writeCard } from "./WriteCard";

type Thing = DeckView["made_up"][number];

const KINDS = {
  write_card: "card",
  write_foe: "foe",
  write_hazard: "hazard",
  write_challenge: "challenge",
} as const;

const nameOf = (thing: Thing) => (thing.do === "write_card" ? showBlanks(thing.title) : thing.name);

const removal = (thing: Thing): RemoveMadeUp => ({
  do: "remove_made_up",
  kind: KINDS[thing.do],
  name: thing.do === "write_card" ? `${thing.deck}: ${thing.title}` : thing.name,
});

function change(thing: Thing): void {
  // Under another name it is a new thing, so the old one goes.
  const done = (name: string) => {
    open(<MadeUpList />);
    const listed = deck.value.made_up.some((each) => each.do === thing.do && sameName(nameOf(each), name));
    if (listed && !sameName(name, nameOf(thing))) send(removal(thing));
  };
  if (thing.do === "write_card") {
    const { title, text = "", continuity = false, effects = [], as_words = false } = thing;
    const start = { title, text, continuity, had: effects, kept: effects };
    writeCard({ start, words: as_words, only: thing.deck, done });
  } else if (thing.do === "write_foe") {
    const { name, minor, major, notes = "" } = thing;
    const figures = [thing.escape, thing.other, thing.kill, thing.toll ?? 0].map(String);
    const start = { name, figures, minor: minor ?? "", major: major ?? "", notes };
    open(<MakeFoe start={start} next={{ label: "Keep the foe", run: done }} />);
  } else if (thing.do === "write_hazard") {
    const { name, ability, difficulty = 4, damage = null, notes = "" } = thing;
    const cards = { minor: thing.minor ?? "", major: thing.major ?? "", card: thing.card ?? "" };
    open(<MakeHazard start={{ name, ability, difficulty, damage, notes, ...cards }} done={done} />);
  } else {
    const { name, ability, outcomes = {}, gains = {} } = thing;
    const typed = {
      advance: `${thing.advance}`,
      hold: `${thing.hold ?? ""}`,
      extra: thing.extra_problem ?? "",
    };
    open(<MakeChallenge start={{ name, ability, outcomes, gains, ...typed }} done={done} />);
  }
}

export function MadeUpList() {
  const things = deck.value.made_up;
  return (
    <Dialog title="Things you made up" eyebrow="Undo brings back one that you remove">
      {!things.length && (
        <p class="muted">
          Cards, foes, hazards and Challenges that you make up at the table are listed here.
        </p>
      )}
      {things.map((thing) => (
        <div class="row" key={JSON.stringify(removal(thing))}>
          <span class="grow">
            <b>{nameOf(thing)}</b>{" "}
            <Tag>{capital(thing.do === "write_card" ? thing.deck : KINDS[thing.do])}</Tag>
          </span>
          <div class="row">
            <Button look="slim" label={`Change ${nameOf(thing)}`} onClick={() => change(thing)}>
              Change…
            </Button>
            <Button look="slim quiet" label={`Remove ${nameOf(thing)}`} onClick={() => send(removal(thing))}>
              Remove
            </Button>
          </div>
        </div>
      ))}
    </Dialog>
  );
}
