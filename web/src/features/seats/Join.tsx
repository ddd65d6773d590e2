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
import { forgetDraft, hasDraft, hasDraftOf, keepDraftOf, reopenDraftOf } from "../builder/useDraft";
import { AskToEnter, isRemote } from "../remote/AskToEnter";

interface Props {
  joinKey: string;
  /** The key of the seat that this phone last had, if any. */
  lastKey: string;
  /** Whose seat that was. */
  lastName: string;
  sit: (key: string) => void;
}

const TICKET = `ticket:${table}`;
let ticket = recall(TICKET);

/** Takes a free seat. Until a reply arrives the same ticket is sent, so a retry gets the seat that the first try took. */
async function take(character: string, joinKey: string, former_key = ""): Promise<string> {
  ticket ||= newId();
  store(TICKET, ticket);
  const { key } = await post("/screen/seats/take", { character, ticket, former_key }, joinKey);
  ticket = "";
  store(TICKET, ticket);
  return key;
}

export function Join({ joinKey, lastKey, lastName, sit }: Props) {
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

  const wasBuilt = hasDraftOf(lastKey);
  // If the GM undoes removing this phone's character, or redoes their joining, its key works again.
  const awaited = shutOut.value && (!building || wasBuilt) && !asking && lastKey;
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
    const seated = (key: string) => {
      forgetDraft();
      sit(key);
    };
    await take(name, joinKey)
      .then(seated, ask)
      .catch((error) => notify(explain(error)));
  };
  // With the last seat's key, the table hands on the journal of an investigator who is dead or was taken back.
  const made = async (name: string) => {
    const key = await take(name, builderKey, !shutOut.value || wasBuilt ? lastKey : "");
    keepDraftOf(key);
    sit(key);
  };
  const unlisted = lastName && seats?.every(({ name }) => name !== lastName);
  const takenBack = shutOut.value && unlisted && wasBuilt;
  const build = () => {
    if (takenBack && !hasDraft()) reopenDraftOf(lastKey);
    setBuilding(true);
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
        <Builder using={builderKey} made={made}>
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
      {shutOut.value && lastName && seats && (
        <p class="card lit" role="status">
          {unlisted
            ? `The GM has taken ${lastName} out of the game, or undone their joining.`
            : `This phone no longer has ${lastName}’s seat. If it should, tap the name.`}
          {takenBack && " What you made is kept."}
        </p>
      )}
      {takenBack && (
        <Button look="primary big" onClick={build}>
          Carry on making {lastName}
        </Button>
      )}
      {seats?.length === 0 && !takenBack && (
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
      {seats && !takenBack && (
        <Button look="big" onClick={build}>
          + Make my own
        </Button>
      )}
      {unlisted && !shutOut.value && (
        <Button look="quiet" onClick={() => sit(lastKey)}>
          Back to {lastName}
        </Button>
      )}
    </main>
  );
}
