// The page on which she writes. It and CodeMirror are fetched only when it is opened.
import "./editor.css";
import "./text.css";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { markdownLanguage } from "@codemirror/lang-markdown";
import { search, searchKeymap } from "@codemirror/search";
import { Compartment, type Extension, type Text } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { useComputed } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { GameTerms } from "../../generated/types";
import { view as table } from "../../shared/gmView";
import { useTerms } from "../marking/terms";
import { NotesNotices } from "../saving/Saving";
import { type Notes, useNotes } from "../saving/useNotes";
import { PrintedSheet } from "../scene/PrintedPage";
import { completion } from "./completion";
import { documentLook, PAGE_COMMENT } from "./documentLook";
import { Draft } from "./draft";
import { LiveChecker } from "./LiveChecker";
import { closePanel, MarkInEditor, openPanel, panelForSelection } from "./MarkInEditor";
import { Outline } from "./Outline";
import { pictures } from "./pictures";
import { printedPage } from "./printed";
import { linksFollowHeadings, sceneBars } from "./sceneBars";
import { Toolbar } from "./Toolbar";
import { stress, typingAmongMarkup } from "./typing";
import { understood } from "./understood";

/** What the editor's extensions need of the page, as it is at each moment. */
type Now = () => { notes: Notes; terms: GameTerms | undefined };

const look = new Compartment();

const asDocument = (draft: Draft, now: Now): Extension => [
  documentLook({
    pictureUrl: (written) => now().notes.pictureUrl(draft.file.peek(), written),
    onLabel: (words) => openPanel(draft, words),
  }),
  sceneBars(draft),
  typingAmongMarkup,
];

const extensions = (draft: Draft, now: Now): Extension => [
  EditorView.contentAttributes.of({
    "aria-label": "Your notes",
    spellcheck: "true",
    autocapitalize: "sentences",
    tabindex: "0",
  }),
  EditorView.lineWrapping,
  markdownLanguage,
  history(),
  search({ top: true }),
  understood,
  completion(() => ({ reading: draft.reading.peek(), terms: now().terms })),
  pictures((picture) => now().notes.addPicture(picture)),
  panelForSelection,
  linksFollowHeadings(draft),
  look.of(asDocument(draft, now)),
  keymap.of([
    { key: "Mod-b", run: stress("bold") },
    { key: "Mod-i", run: stress("italic") },
    ...defaultKeymap,
    ...historyKeymap,
    ...searchKeymap,
  ]),
];

function pageAt(doc: Text, at: number): number {
  for (let line = doc.lineAt(Math.min(at, doc.length)).number; line > 0; line--) {
    const page = PAGE_COMMENT.exec(doc.line(line).text)?.[1];
    if (page) return Number(page);
  }
  return 1;
}

const PANES = ["Outline", "Text", "Checker"] as const;

export function Editor({
  address,
  file,
  line,
}: {
  address: string;
  file?: string | undefined;
  line?: number | undefined;
}) {
  const latest = useRef<ReturnType<Now>>(null);
  const now: Now = () => latest.current as ReturnType<Now>;
  const draft = useMemo(
    () =>
      new Draft({
        running: address === "case",
        extensions: (own) => extensions(own, now),
        onEdit: (name, text) => now().notes.edit(name, text),
      }),
    [],
  );
  const notes = useNotes(address, (files) => draft.take(files));
  const reading = draft.reading.value;
  const terms = useTerms(reading?.ruleset ?? "");
  latest.current = { notes, terms };
  const [pane, setPane] = useState<(typeof PANES)[number]>("Text");
  const [plain, setPlain] = useState(false);
  const holder = useRef<HTMLDivElement>(null);
  const page = useComputed(
    () => printedPage.value === "shown" && pageAt(draft.view.state.doc, draft.cursor.value),
  ).value;

  useLayoutEffect(() => {
    holder.current?.append(draft.view.dom);
    return () => {
      closePanel();
      draft.close();
    };
  }, []);
  useLayoutEffect(() => {
    if (notes.files) draft.take(notes.files);
  }, [notes]);
  useEffect(() => {
    if (reading && line) draft.goTo(file && draft.names.includes(file) ? file : draft.file.value, line);
  }, [!reading, file, line]);
  useEffect(() => {
    printedPage.value = reading?.printed ? "hidden" : "none";
  }, [reading?.printed]);
  // The verdict is for the party, and by the rules, as they stand.
  const { party, rules } = table();
  const standing = party.map(
    ({ gone, sheet }) => gone || [sheet.name, sheet.abilities.map(({ name, rating }) => [name, rating])],
  );
  useEffect(() => void draft.read(), [rules.version, JSON.stringify(standing)]);

  const toText = () => setPane("Text");
  const switchLook = () => {
    draft.applyToAll({ effects: look.reconfigure(plain ? asDocument(draft, now) : []) });
    setPlain(!plain);
  };
  return (
    <div class={`write ${page ? "with-page" : ""}`} data-pane={pane}>
      <fieldset class="tabs" aria-label="Parts of the editor">
        {PANES.map((each) => (
          <button
            type="button"
            key={each}
            aria-current={each === pane || undefined}
            onClick={() => setPane(each)}
          >
            {each === "Checker" && page ? "Original page" : each}
          </button>
        ))}
      </fieldset>
      {reading ? <Outline draft={draft} reading={reading} onGo={toText} /> : <div class="outline" />}
      <section class="text" aria-label="Text">
        {terms && notes.session && (
          <Toolbar
            draft={draft}
            terms={terms}
            storePicture={(picture) => notes.addPicture(picture)}
            more={{ [plain ? "Hide the Markdown" : "Show the Markdown"]: switchLook }}
          />
        )}
        <NotesNotices notes={notes} />
        <div ref={holder} class={`sheet-of-text ${plain ? "plain" : ""}`} hidden={!notes.session} />
        {terms && pane === "Text" && <MarkInEditor draft={draft} terms={terms} />}
      </section>
      <aside class="stack" aria-label={page ? "Original page" : "Checker"}>
        {page ? (
          <PrintedSheet first={page} notes={address} />
        ) : reading ? (
          <LiveChecker draft={draft} reading={reading} terms={terms} onGo={toText} />
        ) : (
          notes.session && <p class="muted">{draft.problem.value || "Reading your notes…"}</p>
        )}
      </aside>
    </div>
  );
}
