// The editor's right-hand column: the verdict, the map, and each finding with its repairs.
import type { FindingView, GameTerms, NotesReading } from "../../generated/types";
import { Button } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { PickOne } from "../marking/MeaningFields";
import type { Draft } from "./draft";
import { InsertClue } from "./InsertWords";
import { openPanel } from "./MarkInEditor";
import { AddScene } from "./Outline";
import { SmallMap } from "./SmallMap";

interface Props {
  draft: Draft;
  reading: NotesReading;
  terms: GameTerms | undefined;
  /** She has chosen a place in the text. */
  onGo: () => void;
}

const VERDICTS = { solvable: ["good", "✓"], blocked: ["blocked", "!"], unknown: ["unknown", "?"] };

export function LiveChecker(props: Props) {
  const { draft, reading, onGo } = props;
  const { verdict, summary, detail, findings, map, scenes } = reading;
  const [look, sign] = VERDICTS[verdict];
  const goTo = (id: string) => {
    const scene = scenes.find((each) => each.id === id);
    onGo();
    if (scene) draft.goTo(scene.file, scene.line);
  };
  return (
    <>
      <h2 class="eyebrow">As you type</h2>
      <div class="card verdict" role="status" aria-label="Verdict">
        <p class={look}>
          {sign} {summary}
        </p>
        <p class="muted">
          {draft.problem.value ? `This may be out of date. ${draft.problem.value}` : detail}
        </p>
      </div>
      {scenes.length > 1 && (
        <div>
          <SmallMap
            map={map}
            here={draft.scene.value?.id}
            onGo={goTo}
            onLink={(source, target) => draft.ask({ ask: "link", source, target })}
          />
          <p class="muted small hint">Drag from one scene to another to link them.</p>
        </div>
      )}
      <h2 class="eyebrow">{findings.length ? "To look at" : "Nothing to look at"}</h2>
      {findings.map((each, at) => (
        <FindingCard key={`${at} ${each.finding.message}`} {...props} about={each} />
      ))}
    </>
  );
}

function FindingCard(props: Props & { about: FindingView }) {
  const { draft, about, onGo } = props;
  const { finding } = about;
  const show = () => {
    onGo();
    draft.goTo(finding.file, finding.line);
  };
  return (
    <article class={`card stack tight finding ${finding.severity}`}>
      <p>
        {finding.message}{" "}
        <Button look="show" onClick={show}>
          Show
        </Button>
      </p>
      <div class="row">
        {finding.edits?.map((edit) => (
          <Button key={edit.label} look="slim" onClick={() => draft.ask({ ask: "accept", edit })}>
            {edit.label}
          </Button>
        ))}
        <Repair {...props} show={show} />
        <Button look="slim" onClick={() => draft.ask({ ask: "mean", finding })}>
          That is meant
        </Button>
      </div>
    </article>
  );
}

function Repair({ draft, reading, terms, about, show }: Props & { about: FindingView; show: () => void }) {
  const { repair, scene, clue, finding } = about;
  const others = reading.scenes.filter(({ id }) => id !== scene).map(({ id, title }) => [id, title]);
  const link = (source: string, target: string) => draft.ask({ ask: "link", source, target });
  const button = (label: string, run: () => void) => (
    <Button
      look="slim"
      onClick={() => {
        show();
        run();
      }}
    >
      {label}
    </Button>
  );
  if (repair === "lead_from")
    return <PickOne label="Lead there from…" options={others} onPick={(id) => link(id, scene)} />;
  if (repair === "lead_to")
    return <PickOne label="Lead on to…" options={others} onPick={(id) => link(scene, id)} />;
  if (repair === "add_scene")
    return button("Add the scene…", () =>
      open(<AddScene draft={draft} called={/"(.+?)"/.exec(finding.message)?.[1] ?? ""} />),
    );
  if (repair === "add_clue" && terms)
    return button("Add a clue…", () =>
      open(<InsertClue draft={draft} terms={terms} core={finding.code !== "no-clue-lately"} />),
    );
  const places = reading.places.filter(({ kind, id }) => kind === "clue" && id === clue);
  const [first, last] = [places[0], places.at(-1)];
  if (!first || !last) return null;
  return button("Change the clue…", () =>
    openPanel(draft, draft.stretch({ ...first, end: last.end }), "clue"),
  );
}
