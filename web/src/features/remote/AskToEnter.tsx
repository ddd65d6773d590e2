// A remote player's wait for the GM to let them in.
import { useEffect, useState } from "preact/hooks";
import type { EntryAnswer } from "../../generated/types";
import { explain, newId, post, Refused, table } from "../../shared/api";
import { afterBackoff } from "../../shared/backoff";
import { Button } from "../../shared/controls";
import { recall, store } from "../../shared/stored";

/** This page came through the tunnel. */
export const isRemote = "remote" in document.documentElement.dataset;

const TICKET = `entry:${table}`;
const FIRST_WAIT = 700;
const LONGEST_WAIT = 5000;

// It outlives a reload, so that someone who has been let in need not be let in again.
const ticket = recall(TICKET) || newId();

interface Props {
  joinKey: string;
  /** Whom they want to play; or null, to make an investigator. */
  character: string | null;
  /** Gets the seat's key; or one that does what the join key does in the room. */
  enter: (key: string) => void;
  back: () => void;
}

export function AskToEnter({ joinKey, character, enter, back }: Props) {
  const [entry, setEntry] = useState<EntryAnswer | null>(null);
  const [problem, setProblem] = useState("");
  useEffect(() => {
    let wanted = true;
    let cancel = () => {};
    const since = Date.now();
    const ask = async () => {
      let settled: boolean;
      try {
        const reply = await post("/screen/remote/entry", { ticket, character }, joinKey);
        if (!wanted) return;
        if (reply?.answer === "let_in") return enter(reply.key);
        setEntry(reply);
        setProblem("");
        settled = reply?.answer === "turned_away";
      } catch (error) {
        setProblem(explain(error));
        settled = error instanceof Refused && ["wrong_key", "unknown_character"].includes(error.code);
      }
      if (wanted && !settled) cancel = afterBackoff(ask, since, FIRST_WAIT, LONGEST_WAIT);
    };
    store(TICKET, ticket);
    ask();
    return () => {
      wanted = false;
      cancel();
    };
  }, [joinKey, character]);
  const withdraw = () => {
    post("/screen/remote/entry", { ticket, withdrawn: true }, joinKey).catch(() => {});
    back();
  };
  return (
    <main class="splash stack">
      <h1>Asking the GM</h1>
      {problem ? (
        <p role="alert">{problem}</p>
      ) : entry?.answer === "turned_away" ? (
        <p role="alert">The GM has not let you in. Have a word with her, then ask again.</p>
      ) : (
        <p role="status">
          You have asked to {character ? `play ${character}` : "make an investigator"}.{" "}
          {entry && (
            <>
              Tell her that your number is <b>{entry.number}</b>, and she will let you in.
            </>
          )}
        </p>
      )}
      <Button onClick={withdraw}>Go back</Button>
    </main>
  );
}
