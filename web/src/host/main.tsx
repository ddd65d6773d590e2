// The host's page: making tables, and handing each GM her link.
import "../shared/base.css";
import "../shared/controls.css";
import "./host.css";
import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ReadDocument } from "../features/documents/ReadDocument";
import type { HostedTable, TableList, TableWanted, UploadWanted } from "../generated/types";
import { explain, get, post } from "../shared/api";
import { Button, Field, Form, Select } from "../shared/controls";
import { close, modal, open } from "../shared/Dialog";
import { notify } from "../shared/notice";
import { applyTheme } from "../shared/stored";
import { guardTaps } from "../shared/taps";
import { capital } from "../shared/words";

const key = location.hash.slice(1);

function SignIn() {
  const [typed, setTyped] = useState("");
  return (
    <Form submit="Open" onSubmit={() => location.assign(`#${typed.trim()}`)}>
      <Field label="The host’s key" value={typed} onInput={setTyped} required />
    </Form>
  );
}

function FromDocument({ files, made }: { files: File[]; made: (id: string) => void }) {
  const [ruleset, setRuleset] = useState("");
  const make = async (wanted: UploadWanted) => {
    try {
      made((await post("/host/uploads/table", wanted, key)).id);
      close();
    } catch (error) {
      notify(explain(error));
    }
  };
  return (
    <ReadDocument to={{ path: "/host/uploads", key }} files={files}>
      {({ upload, summary, terms }) => (
        <Form submit="Make the table" onSubmit={() => make({ upload, ruleset: ruleset || summary.ruleset })}>
          <Select
            label="Rules"
            value={ruleset || summary.ruleset}
            onPick={setRuleset}
            options={terms.rulesets}
          />
        </Form>
      )}
    </ReadDocument>
  );
}

interface NewTableProps {
  listed: TableList;
  make: (wanted: TableWanted) => void;
  made: (id: string) => void;
}

function NewTable({ listed, make, made }: NewTableProps) {
  const [bundled, setBundled] = useState(listed.bundled[0] ?? "");
  const [ruleset, setRuleset] = useState("");
  return (
    <section class="card stack">
      <h2>A new table</h2>
      <Form submit="Make the table" onSubmit={() => make({ bundled, ruleset })}>
        <Select
          label="Mystery"
          value={bundled}
          onPick={setBundled}
          options={listed.bundled.map((name) => [name, name.split("-").map(capital).join(" ")])}
        />
        <Select
          label="Rules"
          value={ruleset}
          onPick={setRuleset}
          options={[
            ["", "As the mystery says"],
            ...listed.rulesets.map((name): [string, string] => [name, name]),
          ]}
        />
      </Form>
      <label class="field">
        <span>Or make it from a document: PDF, Word, OpenDocument, HTML, Foundry, Markdown or text</span>
        <input
          type="file"
          multiple
          onChange={({ currentTarget: input }) => {
            open(<FromDocument files={[...(input.files ?? [])]} made={made} />);
            input.value = "";
          }}
        />
      </label>
      <p class="muted small">Its GM can then upload notes of her own, and invites her players herself.</p>
    </section>
  );
}

function Row({ table, say }: { table: HostedTable; say: (news: string) => void }) {
  const [shown, setShown] = useState(false);
  const name = `${table.title} (${table.id})`;
  // Copies the link, or shows it: plain HTTP has no clipboard.
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(table.gm_url);
      say(`Copied the GM’s link to ${name}.`);
    } catch {
      setShown(true);
    }
  };
  return (
    <li class="stack tight">
      <div class="row">
        <span class="grow">
          <b>{table.title}</b>{" "}
          <span class="muted small">
            {table.id} ·{" "}
            {new Date(table.opened).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
          </span>
        </span>
        <Button look="slim" label={`Copy GM link: ${name}`} onClick={copy}>
          Copy GM link
        </Button>
      </div>
      {shown && (
        <label class="field">
          <span>Copy this link, and give it to that GM alone</span>
          <input readOnly value={table.gm_url} ref={(input) => input?.select()} />
        </label>
      )}
    </li>
  );
}

function App() {
  const [listed, setListed] = useState<TableList | null>(null);
  const [news, setNews] = useState("");
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState(false);
  const load = async (wanted?: TableWanted) => {
    if (busy) return;
    setBusy(true);
    try {
      if (wanted) setNews(`Made table ${(await post("/api/tables", wanted, key)).id}.`);
      setListed(await get("/api/tables", key));
      setProblem("");
    } catch (error) {
      setProblem(explain(error));
    }
    setBusy(false);
  };
  const made = (id: string) => {
    setNews(`Made table ${id}.`);
    load();
  };
  useEffect(() => void (key && load()), []);
  return (
    <main class="host stack">
      <h1>Coreclue host</h1>
      {problem && <p role="alert">{problem}</p>}
      {!listed && (!key || problem) && <SignIn />}
      {listed && (
        <>
          <NewTable listed={listed} make={load} made={made} />
          <h2>Tables</h2>
          <p role="status" class="muted">
            {news ||
              (listed.tables.length ? "Whoever has a GM link runs that table." : "There are none yet.")}
          </p>
          <ul class="log">
            {listed.tables.map((table) => (
              <Row key={table.id} table={table} say={setNews} />
            ))}
          </ul>
        </>
      )}
      {modal.value}
    </main>
  );
}

applyTheme();
guardTaps();
addEventListener("hashchange", () => location.reload());
render(<App />, document.getElementById("app") as HTMLElement);
