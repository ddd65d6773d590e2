// The GM's side of remote play: the link under Invite, and the alerts about it.
import { useState } from "preact/hooks";
import type { NewcomerView, RemoteView } from "../../generated/types";
import { attempt } from "../../shared/api";
import { Button, Tag } from "../../shared/controls";
import { view } from "../../shared/gmView";
import { notify } from "../../shared/notice";
import { recall, store } from "../../shared/stored";

const openLink = (may_fetch: boolean) => attempt("/screen/remote/open", { may_fetch });
const closeLink = () => attempt("/screen/remote/close", {});

export function RemoteInvite() {
  const { remote } = view().room;
  if (!remote) return null;
  const { stage, url, wall_url, problem } = remote;
  return (
    <section class="card stack tight" aria-label="Remote play">
      {stage === "off" ? (
        <Button onClick={() => openLink(false)}>Someone is not in the room</Button>
      ) : (
        <h3>For someone who is not in the room</h3>
      )}
      <Newcomers remote={remote} />
      {stage === "off" && problem && <p role="alert">{problem}</p>}
      {stage === "needs_program" && <Download problem={problem} />}
      {stage === "fetching" && <p role="status">Downloading cloudflared, and checking it…</p>}
      {stage === "opening" && <p role="status">Making the link…</p>}
      {stage === "down" && <Down problem={problem} />}
      {url && (
        <>
          <p>
            {remote.moved ? "The link has changed. Send them this one." : "Send them this link."} You let each
            one in. A new link can take a minute to work.
          </p>
          <p class="address small">{url}</p>
        </>
      )}
      {stage !== "off" && stage !== "needs_program" && (
        <div class="row">
          {url && <Copy key={url} url={url} label="Copy the link" />}
          {wall_url && <Copy key={wall_url} url={wall_url} label="Copy the wall’s" />}
          <Button onClick={closeLink}>{url ? "End remote play" : "Stop trying"}</Button>
        </div>
      )}
      <p class="muted small">Remote players’ traffic passes through Cloudflare, which can read it.</p>
    </section>
  );
}

export function RemoteAlerts() {
  const { remote } = view().room;
  const [sent, setSent] = useState(recall("remote-link-sent"));
  if (!remote) return null;
  const { stage, url, problem } = remote;
  const putAway = () => {
    store("remote-link-sent", url);
    setSent(url);
  };
  return (
    <>
      {stage === "needs_program" && (
        <div class="card lit stack tight">
          <Download problem={problem} />
        </div>
      )}
      {stage === "down" && (
        <div class="card row">
          <Down problem={problem} />
          <Button look="quiet" onClick={closeLink}>
            Stop trying
          </Button>
        </div>
      )}
      {remote.moved && url && url !== sent && (
        <div class="card lit stack tight" role="alert">
          <div class="row">
            <span class="grow">
              The remote link has changed. Send the new one, then let each player back in.
            </span>
            <Copy key={url} url={url} label="Copy the link" look="primary" />
            <Button onClick={putAway}>I sent it</Button>
          </div>
          <p class="address small">{url}</p>
        </div>
      )}
      <Newcomers remote={remote} />
    </>
  );
}

function Download({ problem }: { problem: string }) {
  return (
    <>
      <p>
        Remote play needs cloudflared, a free program of Cloudflare’s. May Coreclue download it from their
        releases on GitHub? It is kept with your games, and needs no account.
      </p>
      {problem && <p role="alert">{problem}</p>}
      <div class="row">
        <Button look="primary" onClick={() => openLink(true)}>
          Download it
        </Button>
        <Button onClick={closeLink}>Not now</Button>
      </div>
    </>
  );
}

function Down({ problem }: { problem: string }) {
  return (
    <div class="grow stack tight" role="alert">
      <p>
        <Tag look="bad">The remote link is down</Tag> Coreclue keeps trying to open it. Those in the room play
        on.
      </p>
      <p class="muted small">{problem}</p>
    </div>
  );
}

function Copy({ url, label, look }: { url: string; label: string; look?: string }) {
  const [copied, setCopied] = useState(false);
  // Plain HTTP has no clipboard, except on her own computer.
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(url);
      setCopied(true);
    } catch {
      notify(`Select it and copy it yourself: ${url}`);
    }
  };
  return (
    <Button look={look} onClick={copy}>
      {label}
      {copied && " ✓"}
    </Button>
  );
}

function Newcomers({ remote }: { remote: RemoteView }) {
  return (
    <>
      {remote.newcomers.map((newcomer) => (
        <Newcomer key={newcomer.number} {...newcomer} />
      ))}
    </>
  );
}

function Newcomer({ number, character }: NewcomerView) {
  const seat = view().room.seats.find(({ name }) => name === character);
  const rule = (let_in: boolean) => attempt("/screen/remote/ruling", { number, let_in });
  const wish = !seat
    ? "to make an investigator"
    : seat.taken
      ? `for ${character}’s seat`
      : `to play ${character}`;
  return (
    <div class="card lit row" role="alert">
      <span class="grow">
        Someone who is not in the room asks {wish}. Their screen shows <b>{number}</b>.{" "}
        {seat?.connected && <Tag look="bad">Another phone is using it</Tag>}
      </span>
      <Button look="primary" onClick={() => rule(true)}>
        {seat?.taken ? `Re-seat ${character}` : "Let them in"}
      </Button>
      <Button onClick={() => rule(false)}>Turn away</Button>
    </div>
  );
}
