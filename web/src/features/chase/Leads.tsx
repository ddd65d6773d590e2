// The Leads of a chase, as every screen shows them.
import "./chase.css";
import type { ChaseView, LeadView } from "../../generated/types";
import { Tag } from "../../shared/controls";
import { signed } from "../../shared/words";

function News({ lead, moved, running }: LeadView) {
  if (!running) return <Tag look={lead ? "good" : "bad"}>{lead ? "Away" : "Caught"}</Tag>;
  return <span class="muted">{moved ? signed(moved) : ""}</span>;
}

export function Leads({ chase: { leads, away, hazard } }: { chase: ChaseView }) {
  return (
    <>
      <ul class="leads" aria-label="Leads">
        {leads.map((runner) => (
          <li key={runner.name}>
            <span>{runner.name}</span>
            <span class="lead-track" role="img" aria-label={`${runner.name}: Lead ${runner.lead} of ${away}`}>
              <b style={{ left: `${(runner.lead / away) * 100}%` }}>{runner.lead}</b>
            </span>
            <span class="lead-news">
              <News {...runner} />
            </span>
          </li>
        ))}
        <li aria-hidden="true">
          <span class="lead-ends muted small">
            <span>Caught</span> <span>Away at {away}</span>
          </span>
        </li>
      </ul>
      {hazard && <p class="peril">Ahead: {hazard}. It befalls whoever fails this roll.</p>}
    </>
  );
}

export const chaseTitle = ({ over, exchange }: ChaseView) =>
  over ? "The chase is over" : `Chase · exchange ${exchange}`;

/** The chase for those who are watching it, or waiting for the others. */
export function ChaseCard({ chase }: { chase: ChaseView }) {
  const choosing = chase.entrants.filter(({ ready }) => !ready).map(({ name }) => name);
  return (
    <section class="card lit stack tight chase" aria-label="Chase">
      <h2>{chaseTitle(chase)}</h2>
      <Leads chase={chase} />
      {choosing.length > 0 && <p class="muted small">Still choosing: {choosing.join(", ")}</p>}
    </section>
  );
}
