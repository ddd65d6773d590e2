// The Import, export and print dialog.
import "./files.css";
import { useEffect, useState } from "preact/hooks";
import { Button, Choices, Field, Select } from "../../shared/controls";
import { Dialog, modal, open } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { useFetched } from "../../shared/poll";
import type { FilePath } from "../../shared/routes";
import { OpenMystery, openMystery } from "../campaigns/OpenMystery";
import { pastedFile } from "../documents/upload";
import { ShowPicture } from "../pictures/ShowPicture";
import { isRuleset, keepRulesets } from "../rules/PickRules";
import { followNotes } from "../saving/useFollowing";
import { Preview } from "./Preview";
import { download } from "./transfer";

const EXPORTS: [title: string, about: string, formats: Record<string, string>][] = [
  [
    "The whole game",
    "History and handouts, without the keys. It holds every secret.",
    { Archive: "archive" },
  ],
  ["Investigators", "Without your notes on them.", { XLSX: "roster", CSV: "roster?csv=1" }],
  ["The whole cast", "With foes and your notes.", { XLSX: "cast", CSV: "cast?csv=1" }],
  ["Case notes", "Only what all the players can see.", { Markdown: "notes" }],
  ["The book", "Linked for Obsidian, with every secret.", { Markdown: "book", Vault: "book?vault=1" }],
  ["Your rules", "The game as you have changed it, as a ruleset file.", { TOML: "ruleset" }],
  ["Your log", "Everything that happened, secrets too.", { Markdown: "log" }],
];
const SIZES = { a4: "A4", letter: "Letter" };

const DOCUMENT = /\.(pdf|docx?|odt|rtf|pages|epub|x?html?)$/i;
const TEXT = /\.(md|markdown|txt|json)$/i;
// A larger text than this is hardly a cast, and is streamed rather than previewed.
const MOST_TO_PREVIEW = 10_000_000;

let previews = 0;
function preview(what: { files: File[]; insisted?: boolean } | { pasted: string; html?: string }): void {
  const back = () => open(<Files text={"pasted" in what ? what.pasted : ""} />);
  const files = "files" in what ? what.files : [pastedFile(what.pasted, what.html)];
  const readable = files.some(({ name }) => TEXT.test(name) || DOCUMENT.test(name));
  const asMystery = readable ? () => openMystery(files) : undefined;
  open(<Preview key={++previews} {...what} back={back} asMystery={asMystery} />);
}

/** Documents, and notes that come with pictures, open as a mystery, and pictures alone are for showing. Anything else is previewed as an import. */
function receive(files: File[]): void {
  const withPictures = files.some(({ type }) => type.startsWith("image/"));
  const isMystery = ({ name, size }: File) =>
    DOCUMENT.test(name) || (TEXT.test(name) && (withPictures || size > MOST_TO_PREVIEW));
  if (withPictures && files.every(({ type }) => type.startsWith("image/")))
    open(<ShowPicture key={++previews} files={files} />);
  else if (files.some(isMystery))
    openMystery(files, { importInstead: () => preview({ files, insisted: true }) });
  else preview({ files });
}

export function Files({ text = "" }: { text?: string }) {
  const { answer: papers } = useFetched("/screen/print");
  const [pasted, setPasted] = useState(text);
  const [size, setSize] = useState<keyof typeof SIZES>(
    /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4",
  );
  const [status, setStatus] = useState({ text: "", fine: true });
  const save = async (path: FilePath) => {
    setStatus({ text: "Making the file…", fine: true });
    if (view().room.notes_typed) await followNotes();
    setStatus(await download(path));
  };

  return (
    <Dialog title="Import, export and print" wide>
      <div class="files">
        <section class="stack">
          <h3>Bring in</h3>
          <label class="field">
            <span>
              A roster (CSV, TSV, XLSX, ODS), Foundry files
              {view().room.hosted ? " or stat blocks" : ", stat blocks or a Coreclue archive"}
            </span>
            <input
              type="file"
              multiple
              onChange={(event) => preview({ files: [...(event.currentTarget.files ?? [])] })}
            />
          </label>
          <Field
            label="Or paste stat blocks, write-ups or cells"
            rows={5}
            value={pasted}
            onInput={setPasted}
          />
          <Button disabled={!pasted.trim()} onClick={() => preview({ pasted })}>
            Read it
          </Button>
          <p class="muted small">
            You can also drop or paste anywhere on your screen. You see what was read before anything changes.
          </p>
        </section>
        <section class="stack tight">
          <h3>Take out</h3>
          <ul class="stack tight">
            {EXPORTS.map(([title, about, formats]) => (
              <li class="export" key={title}>
                <span class="grow">
                  <b>{title}</b>
                  <span class="muted small">{about}</span>
                </span>
                {Object.entries(formats).map(([format, path]) => (
                  <Button
                    key={format}
                    look="slim"
                    label={`${title} as ${format}`}
                    onClick={() => save(`/screen/export/${path}`)}
                  >
                    {format}
                  </Button>
                ))}
              </li>
            ))}
          </ul>
          <Select
            label="A player’s dossier, as HTML. Only they can save it with their journal."
            value=""
            none="Whose?"
            options={view().party.map(({ sheet }) => sheet.name)}
            onPick={(name) => name && save(`/screen/export/dossier?for=${encodeURIComponent(name)}`)}
          />
        </section>
        <section class="stack tight paper">
          <h3>Print</h3>
          <div class="row">
            <Choices
              legend="Paper"
              options={Object.keys(SIZES) as (keyof typeof SIZES)[]}
              chosen={size}
              onPick={setSize}
              show={(each) => SIZES[each]}
            />
            <Choices
              legend="Save a PDF"
              options={Object.keys(papers ?? {})}
              show={(kind) => papers?.[kind]}
              onPick={(kind) => save(`/screen/print/${kind}/${size}`)}
            />
          </div>
          <p class={`small import-text ${status.fine ? "muted" : "card lit"}`} role="status">
            {status.text}
          </p>
        </section>
      </div>
    </Dialog>
  );
}

/** Another dialog may hold work of hers, or have a use of its own for the files. */
const isFree = () =>
  !document.querySelector("dialog[open]") ||
  [Files, Preview, OpenMystery, ShowPicture].some((ours) => modal.value?.type === ours);

/** Always on the GM screen: it catches what she drops or pastes. */
export function DropTarget() {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    const options = { signal: stop.signal };
    const onField = (event: Event) =>
      event.target instanceof Element && event.target.closest("input, textarea, [contenteditable]");
    const carriesFiles = (event: DragEvent) =>
      event.dataTransfer?.types.includes("Files") && !(onField(event) && !isFree());
    addEventListener(
      "dragover",
      (event) => {
        if (!carriesFiles(event)) return;
        // Or the browser would leave the table to show the file.
        event.preventDefault();
        setOver(isFree());
      },
      options,
    );
    addEventListener("dragleave", (event) => event.relatedTarget || setOver(false), options);
    addEventListener(
      "drop",
      (event) => {
        setOver(false);
        if (!carriesFiles(event)) return;
        event.preventDefault();
        const files = [...(event.dataTransfer?.files ?? [])];
        // A ruleset opens no dialog, so it can be dropped on the one where she picks the rules.
        if (files.every(isRuleset)) keepRulesets(files);
        else if (isFree()) receive(files);
      },
      options,
    );
    addEventListener(
      "paste",
      (event) => {
        if (onField(event) || !isFree()) return;
        // Cells copied from a spreadsheet come with a picture of themselves.
        const pasted = event.clipboardData?.getData("text/plain") ?? "";
        const files = [...(event.clipboardData?.files ?? [])];
        if (files.some((file) => !file.type.startsWith("image/"))) receive(files);
        else if (pasted.trim()) preview({ pasted, html: event.clipboardData?.getData("text/html") ?? "" });
        else if (files.length) receive(files);
      },
      options,
    );
    return () => stop.abort();
  }, []);
  return over ? <div class="drop-target">Drop it here to see it before anything changes</div> : null;
}
