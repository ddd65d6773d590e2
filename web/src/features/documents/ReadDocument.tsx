// Takes a document from the browser to Markdown: upload, pages, conversion, and what was found.
import "./documents.css";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Contents, Summary, UploadTerms } from "../../generated/types";
import { explain, get, post, Refused } from "../../shared/api";
import { Button } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { counted } from "../../shared/words";
import { PagePicker } from "./PagePicker";
import { convert, type Destination, upload } from "./upload";

/** A document that has been converted, and waits on the server to be opened. */
export interface Read {
  upload: string;
  summary: Summary;
  terms: UploadTerms;
}

type Step =
  | { at: "working"; doing: string; done?: number; total?: number }
  | { at: "picking" }
  | { at: "failed"; problem: string }
  | { at: "read"; summary: Summary };

interface Props {
  to: Destination;
  files: File[];
  /** The ways to open it. */
  children: (read: Read) => ComponentChildren;
  /** Something else to do with the files, offered unless they are being read. */
  otherwise?: ComponentChildren;
}

export function ReadDocument({ to, files, children, otherwise }: Props) {
  const [step, setStep] = useState<Step>({ at: "working", doing: "Sending" });
  const [contents, setContents] = useState<Contents | null>(null);
  const job = useRef({ stop: new AbortController(), upload: "", terms: null as UploadTerms | null }).current;
  const fail = (error: unknown) => setStep({ at: "failed", problem: explain(error) });

  const read = async (pages: string | null) => {
    setStep({ at: "working", doing: "Reading" });
    let end: Step = { at: "failed", problem: "Reading stopped before it was finished. Try again." };
    await convert(to, { upload: job.upload, pages }, job.stop.signal, (news) => {
      const [done = 0, total = 0] = (news.progress ?? []) as number[];
      if (total)
        setStep({
          at: "working",
          doing: `Reading page ${Math.min(done + 1, total)} of ${total}`,
          done,
          total,
        });
      if (news.contents) setContents(news.contents);
      if (news.contents?.chapters?.[1]) end = { at: "picking" };
      if (news.problem) end = { at: "failed", problem: news.problem };
      if (news.summary) end = { at: "read", summary: news.summary };
    });
    setStep(end);
  };

  useEffect(() => {
    const begin = async () => {
      const terms = await get(to.path, to.key);
      const [size, most] = [files.reduce((sum, file) => sum + file.size, 0), terms.most_bytes];
      if (size > most)
        throw new Refused(
          `That is ${Math.ceil(size / 1e6)} MB, and the limit here is ${most / 1e6} MB.`,
          "",
          false,
        );
      if (job.stop.signal.aborted) return;
      job.terms = terms;
      job.upload = await upload(to, files, job.stop.signal, (done, total) =>
        setStep({ at: "working", doing: "Sending", done, total }),
      );
      await read(null);
    };
    begin().catch(fail);
    return () => {
      job.stop.abort();
      if (job.upload) post(`${to.path}/discard`, { upload: job.upload }, to.key).catch(() => undefined);
    };
  }, []);

  const name = files.length > 1 ? counted(files.length, "file") : files[0]?.name;
  const titles = { working: "Reading…", picking: "Which part?", failed: "That cannot be opened" };
  return (
    <Dialog title={step.at === "read" ? step.summary.title : titles[step.at]} eyebrow={name}>
      {step.at === "working" && (
        <>
          <label class="field">
            <span>{step.doing}…</span>
            <progress {...(step.total && { value: step.done, max: step.total })} />
          </label>
          <Button onClick={close}>Cancel</Button>
        </>
      )}
      {step.at === "picking" && contents && (
        <PagePicker contents={contents} pick={(pages) => read(pages).catch(fail)} />
      )}
      {step.at === "failed" && <p role="alert">{step.problem}</p>}
      {step.at === "read" && job.terms && (
        <>
          <Findings summary={step.summary} />
          {children({ upload: job.upload, summary: step.summary, terms: job.terms })}
        </>
      )}
      {(step.at === "read" || step.at === "failed") && (
        <div class="row">
          {contents && contents.pages > 1 && (
            <Button look="quiet accent" onClick={() => setStep({ at: "picking" })}>
              {contents.chapters?.length ? "Pick a chapter or pages…" : "Pick pages…"}
            </Button>
          )}
          {otherwise}
        </div>
      )}
    </Dialog>
  );
}

function Findings({ summary }: { summary: Summary }) {
  const { scenes, clues, core_clues, handouts, warnings } = summary;
  return (
    <>
      <p role="status">
        Coreclue found {counted(scenes, "scene")}, {counted(clues, "clue")} ({core_clues} core) and{" "}
        {counted(handouts, "handout")}.
      </p>
      {warnings.length > 0 && (
        <ul class="card lit stack tight small" aria-label="Warnings">
          {warnings.map((warning) => (
            <li key={warning}>{warning}</li>
          ))}
        </ul>
      )}
    </>
  );
}
