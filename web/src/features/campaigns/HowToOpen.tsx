// Asks how a mystery is to be opened, and under which rules.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { MysteryChoice } from "../../generated/types";
import { Choices, Form, type Option } from "../../shared/controls";
import { Dialog } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { useFetched } from "../../shared/poll";
import { PickRules } from "../rules/PickRules";
import { rulesetOptions } from "../rules/rulesetOptions";
import { UnendedCase } from "../time/UnendedCase";
import { load, makesCampaign, usualWay, type Way, wording } from "./loading";

export const WAYS_TO_PLAY: Way[] = ["new", "bring", "next"];

interface Props {
  choice: MysteryChoice;
  ways: Way[];
  first?: Way | undefined;
  rulesets: Option[];
  /** The rules that it names, or else those that it looks written for. */
  named?: string | undefined;
  guessed?: string | undefined;
  children?: ComponentChildren;
}

export function HowToOpen({ choice, ways, first, rulesets, named, guessed, children }: Props) {
  const [way, setWay] = useState(first ?? usualWay(named));
  const [ruleset, setRuleset] = useState(guessed ?? "");
  const { rules, room } = view();
  const written = named ?? guessed ?? rules.name;
  const unchosen = guessed ? `${rules.name}, as in this campaign` : "As the mystery says, or as now";
  // The campaign's own version of a game stands in for the bundled one, so the name may not be what is used.
  const isBundled = (name: string) => rulesets.some((each) => [each].flat()[0] === name);
  const asNamed = named && (isBundled(rules.name) || !isBundled(named));
  return (
    <Form submit="Open it" onSubmit={() => load(way, { ...choice, ruleset })}>
      <Choices legend="Open it" options={ways} chosen={way} onPick={setWay} show={wording} />
      {(way === "next" || way === "bring") && <UnendedCase newCampaign={way === "bring"} />}
      {makesCampaign(way) && room.hosted && (
        <p>
          {way === "new"
            ? "Its own investigators take the place of these"
            : "These investigators arrive rested"}
          , and the players pick their names again. Undo takes it back.
        </p>
      )}
      {makesCampaign(way) && (
        <PickRules
          label={guessed ? "Rules. It names none, so this is a guess." : "Rules"}
          value={ruleset}
          onPick={setRuleset}
          none={asNamed ? `${named}, as it says` : unchosen}
          bundled={rulesets}
        />
      )}
      {way === "next" && written !== rules.name && (
        <p>
          It looks written for the {written} rules, and this campaign plays by the {rules.name} rules.
        </p>
      )}
      {way === "newer" && (
        <p>
          The case goes on, and what was found stays found. The text that it replaces is kept in Earlier
          versions.
          {room.notes_are_hers && choice.upload && ` The table will no longer follow ${room.notes_path}.`}
        </p>
      )}
      {children}
    </Form>
  );
}

interface PlayProps {
  title: string;
  /** One of her mysteries; or else `choice` says which. */
  id?: string;
  choice?: MysteryChoice;
  named?: string;
  ways?: Way[];
}

export function PlayMystery({
  title,
  id = "",
  choice = { mystery: id },
  named,
  ways = WAYS_TO_PLAY,
}: PlayProps) {
  const rulesets = rulesetOptions(useFetched("/screen/campaigns").answer ?? { rulesets: [] });
  return (
    <Dialog title={title} eyebrow="Play">
      <HowToOpen choice={choice} ways={ways} rulesets={rulesets} named={named} />
    </Dialog>
  );
}
