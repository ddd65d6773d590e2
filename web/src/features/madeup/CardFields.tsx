// A card's title, words, common effects and ways out. Each effect is a sentence that the table can read.
import { Check, Choices, Field, Select, Ticks } from "../../shared/controls";
import { generalAbilities, view } from "../../shared/gmView";
import { capital, signed } from "../../shared/words";
import { deck } from "../cards/deck";

export interface CardDraft {
  title: string;
  deck: string;
  text: string;
  /** The modifier, which tests it is to ("" for all), and whether only the next one. */
  by: number;
  of: string;
  next: boolean;
  wayOut: string;
  /** For the way out that the story settles. */
  when: string;
  more: string[];
  lose: string;
  loseFrom: string;
  continuity: boolean;
  /** For a card that is being changed: the effects that it has, and those that stay. */
  had: string[];
  kept: string[];
}

export const blankCard = (title: string, kind: string): CardDraft => ({
  title,
  deck: kind,
  text: "",
  by: 0,
  of: "",
  next: false,
  wayOut: "",
  when: "",
  more: [],
  lose: "",
  loseFrom: "",
  continuity: false,
  had: [],
  kept: [],
});

const STORY = "Discard when";

/** Each way out, as its sentence and its button. */
function waysOut({ deck: kind, of }: CardDraft): Map<string, string> {
  const ways = new Map([["", kind === "problem" ? "Taking Time" : "None"]]);
  ways.set("Discard when you get a core clue", "A core clue");
  ways.set("Discard at the end of the scene", "The scene ends");
  ways.set("Discard after 2 intervals", "Two intervals");
  ways.set("Discard after 1 day", "A day");
  ways.set(`Discard on a ${of} success`, "A success");
  for (const healer of deck.value.making.healers)
    ways.set(`Discard as recipient of a Difficulty 4 ${healer} success`, healer);
  if (view().rules.switches.pushes) ways.set("Spend a Push to discard", "A Push");
  return ways.set(STORY, "When…");
}

function extras({ deck: kind }: CardDraft): string[] {
  const { system, switches } = view().rules;
  if (kind === "edge") return ["Spend for a Push"];
  return [
    ...(switches.pushes ? ["You cannot make Pushes"] : []),
    ...(system.dice_ratings ? [] : ["You cannot refresh pools", "You cannot fight"]),
    ...(system.harm_cards ? ["+1 to your Tolls", "Nonlethal"] : []),
  ];
}

/** On an Edge, this stands for an extra die in place of a bonus. */
const DIE = 6;
const sizes = (kind: string) => (kind === "edge" ? [0, DIE, 1, 2, 3] : [0, -1, -2, -3, 1, 2]);

/** The draft's effects, a sentence each. */
export function effectsOf(card: CardDraft): string[] {
  const { by, of, next, wayOut, when, lose, loseFrom } = card;
  const modifier =
    card.deck === "edge"
      ? `Spend for ${by === DIE ? "an extra die" : signed(by)} on any ${of} test`
      : `${signed(by)} to ${next ? `your next ${of} test` : `${of || "all"} tests`}`;
  const sentences = [
    by !== 0 && modifier,
    lose && loseFrom && `Lose ${lose} ${loseFrom}`,
    ...card.more.filter((each) => extras(card).includes(each)),
    card.deck !== "edge" &&
      (wayOut === STORY ? when.trim() && `${STORY} ${when.trim().replace(/\.$/, "")}` : wayOut),
  ];
  return [...card.kept, ...sentences.flatMap((each) => (each ? [`${each.replace(/ +/g, " ")}.`] : []))];
}

interface Props {
  card: CardDraft;
  set: (card: CardDraft) => void;
  /** The decks to choose among. */
  decks: string[];
}

export function CardFields({ card, set, decks }: Props) {
  const change = (changes: Partial<CardDraft>) => set({ ...card, ...changes });
  const ways = waysOut(card);
  const edge = card.deck === "edge";
  const aim = (of: string) =>
    change({
      of,
      wayOut: card.wayOut === `Discard on a ${card.of} success` ? `Discard on a ${of} success` : card.wayOut,
    });
  return (
    <>
      <div class="row end">
        <Field
          label="Title"
          value={card.title}
          onInput={(title) => change({ title })}
          focus={!card.title}
          required
        />
        {decks.length > 1 && (
          <Choices
            legend="Deck"
            options={decks}
            chosen={card.deck}
            show={capital}
            onPick={(kind) => change({ deck: kind, by: 0 })}
          />
        )}
      </div>
      <Field
        label="Its text, which players read"
        placeholder="Plain effects here are run too, such as: −1 to Physical tests."
        rows={2}
        value={card.text}
        onInput={(text) => change({ text })}
      />
      {card.had.length > 0 && (
        <Ticks
          legend="Effects to keep"
          options={card.had}
          ticked={card.kept}
          set={(kept) => change({ kept })}
        />
      )}
      <div class="row end">
        <Choices
          legend={edge ? "Spend it for" : "To tests"}
          options={sizes(card.deck)}
          chosen={card.by}
          show={(by) => (by === DIE ? "An extra die" : by ? signed(by) : "Nothing")}
          onPick={(by) => change({ by })}
        />
        <Select
          label="Which tests"
          value={card.of}
          none="All"
          options={[...deck.value.making.groups, ...generalAbilities()]}
          onPick={aim}
        />
        {!edge && <Check label="Only the next" on={card.next} set={(next) => change({ next })} />}
      </div>
      {!edge && (
        <Choices
          legend="The way out"
          options={[...ways.keys()]}
          chosen={card.wayOut}
          show={(way) => ways.get(way)}
          onPick={(wayOut) => change({ wayOut })}
        />
      )}
      {!edge && card.wayOut === STORY && (
        <Field
          label="Discard it when"
          placeholder="you leave the marsh"
          value={card.when}
          onInput={(when) => change({ when })}
          required
        />
      )}
      <details>
        <summary>More effects</summary>
        <Ticks
          legend="While it is held"
          options={extras(card)}
          ticked={card.more}
          set={(more) => change({ more })}
        />
        <Check
          label="Continuity: it stays when the case ends"
          on={card.continuity}
          set={(continuity) => change({ continuity })}
        />
        {!view().rules.system.dice_ratings && (
          <div class="row">
            <Select
              label="As it is dealt, lose"
              value={card.lose}
              none="Nothing"
              options={["1", "2", "3", "4", "5", "6"]}
              onPick={(lose) => change({ lose })}
            />
            <Select
              label="From"
              value={card.loseFrom}
              none="Choose"
              options={generalAbilities()}
              onPick={(loseFrom) => change({ loseFrom })}
              required={!!card.lose}
            />
          </div>
        )}
      </details>
    </>
  );
}
