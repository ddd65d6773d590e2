// The forms for a foe, a hazard, a Challenge and a card.
import { useState } from "preact/hooks";
import type { NewCard, NewChallenge, NewFoe, NewHazard, NewQuickFoe } from "../../generated/types";
import { Check, Field, Select } from "../../shared/controls";
import { capital } from "../../shared/words";
import { PickOne } from "../marking/MeaningFields";
import { abilitiesOf } from "../marking/terms";
import { type FormProps, InsertForm, NumberField, useAnswers } from "./InsertForm";
import { cardsOf, type Deck, useNewCards } from "./newCards";

const FIRST = { focus: true, required: true };

function Ability({
  terms,
  value,
  set,
}: Pick<FormProps, "terms"> & { value: string; set: (ability: string) => void }) {
  return (
    <Select
      label="Ability"
      value={value}
      none="Choose…"
      options={abilitiesOf(terms, false)}
      onPick={set}
      required
    />
  );
}

export function InsertFoe({ draft, terms }: FormProps) {
  const { answers, set, words, number } = useAnswers<NewFoe>({
    thing: "foe",
    name: "",
    ratings: Object.fromEntries(terms.new_foe.map((name) => [name, 4])),
    damage: 0,
    armor: 0,
  });
  const rate = (name: string, rating: number) => set({ ratings: { ...answers.ratings, [name]: rating } });
  const ratings = Object.fromEntries(Object.entries(answers.ratings).filter(([, rating]) => rating > 0));
  const others = abilitiesOf(terms, false).filter((name) => !(name in answers.ratings));
  return (
    <InsertForm draft={draft} noun="foe" thing={{ ...answers, ratings }}>
      {words("Name", "name", FIRST)}
      <div class="row end figures">
        {Object.entries(answers.ratings).map(([name, rating]) => (
          <NumberField key={name} label={name} value={rating} set={(now) => rate(name, now)} />
        ))}
        <PickOne label="+ Ability…" options={others.map((name) => [name])} onPick={(name) => rate(name, 4)} />
      </div>
      <div class="row end figures">
        {words("Weapon", "weapon")}
        {number("Its damage", "damage")}
        {number("Armor", "armor")}
        {number("Hit Threshold", "hit_threshold")}
      </div>
      {words("Notes", "notes", { rows: 2 })}
    </InsertForm>
  );
}

export function InsertQuickFoe(props: FormProps) {
  const { draft, terms } = props;
  const [minor = "", major = ""] = terms.default_cards;
  const rank = terms.ranks[Math.floor((terms.ranks.length - 1) / 3)] ?? "";
  const { answers, set, words } = useAnswers<NewQuickFoe>({
    thing: "quick_foe",
    name: "",
    rank,
    minor,
    major,
  });
  const cards = { ...cardsOf(props, "injury", "shock"), required: true };
  const fresh = useNewCards(props, [
    [answers.minor, "injury"],
    [answers.major, "injury"],
  ]);
  return (
    <InsertForm draft={draft} noun="foe" thing={answers} cards={fresh.cards}>
      {words("Name", "name", FIRST)}
      <div class="row">
        <Select
          label="How strong?"
          value={answers.rank}
          options={terms.ranks}
          onPick={(now) => set({ rank: now })}
        />
        {words("How many?", "numbers", { placeholder: "One for each investigator" })}
      </div>
      <div class="row">
        {words("Minor card", "minor", cards)}
        {words("Major card", "major", cards)}
      </div>
      {fresh.fields}
      {words("Notes", "notes", { rows: 2 })}
    </InsertForm>
  );
}

export function InsertHazard(props: FormProps) {
  const { draft, terms } = props;
  const { answers, set, words, number } = useAnswers<NewHazard>({
    thing: "hazard",
    name: "",
    ability: "",
    difficulty: 4,
    damage: 0,
  });
  const cards = { ...cardsOf(props, "injury", "shock"), required: true };
  const deck = terms.abilities.find(({ name }) => name === answers.ability)?.deals ?? "injury";
  const fresh = useNewCards(props, [
    [answers.minor, deck],
    [answers.major, deck],
  ]);
  return (
    <InsertForm draft={draft} noun="hazard" thing={answers} cards={fresh.cards}>
      {words("Name", "name", FIRST)}
      <div class="row">
        <Ability terms={terms} value={answers.ability} set={(ability) => set({ ability })} />
        {number("Difficulty", "difficulty")}
      </div>
      {terms.system.harm_cards ? (
        <div class="row">
          {words("Minor card", "minor", cards)}
          {words("Major card", "major", cards)}
        </div>
      ) : (
        number("Failing it does a die of damage, plus", "damage")
      )}
      {fresh.fields}
      {words("What happens?", "notes", { rows: 2 })}
    </InsertForm>
  );
}

export function InsertChallenge(props: FormProps) {
  const { draft, terms } = props;
  const [stake, setStake] = useState({ name: Object.keys(terms.stakes)[0] ?? "", twoDice: false });
  const totals = ({ name, twoDice }: typeof stake) => {
    const [advance_from = 5, hold_from = 3] = terms.stakes[name]?.slice(twoDice ? 2 : 0) ?? [];
    return { advance_from, hold_from };
  };
  const { answers, set, words, number } = useAnswers<NewChallenge>({
    thing: "challenge",
    name: "",
    ability: "",
    ...totals(stake),
    advance: {},
    hold: {},
    setback: {},
  });
  const restake = (now: typeof stake) => {
    setStake(now);
    set(totals(now));
  };
  const choose = (ability: string) => {
    const rating = terms.abilities.find(({ name }) => name === ability)?.rating;
    set({ ability });
    if (rating && rating > 1 !== stake.twoDice) restake({ ...stake, twoDice: rating > 1 });
  };
  const outcome = (key: "advance" | "hold" | "setback", deck?: Deck) => (
    <div class="row">
      <Field
        label={capital(key)}
        value={answers[key].text ?? ""}
        onInput={(text) => set({ [key]: { ...answers[key], text } })}
      />
      {deck && (
        <Field
          label={`${capital(deck)} gained`}
          value={answers[key].card ?? ""}
          onInput={(card) => set({ [key]: { ...answers[key], card } })}
          {...cardsOf(props, deck)}
        />
      )}
    </div>
  );
  const fresh = useNewCards(props, [
    [answers.advance.card, "edge"],
    [answers.setback.card, "problem"],
    [answers.extra_problem, "problem"],
  ]);
  return (
    <InsertForm draft={draft} noun="Challenge" thing={answers} cards={fresh.cards} wide>
      <div class="row">
        {words("Name", "name", FIRST)}
        <Ability terms={terms} value={answers.ability} set={choose} />
      </div>
      <div class="row end">
        <Select
          label="What is at stake?"
          value={stake.name}
          options={Object.keys(terms.stakes)}
          onPick={(name) => restake({ ...stake, name })}
        />
        <Check
          label="The detective has two dice"
          on={stake.twoDice}
          set={(twoDice) => restake({ ...stake, twoDice })}
        />
        {number("Lowest Advance", "advance_from")}
        {number("Lowest Hold", "hold_from")}
      </div>
      {outcome("advance", "edge")}
      {answers.hold_from < answers.advance_from && outcome("hold")}
      {outcome("setback", "problem")}
      {words("Extra Problem", "extra_problem", cardsOf(props, "problem"))}
      {fresh.fields}
    </InsertForm>
  );
}

const ENDS: [NonNullable<NewCard["discarded"]>, string][] = [
  ["scene", "When the scene ends"],
  ["fight", "When the fight ends"],
  ["session", "When the session ends"],
];

export function InsertCard({ draft, terms }: FormProps) {
  const { harm_cards, dice_ratings } = terms.system;
  const own: Deck[] = harm_cards ? ["injury", "shock"] : dice_ratings ? ["problem", "edge"] : ["affliction"];
  const decks: Deck[] = [...own, "gear", "perk"];
  const { answers, set, words, number } = useAnswers<NewCard>({
    thing: "card",
    title: "",
    deck: own[0] ?? "gear",
    modify: 0,
  });
  return (
    <InsertForm draft={draft} noun="card" thing={answers}>
      <div class="row">
        {words("Title", "title", FIRST)}
        <Select
          label="Deck"
          value={answers.deck}
          options={decks.map((deck) => [deck, capital(deck)])}
          onPick={(deck) => set({ deck: deck as Deck })}
        />
      </div>
      {words("What its holder reads", "story", { rows: 3 })}
      <div class="row">
        {number("Added to tests", "modify")}
        <Select
          label="Of"
          value={answers.of ?? ""}
          none="Any ability"
          options={abilitiesOf(terms, false)}
          onPick={(of) => set({ of })}
        />
      </div>
      <Select
        label="It is discarded"
        value={answers.discarded ?? ""}
        none="When you say so"
        options={ENDS}
        onPick={(discarded) => set({ discarded: discarded as (typeof ENDS)[number][0] })}
      />
      <Check
        label="Continuity: it outlasts the case"
        on={!!answers.continuity}
        set={(continuity) => set({ continuity })}
      />
    </InsertForm>
  );
}
