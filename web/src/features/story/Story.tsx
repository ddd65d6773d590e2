// The story so far: each case's timeline and recaps, latest case first.
import "./story.css";
import type { ComponentChildren } from "preact";
import type { CaseStory, Recap, TimelineLine } from "../../generated/types";
import { Tag } from "../../shared/controls";
import { useFetched } from "../../shared/poll";

interface Props {
  /** It is fetched again whenever this changes. */
  version: unknown;
  /** For the GM, whose own lines stand in a column beside the players'. */
  tools?: { line: (line: TimelineLine) => ComponentChildren; recap: (recap: Recap) => ComponentChildren };
}

const LABELS: Record<string, string> = { scene: "Scene", jotting: "Your note" };

export function Story({ version, tools }: Props) {
  const { answer, problem } = useFetched("/screen/story", version);
  const [latest, ...earlier] = [...(answer ?? [])].reverse();
  if (!latest) return <p class="muted">{problem}</p>;
  return (
    <>
      <Case story={latest} tools={tools} />
      {earlier.map((story, place) => (
        <details key={earlier.length - place}>
          <summary>Earlier: {story.title}</summary>
          <Case story={story} tools={tools} />
        </details>
      ))}
    </>
  );
}

function Case({ story: { days, recaps }, tools }: { story: CaseStory; tools: Props["tools"] }) {
  return (
    <div class={`stack timeline ${tools ? "beside" : ""}`}>
      {recaps.map((recap) => (
        <section
          key={recap.session}
          class="card stack tight"
          aria-label={`Recap of session ${recap.session}`}
        >
          <div class="row spread">
            <h3 class="eyebrow">Recap of session {recap.session}</h3>
            {tools?.recap(recap)}
          </div>
          <p class="prose written">{recap.text}</p>
        </section>
      ))}
      {!days.length && <p class="muted">Nothing has happened in this case yet.</p>}
      {tools && days.length > 0 && (
        <p class="line sides eyebrow">
          <span>The players know</span>
          <span class="hers">Only you know</span>
        </p>
      )}
      {days.map(({ day, lines }) => (
        <section key={day} aria-label={day}>
          <h3>{day}</h3>
          <ol>
            {lines.map((line, place) => (
              <li key={place} class="line">
                <time class="muted small">{line.time !== lines[place - 1]?.time && line.time}</time>
                <p class={`written ${line.kind}-line ${line.hers ? "hers" : ""}`}>
                  {LABELS[line.kind] && (
                    <>
                      <Tag>{LABELS[line.kind]}</Tag>{" "}
                    </>
                  )}
                  {line.text} {tools?.line(line)}
                </p>
              </li>
            ))}
          </ol>
        </section>
      ))}
    </div>
  );
}
