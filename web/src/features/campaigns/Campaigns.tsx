// Her campaigns, and loading a mystery: always as something new, never over what is there.
import { useState } from "preact/hooks";
import type { MysteryChoice, Shelf } from "../../generated/types";
import { attempt, table } from "../../shared/api";
import { Button, Choices, Field, Form, Select, Tag } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { go } from "../../shared/gmPage";
import { view } from "../../shared/gmView";
import { notify } from "../../shared/notice";
import { useFetched } from "../../shared/poll";
import { capital } from "../../shared/words";
import { UnendedCase } from "../time/UnendedCase";

const WAYS = {
  new: "As a new campaign",
  bring: "As a new campaign, with these investigators",
  next: "As this campaign’s next case",
  newer: "As a newer version of this case’s notes",
};
type Way = keyof typeof WAYS;
const USEFUL = /\.(md|markdown|txt|docx|png|jpe?g|gif|webp)$/i;

function encoded(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} could not be read.`));
    reader.readAsDataURL(file);
  });
}

async function follow(path: string, body: unknown): Promise<void> {
  const link = (await attempt<{ link: string }>(path, body))?.answer.link;
  if (link) location.assign(link);
}

export function Campaigns() {
  const { answer: shelf } = useFetched<Shelf>("/screen/campaigns");
  // On a host her key opens this table alone, and the computer is not hers.
  const { hosted } = view().room;
  const ways: Way[] = hosted ? ["next", "newer"] : ["new", "bring", "next"];
  const [way, setWay] = useState<Way>(hosted || view().case.ended ? "next" : "new");
  const fresh = way === "new" || way === "bring";
  const [path, setPath] = useState("");
  const [ruleset, setRuleset] = useState("");

  const load = async (choice: MysteryChoice) => {
    if (fresh) return follow("/screen/campaigns", { ...choice, ruleset, bring_party: way === "bring" });
    if (await attempt(way === "next" ? "/screen/case" : "/screen/notes", choice)) {
      close();
      go({ at: "here" });
    }
  };
  const upload = async (input: HTMLInputElement) => {
    const named = [...(input.files ?? [])].map(
      (file) => [file.webkitRelativePath || file.name, file] as const,
    );
    const wanted = named.filter(
      ([name]) => !name.includes("/") || (USEFUL.test(name) && !name.includes("/.")),
    );
    try {
      await load({
        files: Object.fromEntries(
          await Promise.all(wanted.map(async ([name, file]) => [name, await encoded(file)])),
        ),
      });
    } catch (error) {
      notify((error as Error).message);
    }
    input.value = "";
  };

  return (
    <Dialog title="Campaigns and mysteries" wide>
      <ul class="log">
        {shelf?.campaigns.map(({ id, title, opened }) => (
          <li class="row" key={id}>
            <span class="grow">
              <b>{title}</b>{" "}
              <span class="muted small">
                opened {new Date(opened).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
              </span>
            </span>
            {id === table ? (
              <Tag>this one</Tag>
            ) : (
              <Button
                look="slim"
                label={`Open ${title}`}
                onClick={() => follow("/screen/campaigns/open", { id })}
              >
                Open
              </Button>
            )}
          </li>
        ))}
      </ul>
      <Choices
        legend="Load a mystery"
        options={ways}
        chosen={way}
        onPick={setWay}
        show={(each) => WAYS[each]}
      />
      {(way === "next" || way === "bring") && <UnendedCase newCampaign={way === "bring"} />}
      {fresh && shelf && shelf.rulesets.length > 1 && (
        <Select
          label="Rules"
          value={ruleset}
          onPick={setRuleset}
          options={[
            ["", "As the mystery says, or as now"],
            ...shelf.rulesets.map((name): [string, string] => [name, name]),
          ]}
        />
      )}
      {!hosted && (
        <div class="card">
          <Form submit="Load from there" onSubmit={() => load({ path })}>
            <Field
              label="The path of your file or folder on this computer. Saving it will update the table as you play."
              value={path}
              onInput={setPath}
              required
            />
          </Form>
        </div>
      )}
      <div class="row">
        <label class="field">
          <span>{hosted ? "Upload" : "Or play a copy of"} a file (.md, .txt or .docx) and its pictures</span>
          <input type="file" multiple onChange={(event) => upload(event.currentTarget)} />
        </label>
        <label class="field">
          <span>Or a copy of a whole folder of scenes and pictures</span>
          <input
            type="file"
            ref={(input) => input?.setAttribute("webkitdirectory", "")}
            onChange={(event) => upload(event.currentTarget)}
          />
        </label>
      </div>
      {way !== "newer" && (
        <Choices
          legend="Or one that comes with Coreclue"
          options={shelf?.bundled ?? []}
          show={(name) => name.split("-").map(capital).join(" ")}
          onPick={(bundled) => load({ bundled })}
        />
      )}
    </Dialog>
  );
}
