// The host's page: making tables, and handing each GM her link.
import "../shared/base.css";
import "../shared/controls.css";
import "./host.css";
import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { HostedTable, Lobby } from "../generated/types";
import { explain, fetchFrom } from "../shared/api";
import { Button, Field, Form, Select } from "../shared/controls";
import { applyTheme } from "../shared/stored";
import { guardTaps } from "../shared/taps";
import { capital } from "../shared/words";

const key = location.hash.slice(1);
const tables = async (body?: unknown) => (await fetchFrom("/api/tables", body, key)).json();

function SignIn() {
  const [typed, setTyped] = useState("");
  return (
    <Form submit="Open" onSubmit={() => location.assign(`#${typed.trim()}`)}>
      <Field label="The host’s key" value={typed} onInput={setTyped} required />
    </Form>
  );
}

function NewTable({ lobby, make }: { lobby: Lobby; make: (wanted: unknown) => void }) {
  const [bundled, setBundled] = useState(lobby.bundled[0] ?? "");
  const [ruleset, setRuleset] = useState("");
  return (
    <section class="card stack">
      <h2>A new table</h2>
      <Form submit="Make the table" onSubmit={() => make({ bundled, ruleset })}>
        <Select
          label="Mystery"
          value={bundled}
          onPick={setBundled}
          options={lobby.bundled.map((name) => [name, name.split("-").map(capital).join(" ")])}
        />
        <Select
          label="Rules"
          value={ruleset}
          onPick={setRuleset}
          options={[
            ["", "As the mystery says"],
            ...lobby.rulesets.map((name): [string, string] => [name, name]),
          ]}
        />
      </Form>
      <p class="muted small">Its GM can then upload notes of her own, and invites her players herself.</p>
    </section>
  );
}

function Row({ table, say }: { table: HostedTable; say: (news: string) => void }) {
  const [shown, setShown] = useState(false);
  const name = `${table.title} (${table.id})`;
  // Plain HTTP has no clipboard.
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
  const [lobby, setLobby] = useState<Lobby | null>(null);
  const [news, setNews] = useState("");
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState(false);
  const load = async (wanted?: unknown) => {
    if (busy) return;
    setBusy(true);
    try {
      if (wanted) setNews(`Made table ${(await tables(wanted)).id}.`);
      setLobby(await tables());
      setProblem("");
    } catch (error) {
      setProblem(explain(error));
    }
    setBusy(false);
  };
  useEffect(() => void (key && load()), []);
  return (
    <main class="host stack">
      <h1>Coreclue host</h1>
      {problem && <p role="alert">{problem}</p>}
      {!lobby && (!key || problem) && <SignIn />}
      {lobby && (
        <>
          <NewTable lobby={lobby} make={load} />
          <h2>Tables</h2>
          <p role="status" class="muted">
            {news || (lobby.tables.length ? "Whoever has a GM link runs that table." : "There are none yet.")}
          </p>
          <ul class="log">
            {lobby.tables.map((table) => (
              <Row key={table.id} table={table} say={setNews} />
            ))}
          </ul>
        </>
      )}
    </main>
  );
}

applyTheme();
guardTaps();
addEventListener("hashchange", () => location.reload());
render(<App />, document.getElementById("app") as HTMLElement);
