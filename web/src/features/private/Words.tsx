// The private words between the GM and one player, from either side.
import "./private.css";
import { useEffect, useState } from "preact/hooks";
import type { PrivateWord } from "../../generated/types";
import { send } from "../../shared/api";
import { Field, Form } from "../../shared/controls";
import { notify } from "../../shared/notice";
import { markRead } from "./heard";

const LONGEST = 1000;
/** By investigator, what was being typed when the page or the dialog was left. */
const unsent = new Map<string, string>();

export function Words({ who, words, asGm = false }: { who: string; words: PrivateWord[]; asGm?: boolean }) {
  const [text, setText] = useState(unsent.get(who) ?? "");
  const type = (typed: string) => {
    unsent.set(who, typed);
    setText(typed);
  };
  const last = words.at(-1);
  useEffect(() => {
    if (last) markRead(last);
    document.querySelector(".words form")?.scrollIntoView({ block: "center" });
  }, [last?.id]);
  const whisper = () => {
    if (text.length > LONGEST) notify(`That is ${text.length - LONGEST} letters too long. Send it in parts.`);
    else if (text.trim()) send({ do: "whisper", who, text }, () => unsent.get(who) === text && type(""));
  };
  return (
    <div class="stack words">
      {!asGm && (
        <p class="muted small">Only the GM reads this. It waits on her screen until she has a moment.</p>
      )}
      <div class="stack tight" role="log" aria-label="Private words">
        {words.map(({ id, from_gm, text }) => (
          <p key={id} class={`card written word ${from_gm === asGm ? "own" : ""}`}>
            <b>{from_gm === asGm ? "You" : from_gm ? "The GM" : who}:</b> {text}
          </p>
        ))}
      </div>
      <Form submit="Send" onSubmit={whisper}>
        <Field
          label={`To ${asGm ? who : "the GM"} alone`}
          rows={3}
          value={text}
          onInput={type}
          focus
          required
        />
      </Form>
    </div>
  );
}
