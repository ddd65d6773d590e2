// The preview of an import, shown before anything changes.
import { useEffect, useState } from "preact/hooks";
import type { ImportChoice, ImportedCharacter, ImportPreview } from "../../generated/types";
import { attempt, explain, post, Refused } from "../../shared/api";
import { Button, Choices, Tag } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { notify } from "../../shared/notice";
import { Columns, type Treatments } from "./Columns";
import { packed } from "./transfer";

const ROLES = { update: "Update them", pc: "Investigator", foe: "Foe", skip: "Leave out" };
type Role = keyof typeof ROLES;

/** An investigator who is here already is taken to be corrected. A foe of the same name may be another one. */
const usualRole = ({ taken, kind, changes }: ImportedCharacter): Role =>
  !taken ? kind : kind === "pc" && changes?.length ? "update" : "skip";

const signed = (number: number) => (number < 0 ? `−${-number}` : `+${number}`);
const weapons = (all: Record<string, number>) =>
  Object.entries(all)
    .map(([name, damage]) => `${name} ${signed(damage)}`)
    .join(", ");

function Facts({ rows }: { rows: [string, string][] }) {
  return (
    <dl class="import-facts">
      {rows
        .filter(([, text]) => text)
        .map(([label, text]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{text}</dd>
          </div>
        ))}
    </dl>
  );
}

function Character({
  who,
  role,
  onPick,
}: {
  who: ImportedCharacter;
  role: Role;
  onPick: ((role: Role) => void) | null;
}) {
  const abilities = Object.entries(who.pools).map(([name, pool]) => {
    const [rating, within] = [who.ratings[name] ?? 0, who.specialities[name]];
    return `${name}\u00a0${pool === rating ? "" : `${pool}/`}${rating}${Array.isArray(within) ? ` (${within.join(", ")})` : ""}`;
  });
  return (
    <li class="card stack tight">
      <div class="arrival">
        <h3>
          {who.name} {who.taken && <Tag look="bad">this name is taken</Tag>}
        </h3>
        {onPick && (
          <Choices
            legend={`Bring in ${who.name} as`}
            options={(who.taken ? ["update", "skip"] : ["pc", "foe", "skip"]) as Role[]}
            chosen={role}
            onPick={onPick}
            show={(each) => ROLES[each]}
          />
        )}
      </div>
      {role === "update" && <Facts rows={[["Changes", who.changes?.join(", ") || "None"]]} />}
      {(role === "pc" || role === "foe") && (
        <Facts
          rows={[
            ["Abilities", abilities.join(", ")],
            ["Hit Threshold", `${who.hit_threshold}${who.armor ? `, with armor ${who.armor}` : ""}`],
            ["Weapons", weapons(who.weapons)],
            ["Cards", who.cards.join(", ")],
            ...Object.entries(who.facts),
            ["Players see", who.description],
            ["Only you see", who.notes],
          ]}
        />
      )}
    </li>
  );
}

export function Preview({
  files = [],
  pasted = "",
  back,
  asMystery,
  insisted = false,
}: {
  files?: File[];
  pasted?: string;
  back: () => void;
  /** Opens the same text as a mystery, where it could be one. */
  asMystery: (() => void) | undefined;
  /** She has chosen importing over opening it as a mystery. */
  insisted?: boolean;
}) {
  const [read, setRead] = useState<{ choice: ImportChoice; shown: ImportPreview } | null>(null);
  const [problem, setProblem] = useState("");
  const [picked, setPicked] = useState(new Map<string, Role>());
  const [columns, setColumns] = useState<Treatments>({});
  const [busy, setBusy] = useState(false);

  useEffect(() => {
    let showing = true;
    const look = async () => {
      const choice = { files: await packed(files), pasted, columns };
      const shown = await post("/screen/import/preview", choice);
      if (shown.mystery && !shown.characters.length && !insisted && showing && asMystery) return asMystery();
      if (showing) setRead({ choice, shown });
    };
    look().catch((error) =>
      setProblem(error instanceof Refused || error instanceof TypeError ? explain(error) : error.message),
    );
    return () => {
      showing = false;
    };
  }, [columns]);

  if (!read)
    return (
      <Dialog title={problem ? "That cannot be imported" : "Reading…"} eyebrow="Nothing has changed" wide>
        {problem && (
          <p role="alert" class="import-text">
            {problem}
          </p>
        )}
        {problem && asMystery && <Button onClick={asMystery}>Open it as a mystery</Button>}
        {problem && <Button onClick={back}>Try something else</Button>}
      </Dialog>
    );

  const { choice, shown } = read;
  const roles = new Map(shown.characters.map((who) => [who.name, picked.get(who.name) ?? usualRole(who)]));
  const bringIn = async () => {
    setBusy(true);
    const done = await attempt("/screen/import", { ...choice, columns, roles: Object.fromEntries(roles) });
    setBusy(false);
    if (done?.answer.link) location.assign(done.answer.link);
    else if (done) {
      close();
      notify(`Brought in ${done.answer.summary}. Undo takes it back.`, undefined, "done");
    }
  };
  const additions: [string, string][] = [
    ["New abilities", shown.abilities.join(", ")],
    ["Weapons", weapons(shown.weapons)],
    ["New cards", shown.cards.join(", ")],
    ...shown.quickshock_foes.map((foe): [string, string] => [
      foe.name,
      `Escape ${foe.escape}, Other ${foe.other}, Kill ${foe.kill}; Toll ${foe.toll}; ${foe.minor} / ${foe.major}`,
    ]),
  ];
  const adds = additions.some(([, text]) => text);
  const something = shown.campaign || adds || [...roles.values()].some((role) => role !== "skip");

  return (
    <Dialog title="What was read" eyebrow="Nothing has changed yet" wide>
      {shown.mystery && asMystery && (
        <Button look="primary big" onClick={asMystery}>
          Open it as a mystery
        </Button>
      )}
      {shown.campaign && (
        <p>
          A whole game, <b>{shown.campaign}</b>, with its history. It opens as a new campaign with new links,
          and this one stays as it is.
        </p>
      )}
      {shown.warnings.length > 0 && (
        <ul class="card lit stack tight small import-text" aria-label="Warnings">
          {shown.warnings.map((warning) => (
            <li key={warning}>{warning}</li>
          ))}
        </ul>
      )}
      <Columns columns={shown.columns ?? []} chosen={columns} set={setColumns} />
      <ul class="stack tight">
        {shown.characters.map((who) => (
          <Character
            key={who.name}
            who={who}
            role={roles.get(who.name) ?? who.kind}
            onPick={shown.campaign ? null : (role) => setPicked(new Map(picked).set(who.name, role))}
          />
        ))}
        {adds && (
          <li class="card stack tight">
            <h3>For this game’s rules</h3>
            <Facts rows={additions} />
          </li>
        )}
      </ul>
      <div class="row end import-actions">
        {!something && <span class="muted">There is nothing new to add.</span>}
        {asMystery && !shown.campaign && !shown.mystery && (
          <Button onClick={asMystery}>Open it as a mystery</Button>
        )}
        <Button onClick={back}>Back</Button>
        <Button look="primary" disabled={busy || !something} onClick={bringIn}>
          {shown.campaign ? "Open as a new campaign" : "Add to this game"}
        </Button>
      </div>
    </Dialog>
  );
}
