// Her text in its own order. Beside each passage stand the buttons for what is marked in it.
import "./scene.css";
import "./notes.css";
import type { ComponentChildren } from "preact";
import type { Block, Handout, Span, WrittenTest } from "../../generated/types";
import { Button, Tag } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { cluesById, cluesByScene, view } from "../../shared/gmView";
import { Picture } from "../../shared/Picture";
import { Share } from "../board/Share";
import { MeetRow } from "../book/Names";
import { deck, sameName } from "../cards/deck";
import { ChallengeCard } from "../challenges/Challenges";
import { StatBlockCard } from "../fight/StatBlock";
import { PutUp } from "../wall/PutUp";
import { ClueRow, ShareButton } from "./ClueRow";
import { lights, lit } from "./lit";
import { followLink, isChase, Prose, Table } from "./Prose";
import { linkKey, markedIn, type Passage, passages, plainText, runs, spansIn } from "./passages";

const handoutCalled = (id = "") => view().notes.handouts.find((handout) => handout.id === id);

/** `scene` is empty for the background. With `only`, whatever the blocks do not mark is left out. */
export function Notes({ blocks, scene, only }: { blocks: Block[]; scene: string; only?: boolean }) {
  // A clue or a handout that runs over several passages has its buttons beside the first.
  const given = new Set<string>();
  const isFirst = (id: string) => !given.has(id) && !!given.add(id);
  const text = blocks.filter((block, at) => !repeatsName(block, blocks[at + 1]));
  const all = only ? text : [...text, ...unmarked(blocks, scene)];
  const rowsFor = (part: Block[]) => marginRows(part, scene, isFirst);
  const show = (passage: Passage, place: number) => {
    const [{ kind, box, item = "" }] = passage;
    if (kind === "place") return <Place key={place} id={item} secret={box === "sidebar"} />;
    if (box)
      return <Box key={place} passage={passage} offered={!item || isFirst(item)} rows={rowsFor(passage)} />;
    if (kind === "row")
      return <Rows key={place} rows={passage} rowsFor={passage.map((row) => rowsFor([row]))} />;
    return (
      <Beside key={place} margin={rowsFor(passage)}>
        <Prose blocks={passage} />
      </Beside>
    );
  };
  return <div class="notes">{passages(all).map(show)}</div>;
}

/** Whether a heading says no more than the name that the handout or foe below it shows anyway. */
function repeatsName(heading: Block, below: Block | undefined): boolean {
  if (heading.kind !== "heading" || heading.box || !below?.item) return false;
  const handout = below.box === "aloud" ? undefined : handoutCalled(below.item);
  const name = handout?.title ?? view().notes.foes.find(({ id }) => id === below.item)?.sheet.name;
  return [name, `Handout: ${name}`].includes(plainText(heading));
}

/** Blocks for what belongs here but has no place in the text: moved, improvised, or stored without marks. */
function unmarked(blocks: Block[], scene: string): Block[] {
  const { clues, handouts, challenges, foes, reactions } = view().notes;
  const marked = markedIn(blocks);
  const written = clues.filter(({ clue }) => clue.scene === scene);
  const here = new Map(
    [...written, ...(cluesByScene.value.get(scene) ?? [])].map(({ clue }) => [clue.id, clue]),
  );
  const answers = new Set(reactions.map(({ challenge }) => challenge));
  const things = [...handouts, ...challenges.filter(({ id }) => !answers.has(id)), ...foes];
  return [
    ...[...here.values()]
      .filter(({ id }) => !marked.has(id))
      .map(({ id, text, spans }): Block => {
        const words = spans?.length ? spans : [{ text }];
        return { kind: "paragraph", spans: words.map((span) => ({ ...span, clue: id })) };
      }),
    // The background lists every foe, wherever it was written.
    ...things
      .filter(
        (thing) => !marked.has(thing.id) && ((thing.scene ?? "") === scene || (!scene && "sheet" in thing)),
      )
      .map(({ id }): Block => ({ kind: "place", item: id })),
  ];
}

function marginRows(blocks: Block[], scene: string, isFirst: (id: string) => boolean) {
  const calls = new Set<string>();
  return spansIn(blocks).flatMap((span) => {
    const [placed, call] = [cluesById.value.get(span.clue ?? ""), linkKey(span)];
    return [
      scene && span.person && !span.clue && isFirst(span.person) && (
        <MeetRow key={span.person} name={span.person} />
      ),
      placed && isFirst(placed.clue.id) && <ClueRow key={placed.clue.id} placed={placed} scene={scene} />,
      (span.test || span.hazard) && !calls.has(call) && calls.add(call) && <TestRow key={call} span={span} />,
      span.quick_foe && isFirst(call) && <FightRow key={call} span={span} />,
    ].filter(Boolean);
  });
}

function Beside({ margin, children }: { margin?: ComponentChildren; children: ComponentChildren }) {
  return (
    <div class="passage">
      <div class="words prose">{children}</div>
      <div class="margin">{margin}</div>
    </div>
  );
}

const testName = ({ ability, difficulty, loss, contest }: WrittenTest, span: Span) =>
  [
    contest ? `${ability} ${isChase(span) ? "chase" : "contest"}` : ability,
    difficulty != null && `Difficulty ${difficulty}`,
    loss != null && `loss ${loss}`,
  ]
    .filter(Boolean)
    .join(", ");

function TestRow({ span }: { span: Span }) {
  const [mark, name] = [linkKey(span), span.test ? testName(span.test, span) : span.hazard];
  return (
    <div class={`offer ${lit.value === mark ? "lit" : ""}`} {...lights(mark)}>
      <span class="what">{name}</span>
      <Button label={`Call it: ${name}`} onClick={() => followLink(span)}>
        Call it
      </Button>
    </div>
  );
}

function FightRow({ span }: { span: Span }) {
  const name = span.quick_foe ?? "";
  const rank = deck.value.foes.find((foe) => sameName(foe.name, name))?.rank;
  return (
    <div class="offer">
      <span class="what">
        {name} <span class="muted">{rank}</span>
      </span>
      <Button label={`They fight ${name}`} onClick={() => followLink(span)}>
        They fight
      </Button>
    </div>
  );
}

/** A table, cut above each row that has buttons so that they stand beside it. */
function Rows({ rows, rowsFor }: { rows: Block[]; rowsFor: ComponentChildren[][] }) {
  const margins = new Map(rows.map((row, at) => [row, rowsFor[at] ?? []]));
  const parts = runs(rows, (_, next) => !margins.get(next)?.length);
  const room: number[] = [];
  for (const { cells = [] } of rows)
    cells.forEach((spans, column) => {
      room[column] = Math.max(room[column] ?? 3, Math.sqrt(plainText({ kind: "row", spans }).length));
    });
  const whole = room.reduce((sum, each) => sum + each, 0);
  return (
    <div>
      {parts.map((part, place) => (
        <Beside key={place} margin={margins.get(part[0])}>
          <Table
            rows={part}
            {...(parts.length > 1 && { widths: room.map((each) => (100 * each) / whole) })}
          />
        </Beside>
      ))}
    </div>
  );
}

function ShowRow({ label, handout, text }: { label: string; handout?: Handout | undefined; text?: string }) {
  const share = handout ? <Share handout={handout} /> : <Share words={text ?? ""} />;
  return (
    <div class="offer">
      <span class="what muted">{label}</span>
      <ShareButton id={handout?.id ?? "none"} verb="Show" onClick={() => open(share)} />
      {handout ? <PutUp handout={handout.id} /> : <PutUp text={text ?? ""} />}
    </div>
  );
}

function Box({ passage, offered, rows }: { passage: Passage; offered: boolean; rows: ComponentChildren }) {
  const [{ box, item }] = passage;
  const handout = handoutCalled(item);
  const label = box === "aloud" ? "Read aloud" : "Handout";
  const text = passage.map(plainText).join("\n\n");
  const offer = box !== "sidebar" && offered && <ShowRow label={label} handout={handout} text={text} />;
  return (
    <Beside margin={[offer, rows]}>
      <div class={`box ${box}`}>
        {box === "sidebar" && <Tag>Sidebar · only you</Tag>}
        {offer && box === "handout" && handout && !text.includes(handout.title) && <h3>{handout.title}</h3>}
        <Prose blocks={passage} />
      </div>
    </Beside>
  );
}

/** A picture, a foe or a Challenge. A `secret` picture is in a sidebar, and is not offered to players. */
function Place({ id, secret }: { id: string; secret: boolean }) {
  const { foes, challenges } = view().notes;
  const [foe, challenge] = [foes.find((each) => each.id === id), challenges.find((each) => each.id === id)];
  if (foe) return <StatBlockCard block={foe} />;
  if (challenge) return <ChallengeCard challenge={challenge} />;
  const handout = handoutCalled(id);
  if (!handout) return null;
  const { title, image, text } = handout;
  return (
    <Beside margin={!secret && <ShowRow label={text ? "Handout" : "Picture"} handout={handout} />}>
      <div class={`box ${secret ? "sidebar" : "handout"}`}>
        {secret && <Tag>Sidebar · only you</Tag>}
        <h3>{title}</h3>
        {image && <Picture key={image} digest={image} alt={title} />}
        {text && <p>{text}</p>}
      </div>
    </Beside>
  );
}
