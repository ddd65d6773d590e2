// Picking the game for a new campaign: a bundled ruleset, or a file of her own.
import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { attempt } from "../../shared/api";
import { Button, type Option, Select } from "../../shared/controls";
import { notify } from "../../shared/notice";
import { useFetched } from "../../shared/poll";
import { FilePicker } from "../documents/FilePicker";
import { packed } from "../files/transfer";

/** The ruleset that was kept last, or "" after one is removed. It is a new object each time. */
const lastChange = signal({ name: "" });

export const isRuleset = ({ name }: File) => /\.toml$/i.test(name);

/** Keeps each file, until one has a mistake. */
export async function keepRulesets(files: File[]): Promise<void> {
  for (const file of files) {
    const read = await packed([file]).catch((error: Error) => notify(error.message));
    const kept =
      read && (await attempt("/screen/rulesets", { name: file.name, content: read[file.name] ?? "" }));
    if (!kept) return;
    lastChange.value = kept.answer;
    notify(
      `“${kept.answer.name}” is kept, and offered under Rules when you play a mystery.`,
      undefined,
      "done",
    );
  }
}

interface Props {
  label: string;
  value: string;
  none: string;
  bundled: Option[];
  onPick: (name: string) => void;
}

export function PickRules({ bundled, ...select }: Props) {
  const { value, onPick } = select;
  const change = lastChange.value;
  const atFirst = useRef(change);
  const own = useFetched("/screen/rulesets", change).answer ?? [];
  useEffect(() => {
    if (change !== atFirst.current) onPick(change.name);
  }, [change]);
  const remove = async () => {
    if (!(await attempt("/screen/rulesets/remove", { name: value }))) return;
    lastChange.value = { name: "" };
    notify(`“${value}” is off the list. Campaigns that play by it keep their rules.`, undefined, "done");
  };
  return (
    <div class="stack tight">
      <Select
        {...select}
        options={[...own.map((name): Option => [name, `${name} (your own)`]), ...bundled]}
      />
      <div class="row">
        <FilePicker label="Use a ruleset file…" onPick={keepRulesets} />
        {own.includes(value) && (
          <Button look="quiet" onClick={remove}>
            Remove it from the list
          </Button>
        )}
      </div>
    </div>
  );
}
