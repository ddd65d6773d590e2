// Revealing an entry to some of the players, or under a name that is not its own.
import { useState } from "preact/hooks";
import type { EntryRow } from "../../generated/types";
import { send } from "../../shared/api";
import { Check, Choices, Field, Form, Ticks } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { names, view } from "../../shared/gmView";
import { useFetched } from "../../shared/poll";

export function RevealDialog({ row, then = close }: { row: EntryRow; then?: () => void }) {
  const entry = useFetched(`/screen/book/entry?id=${encodeURIComponent(row.id)}`).answer;
  const party = names(view().party);
  // Null is a new alias, which she types.
  const [chosen, choose] = useState<string | null>(row.alias || row.name);
  const [typed, setTyped] = useState("");
  const [to, setTo] = useState(party);
  const [unmask, setUnmask] = useState(!row.named);
  const [withhold, setWithhold] = useState<boolean | null>(null);
  const own = chosen === row.name;
  const name = chosen ?? typed.trim();
  const everyone = to.length === party.length;
  // A second name with the same face would give the game away.
  const nameOnly = withhold ?? (chosen === null && row.known.length > 0);
  const more = [entry?.description && "description", row.picture && "picture"].filter(Boolean).join(" and ");
  const reveal = () =>
    send(
      { do: "reveal", entry: row.id, to: everyone ? null : to, as: name, unmask, name_only: nameOnly },
      then,
    );
  return (
    <Dialog title={row.name} eyebrow="Reveal">
      <Form submit={`Reveal to ${everyone ? "everyone" : to.join(", ") || "…"}`} onSubmit={reveal}>
        <Choices
          legend="They know it as"
          options={[row.name, ...row.aliases, null]}
          chosen={chosen}
          onPick={choose}
          show={(each) => each ?? "Another name…"}
        />
        {chosen === null && (
          <Field
            label="The name that they get"
            placeholder="the lame man"
            value={typed}
            onInput={setTyped}
            required
          />
        )}
        {own && row.aliases.length > 0 && (
          <Check label={`They learn that this is ${row.aliases.join(" and ")}`} on={unmask} set={setUnmask} />
        )}
        {party.length > 1 && <Ticks legend="Who learns of it?" options={party} ticked={to} set={setTo} />}
        {more && <Check label={`With its ${more}`} on={!nameOnly} set={(on) => setWithhold(!on)} />}
        {entry?.description && !nameOnly && (
          <div class="card stack tight">
            <p class="prose written">{entry.description}</p>
            {!own && <p class="muted small">Wherever this has the true name, they read the other.</p>}
          </div>
        )}
      </Form>
    </Dialog>
  );
}
