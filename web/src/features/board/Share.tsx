// The dialog in which the GM previews and edits text before it is shared with the players.
import { useState } from "preact/hooks";
import type { Clue, Handout } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Check, Choices, Field, Form } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { names, view } from "../../shared/gmView";
import { Picture } from "../../shared/Picture";
import { TrueNames } from "../book/TrueNames";

/** `words` are from her notes but belong to no clue or handout. With none of the three, she writes a note. */
export function Share({ clue, handout, words }: { clue?: Clue; handout?: Handout; words?: string }) {
  const { party, case: progress, board } = view();
  const source = clue?.id ?? handout?.id;
  // If she has shared it before, she starts from what she sent: the secrets stay cut out.
  const sent = board.items.find(({ id }) => source && progress.sources[id] === source);
  const finder = clue?.tags?.includes("restricted") ? progress.found[clue.id]?.who : null;
  const offered = clue ? progress.found[clue.id]?.to_share : (handout?.text ?? words);
  const more = clue && progress.found[clue.id]?.more;
  const [text, setText] = useState(sent?.text ?? offered ?? "");
  const [title, setTitle] = useState(sent?.title ?? handout?.title ?? "");
  const [to, setTo] = useState(sent?.to ?? finder ?? null);
  const [takeBack, setTakeBack] = useState(true);
  const holders = board.items
    .filter(({ id }) => source && progress.sources[id] === source)
    .map((item) => item.to);
  const others = holders.filter((name) => name !== null && name !== to).join(", ");
  const share = () =>
    send({ do: "share", clue: clue?.id, handout: handout?.id, text, title, to, only: takeBack }, close);
  return (
    <Dialog title={source || words ? "Preview and share" : "Pass a note"}>
      <Form submit={`Share with ${to ?? "everyone"}`} onSubmit={share}>
        {handout?.image && <Picture digest={handout.image} alt={handout.title} />}
        {handout && <Field label="Title, as they will see it" value={title} onInput={setTitle} />}
        <Field
          label="Exactly what they will read"
          rows={handout || words ? 8 : 4}
          value={text}
          onInput={setText}
          focus={!source && !words}
        />
        {more && (
          <div class="row">
            <p class="muted grow">Your notes go on: {more}</p>
            <Button disabled={text.includes(more)} onClick={() => setText(`${text} ${more}`)}>
              Add this
            </Button>
          </div>
        )}
        <TrueNames text={`${title} ${text}`} />
        <Choices
          legend="Who sees it?"
          options={[null, ...names(party)]}
          chosen={to}
          onPick={setTo}
          show={(name) => name ?? "Everyone"}
        />
        {to && holders.includes(null) && (
          <p role="status">Everyone has this now. It will leave their boards, and only {to} will keep it.</p>
        )}
        {to && others && <Check label={`Take it back from ${others}`} on={takeBack} set={setTakeBack} />}
      </Form>
    </Dialog>
  );
}
