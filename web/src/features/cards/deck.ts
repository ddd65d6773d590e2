// The game's cards, foes and hazards: fetched once, and again only if her notes or the rules change.
import { effect, signal } from "@preact/signals";
import type { Command, DeckView } from "../../generated/types";
import { get, send } from "../../shared/api";
import { live } from "../../shared/gmView";
import { connected } from "../../shared/live";

export const deck = signal<DeckView>({
  cards: [],
  foes: [],
  hazards: [],
  stat_blocks: [],
  objectives: {},
  weapons: [],
  stakes: {},
  incidents: {},
  resists_spells: "",
  planner: "",
  planner_push: "",
  challenges: [],
  unconfirmed: [],
  making: { decks: [], groups: [], healers: [], classes: {}, default_cards: [] },
  made_up: [],
});

let fetched = "";
effect(() => {
  const version =
    connected.value &&
    live.value &&
    JSON.stringify([live.value.room.notes_version, live.value.rules.version]);
  if (!version || version === fetched) return;
  fetched = version;
  get("/screen/deck").then(
    (answer) => {
      deck.value = answer;
    },
    () => {
      fetched = "";
    },
  );
});

export const textOf = (title: string) =>
  deck.value.cards.find(({ name, key }) => name === title || key === title)?.text ?? "";

/** For her own words, which keep their [[blanks]] as typed so that they can be sent back. */
export const showBlanks = (text: string) => text.replace(/\[\[+(.+?)\]\]+/g, "‹$1›");

const plain = (name: string) =>
  name
    .replace(/[\s[\]‹›]/g, "")
    .replace(/’/g, "'")
    .toLowerCase();
export const sameName = (one: string, other: string) => plain(one) === plain(other);

/** A test of whether to list something. One of another game's is found only by its whole title. */
export const isOffered =
  (query: string) =>
  ({ name, offered = true }: { name: string; offered?: boolean }) =>
    offered || sameName(name, query);

/** Sends a command that adds to the deck. `done` runs once the screen has the new entry. */
export function addToDeck(command: Command, done: () => void): void {
  send(command, () =>
    get("/screen/deck")
      .then((answer) => {
        deck.value = answer;
      })
      .finally(done),
  );
}
