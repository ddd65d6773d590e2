import { useEffect, useState } from "preact/hooks";
import { useFetched } from "../../shared/poll";

/** The rules that some words find, best first. The table is asked at each pause in the typing. */
export function useRulesFound(query: string, version: unknown = 0) {
  const words = query.trim();
  const [asked, setAsked] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setAsked(words), 150);
    return () => clearTimeout(timer);
  }, [words]);
  // URLSearchParams, unlike encodeURIComponent, takes half of an emoji.
  const search = new URLSearchParams({ words: asked.slice(0, 200) });
  const found = useFetched(asked ? `/screen/rules?${search}` : null, version);
  return words && asked ? found : {};
}
