// Sending a recap or a shared clue to the group's Discord channel. Nothing is sent unless she taps.
import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { ForDiscord } from "../../generated/types";
import { attempt, explain, get, post } from "../../shared/api";
import { Button, Field, Form } from "../../shared/controls";
import { Dialog } from "../../shared/Dialog";
import { notify } from "../../shared/notice";

/** Whether the campaign has a webhook. Null until the table has been asked. */
const linked = signal<boolean | null>(null);
const progress = signal<Record<string, "Sending…" | "Sent to Discord" | undefined>>({});

function ask(): void {
  linked.value ??= false;
  get("/screen/discord").then(
    (answer) => {
      linked.value = answer.linked;
    },
    () => {
      linked.value = null;
    },
  );
}

export function useDiscord(): boolean {
  useEffect(() => {
    if (linked.value === null) ask();
  }, []);
  return linked.value === true;
}

/** Play goes on meanwhile, and she is told how it went. */
export async function sendToDiscord(what: ForDiscord): Promise<void> {
  const name = JSON.stringify(what);
  if (progress.value[name] === "Sending…") return;
  progress.value = { ...progress.value, [name]: "Sending…" };
  try {
    await post("/screen/discord/send", what);
    progress.value = { ...progress.value, [name]: "Sent to Discord" };
    notify("Sent to Discord.", undefined, "done");
  } catch (error) {
    progress.value = { ...progress.value, [name]: undefined };
    notify(explain(error));
    ask();
  }
}

export function ToDiscord({ what }: { what: ForDiscord }) {
  const state = progress.value[JSON.stringify(what)];
  if (!useDiscord()) return null;
  return (
    <Button look="quiet slim" disabled={state === "Sending…"} onClick={() => sendToDiscord(what)}>
      {state === "Sent to Discord" ? "Send to Discord again" : (state ?? "Send to Discord")}
    </Button>
  );
}

export function DiscordDialog() {
  const [address, setAddress] = useState("");
  useEffect(ask, []);
  const keep = async (kept: string) => {
    const reply = await attempt("/screen/discord", { address: kept });
    if (!reply) return;
    linked.value = reply.answer.linked;
    setAddress("");
    notify("");
  };
  return (
    <Dialog title="Discord">
      <p role="status">
        {linked.value
          ? "A channel is linked. Recaps, and cards that every player holds, now have a Send to Discord button. Nothing goes unless you send it, and nobody is pinged."
          : "Send a recap or a shared clue to your group’s channel, when you choose. In Discord, open the channel’s settings, then Integrations, then Webhooks. Make one, and copy its URL."}
      </p>
      {linked.value ? (
        <div class="row">
          <Button onClick={() => sendToDiscord({})}>Send a test message</Button>
          <Button look="quiet" onClick={() => keep("")}>
            Forget the channel
          </Button>
        </div>
      ) : (
        <Form submit="Link the channel" onSubmit={() => keep(address)}>
          <Field label="Webhook URL" value={address} onInput={setAddress} focus required />
          <p class="muted small">
            Whoever has this address can post there, so it is never shown again, and is in no export.
          </p>
        </Form>
      )}
    </Dialog>
  );
}
