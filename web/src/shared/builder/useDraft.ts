// A character being made. The draft outlives a reload; what it costs is the table's to say.
import { useEffect, useState } from "preact/hooks";
import type { Draft, DraftView } from "../../generated/types";
import { ask, table } from "../api";
import { recall, store } from "../stored";

export type Whole = Required<Draft>;

const SLOT = `draft:${table}`;

export const hasDraft = () => recall(SLOT) !== "";
export const forgetDraft = () => store(SLOT, "");

export function useDraft(players: number, fixed: boolean, using: string | undefined) {
  const [draft, setDraft] = useState<Whole>(() => ({
    name: "",
    description: "",
    drive: "",
    problem: "",
    bought: {},
    templates: [],
    specialities: {},
    players,
    ...JSON.parse(recall(SLOT) || "{}"),
    ...(fixed && { players }),
  }));
  const [weighed, setWeighed] = useState<{ of: Whole; view: DraftView } | null>(null);
  const [retries, setRetries] = useState(0);
  const numbers = JSON.stringify([draft.bought, draft.templates, draft.specialities, draft.players]);
  useEffect(() => {
    let wanted = true;
    const weigh = () =>
      ask<DraftView>("/screen/builder/draft", draft, using).then(
        (view) => wanted && setWeighed({ of: draft, view }),
        () => setTimeout(() => wanted && setRetries(retries + 1), 1500),
      );
    // A run of taps asks once.
    const timer = setTimeout(weigh, weighed ? 80 : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [numbers, retries]);

  const change = (part: Partial<Whole>) => {
    store(SLOT, JSON.stringify({ ...draft, ...part }));
    setDraft({ ...draft, ...part });
  };
  const free = (ability: string) =>
    (weighed?.view.ratings[ability] ?? 0) - (weighed?.of.bought[ability] ?? 0);
  return { draft, change, free, weighed: weighed?.view };
}

export type Drafting = ReturnType<typeof useDraft>;
