// The checker's page: whether the case can be solved from here, from the start, and with each player absent.
import type { Edit, Finding, Report } from "../../generated/types";
import { attempt } from "../../shared/api";
import { Button, Tag } from "../../shared/controls";
import { go } from "../../shared/gmPage";
import { scenes, view } from "../../shared/gmView";
import { useFetched } from "../../shared/poll";
import { counted } from "../../shared/words";
import { correct } from "../marking/correct";
import { announce } from "../saving/announce";

export function useReport() {
  const { room, party } = view();
  const ratings = party.map(({ gone, sheet }) => [
    gone,
    sheet.name,
    sheet.abilities.map(({ name, rating }) => [name, rating]),
  ]);
  return useFetched("/screen/check", room.notes_version + JSON.stringify(ratings));
}

const LOOKS = {
  solvable: "good",
  blocked: "bad",
  unknown: "accent",
  error: "bad",
  warning: "accent",
  advice: "",
};
const titles = (ids: string[]) => ids.map((id) => scenes.value.get(id)?.title ?? "");

export function FindingCard({ finding, placed = false }: { finding: Finding; placed?: boolean }) {
  const { file, line, severity, message, edits } = finding;
  const accept = (edit: Edit) => announce(attempt("/screen/edits", edit));
  return (
    <article class="card stack tight finding">
      <p>
        <Tag look={LOOKS[severity]}>{severity}</Tag> {message}
      </p>
      <div class="row">
        {edits?.map((edit) => (
          <Button key={edit.label} look="slim primary" title={edit.new} onClick={() => accept(edit)}>
            {edit.label}
          </Button>
        ))}
        <Button look="slim" onClick={() => correct({ ask: "mean", finding })}>
          That is meant
        </Button>
        <Button look="slim quiet" onClick={() => go({ at: "write", file, line })}>
          Edit
        </Button>
        {!placed && (
          <Button look="slim quiet" onClick={() => go({ at: "source", file, line })}>
            {file}, line {line}
          </Button>
        )}
      </div>
    </article>
  );
}

const MOST_FINDINGS = 200;

export function Checker() {
  const { outlook } = view().case;
  const { answer: report, problem } = useReport();
  const same = report?.summary === outlook.summary;
  return (
    <>
      <h2 class="title">Can they solve it?</h2>
      <section class="card stack tight">
        <p>
          <Tag look={LOOKS[outlook.verdict]}>{outlook.verdict}</Tag>{" "}
          <b>{same ? "From here, and from the start." : "From here."}</b> {outlook.summary}
        </p>
        {report && !same && (
          <p>
            <Tag look={LOOKS[report.verdict]}>{report.verdict}</Tag> <b>From the start.</b> {report.summary}
          </p>
        )}
        {report && report.routes > 0 && (
          <p class="muted">
            {report.routes_capped && "At least "}
            {counted(report.routes, "route")} to the end, such as {titles(report.route).join(" → ")}.{" "}
            {report.chokepoints.length
              ? `Every route needs ${titles(report.chokepoints).join(", ")}.`
              : "No scene is a chokepoint."}
          </p>
        )}
      </section>
      {problem && <p role="alert">{problem}</p>}
      {report && <Details report={report} />}
    </>
  );
}

function Details({ report }: { report: Report }) {
  const { findings, characters, spends, revelations } = report;
  const { pushes } = view().rules.switches;
  const [points, group] = [pushes ? "Pushes" : "Points", characters.length > 1];
  return (
    <>
      <h3 class="eyebrow">{findings.length ? counted(findings.length, "finding") : "Nothing to mend"}</h3>
      {findings.slice(0, MOST_FINDINGS).map((finding, place) => (
        <FindingCard key={place} finding={finding} />
      ))}
      {findings.length > MOST_FINDINGS && <p class="muted">The rest appear as these are mended.</p>}
      <Grid
        heads={[
          "Investigator",
          "Clues",
          "Core",
          "Theirs alone",
          "Spends on offer",
          points,
          ...(group ? ["If absent"] : []),
        ]}
        rows={characters.map((each) => [
          each.name,
          each.clues.length,
          each.core,
          each.only.length,
          each.spends,
          each.pool,
          ...(group ? [each.verdict_without === "solvable" ? "solvable" : each.summary_without] : []),
        ])}
      />
      <Grid
        heads={["Spends on offer", "Clues", points, pushes ? "Pushes to spend" : "Party’s pool"]}
        rows={spends.map((each) => [each.ability, each.clues, each.points, each.pool ?? "—"])}
      />
      <Grid
        heads={["Revelation", "Clues that reach it"]}
        rows={view().notes.revelations.map(({ id, text }) => [text, revelations[id]?.length ?? 0])}
      />
    </>
  );
}

function Grid({ heads, rows }: { heads: string[]; rows: (string | number)[][] }) {
  if (!rows.length) return null;
  return (
    <table class="grid">
      <thead>
        <tr>
          {heads.map((head) => (
            <th scope="col" key={head}>
              {head}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, ...cells], place) => (
          <tr key={place}>
            <th scope="row">{name}</th>
            {cells.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
