// The GM's notes. They arrive as plain runs of text, and are only ever shown as text.

import "./scene.css";
import type { Block, Span } from "../../generated/types";
import { open } from "../../shared/Dialog";
import { go } from "../../shared/gmPage";
import { CallHazard } from "../cards/CallHazard";
import { BringOn } from "../fight/StatBlock";
import { StartQuickFight } from "../quickshock/StartQuickFight";
import { CallTest } from "../tests/CallTest";
import { StartContest } from "../tests/StartContest";

function followLink({ test, foe, count, scene, hazard, quick_foe }: Span): void {
  if (test) open(test.contest ? <StartContest written={test} /> : <CallTest written={test} />);
  else if (hazard) open(<CallHazard name={hazard} />);
  else if (quick_foe) open(<StartQuickFight name={quick_foe} />);
  else if (foe) open(<BringOn id={foe} count={count ?? 1} />);
  else if (scene) go({ at: "scene", id: scene });
}

export function Spans({ spans = [] }: { spans?: Span[] | undefined }) {
  return (
    <>
      {spans.map((span, place) => {
        const look =
          `${span.bold ? "bold" : ""} ${span.italic ? "italic" : ""} ${span.code ? "code" : ""}`.trim();
        if (!(span.test || span.foe || span.scene || span.hazard || span.quick_foe))
          return look ? <span class={look}>{span.text}</span> : span.text;
        return (
          <button type="button" key={place} class={`link ${look}`} onClick={() => followLink(span)}>
            {span.text}
          </button>
        );
      })}
    </>
  );
}

function Passage({ block }: { block: Block }) {
  const text = <Spans spans={block.spans} />;
  if (block.kind === "heading") return <h3>{text}</h3>;
  if (block.kind === "quote") return <blockquote>{text}</blockquote>;
  if (block.kind !== "item") return <p class={block.kind}>{text}</p>;
  return (
    <p
      class="item"
      style={{ marginLeft: `${Math.min(block.depth ?? 0, 8)}rem` }}
      data-marker={block.marker || "•"}
    >
      {text}
    </p>
  );
}

export function Prose({ blocks }: { blocks: Block[] }) {
  const groups: Block[][] = [];
  for (const block of blocks) {
    const last = groups.at(-1);
    if (block.kind === "row" && last?.[0]?.kind === "row") last.push(block);
    else groups.push([block]);
  }
  return (
    <div class="prose notes">
      {groups.map(([first, ...rest], place) =>
        first?.kind === "row" ? (
          <table key={place}>
            <tbody>
              {[first, ...rest].map((row, at) => (
                <tr key={at}>
                  {row.cells?.map((cell, column) => (
                    <td key={column}>
                      <Spans spans={cell} />
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        ) : (
          first && <Passage key={place} block={first} />
        ),
      )}
    </div>
  );
}
