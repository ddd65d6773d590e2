// Ctrl-K: every command, scene, character and line of her notes.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Command, FormView } from "../../generated/types";
import { send } from "../../shared/api";
import { close, Dialog, open } from "../../shared/Dialog";
import { go, type Page } from "../../shared/gmPage";
import { castMember, everyone, isFoe, scenes, view } from "../../shared/gmView";
import { useFetched } from "../../shared/poll";
import { showRule } from "../../shared/RuleLink";
import { matches } from "../../shared/words";
import { Share } from "../board/Share";
import { openEntry } from "../book/EntryDialog";
import { EntryEditor } from "../book/EntryEditor";
import { invent } from "../book/Invent";
import { rows } from "../book/rows";
import { CallHazard, callHazard } from "../cards/CallHazard";
import { DealCard, writeThen } from "../cards/DealCard";
import { deck, isOffered } from "../cards/deck";
import { AttackWith, PlayCharacter, TheirThings } from "../cast/PlayCharacter";
import { RemoveSeveral } from "../cast/RemoveSeveral";
import { SeatingDialog } from "../cast/Seating";
import { showKept } from "../challenges/Challenges";
import { ChangeChase } from "../chase/ChaseTracker";
import { StartChase } from "../chase/StartChase";
import { AllCounters } from "../counters/Counters";
import { StartFight } from "../fight/StartFight";
import { MadeUpList } from "../madeup/MadeUpList";
import { MakeChallenge } from "../madeup/MakeChallenge";
import { MakeHazard } from "../madeup/MakeHazard";
import { WordWith } from "../private/GmWords";
import { StartBrawl } from "../quickshock/StartBrawl";
import { ImproviseFoe, StartQuickFight } from "../quickshock/StartQuickFight";
import { useRulesFound } from "../rulebook/useRulesFound";
import { EditAbilities } from "../rules/EditAbilities";
import { OptionalRules } from "../rules/OptionalRules";
import { useHitsEverywhere } from "../search/Everywhere";
import { searchNotes } from "../search/Search";
import { Invite } from "../seats/Invite";
import { SheetEditor } from "../sheet/SheetEditor";
import { Jot } from "../story/Jot";
import { RecapDialog } from "../story/RecapDialog";
import { EventDialog, SetDate } from "../story/TimelinePage";
import { CallLoss } from "../tests/CallLoss";
import { CallTest } from "../tests/CallTest";
import { StartContest } from "../tests/StartContest";
import { StartShowdown } from "../tests/StartShowdown";
import { CallDrive } from "../ties/CallDrive";
import { EndOfPlay } from "../time/EndOfPlay";
import { PassTime } from "../time/PassTime";
import { RefreshPools } from "../time/RefreshPools";
import { CommandForm } from "./CommandForm";
import { WhichPrompt, Whom } from "./Whom";

interface Option {
  label: string;
  kind: string;
  also?: string;
  run: () => void;
}

function lossTest(form: FormView, paradox: boolean): VNode {
  const track = view().rules.loss_tests.find((each) => each.paradox === paradox);
  return track ? <CallLoss track={track} /> : <CommandForm form={form} />;
}

const theirCards = ({ title }: FormView) => (
  <Whom
    title={title}
    only={({ sheet }) => sheet.hand.cards.length > 0}
    next={(id) => <PlayCharacter id={id} />}
  />
);

const theirThings = ({ title }: FormView) => (
  <Whom
    title={title}
    next={(id) => (
      <Dialog title={castMember(id)?.sheet.name ?? ""}>
        <TheirThings id={id} />
      </Dialog>
    )}
  />
);

/** Commands with controls of their own; the rest get a form made from their schema. */
const DESIGNED: Record<string, (form: FormView) => VNode> = {
  add_character: () => <SheetEditor />,
  add_foe: () => <SheetEditor foe />,
  test: () => <CallTest />,
  contest: () => <StartContest />,
  chase: () => <StartChase />,
  change_chase: () => <ChangeChase />,
  start_fight: () => <StartFight />,
  seat: () => <SeatingDialog />,
  pass_time: () => <PassTime />,
  share: () => <Share />,
  add_entry: () => <EntryEditor openEntry={openEntry} />,
  jot: () => <Jot />,
  set_date: () => <SetDate />,
  set_event: () => <EventDialog />,
  share_recap: () => <RecapDialog />,
  give_card: () => <DealCard />,
  brawl: () => <StartBrawl />,
  set_switch: () => <OptionalRules />,
  set_ability: () => <EditAbilities />,
  showdown: () => <StartShowdown />,
  refresh: () => <RefreshPools />,
  toll_test: () => <CallTest />,
  stability_test: (form) => lossTest(form, false),
  paradox_test: (form) => lossTest(form, true),
  end_case: () => <EndOfPlay />,
  join_fight: () => <StartFight />,
  quick_fight: () => <StartQuickFight />,
  remove_character: () => <RemoveSeveral />,
  answer: ({ title }) => <WhichPrompt title={title} />,
  attack: ({ title }) => <Whom title={title} next={(id) => <AttackWith id={id} />} />,
  edit_character: ({ title }) => (
    <Whom title={title} next={(id) => <SheetEditor id={id} foe={isFoe(id)} />} />
  ),
  set_counter: () => <AllCounters />,
  test_counter: () => <AllCounters />,
  spend_counter: () => <AllCounters />,
  call_drive: ({ title }) => (
    <Whom title={title} only={({ id }) => !isFoe(id)} next={(id) => <CallDrive id={id} />} />
  ),
  edit_list: ({ title }) => (
    <Whom title={title} only={({ id }) => !isFoe(id)} next={(id) => <PlayCharacter id={id} />} />
  ),
  whisper: ({ title }) => (
    <Whom title={title} only={({ id }) => !isFoe(id)} next={(id) => <WordWith id={id} />} />
  ),
  use_card: theirCards,
  write_foe: () => <ImproviseFoe />,
  write_hazard: () => <MakeHazard done={callHazard} />,
  write_challenge: () => <MakeChallenge done={showKept} />,
  remove_made_up: () => <MadeUpList />,
  hazard: () => <CallHazard />,
  add_item: theirThings,
  edit_item: theirThings,
  use_item: theirThings,
  give_item: theirThings,
  set_fact: theirCards,
};

const visit = (page: Page) => () => {
  close();
  go(page);
};

function writeAndDeal(): void {
  close();
  writeThen((card) => open(<DealCard card={card} />));
}

function command(form: FormView): Option {
  if (form.do === "write_card")
    return { label: form.title, kind: "command", also: form.do, run: writeAndDeal };
  const dialog = DESIGNED[form.do] ?? (form.fields.length ? () => <CommandForm form={form} /> : null);
  return {
    label: form.title,
    kind: "command",
    also: form.do,
    run: () => (dialog ? open(dialog(form)) : send({ do: form.do } as Command, close)),
  };
}

/** The screen's pages and its menu, by their labels. */
type Places = Record<string, () => void>;

function options(
  forms: FormView[],
  places: Places,
  query: string,
  rules: Option[],
  elsewhere: Option[],
): Option[] {
  const all: Option[] = [
    ...forms.map(command),
    ...Object.entries(places)
      .map(([label, run]) => ({
        label: label.replace("…", ""),
        kind: "table",
        run: () => {
          close();
          run();
        },
      }))
      .filter(({ label }) => !forms.some(({ title }) => title === label)),
    { label: "Invite players", kind: "table", run: () => open(<Invite />) },
    { label: "Invent a person", kind: "table", run: () => invent() },
    ...everyone().map(({ id, sheet }) => ({
      label: sheet.name,
      kind: "character",
      run: () => open(<PlayCharacter id={id} />),
    })),
    ...[...scenes.value.values()].map(({ id, title }) => ({
      label: title,
      kind: "scene",
      run: visit({ at: "scene", id }),
    })),
    ...(rows.value ?? []).map(({ id, name, kind, aliases }) => ({
      label: name,
      kind,
      also: aliases.join(" "),
      run: () => openEntry(id),
    })),
    ...deck.value.foes.map(({ name }) => ({
      label: name,
      kind: "foe",
      run: () => open(<StartQuickFight name={name} />),
    })),
    ...deck.value.challenges.map(({ name }) => ({
      label: name,
      kind: "Challenge",
      run: () => showKept(name),
    })),
    ...deck.value.hazards.filter(isOffered(query)).map(({ name }) => ({
      label: name,
      kind: "hazard",
      run: () => open(<CallHazard name={name} />),
    })),
    ...deck.value.cards.filter(isOffered(query)).map((card) => ({
      label: card.name,
      kind: card.deck,
      run: () => open(<DealCard card={card} />),
    })),
  ];
  const named = all.filter(({ label, also }) => matches(`${label} ${also ?? ""}`, query));
  const starts = (option: Option) =>
    Number(option.label.toLowerCase().startsWith(query.trim().toLowerCase()));
  const noted = (query.trim().length > 2 ? searchNotes(query, 12) : [])
    .filter(({ where, text }) => where !== text)
    .map(({ where, text, to }) => ({ label: text, kind: where, run: visit(to) }));
  // Her own words, from any case, come before a rule that may match only loosely.
  const hers = [...noted, ...elsewhere];
  return [
    ...named.sort((one, other) => starts(other) - starts(one)).slice(0, 120),
    ...hers.slice(0, 3),
    ...rules,
    ...hers.slice(3),
  ];
}

export function Palette({ places }: { places: Places }) {
  const forms = useFetched("/screen/forms").answer ?? [];
  const [query, setQuery] = useState("");
  const [place, setPlace] = useState(0);
  const elsewhere = (useHitsEverywhere(query.trim().length > 2 ? query : "") ?? [])
    .filter(({ entry }) => !entry)
    .slice(0, 8)
    .map(({ where, text }) => ({
      label: text.slice(0, 200),
      kind: where,
      run: visit({ at: "search", words: query }),
    }));
  const rules = (useRulesFound(forms.length && query.trim().length > 2 ? query : "").answer ?? [])
    .slice(0, 4)
    .map(({ id, title }) => ({ label: `Rule: ${title}`, kind: "look it up", run: () => showRule(id) }));
  const shown = options(forms, places, query, rules, elsewhere);
  const keys = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setPlace((place + step + shown.length) % (shown.length || 1));
    else if (event.key === "Enter") shown[place]?.run();
    else return;
    event.preventDefault();
  };
  return (
    <Dialog title="Do anything">
      <input
        data-focus
        role="combobox"
        aria-label="A command, scene, character or words from your notes"
        aria-expanded="true"
        aria-controls="palette"
        aria-activedescendant={shown[place] && `option-${place}`}
        placeholder="A command, scene, character or words from your notes"
        value={query}
        onKeyDown={keys}
        onInput={(event) => {
          setQuery(event.currentTarget.value);
          setPlace(0);
        }}
      />
      <div class="palette" id="palette" role="listbox" aria-label="Matches" tabIndex={0}>
        {shown.map(({ label, kind, run }, at) => (
          <button
            type="button"
            role="option"
            id={`option-${at}`}
            key={at}
            tabIndex={-1}
            aria-selected={at === place}
            ref={(option) => {
              if (at === place) option?.scrollIntoView({ block: "nearest" });
            }}
            onClick={run}
          >
            <span>{label}</span> <span class="muted small">{kind}</span>
          </button>
        ))}
      </div>
      {!shown.length && <p class="muted">Nothing matches.</p>}
    </Dialog>
  );
}
