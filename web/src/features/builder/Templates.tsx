// An investigator's occupation, package, species and the like, and their one Drive.
import "./builder.css";
import type { Template } from "../../generated/types";
import { Field, Select } from "../../shared/controls";
import { capital } from "../../shared/words";

interface Props {
  offered: Record<string, Template>;
  templates: string[];
  /** A Drive in their own words, in place of a listed one. */
  drive: string;
  change: (now: { templates: string[]; drive: string }) => void;
}

export function Templates({ offered, templates, drive, change }: Props) {
  const kinds = [...new Set(Object.values(offered).map(({ kind }) => kind))];
  const ofKind = (names: string[], kind: string) => names.filter((name) => offered[name]?.kind === kind);
  return (
    <>
      {kinds.map((kind) => {
        const [chosen = ""] = ofKind(templates, kind);
        const others = templates.filter((name) => name !== chosen);
        const { description, half_price = [], minimums = {} } = offered[chosen] ?? {};
        const needs = Object.entries(minimums).map((pair) => pair.join(" "));
        const pick = (name: string) =>
          change({
            templates: name ? [...others.filter((other) => other !== name), name] : others,
            drive: kind === "drive" && name ? "" : drive,
          });
        return (
          <div class="template stack tight" key={kind}>
            <Select
              label={capital(kind)}
              value={chosen}
              options={ofKind(Object.keys(offered), kind)}
              none={kind === "drive" ? "In their own words" : "None"}
              onPick={pick}
            />
            {chosen && (
              <p class="muted small">
                {description} {half_price.length > 0 && `Half price: ${half_price.join(", ")}.`}{" "}
                {needs.length > 0 && `Needs ${needs.join(", ")}.`}
              </p>
            )}
          </div>
        );
      })}
      {(drive !== "" || !ofKind(templates, "drive").length) && (
        <Field
          label="What drives them into danger"
          value={drive}
          onInput={(words) =>
            change({ templates: templates.filter((name) => offered[name]?.kind !== "drive"), drive: words })
          }
        />
      )}
    </>
  );
}
