// Making a table: from a bundled mystery, a document or an archive.

import { useState } from "preact/hooks";
import { FilePicker } from "../features/documents/FilePicker";
import { ReadDocument } from "../features/documents/ReadDocument";
import { packed } from "../features/files/transfer";
import { rulesetOptions } from "../features/rules/rulesetOptions";
import type { HostPage, TableLinks } from "../generated/types";
import { attempt, key } from "../shared/api";
import { Field, Form, Select } from "../shared/controls";
import { close, open } from "../shared/Dialog";
import { notify } from "../shared/notice";

type Made = (reply: { answer: TableLinks } | null) => void;

function FromDocument({ files, made }: { files: File[]; made: Made }) {
  const [ruleset, setRuleset] = useState("");
  return (
    <ReadDocument to={{ path: "/host/uploads", key: key.value }} files={files}>
      {({ upload, summary, terms }) => (
        <Form
          submit="Make the table"
          onSubmit={() =>
            attempt("/host/uploads/table", { upload, ruleset: ruleset || summary.ruleset }).then(made)
          }
        >
          <Select
            label="Rules"
            value={ruleset || summary.ruleset}
            onPick={setRuleset}
            options={rulesetOptions(terms)}
          />
        </Form>
      )}
    </ReadDocument>
  );
}

export function NewTable({ listed, onMade }: { listed: HostPage; onMade: (id: string) => void }) {
  const [name, setName] = useState("");
  const [bundled, setBundled] = useState(listed.bundled[0]?.name ?? "");
  const [ruleset, setRuleset] = useState("");
  const made: Made = async (reply) => {
    if (!reply) return;
    const { id } = reply.answer;
    close();
    if (name.trim()) await attempt("/host/tables/change", { id, name });
    setName("");
    onMade(id);
  };
  const fromArchive = (chosen: File[]) =>
    packed(chosen).then(
      (files) => attempt("/api/tables", { files }).then(made),
      (error) => notify(error.message),
    );
  const named = listed.bundled.find((each) => each.name === bundled)?.ruleset;
  return (
    <section class="card stack">
      <h2>A new table</h2>
      <Form submit="Make the table" onSubmit={() => attempt("/api/tables", { bundled, ruleset }).then(made)}>
        <Field label="Name" placeholder="Left empty, the mystery’s title" value={name} onInput={setName} />
        <div class="row">
          <Select
            label="Mystery"
            value={bundled}
            onPick={setBundled}
            options={listed.bundled.map((each) => [each.name, `${each.title} (${each.ruleset})`])}
          />
          <Select
            label="Rules"
            value={ruleset}
            onPick={setRuleset}
            none={`${named}, as the mystery says`}
            options={rulesetOptions(listed)}
          />
        </div>
      </Form>
      <div class="row">
        <FilePicker
          label="Or make it from a document…"
          onPick={(files) => open(<FromDocument files={files} made={made} />)}
        />
        <FilePicker label="Or open a Coreclue archive…" onPick={fromArchive} />
      </div>
      <p class="muted small">
        Its GM can then bring her own mysteries, change the rules, and invite her players herself.
      </p>
    </section>
  );
}
