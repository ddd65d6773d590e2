// A player's who's who: everyone and everything that has been revealed to them.
import "./book.css";
import { useEffect, useState } from "preact/hooks";
import type { KnownView, WhosWhoView } from "../../generated/types";
import { get } from "../../shared/api";
import { Button, Field, Tag } from "../../shared/controls";
import { Dialog, open } from "../../shared/Dialog";
import { connected } from "../../shared/live";
import { Picture } from "../../shared/Picture";
import { Portrait } from "../../shared/Portrait";
import { useFetched } from "../../shared/poll";
import { byName, capital, matches } from "../../shared/words";

const HEADINGS = { person: "People", place: "Places", group: "Groups", thing: "Things" };
const AT_FIRST = 40;

/** All that they know. The view holds the latest; any more are fetched a page at a time. */
function useKnown({ latest, count, version }: WhosWhoView): KnownView[] {
  const [fetched, setFetched] = useState<KnownView[]>([]);
  const online = connected.value;
  useEffect(() => {
    let wanted = online && count > latest.length;
    const fetchAll = async () => {
      const all: KnownView[] = [];
      while (wanted && all.length < count) {
        const page = await get(`/screen/known?skip=${all.length}`);
        if (!page.length) break;
        all.push(...page);
      }
      if (wanted) setFetched(all);
    };
    fetchAll().catch(() => undefined);
    return () => {
      wanted = false;
    };
  }, [version, online]);
  const shown = new Set(latest.flatMap(({ id, replaces }) => [id, ...replaces]));
  return count > latest.length ? [...latest, ...fetched.filter(({ id }) => !shown.has(id))] : latest;
}

export function WhosWho({ whosWho }: { whosWho: WhosWhoView }) {
  const [query, setQuery] = useState("");
  const known = useKnown(whosWho);
  const found = known
    .filter(({ name, formerly, description }) => matches([name, ...formerly, description].join(" "), query))
    .sort((one, other) => byName(one.name, other.name));
  if (!known.length) return <p class="muted">Nobody yet. People and places appear here as you meet them.</p>;
  return (
    <>
      {known.length > 8 && <Field label="Find a name" type="search" value={query} onInput={setQuery} />}
      {known.length > 8 && !query && <Group title="Latest" known={whosWho.latest.slice(0, 3)} />}
      {!found.length && <p class="muted">Nothing that you know of matches.</p>}
      {Object.entries(HEADINGS).map(([kind, title]) => (
        <Group key={kind} title={title} known={found.filter((each) => each.kind === kind)} />
      ))}
    </>
  );
}

function Group({ title, known }: { title: string; known: KnownView[] }) {
  const [most, setMost] = useState(AT_FIRST);
  if (!known.length) return null;
  return (
    <section class="stack tight" aria-label={title}>
      <h2 class="eyebrow">{title}</h2>
      {known.slice(0, most).map((each) => (
        <Button key={each.id} look="card entry-card" onClick={() => open(<KnownDialog known={each} />)}>
          <Portrait name={each.name} picture={each.picture} kind={each.kind} size="3rem" />
          <span>
            <b>{capital(each.name)}</b> {each.private && <Tag look="accent">Only you know</Tag>}
            <span class="muted small summary">{each.description}</span>
          </span>
        </Button>
      ))}
      {known.length > most && (
        <Button look="quiet" onClick={() => setMost(most + 2 * AT_FIRST)}>
          Show more
        </Button>
      )}
    </section>
  );
}

function KnownDialog({ known: { id, kind, name, picture, description, formerly } }: { known: KnownView }) {
  const { answer: history, problem } = useFetched(`/screen/known/history?id=${encodeURIComponent(id)}`);
  return (
    <Dialog title={capital(name)} eyebrow={kind}>
      {picture && <Picture digest={picture.digest} alt={name} />}
      {formerly.length > 0 && <p class="muted">You knew them as {formerly.join(" and ")}.</p>}
      {description && <p class="prose written">{description}</p>}
      {problem && <p class="muted">{problem}</p>}
      {history?.map(({ case: title, learned }) => (
        <section key={title} class="stack tight" aria-label={title}>
          <h3 class="eyebrow">{title}</h3>
          {!learned.length && <p class="muted small">No clue has this name in it.</p>}
          {learned.map((text, place) => (
            <p key={place} class="card prose written">
              {text}
            </p>
          ))}
        </section>
      ))}
    </Dialog>
  );
}
