// The builder's last step: a name, and the investigator as they stand.
import type { BuilderView } from "../../generated/types";
import { Field } from "../../shared/controls";
import type { Drafting } from "./useDraft";

const KINDS = { investigative: "Finds clues with", general: "Rolls" };

export function Review({ offer, draft, change, weighed }: Drafting & { offer: BuilderView }) {
  const ratings = weighed?.ratings ?? {};
  const faults = weighed?.build.faults ?? [];
  const held = (kind: string) =>
    offer.abilities
      .filter((each) => each.kind === kind && ratings[each.name])
      .sort((one, other) => (ratings[other.name] ?? 0) - (ratings[one.name] ?? 0))
      .map(({ name, rated }) => (rated ? `${name}\u00a0${ratings[name]}` : name));
  const about = [...new Set([draft.concept, ...draft.templates, draft.drive, draft.problem])].filter(Boolean);
  return (
    <>
      <Field label="Name" value={draft.name} onInput={(name) => change({ name })} />
      {about.length > 0 && <h2 class="item-title">{about.join(" · ")}</h2>}
      {faults.length > 0 && (
        <div class="card lit stack tight" role="alert">
          {faults.map((fault) => (
            <p key={fault}>{fault}</p>
          ))}
          <p class="muted small">You can go ahead. The GM will be asked whether to allow it.</p>
        </div>
      )}
      {Object.entries(KINDS).map(([kind, heading]) => (
        <section key={kind}>
          <h3 class="eyebrow">{heading}</h3>
          <p class="small">{held(kind).join(", ") || "Nothing yet."}</p>
        </section>
      ))}
      {weighed && !faults.length && <p class="good small">This build keeps to the rules.</p>}
    </>
  );
}
