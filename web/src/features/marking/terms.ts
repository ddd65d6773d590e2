// The abilities, cards and foes that a game offers to forms and completions.
import { useEffect, useState } from "preact/hooks";
import type { GameTerms } from "../../generated/types";
import { get } from "../../shared/api";
import { view } from "../../shared/gmView";
import { connected } from "../../shared/live";

let latest: { asked: string; terms: GameTerms } | undefined;

/** `ruleset` names a bundled one or one of hers, or is empty for the campaign's own. */
export function useTerms(ruleset: string): GameTerms | undefined {
  const { rules, party } = view();
  const held = party.map(({ gone, sheet }) => gone || sheet.abilities.map(({ name }) => name));
  const asked = JSON.stringify([ruleset, rules.version, held]);
  const [known, setKnown] = useState(latest?.asked === asked ? latest : undefined);
  const online = connected.value;
  useEffect(() => {
    let wanted = known?.asked !== asked;
    if (wanted)
      get<"/screen/editor/terms">(`/screen/editor/terms?ruleset=${encodeURIComponent(ruleset)}`).then(
        (terms) => {
          latest = { asked, terms };
          if (wanted) setKnown(latest);
        },
        // It is asked again when the table is back in reach.
        () => undefined,
      );
    return () => {
      wanted = false;
    };
  }, [asked, online]);
  return known?.terms;
}

export const abilitiesOf = (terms: GameTerms, investigative: boolean) =>
  terms.abilities.filter((each) => each.investigative === investigative).map(({ name }) => name);
