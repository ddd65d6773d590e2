// The host's page: making, naming and deleting tables, and handing each GM her link.
import "../shared/base.css";
import "../shared/controls.css";
import "./host.css";
import { render } from "preact";
import { useState } from "preact/hooks";
import { Deleted, ListedRow, Rename } from "../features/home/parts";
import type { HostedTable, Relisting } from "../generated/types";
import { attempt, key } from "../shared/api";
import { Button, Field, Form } from "../shared/controls";
import { modal, Notice, open } from "../shared/Dialog";
import { useFetched } from "../shared/poll";
import { applyTheme } from "../shared/stored";
import { guardTaps } from "../shared/taps";
import { when } from "../shared/words";
import { NewTable } from "./NewTable";

function SignIn() {
  const [typed, setTyped] = useState("");
  return (
    <Form submit="Open" onSubmit={() => location.assign(`#${typed.trim()}`)}>
      <Field label="The host’s key" value={typed} onInput={setTyped} required />
    </Form>
  );
}

interface RowProps {
  table: HostedTable;
  say: (news: string) => void;
  change: (wanted: Relisting, news: string) => Promise<boolean>;
}

function Row({ table: { id, title, opened, gm_url }, say, change }: RowProps) {
  const [shown, setShown] = useState(false);
  // Copies the link, or shows it: plain HTTP has no clipboard.
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(gm_url);
      say(`Copied the GM’s link to ${title}.`);
    } catch {
      setShown(true);
    }
  };
  const menu = {
    "Rename…": () => open(<Rename name={title} rename={(name) => change({ id, name }, "")} />),
    Delete: () =>
      change({ id, deleted: true }, `${title} is deleted, and its links are closed until you restore it.`),
  };
  return (
    <ListedRow title={title} about={`${id} · ${when(opened)}`} menu={menu}>
      <Button label={`Copy GM link: ${title} (${id})`} onClick={copy}>
        Copy GM link
      </Button>
      {shown && (
        <label class="field">
          <span>Copy this link, and give it to that GM alone</span>
          <input readOnly value={gm_url} ref={(input) => input?.select()} />
        </label>
      )}
    </ListedRow>
  );
}

function App() {
  const [changes, setChanges] = useState(0);
  const [news, setNews] = useState("");
  const { answer: listed, problem } = useFetched(key.value ? "/host/tables" : null, changes);
  const changed = (said: string) => {
    setNews(said);
    setChanges((count) => count + 1);
  };
  const change = async (wanted: Relisting, said: string) => {
    const done = !!(await attempt("/host/tables/change", wanted));
    if (done) changed(said);
    return done;
  };
  return (
    <main class="host stack">
      <h1>Coreclue host</h1>
      {problem && <p role="alert">{problem}</p>}
      {(!key.value || problem) && <SignIn />}
      {listed && (
        <>
          <NewTable listed={listed} onMade={(id) => changed(`Made table ${id}.`)} />
          <h2>Tables</h2>
          <p role="status" class="muted">
            {news ||
              (listed.tables.length ? "Whoever has a GM link runs that table." : "There are none yet.")}
          </p>
          <ul class="stack tight">
            {listed.tables.map((table) => (
              <Row key={table.id} table={table} say={setNews} change={change} />
            ))}
          </ul>
          <Deleted
            things={listed.deleted}
            restore={(id) => change({ id, deleted: false }, "Its links work again.")}
          />
        </>
      )}
      {modal.value}
      <Notice />
    </main>
  );
}

applyTheme();
guardTaps();
key.value = location.hash.slice(1);
addEventListener("hashchange", () => location.reload());
render(<App />, document.getElementById("app") as HTMLElement);
