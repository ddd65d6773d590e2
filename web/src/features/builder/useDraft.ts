// A character being made. The draft outlives a reload. The server works out its cost, and counts it in the group.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Draft, DraftView } from "../../generated/types";
import { explain, newId, post, table } from "../../shared/api";
import { notify } from "../../shared/notice";
import { recall, store } from "../../shared/stored";

export type Whole = Required<Draft>;

const SLOT = `building:${table}`;
const ASK_EVERY = 1500;
const BLANK: Whole = {
  ticket: "",
  revision: 0,
  concept: "",
  name: "",
  description: "",
  drive: "",
  problem: "",
  replaces: "",
  bought: {},
  templates: [],
  specialities: {},
};

export const hasDraft = () => recall(SLOT) !== "";
export const forgetDraft = () => store(SLOT, "");

// A finished draft is kept with its seat's key, in case the GM undoes the joining.
export const keepDraftOf = (seatKey: string) => store(`built:${seatKey}`, recall(SLOT));
export const hasDraftOf = (seatKey: string) => recall(`built:${seatKey}`) !== "";
/** Its ticket was used up by joining, so it gets another. */
export const reopenDraftOf = (seatKey: string) =>
  store(SLOT, JSON.stringify({ ...JSON.parse(recall(`built:${seatKey}`)), ticket: newId() }));

// It follows the clock, so that it also rises across a reload.
const after = ({ revision }: Whole) => Math.max(Date.now(), revision + 1);

/** `own` is a seated player's investigator, whose changes are kept only while the builder is open. */
export function useDraft(own: Draft | null, using: string | undefined) {
  const [draft, setDraft] = useState<Whole>(() => {
    const start = { ...BLANK, ...(own ?? { ticket: newId(), ...JSON.parse(recall(SLOT) || "{}") }) };
    return { ...start, revision: after(start) };
  });
  const latest = useRef(draft);
  const [weighed, setWeighed] = useState<{ of: Whole; view: DraftView } | null>(null);
  const [suggesting, setSuggesting] = useState(false);
  const numbers = JSON.stringify([draft.bought, draft.templates, draft.specialities, draft.replaces]);
  const asked = useRef(0);
  const shown = useRef(0);

  // It keeps asking, since the others' drafts change too. Not while a suggestion is on its way, which it would replace.
  useEffect(() => {
    let timer: number | undefined;
    let wanted = !suggesting;
    const ask = async () => {
      const [turn, of] = [++asked.current, latest.current];
      const view = await post("/screen/builder/draft", of, using).catch(() => null);
      // Replies can arrive out of order, so only the latest request's is used.
      if (view && turn > shown.current) {
        shown.current = turn;
        setWeighed({ of, view });
      }
      if (wanted) timer = setTimeout(ask, ASK_EVERY);
    };
    if (wanted) ask();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [numbers, suggesting]);

  // Once the builder is closed, the others no longer count on this draft.
  useEffect(
    () => () => {
      const { ticket } = latest.current;
      if (ticket)
        post("/screen/builder/draft", { ticket, revision: after(latest.current) }, using).catch(() => {});
    },
    [],
  );

  const change = (part: Partial<Whole>) => {
    latest.current = { ...latest.current, ...part, revision: after(latest.current) };
    if (!own) store(SLOT, JSON.stringify(latest.current));
    setDraft(latest.current);
  };

  /** Spends all the points for a concept. Resolves to whether the table answered. */
  const suggest = async (concept: string) => {
    setSuggesting(true);
    const request = { ...latest.current, concept, revision: after(latest.current) };
    const reply = await post("/screen/builder/suggest", request, using).catch((error) =>
      notify(explain(error)),
    );
    change(reply ? { ...BLANK, ...reply, name: latest.current.name } : {});
    setSuggesting(false);
    return !!reply;
  };

  const free = (ability: string) =>
    (weighed?.view.ratings[ability] ?? 0) - (weighed?.of.bought[ability] ?? 0);
  return { draft, change, suggest, suggesting, free, weighed: weighed?.view };
}

export type Drafting = ReturnType<typeof useDraft>;
