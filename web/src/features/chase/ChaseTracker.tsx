// The GM's side of a chase: the Leads, her foes' spends, and what she can throw in the way.
import { useState } from "preact/hooks";
import type { EntrantView, PromptView } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Choices, Select, Tag } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { generalAbilities, view } from "../../shared/gmView";
import { range } from "../../shared/words";
import { HazardPicker } from "../cards/CallHazard";
import { ChanceTable } from "../odds/ChanceTable";
import { AnswerFor } from "../prompts/AnswerFor";
import { answer } from "../prompts/PromptPanel";
import { chaseTitle, Leads } from "./Leads";

/** The biggest spend that has a button of its own. */
const QUICK_SPEND = 4;

const isFoe = (name: string) => view().foes.some(({ sheet }) => sheet.name === name);
const asked = () => view().prompts.filter(({ kind }) => kind === "chase");

export function ChaseTracker() {
  const { chase, chase_secrets: secrets } = view();
  if (!chase || !secrets) return null;
  const foes = asked().filter(({ who }) => isFoe(who));
  return (
    <section class="card lit stack tight chase" aria-label="Chase">
      <div class="row">
        <h2 class="grow">
          {chaseTitle(chase)} {secrets.foe && <Tag>{secrets.foe}</Tag>}{" "}
          {!chase.over && <Tag>Difficulty {secrets.difficulty}</Tag>}
        </h2>
        {!chase.over && (
          <>
            <Button onClick={() => open(<ChaseHazard />)}>A hazard…</Button>
            <Button onClick={() => open(<ChangeChase />)}>Change…</Button>
          </>
        )}
        <Button onClick={() => send({ do: "end_chase" })}>
          {chase.over ? "Put it away" : "Call it off"}
        </Button>
      </div>
      <Leads chase={chase} />
      <ul class="log">
        {chase.entrants.map((entrant) => (
          <Entrant key={entrant.name} entrant={entrant} />
        ))}
        {chase.entrants.filter(({ name }) => isFoe(name)).length > 1 && (
          <li class="row entrant">
            <span class="grow">Every foe still choosing</span>
            <Spends label="Every foe" prompts={foes} />
          </li>
        )}
      </ul>
      {!chase.over && <OddsFromHere />}
    </section>
  );
}

function OddsFromHere() {
  const [shown, setShown] = useState(false);
  return (
    <details onToggle={(event) => setShown(event.currentTarget.open)}>
      <summary class="small">The odds from here</summary>
      {shown && <ChanceTable command={{ do: "change_chase" }} />}
    </details>
  );
}

function Entrant({ entrant: { name, runs } }: { entrant: EntrantView }) {
  const { abilities, spends } = view().chase_secrets ?? {};
  const prompt = asked().find(({ who }) => who === name);
  const sealed = spends?.[name];
  return (
    <li class="row entrant">
      <span class="grow">
        {name} <Tag>{runs ? "runs" : "pursues"}</Tag>{" "}
        <span class="muted">
          {abilities?.[name]} {prompt?.most}
        </span>
      </span>
      {/* A player's spend is not shown, since she has yet to choose her foes'. */}
      {!prompt && <span class="good">✓ {isFoe(name) && sealed != null ? `spends ${sealed}` : "sealed"}</span>}
      {prompt && !isFoe(name) && <span class="muted">choosing…</span>}
      {prompt && (
        <Button look="quiet slim" title={name} onClick={() => open(<AnswerFor id={prompt.id} />)}>
          {isFoe(name) ? "More, or a real die…" : "Choose for them…"}
        </Button>
      )}
      {prompt && isFoe(name) && <Spends label={name} prompts={[prompt]} />}
    </li>
  );
}

/** One tap seals a spend for each of these foes, or as much of it as they have. */
function Spends({ label, prompts }: { label: string; prompts: PromptView[] }) {
  const seal = (spend: number) => {
    for (const prompt of prompts) answer(prompt, { spend: Math.min(spend, prompt.most ?? 0) });
  };
  return (
    <>
      <span class="muted small">Spend</span>
      {range(0, QUICK_SPEND).map((spend) => (
        <Button
          key={spend}
          look="slim"
          label={`${label} spends ${spend}`}
          disabled={prompts.every(({ most = 0 }) => most < spend)}
          onClick={() => seal(spend)}
        >
          {spend}
        </Button>
      ))}
    </>
  );
}

function ChaseHazard() {
  return (
    <Dialog
      title="A hazard on the way"
      eyebrow="Players see its name. It befalls whoever fails this exchange"
      wide
    >
      <HazardPicker onPick={(hazard) => send({ do: "change_chase", hazard }, close)} />
    </Dialog>
  );
}

export function ChangeChase() {
  const { chase, chase_secrets: secrets } = view();
  const [who, setWho] = useState("");
  const change = (what: { ability?: string; lead?: number; difficulty?: number }) =>
    send({ do: "change_chase", who: who ? [who] : [], ...what }, close);
  const runs = !who || chase?.entrants.some((each) => each.name === who && each.runs);
  return (
    <Dialog title="Change the chase" wide>
      {!chase || chase.over ? (
        <p class="muted">No chase is going on.</p>
      ) : (
        <>
          <Select
            label="For"
            value={who}
            none="Everyone"
            options={chase.entrants.map(({ name }) => name)}
            onPick={setWho}
          />
          <Choices
            legend="Turn to another ability"
            look="slim"
            options={generalAbilities()}
            onPick={(ability) => change({ ability })}
          />
          {runs && (
            <Choices
              legend="Set the Lead"
              look="slim"
              options={range(0, chase.away)}
              onPick={(lead) => change({ lead })}
            />
          )}
          {!who && (
            <Choices
              legend="Difficulty"
              look="slim"
              options={range(2, 9)}
              chosen={secrets?.difficulty ?? null}
              onPick={(difficulty) => change({ difficulty })}
            />
          )}
        </>
      )}
    </Dialog>
  );
}
