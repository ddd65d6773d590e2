// The corkboard, drawn: its groups, string, cards and labels.
//
// Only what is being dragged reads the drag's signal, so a frame draws nothing else again.
import "./corkboard.css";
import type { ReadonlySignal } from "@preact/signals";
import type { ComponentChildren, CSSProperties } from "preact";
import { Picture } from "../../shared/Picture";
import { Portrait } from "../../shared/Portrait";
import { type Board, type Card, nameOf, type Tie } from "../board/cards";
import {
  around,
  type Box,
  boxOf,
  curve,
  GROUP_MARGIN,
  labelPlace,
  type Point,
  shifted,
  stretches,
  tiltOf,
} from "./geometry";

/** The cards that are being dragged: where each was picked up, and how far they have come. */
export interface Lifted {
  from: Map<string, Point>;
  by: ReadonlySignal<Point>;
}

export interface Taps {
  card(card: Card): void;
  string?: ((string: Tie) => void) | undefined;
  group?: ((cards: Card[]) => void) | undefined;
}

interface Props {
  board: Board;
  /** The cards that have just arrived. */
  fresh: Set<string>;
  lifted?: Lifted | null;
  taps?: Taps;
}

function placeOf(card: Card, lifted?: Lifted | null): Point {
  const from = lifted?.from.get(card.id);
  return lifted && from ? shifted(from, lifted.by.value) : card;
}

const at = ({ x, y }: Point, then = "") => ({ transform: `translate(${x}px, ${y}px) ${then}` });
const lookOf = ({ ends, private: own }: Tie) =>
  `${ends.some(({ theory }) => theory) ? "guess" : ""} ${own ? "private" : ""}`;
const keyOf = ({ start, end }: Tie) => `${start} ${end}`;

export function Sheet({ board, fresh, lifted, taps }: Props) {
  const cards = [...board.cards.values()];
  const boxes = cards.map((card) => boxOf(card));
  const isLifted = ({ ends }: Tie) => ends.some(({ id }) => lifted?.from.has(id));
  const still = board.strings
    .filter((each) => !isLifted(each))
    .map((string) => ({ string, paths: stretches(string.ends) }));
  return (
    <>
      {[...board.groups].map(([name, members]) => (
        <Group key={name} name={name} cards={members} lifted={lifted} onTap={taps?.group} />
      ))}
      {(["under", "over"] as const).map((layer) => (
        <svg key={layer} class={`cork-strings ${layer}`} aria-hidden="true">
          {still.map(({ string, paths }) => (
            <path key={keyOf(string)} class={lookOf(string)} d={paths[layer]} />
          ))}
        </svg>
      ))}
      {lifted && <LiftedStrings strings={board.strings.filter(isLifted)} lifted={lifted} />}
      {cards.map((card) => (
        <Face key={card.id} card={card} fresh={fresh.has(card.id)} lifted={lifted} onTap={taps?.card} />
      ))}
      {board.strings
        .filter(({ label }) => label)
        .map((string) => (
          <Label
            key={keyOf(string)}
            string={string}
            lifted={isLifted(string) ? lifted : null}
            boxes={boxes}
            onTap={taps?.string}
          />
        ))}
    </>
  );
}

interface TappableProps {
  onTap: (() => void) | undefined;
  class: string;
  style?: CSSProperties;
  label?: string;
  children: ComponentChildren;
}

function Tappable({ onTap, label, ...rest }: TappableProps) {
  return onTap ? <button type="button" aria-label={label} onClick={onTap} {...rest} /> : <div {...rest} />;
}

type Part<Subject> = { lifted: Lifted | null | undefined; onTap?: ((subject: Subject) => void) | undefined };

function Face({ card, fresh, lifted, onTap }: Part<Card> & { card: Card; fresh: boolean }) {
  const { id, kind, title, text, image, caption, notes, entry } = card;
  const looks = { fresh, lifted: lifted?.from.has(id), private: card.to, pictured: image };
  const words = caption || text;
  const smallPrint = [
    fresh && "New",
    card.to && "Private",
    !entry && card.credit,
    notes.length > 0 && `✎ ${notes.length}`,
  ];
  return (
    <Tappable
      class={`cork-card is-${kind} ${Object.entries(looks)
        .flatMap(([look, on]) => (on ? look : []))
        .join(" ")}`}
      style={at(placeOf(card, lifted), `rotate(${tiltOf(id)}deg)`)}
      onTap={onTap && (() => onTap(card))}
      data-card={id}
    >
      <span class="cork-pin" />
      {entry ? (
        <>
          <Portrait name={title} picture={entry.picture} kind={entry.kind} square />
          <span class="cork-name">{title}</span>
          <span class="cork-credit">{[...smallPrint, words].filter(Boolean).join(" · ")}</span>
        </>
      ) : (
        <>
          {image && <Picture key={image} digest={image} alt={title || "A handout"} />}
          <span class={`cork-words ${words.length > 100 ? "long" : ""}`}>
            {title && !caption && <b>{title}</b>} {words}
          </span>
          <span class="cork-credit">{smallPrint.filter(Boolean).join(" · ")}</span>
        </>
      )}
    </Tappable>
  );
}

function LiftedStrings({ strings, lifted }: { strings: Tie[]; lifted: Lifted }) {
  return (
    <svg class="cork-strings over lifted" aria-hidden="true">
      {strings.map((string) => (
        <path
          key={keyOf(string)}
          class={lookOf(string)}
          d={curve(placeOf(string.ends[0], lifted), placeOf(string.ends[1], lifted))}
        />
      ))}
    </svg>
  );
}

function Label({ string, lifted, boxes, onTap }: Part<Tie> & { string: Tie; boxes: Box[] }) {
  const [first, second] = string.ends;
  const [start, end] = [placeOf(first, lifted), placeOf(second, lifted)];
  const place = labelPlace(
    start,
    end,
    string.label,
    lifted ? [boxOf(first, start), boxOf(second, end)] : boxes,
  );
  const heading = `rotate(${Math.atan2(end.y - start.y, end.x - start.x)}rad)`;
  return (
    <Tappable
      class={`cork-label ${lifted ? "lifted" : ""}`}
      style={at(place, "translate(-50%, -50%)")}
      label={`${string.label}: string from ${nameOf(first)} to ${nameOf(second)}`}
      onTap={onTap && (() => onTap(string))}
    >
      <span>{string.label}</span>
      <i style={{ transform: heading }} />
    </Tappable>
  );
}

function Group({ name, cards, lifted, onTap }: Part<Card[]> & { name: string; cards: Card[] }) {
  const boxes = cards.map((card) => boxOf(card, placeOf(card, lifted)));
  const { left, top, right, bottom } = around(boxes, GROUP_MARGIN);
  return (
    <div
      class={`cork-group ${cards.some(({ id }) => lifted?.from.has(id)) ? "lifted" : ""}`}
      style={{ ...at({ x: left, y: top }), width: `${right - left}px`, height: `${bottom - top}px` }}
    >
      <Tappable class="cork-group-name" onTap={onTap && (() => onTap(cards))} data-group={name}>
        {name}
      </Tappable>
    </div>
  );
}
