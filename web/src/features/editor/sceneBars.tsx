// Under each scene's heading, controls for its type and its links, in place of the lines that say them.
import type { EditorState, Extension } from "@codemirror/state";
import { type Command, Decoration, EditorView, keymap } from "@codemirror/view";
import type { OutlineScene } from "../../generated/types";
import { Button } from "../../shared/controls";
import { PickOne } from "../marking/MeaningFields";
import type { Draft } from "./draft";
import { Drawn } from "./drawn";
import type { Stretch } from "./pairs";
import { understood } from "./understood";

export type SceneType = OutlineScene["types"][number];
export const SCENE_TYPES: Record<SceneType, string> = {
  introduction: "Introduction",
  core: "Core scene",
  alternate: "Alternate",
  pipe: "Pipe",
  reaction: "Antagonist Reaction",
  hazard: "Hazard",
  subplot: "Sub-Plot",
  conclusion: "Conclusion",
  denouement: "Denouement",
};

function SceneBar({ draft, id }: { draft: Draft; id: string }) {
  const scenes = draft.reading.value?.scenes ?? [];
  const scene = scenes.find((each) => each.id === id);
  if (!scene) return null;
  const [type = "", ...otherTypes] = scene.types;
  const onward = scenes.filter((each) => scene.leads_to.includes(each.id));
  const others = scenes.filter((each) => each !== scene && !onward.includes(each));
  const link = (target: string, linked: boolean) => draft.ask({ ask: "link", source: id, target, linked });
  const retype = (kind: SceneType) =>
    draft.ask({ ask: "type", scene: id, types: [kind, ...otherTypes.filter((other) => other !== kind)] });
  return (
    <fieldset class="scene-bar row" aria-label={`Type and links of ${scene.title}`}>
      <select
        aria-label="Type"
        value={type}
        onChange={(event) => retype(event.currentTarget.value as SceneType)}
      >
        {!type && <option value="">No type</option>}
        {Object.entries(SCENE_TYPES).map(([kind, name]) => (
          <option key={kind} value={kind}>
            {name}
          </option>
        ))}
      </select>
      {otherTypes.map((kind) => (
        <Button
          key={kind}
          label={`No longer ${SCENE_TYPES[kind]}`}
          onClick={() =>
            draft.ask({ ask: "type", scene: id, types: scene.types.filter((other) => other !== kind) })
          }
        >
          {SCENE_TYPES[kind]} ×
        </Button>
      ))}
      {onward.length > 0 && <span class="muted">leads to</span>}
      {onward.map(({ id: target, title }) => (
        <Button key={target} label={`Do not lead to ${title}`} onClick={() => link(target, false)}>
          {title} ×
        </Button>
      ))}
      <PickOne
        label="+ Lead to…"
        name="Lead to"
        options={others.map((each) => [each.id, each.title])}
        onPick={(target) => link(target, true)}
      />
    </fieldset>
  );
}

const FIELD = /^\W*(?:scene|type|leads?|next|go|on|exits|→|->)/i;

/** From the end of a scene's heading to the end of the lines of type and links that follow it. */
function fieldsUnder({ doc }: EditorState, { at, fields }: { at: number; fields: number[] }): Stretch {
  const from = doc.lineAt(at).to;
  let to = from;
  for (const line of fields.map((each) => doc.lineAt(each)))
    if (line.from > to && FIELD.test(line.text) && !doc.sliceString(to, line.from).trim()) to = line.to;
  return { from, to };
}

// These are inline, because CodeMirror loses line breaks when it reads typing back from beside a block widget.
function bars(state: EditorState, draft: Draft) {
  const { head } = state.selection.main;
  const ranges = state.field(understood).scenes.map((scene) => {
    const { from, to } = fieldsUnder(state, scene);
    const widget = new Drawn(scene.id, () => <SceneBar draft={draft} id={scene.id} />);
    // With the cursor among them the lines stay, so that she never types unseen.
    const hides = from < to && (head <= from || to < head);
    return hides
      ? Decoration.replace({ widget }).range(from, to)
      : Decoration.widget({ widget, side: 1 }).range(from);
  });
  return Decoration.set(ranges, true);
}

/** Enter at the end of a scene's heading starts its first paragraph, below the hidden lines. */
const firstParagraph: Command = (view) => {
  const { state } = view;
  const { head, empty } = state.selection.main;
  const scene = state.field(understood).scenes.find(({ at }) => state.doc.lineAt(at).to === head);
  if (!scene || !empty) return false;
  const { to } = fieldsUnder(state, scene);
  view.dispatch({
    changes: { from: to, insert: "\n\n" },
    selection: { anchor: to + 2 },
    scrollIntoView: true,
  });
  return true;
};

export const sceneBars = (draft: Draft): Extension => [
  EditorView.decorations.compute([understood, "selection"], (state) => bars(state, draft)),
  keymap.of([{ key: "Enter", run: firstParagraph }]),
];

/** When she leaves a heading that she has retyped, the links to its scene follow. */
export function linksFollowHeadings(draft: Draft): Extension {
  let entered: { from: number; was: string } | null = null;
  return EditorView.updateListener.of(({ state, startState, changes, transactions, view, focusChanged }) => {
    const typed = transactions.some((each) => each.isUserEvent("input") || each.isUserEvent("delete"));
    const old = startState.doc.lineAt(startState.selection.main.head);
    if (typed && !entered && /^#+ \S/.test(old.text)) entered = { from: old.from, was: old.text };
    if (!entered) return;
    const line = state.doc.lineAt(changes.mapPos(entered.from, 1));
    const { was } = entered;
    const stays = state.doc.lineAt(state.selection.main.head).number === line.number;
    entered = stays && (view.hasFocus || !focusChanged) ? { from: line.from, was } : null;
    if (!entered && line.text !== was)
      draft.ask({ ask: "follow_heading", file: draft.file.peek(), line: line.number, was });
  });
}
