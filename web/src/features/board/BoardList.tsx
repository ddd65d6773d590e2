// The board as a list that can be searched. It says all that the corkboard does.
import { useMemo, useState } from "preact/hooks";
import { Menu } from "../../shared/Menu";
import { CardDetails, cardActions, type Showing, type Tools } from "./CardDetails";
import { type Board, type Boarded, boardOf, type Card, nameOf, stringsOn } from "./cards";
import { useChosenBoard } from "./PastBoards";

const SECTIONS: [heading: string, kinds: Card["kind"][]][] = [
  ["", ["clue", "handout", "note"]],
  ["People, places and things", ["entry"]],
  ["Theories", ["theory"]],
];

const folded = (text: string) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").replace(/’/g, "'").toLowerCase();

function matching(board: Board, query: string): Card[] {
  const words = folded(query).split(/\s+/).filter(Boolean);
  return [...board.cards.values()].filter((card) => {
    if (!words.length) return true;
    const notes = card.notes.flatMap(({ name, text }) => [name, text]);
    const labels = stringsOn(board, card).map(({ label }) => label);
    const all = folded(
      [card.title, card.text, card.credit, card.caption, card.group, ...notes, ...labels].join(" "),
    );
    return words.every((word) => all.includes(word));
  });
}

export function BoardList({ view, tools }: { view: Boarded; tools: Tools }) {
  const { shown, past, whileEmpty, picker } = useChosenBoard(view);
  const board = useMemo(() => boardOf(shown), [shown.board, shown.corkboard]);
  const [query, setQuery] = useState("");
  const found = matching(board, query);
  return (
    <div class="stack board-list">
      {shown.corkboard.heading && <h2 class="item-title">{board.heading}</h2>}
      <div class="row">
        {board.cards.size > 0 && (
          <input
            type="search"
            aria-label="Search the board"
            placeholder="Search"
            value={query}
            onInput={(event) => setQuery(event.currentTarget.value)}
          />
        )}
        {picker}
        {!past && tools.add}
      </div>
      {!found.length && (
        <p class="muted" role="status">
          {board.cards.size ? "No card has those words." : whileEmpty}
        </p>
      )}
      <Cards board={board} cards={found} tools={tools} fixed={past > 0} />
    </div>
  );
}

export function Cards({ cards, ...rest }: Showing & { cards: Card[] }) {
  return (
    <>
      {SECTIONS.map(([heading, kinds]) => {
        const section = cards.filter(({ kind }) => kinds.includes(kind));
        return [
          heading && section.length > 0 && (
            <h2 class="eyebrow" key={heading}>
              {heading}
            </h2>
          ),
          section.map((card) => (
            <article class={`card stack tight listed-${card.kind}`} key={card.id}>
              <CardDetails
                {...rest}
                card={card}
                menu={<Menu label={`More for ${nameOf(card)}`} items={cardActions(rest.board, card)} />}
              />
            </article>
          )),
        ];
      })}
    </>
  );
}
