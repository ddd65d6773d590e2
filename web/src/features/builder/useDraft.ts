// A character being made. The draft outlives a reload, and the server works out its cost.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Draft, DraftView } from "../../generated/types";
import { post, table } from "../../shared/api";
import { recall, store } from "../../shared/stored";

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
    replaces: "",
    bought: {},
    templates: [],
    specialities: {},
    players,
    ...JSON.parse(recall(SLOT) || "{}"),
    ...(fixed && { players }),
  }));
  const [weighed, setWeighed] = useState<{ of: Whole; view: DraftView } | null>(null);
  const [retries, setRetries] = useState(0);
  const numbers = JSON.stringify([
    draft.bought,
    draft.templates,
    draft.specialities,
    draft.players,
    draft.replaces,
  ]);
  const asked = useRef(0);
  const shown = useRef(0);
  useEffect(() => {
    const turn = ++asked.current;
    post("/screen/builder/draft", draft, using).then(
      (view) => {
        // Replies can arrive out of order, so only the latest request's is used.
        if (turn > shown.current) setWeighed({ of: draft, view });
        shown.current = Math.max(turn, shown.current);
      },
      () => setTimeout(() => turn === asked.current && setRetries(retries + 1), 1500),
    );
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
