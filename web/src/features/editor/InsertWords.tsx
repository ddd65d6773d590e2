// The forms for a clue, a test, a person and a handout.
import type { Meaning, NewHandout, NewWords } from "../../generated/types";
import { ClueFields, TestFields } from "../marking/MeaningFields";
import { type FormProps, InsertForm, useAnswers } from "./InsertForm";
import { destinations } from "./MarkInEditor";

const FIRST = { focus: true, required: true };
const useWords = (meaning: Meaning) => useAnswers<NewWords>({ thing: "words", text: "", meaning });

export function InsertClue({ draft, terms, core = false }: FormProps & { core?: boolean }) {
  const { answers, set, words } = useWords({ kind: "clue", core });
  return (
    <InsertForm draft={draft} noun="clue" thing={answers} wide>
      {words("What do they learn?", "text", { ...FIRST, rows: 2 })}
      <ClueFields
        meaning={answers.meaning}
        set={(meaning) => set({ meaning })}
        terms={terms}
        scenes={destinations(draft)}
      />
    </InsertForm>
  );
}

export function InsertTest({ draft, terms }: FormProps) {
  const { answers, set, words } = useWords({ kind: "test", difficulty: 4 });
  return (
    <InsertForm draft={draft} noun="test" thing={answers} wide>
      {words("What are they trying?", "text", { ...FIRST, placeholder: "Crossing the lock gates" })}
      <TestFields meaning={answers.meaning} set={(meaning) => set({ meaning })} terms={terms} />
      {words("What if they fail?", "rest")}
    </InsertForm>
  );
}

export function InsertPerson({ draft }: FormProps) {
  const { answers, words } = useWords({ kind: "person" });
  return (
    <InsertForm draft={draft} noun="person" thing={answers}>
      {words("Name", "text", FIRST)}
      {words("Who are they, and how will you play them?", "rest", { rows: 3 })}
    </InsertForm>
  );
}

export function InsertHandout({ draft }: FormProps) {
  const { answers, words } = useAnswers<NewHandout>({ thing: "handout", title: "", text: "" });
  return (
    <InsertForm draft={draft} noun="handout" thing={answers}>
      {words("Title", "title", FIRST)}
      {words("What the players read", "text", { rows: 6, required: true })}
    </InsertForm>
  );
}
