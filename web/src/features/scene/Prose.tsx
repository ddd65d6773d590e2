// The words of the GM's notes. They arrive as plain runs of text, and are only ever shown as text.
import type { ComponentChildren } from "preact";
import type { Block, Span } from "../../generated/types";
import { open } from "../../shared/Dialog";
import { go } from "../../shared/gmPage";
import { cluesById, view } from "../../shared/gmView";
import { WithNames } from "../book/Names";
import { CallHazard, CallWrittenHazard } from "../cards/CallHazard";
import { StartChase } from "../chase/StartChase";
import { BringOn } from "../fight/StatBlock";
import { wordsOf } from "../marking/pageWords";
import { StartQuickFight } from "../quickshock/StartQuickFight";
import { CallTest } from "../tests/CallTest";
import { StartContest } from "../tests/StartContest";
import { lights, lit, showRow } from "./lit";
import { bothRows, linkKey, runs } from "./passages";

export const isChase = ({ text, test }: Span) => !!test?.contest && /chase/i.test(text);

export function followLink({ text, test, foe, count, scene, hazard, quick_foe }: Span): void {
  if (test?.minor && test.major) open(<CallWrittenHazard written={test} />);
  else if (test && isChase({ text, test }))
    open(<StartChase written={test} plain={<StartContest written={test} />} />);
  else if (test) open(test.contest ? <StartContest written={test} /> : <CallTest written={test} />);
  else if (hazard) open(<CallHazard name={hazard} />);
  else if (quick_foe) open(<StartQuickFight name={quick_foe} />);
  else if (foe) open(<BringOn id={foe} count={count ?? 1} />);
  else if (scene) go({ at: "scene", id: scene });
}

function styled(span: Span) {
  const look = (["bold", "italic", "code"] as const).filter((each) => span[each]).join(" ");
  const words = linkKey(span) ? span.text : <WithNames span={span} />;
  return look ? <span class={look}>{words}</span> : words;
}

function Link({ spans }: { spans: [Span, ...Span[]] }) {
  const [first] = spans;
  const look = first.test || first.hazard ? `test ${lit.value === linkKey(first) ? "lit" : ""}` : "";
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    followLink(first);
  };
  return (
    // biome-ignore lint/a11y/useSemanticElements: a real button cannot wrap like the words around it
    <span
      role="button"
      tabIndex={0}
      class={`link ${look}`}
      onClick={() => followLink(first)}
      onKeyDown={onKeyDown}
    >
      {spans.map(styled)}
    </span>
  );
}

function ClueWords({ id, children }: { id: string; children: ComponentChildren }) {
  const clue = cluesById.value.get(id)?.clue;
  if (!clue) return <>{children}</>;
  const look = view().case.found[id] ? "found" : clue.core ? "core" : "";
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Tab reaches the row itself
    <mark
      class={`${look} ${lit.value === id ? "lit" : ""}`}
      {...lights(id)}
      onClick={(event) => showRow(id, event.currentTarget)}
    >
      {children}
    </mark>
  );
}

function Spans({ spans = [] }: { spans?: Span[] | undefined }) {
  const linked = (words: Span[]) =>
    runs(words, (last, next) => linkKey(last) === linkKey(next)).map((run, place) =>
      linkKey(run[0]) ? <Link key={place} spans={run} /> : run.map(styled),
    );
  return (
    <>
      {runs(spans, (last, next) => last.clue === next.clue).map((run, place) =>
        run[0].clue ? (
          <ClueWords key={place} id={run[0].clue}>
            {linked(run)}
          </ClueWords>
        ) : (
          linked(run)
        ),
      )}
    </>
  );
}

function Paragraph({ block }: { block: Block }) {
  const text = <Spans spans={block.spans} />;
  if (block.kind === "heading") return <h3>{text}</h3>;
  if (block.kind === "quote" && !block.box) return <blockquote {...wordsOf(block)}>{text}</blockquote>;
  if (block.kind !== "item")
    return (
      <p class={block.kind} {...wordsOf(block)}>
        {text}
      </p>
    );
  return (
    <p
      {...wordsOf(block)}
      class="item"
      style={{ marginLeft: `${Math.min(block.depth ?? 0, 8)}rem` }}
      data-marker={block.marker || "•"}
    >
      {text}
    </p>
  );
}

/** With `widths`, in per cent, the parts of one table line up although they are set apart. */
export function Table({ rows, widths }: { rows: Block[]; widths?: number[] }) {
  return (
    <table class={widths && "part"}>
      <tbody>
        {rows.map((row, at) => (
          <tr key={at} {...wordsOf(row)}>
            {row.cells?.map((cell, column) => (
              <td key={column} style={widths && { width: `${widths[column]}%` }}>
                <Spans spans={cell} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Prose({ blocks }: { blocks: Block[] }) {
  return (
    <>
      {runs(blocks, bothRows).map((run, place) =>
        run[0].kind === "row" ? <Table key={place} rows={run} /> : <Paragraph key={place} block={run[0]} />,
      )}
    </>
  );
}
