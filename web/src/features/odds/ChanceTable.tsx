// The odds of what she is about to call, as the party stands now.
import "./odds.css";
import { useEffect, useState } from "preact/hooks";
import type { Chances, Command } from "../../generated/types";
import { post } from "../../shared/api";
import { view } from "../../shared/gmView";
import { percent } from "./Danger";

export function ChanceTable({ command }: { command: Command }) {
  const [chances, setChances] = useState<Chances | null>(null);
  const question = JSON.stringify([
    command,
    view().characters,
    view().party.map(({ away, sheet }) => [away, sheet.hand]),
    view().rules.switches,
    view().chase,
    view().chase_secrets?.difficulty,
  ]);
  useEffect(() => {
    let wanted = true;
    const show = (answer: Chances | null) => wanted && setChances(answer);
    post("/screen/chances", command).then(show, () => show(null));
    return () => {
      wanted = false;
    };
  }, [question]);
  if (!chances) return null;
  return (
    <div class="small">
      <table class="grid chances">
        <thead>
          <tr>
            {[chances.caption, ...chances.heads].map((head) => (
              <th scope="col" key={head}>
                {head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {chances.rows.map(({ label, chances: row }) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              {row.map((chance, column) => (
                <td key={column} style={{ "--chance": `${chance * 100}%` }}>
                  {percent(chance)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted">
        {chances.trials ? `Simulated ${chances.trials} times.` : "Exact."} {chances.assumed} Left out:{" "}
        {chances.left_out}.
      </p>
    </div>
  );
}
