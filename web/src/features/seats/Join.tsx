// Picking a character, or asking for one's own seat back.

import "./seats.css";
import { useEffect, useState } from "preact/hooks";
import type { OpenSeat } from "../../generated/types";
import { explain, get, newId, post, Refused, table } from "../../shared/api";
import { Button, Tag } from "../../shared/controls";
import { shutOut } from "../../shared/live";
import { notify } from "../../shared/notice";
import { usePoll } from "../../shared/poll";
import { recall, store } from "../../shared/stored";
import { Builder } from "../builder/Builder";
import { forgetDraft, hasDraft } from "../builder/useDraft";
import { AskToEnter, isRemote } from "../remote/AskToEnter";

interface Props {
  joinKey: string;
  /** The key of the seat that this phone last had, if any. */
  lastKey: string;
  sit: (key: string) => void;
}

const TICKET = `ticket:${table}`;
let ticket = recall(TICKET);

/** Takes a free seat. Until a reply arrives the same ticket is sent, so a retry gets the seat that the first try took. */
async function take(character: string, joinKey: string): Promise<string> {
  ticket ||= newId();
  store(TICKET, ticket);
  const { key } = await post("/screen/seats/take", { character, ticket }, joinKey);
  ticket = "";
  store(TICKET, ticket);
  forgetDraft();
  return key;
}

export function Join({ joinKey, lastKey, sit }: Props) {
  const [asking, setAsking] = useState<{ name: string; key: string } | null>(null);
  const [building, setBuilding] = useState(hasDraft());
  // Through the tunnel the GM lets each one in: to the seat that they want, or with a key for the builder.
  const [wanted, setWanted] = useState("");
  const [builderKey, setBuilderKey] = useState(isRemote ? "" : joinKey);
  const { answer: seats, problem } = usePoll(building || wanted || !table ? null : "/screen/seats", joinKey);
  const granted = usePoll(asking ? "/view" : null, asking?.key).answer;
  useEffect(() => {
    if (granted && asking) sit(asking.key);
  }, [granted, asking, sit]);

  // If the GM undoes removing this phone's character, its key works again.
  const awaited = shutOut.value && !building && !asking && lastKey;
  const restored = usePoll(awaited ? "/view" : null, lastKey).answer;
  useEffect(() => {
    if (restored) sit(lastKey);
  }, [restored, lastKey, sit]);

  const choose = async ({ name, taken }: Pick<OpenSeat, "name" | "taken">) => {
    const last = taken && lastKey ? await get("/view", lastKey).catch(() => null) : null;
    if (last?.sheet.name === name) return sit(lastKey);
    if (isRemote) return setWanted(name);
    const ask = async (error: unknown) => {
      if (!(taken && error instanceof Refused && error.code === "seat_taken")) throw error;
      setAsking({ name, ...(await post("/screen/seats/request", { character: name }, joinKey)) });
    };
    await take(name, joinKey)
      .then(sit, ask)
      .catch((error) => notify(explain(error)));
  };

  if (wanted)
    return <AskToEnter joinKey={joinKey} character={wanted} enter={sit} back={() => setWanted("")} />;
  if (building && isRemote && !builderKey)
    return (
      <AskToEnter joinKey={joinKey} character={null} enter={setBuilderKey} back={() => setBuilding(false)} />
    );
  if (building)
    return (
      <main class="splash stack building">
        <h1>A new investigator</h1>
        <Builder using={builderKey} made={async (name) => sit(await take(name, builderKey))}>
          <Button look="quiet" onClick={() => setBuilding(false)}>
            {seats?.some(({ taken }) => !taken) ? "Pick a ready-made one instead" : "Back"}
          </Button>
        </Builder>
      </main>
    );
  if (asking)
    return (
      <main class="splash stack">
        <h1>Asking the GM</h1>
        <p role="status">
          Another phone has {asking.name}’s seat. The GM can move it to this one with a tap.
        </p>
        <Button onClick={() => setAsking(null)}>Pick someone else</Button>
      </main>
    );
  return (
    <main class="splash stack">
      <h1>{seats ? "Who will you play?" : "Coreclue"}</h1>
      {!table && <p>To join, scan the code on the GM’s screen.</p>}
      {problem && <p role="alert">{problem}</p>}
      {seats?.length === 0 && (
        <p class="muted">There are no investigators yet. Make one, or wait for the GM to add them.</p>
      )}
      {seats?.map((seat) => (
        <Button key={seat.name} look="card pick" onClick={() => choose(seat)}>
          <span class="row spread">
            <b>{seat.name}</b>
            {seat.taken && <Tag>Taken · tap if it is you</Tag>}
          </span>
          <span class="muted small">{seat.description}</span>
        </Button>
      ))}
      {seats && (
        <Button look="big" onClick={() => setBuilding(true)}>
          + Make my own
        </Button>
      )}
    </main>
  );
}
