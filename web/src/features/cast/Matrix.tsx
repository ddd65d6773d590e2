// The ability matrix: every investigator's abilities in one table.

import { view } from "../../shared/gmView";
import { byName, figure } from "../../shared/words";

export function Matrix() {
  const { party, rules } = view();
  const kinds = new Map(rules.abilities.map(({ name, kind }) => [name, kind === "investigative"]));
  for (const { sheet } of party)
    for (const each of sheet.abilities) kinds.set(each.listed_as, each.investigative);
  const rows = (investigative: boolean) =>
    [...kinds]
      .filter(([, kind]) => kind === investigative)
      .map(([name]) => name)
      .sort(byName);
  return (
    <>
      <h2 class="title">Ability matrix</h2>
      <p class="muted">
        Each cell is a pool and its rating. A rating finds clues even when its pool is empty.
      </p>
      {[true, false].map((investigative) => (
        <table class="grid" key={investigative}>
          <thead>
            <tr>
              <th scope="col">{investigative ? "Investigative" : "General"}</th>
              {party.map(({ id, sheet }) => (
                <th scope="col" key={id}>
                  {sheet.name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows(investigative).map((name) => {
              const cells = party.map(({ id, sheet }) => ({
                id,
                held: sheet.abilities.find(
                  (each) => each.listed_as === name || each.name === sheet.fallbacks[name],
                ),
              }));
              const nobody = cells.every(({ held }) => !held);
              return (
                <tr key={name} class={nobody ? "muted" : ""}>
                  <th scope="row">
                    {name} {nobody && <span class="tag bad">nobody</span>}
                  </th>
                  {cells.map(({ id, held }) => (
                    <td key={id}>
                      {held && figure(held.pool)}
                      {held && <span class="muted">/{held.rating}</span>}
                    </td>
                  ))}
                </tr>
              );
            })}
            <tr>
              <th scope="row">
                Build points{" "}
                <span class="muted">
                  {party.reduce(
                    (sum, { build }) => sum + ((investigative ? build?.investigative : build?.general) ?? 0),
                    0,
                  )}{" "}
                  in all
                </span>
              </th>
              {party.map(({ id, build }) => (
                <td key={id}>
                  {investigative
                    ? `${build?.investigative} of ${build?.investigative_budget}`
                    : `${build?.general} of ${build?.general_budget}`}
                </td>
              ))}
            </tr>
          </tbody>
        </table>
      ))}
    </>
  );
}
