// Her campaigns, and choosing a mystery to load.
import { useState } from "preact/hooks";
import { attempt, table } from "../../shared/api";
import { Button, Choices, Field, Form, Select, Tag } from "../../shared/controls";
import { Dialog } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { useFetched } from "../../shared/poll";
import { capital } from "../../shared/words";
import { UnendedCase } from "../time/UnendedCase";
import { load, makesCampaign, usualWay, WAYS, ways } from "./loading";
import { openMystery } from "./OpenMystery";
import { WhereNotesAre } from "./WhereNotesAre";

/** The files of a folder that can be part of a mystery. */
const USEFUL = /\.(md|markdown|txt|docx|odt|png|jpe?g|gif|webp)$/i;

async function openCampaign(id: string): Promise<void> {
  const opened = await attempt("/screen/campaigns/open", { id });
  if (opened) location.assign(opened.answer.link);
}

export function Campaigns() {
  const { answer: listed } = useFetched("/screen/campaigns");
  const { hosted } = view().room;
  const [way, setWay] = useState(usualWay());
  const [path, setPath] = useState("");
  const [ruleset, setRuleset] = useState("");
  const upload = (input: HTMLInputElement) => {
    const wanted = ({ webkitRelativePath: name }: File) =>
      !name || (USEFUL.test(name) && !name.includes("/."));
    openMystery([...(input.files ?? [])].filter(wanted), { way, ruleset });
  };

  return (
    <Dialog title="Campaigns and mysteries" wide>
      <ul class="log">
        {listed?.campaigns.map(({ id, title, opened }) => (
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
              <Button look="slim" label={`Open ${title}`} onClick={() => openCampaign(id)}>
                Open
              </Button>
            )}
          </li>
        ))}
      </ul>
      <WhereNotesAre />
      <Choices
        legend="Load a mystery"
        options={ways()}
        chosen={way}
        onPick={setWay}
        show={(each) => WAYS[each]}
      />
      {(way === "next" || way === "bring") && <UnendedCase newCampaign={way === "bring"} />}
      {makesCampaign(way) && listed && listed.rulesets.length > 1 && (
        <Select
          label="Rules"
          value={ruleset}
          onPick={setRuleset}
          options={[
            ["", "As the mystery says, or as now"],
            ...listed.rulesets.map((name): [string, string] => [name, name]),
          ]}
        />
      )}
      {!hosted && (
        <div class="card">
          <Form submit="Load from there" onSubmit={() => load(way, { path, ruleset })}>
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
          <span>
            {hosted ? "Upload" : "Or play a copy of"} a file: PDF, Word, OpenDocument, HTML, Foundry, Markdown
            or text
          </span>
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
          options={listed?.bundled ?? []}
          show={(name) => name.split("-").map(capital).join(" ")}
          onPick={(bundled) => load(way, { bundled, ruleset })}
        />
      )}
    </Dialog>
  );
}
