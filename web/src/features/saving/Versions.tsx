// Earlier versions of a mystery: what each has that the present text lacks, and going back to one.
import "./saving.css";
import { diffIndices } from "node-diff3";
import { useEffect, useState } from "preact/hooks";
import type { FileText, Version } from "../../generated/types";
import { attempt, explain, post } from "../../shared/api";
import { Button } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { notify } from "../../shared/notice";
import { counted, when } from "../../shared/words";
import { openSession, type Session } from "./session";

const whole = (files: FileText[]) => files.map(({ text }) => text).join("\n\n");
const linesOf = (text: string) => text.split("\n").filter((line) => line.trim());

export function Versions({ address }: { address: string }) {
  const [found, setFound] = useState<{ session: Session; versions: Version[] } | null>(null);
  const [shown, setShown] = useState<{ version: Version; text: string } | null>(null);
  const [problem, setProblem] = useState("");
  const fail = (error: unknown) => setProblem(explain(error));
  const show = async (session: Session, version: Version) => {
    const files = await post("/screen/writing/version", {
      notes: session.opened.value.id,
      version: version.id,
    });
    setShown({ version, text: whole(files) });
  };
  useEffect(() => {
    const begin = async () => {
      const session = await openSession(address);
      await session.sync();
      const { id, version: present } = session.opened.value;
      const all = await post("/screen/writing/versions", { notes: id });
      const versions = all.filter((each) => each.id !== present);
      setFound({ session, versions });
      if (versions[0]) await show(session, versions[0]);
    };
    begin().catch(fail);
  }, [address]);

  const restore = async (session: Session, version: Version) => {
    await session.sync();
    if (session.unsaved.value)
      return notify("What you typed last is not saved yet, so nothing was restored.");
    if (!(await attempt("/screen/writing/restore", { notes: session.opened.value.id, version: version.id })))
      return;
    await session.sync();
    close();
    notify("Restored. The text that it replaced is in Earlier versions.", undefined, "done");
  };
  return (
    <Dialog title="Earlier versions" eyebrow={found?.session.opened.value.title} wide>
      {problem && <p role="alert">{problem}</p>}
      {found?.versions.length === 0 && (
        <p class="muted">
          There are none yet. One is kept every few minutes as you write, and before a large cut.
        </p>
      )}
      {found && shown && (
        <div class="versions">
          <ul class="palette" aria-label="Versions">
            {found.versions.map((version) => (
              <li key={version.id}>
                <Button
                  pressed={version === shown.version}
                  onClick={() => show(found.session, version).catch(fail)}
                >
                  <b>{when(version.at)}</b>
                  <span class="muted small">
                    {version.why} · {counted(version.words, "word")}
                  </span>
                </Button>
              </li>
            ))}
          </ul>
          <div class="stack">
            <Differences earlier={shown.text} present={whole(found.session.files.value)} />
            <Button look="primary" onClick={() => restore(found.session, shown.version)}>
              Restore this version
            </Button>
          </div>
        </div>
      )}
    </Dialog>
  );
}

function Differences({ earlier, present }: { earlier: string; present: string }) {
  const differences = diffIndices(linesOf(earlier), linesOf(present));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="differences stack" aria-label="How it differs" tabIndex={0}>
      {differences.length === 0 && <p class="muted">It differs only in its blank lines.</p>}
      {differences.map(({ buffer1Content: then, buffer2Content: now }, place) => (
        <div class="card stack tight" key={place}>
          {then.length > 0 && <Side title="This version has" lines={then} look="good" />}
          {now.length > 0 && (
            <Side title={then.length ? "Now it reads" : "Added since"} lines={now} look="muted" />
          )}
        </div>
      ))}
      <details>
        <summary>The whole of this version</summary>
        <p class="prose written">{earlier}</p>
      </details>
    </section>
  );
}

function Side({ title, lines, look }: { title: string; lines: string[]; look: string }) {
  return (
    <div>
      <h3 class="eyebrow">{title}</h3>
      <p class={`prose written ${look}`}>{lines.join("\n")}</p>
    </div>
  );
}
