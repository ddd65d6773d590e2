// What a search finds beyond this case's notes: the book, her jottings, the recaps and earlier cases.
import { useEffect, useState } from "preact/hooks";
import type { Hit } from "../../generated/types";
import { Button } from "../../shared/controls";
import { useFetched } from "../../shared/poll";
import { openEntry } from "../book/EntryDialog";

/** Undefined until the table has answered. It is asked once she pauses in her typing. */
export function useHitsEverywhere(query: string): Hit[] | undefined {
  const words = query.trim().slice(0, 200);
  const [asked, setAsked] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setAsked(words), 150);
    return () => clearTimeout(timer);
  }, [words]);
  const { answer } = useFetched(asked ? `/screen/book/search?words=${encodeURIComponent(asked)}` : null);
  return words ? answer : [];
}

export function HitsEverywhere({ hits }: { hits: Hit[] }) {
  return (
    <>
      {hits.length > 0 && <h3 class="eyebrow">The book, the table and earlier cases</h3>}
      {hits.map(({ where, text, entry }, place) => {
        const words = [
          <b key="where">{where}</b>,
          <span key="text" class="prose">
            {text}
          </span>,
        ];
        return entry ? (
          <Button key={place} look="card hit" onClick={() => openEntry(entry)}>
            {words}
          </Button>
        ) : (
          <p key={place} class="card hit">
            {words}
          </p>
        );
      })}
    </>
  );
}
