// Opening a document of hers as a mystery.
import { useState } from "preact/hooks";
import { key } from "../../shared/api";
import { Button, Choices, Form, Select } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { type Read, ReadDocument } from "../documents/ReadDocument";
import { UnendedCase } from "../time/UnendedCase";
import { load, makesCampaign, usualWay, WAYS, type Way, ways } from "./loading";

interface Options {
  /** What she has chosen already, in the campaigns dialog. */
  way?: Way;
  ruleset?: string;
  importInstead?: () => void;
}

let opened = 0;
export function openMystery(files: File[], options: Options = {}): void {
  open(<OpenMystery key={++opened} files={files} {...options} />);
}

export function OpenMystery({ files, importInstead, ...chosen }: Options & { files: File[] }) {
  const otherwise = importInstead && (
    <Button look="quiet accent" onClick={importInstead}>
      Import its characters instead…
    </Button>
  );
  return (
    <ReadDocument to={{ path: "/screen/uploads", key: key.value }} files={files} otherwise={otherwise}>
      {(read) => <HowToOpen {...read} {...chosen} />}
    </ReadDocument>
  );
}

function HowToOpen({ upload, summary, terms, ...chosen }: Read & Options) {
  const [way, setWay] = useState(chosen.way ?? usualWay());
  const [ruleset, setRuleset] = useState(chosen.ruleset || (summary.ruleset_is_named ? "" : summary.ruleset));
  const now = view().rules.name;
  return (
    <Form submit="Open it" onSubmit={() => load(way, { upload, ruleset })}>
      <Choices legend="Open it" options={ways()} chosen={way} onPick={setWay} show={(each) => WAYS[each]} />
      {(way === "next" || way === "bring") && <UnendedCase newCampaign={way === "bring"} />}
      {makesCampaign(way) ? (
        <Select
          label={summary.ruleset_is_named ? "Rules" : "Rules. It names none, so this is a guess."}
          value={ruleset}
          onPick={setRuleset}
          none={summary.ruleset_is_named ? `${summary.ruleset}, as it says` : `${now}, as in this campaign`}
          options={terms.rulesets}
        />
      ) : (
        summary.ruleset !== now && (
          <p>
            It looks written for the {summary.ruleset} rules, and this campaign plays by the {now} rules.
          </p>
        )
      )}
      <p class="muted small">
        It becomes Markdown that is yours to change,{" "}
        {terms.folder ? `saved in ${terms.folder}` : "kept on this host"}.
      </p>
    </Form>
  );
}
