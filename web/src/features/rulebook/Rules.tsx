// The rules look-up: a question's answers, one entry that a link led to, or else the contents.
import "./rulebook.css";
import { useEffect, useRef, useState } from "preact/hooks";
import type { RuleLink, RuleView } from "../../generated/types";
import { Button, Field } from "../../shared/controls";
import { connected } from "../../shared/live";
import { useFetched } from "../../shared/poll";
import { useRulesFound } from "./useRulesFound";

type Follow = (id: string) => void;

export function Rules({ first = "contents" }: { first?: string }) {
  const [query, setQuery] = useState("");
  // The links that have been followed, for Back.
  const [trail, setTrail] = useState(first === "contents" ? [] : [first]);
  const id = trail.at(-1);
  const top = useRef<HTMLDivElement>(null);
  const go = (to: string[]) => {
    setTrail(to);
    top.current?.focus({ preventScroll: true });
    (top.current?.closest("dialog") ?? document.documentElement).scrollTo(0, 0);
  };
  const follow = (to: string) => go([...trail, to]);
  useEffect(() => {
    if (!id && matchMedia("(pointer: fine)").matches) top.current?.querySelector("input")?.focus();
  }, []);
  const found = useRulesFound(query, connected.value);
  const type = (typed: string) => {
    setQuery(typed);
    setTrail([]);
  };
  return (
    <div class="stack rulebook" ref={top} tabIndex={-1}>
      <Field label="Look up a rule" type="search" placeholder="How do I heal?" value={query} onInput={type} />
      {id ? (
        <>
          <Linked key={id} id={id} follow={follow} />
          <Button onClick={() => go(trail.slice(0, -1))}>
            ← {trail.length > 1 || query.trim() ? "Back" : "All the rules"}
          </Button>
        </>
      ) : query.trim() ? (
        <Found {...found} follow={follow} none="No rule of this game has those words. Try others." />
      ) : (
        <Contents follow={follow} />
      )}
    </div>
  );
}

function Linked({ id, follow }: { id: string; follow: Follow }) {
  const search = new URLSearchParams({ id: id.slice(0, 300) });
  const found = useFetched(`/screen/rules?${search}`, connected.value);
  return <Found {...found} follow={follow} none="That is no longer in play." />;
}

interface FoundProps {
  answer?: RuleView[];
  problem?: string;
  none: string;
  follow: Follow;
}

/** The best is shown whole, and the rest by their titles. */
function Found({ answer, problem, none, follow }: FoundProps) {
  const [best, ...rest] = answer ?? [];
  // Two cards in different decks can have one title, and so one id.
  const whole = best ? [best, ...rest.filter(({ id }) => id === best.id)] : [];
  const others = [...rest, ...(best?.see ?? [])].filter(
    ({ id }, place, all) => id !== best?.id && all.findIndex((other) => other.id === id) === place,
  );
  return (
    <>
      <p class={best ? "unseen" : "muted"} role="status">
        {problem ?? best?.title ?? (answer && none)}
      </p>
      {whole.map(({ title, paragraphs }, place) => (
        <article key={place} class="card stack" aria-label={title}>
          <h2 class="item-title">{title}</h2>
          {paragraphs.map((text) => (
            <p key={text}>{text}</p>
          ))}
        </article>
      ))}
      {others.length > 0 && <h3 class="eyebrow">See also</h3>}
      <Links rules={others} follow={follow} />
    </>
  );
}

function Contents({ follow }: { follow: Follow }) {
  const { answer, problem } = useFetched("/screen/rules/contents", connected.value);
  return (
    <>
      {problem && <p role="alert">{problem}</p>}
      {answer?.map(({ title, rules }, place) => (
        <details key={title} open={place === 0}>
          <summary>{title}</summary>
          <Links rules={rules} follow={follow} />
        </details>
      ))}
    </>
  );
}

function Links({ rules, follow }: { rules: RuleLink[]; follow: Follow }) {
  return (
    <div class="row rule-titles">
      {rules.map(({ id, title }) => (
        <Button key={id} onClick={() => follow(id)}>
          {title}
        </Button>
      ))}
    </div>
  );
}
