// The GM's timeline, her own events on it, and the date.
import { useState } from "preact/hooks";
import type { TimelineLine } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Check, Field, Form } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { ToDiscord } from "../discord/Discord";
import { plainText } from "../scene/passages";
import { RecapDialog } from "./RecapDialog";
import { Story } from "./Story";

export function TimelinePage() {
  const { book, undo, clock } = view();
  const line = (each: TimelineLine) =>
    each.form && (
      <>
        {each.hers && (
          <Button look="slim" onClick={() => send({ do: "set_event", event: each.form?.id, told: true })}>
            Tell them
          </Button>
        )}
        <Button
          look="quiet slim"
          label={`Edit: ${each.text}`}
          onClick={() => open(<EventDialog line={each} />)}
        >
          Edit
        </Button>
      </>
    );
  const recap = ({ session }: { session: number }) => (
    <span class="row">
      <ToDiscord what={{ recap: session }} />
      <Button look="quiet slim" onClick={() => open(<RecapDialog session={session} />)}>
        Edit
      </Button>
    </span>
  );
  return (
    <>
      <div class="row">
        <h2 class="title grow">Timeline</h2>
        <Button onClick={() => open(<SetDate />)}>{book.date ? clock : "Set the date…"}</Button>
        <Button onClick={() => open(<RecapDialog />)}>Recap…</Button>
        <Button look="primary" onClick={() => open(<EventDialog />)}>
          Add an event
        </Button>
      </div>
      <Story version={JSON.stringify([undo?.action, book])} tools={{ line, recap }} />
      <WrittenEvents />
    </>
  );
}

/** What her notes list under a heading such as "Timeline", until she has put each on the timeline. */
function WrittenEvents() {
  const placed = Object.values(view().book.events);
  let listing = false;
  const written = view().notes.background.flatMap((block) => {
    const text = plainText(block);
    if (block.kind === "heading") listing = /\b(timeline|chronology)\b/i.test(text);
    return listing && block.kind !== "heading" && text && !placed.includes(text) ? [text] : [];
  });
  if (!written.length) return null;
  return (
    <section class="stack tight" aria-label="In your notes">
      <h3 class="eyebrow">In your notes</h3>
      {written.map((text, place) => (
        <p class="row" key={place}>
          <span class="grow">{text}</span>
          <Button look="slim" onClick={() => open(<EventDialog words={text} />)}>
            Give it a date…
          </Button>
        </p>
      ))}
    </section>
  );
}

export function SetDate() {
  const [date, setDate] = useState(view().book.date);
  const [time, setTime] = useState(view().book.time);
  return (
    <Dialog title="Set the date" eyebrow={view().clock}>
      <Form submit="It is now" onSubmit={() => send({ do: "set_date", date, time }, close)}>
        <div class="row">
          <Field label="Date" type="date" value={date} onInput={setDate} focus required />
          <Field label="Time" type="time" value={time} onInput={setTime} required />
        </div>
        <p class="muted small">
          This only sets the clock. For wounds to heal and results to arrive, pass time.
        </p>
      </Form>
    </Dialog>
  );
}

export function EventDialog({ line, words = "" }: { line?: TimelineLine; words?: string }) {
  const { book } = view();
  const event = line?.form?.id;
  const [text, setText] = useState(line?.text ?? words);
  const [day, setDay] = useState(
    book.date ? (line?.form?.date ?? book.date) : String(line?.form?.day ?? book.day),
  );
  const [typedTime, setTime] = useState(line?.time);
  // An event of today happens now, unless she says otherwise. One on another day has no time until she gives it.
  const time = typedTime ?? (day === (book.date || String(book.day)) ? book.time : "");
  const [told, setTold] = useState(line ? !line.hers : false);
  const when = book.date ? { date: day } : { day: Number(day) };
  return (
    <Dialog title={event ? "Change the event" : "Add an event"}>
      <Form
        submit="Save"
        onSubmit={() => send({ do: "set_event", event, text, ...when, time: time || null, told }, close)}
      >
        <Field label="What happened, or will" rows={3} value={text} onInput={setText} focus required />
        <div class="row end">
          <Field
            label={book.date ? "Date" : "Day (0 is the day before play began)"}
            type={book.date ? "date" : "number"}
            value={day}
            onInput={setDay}
            required
          />
          <Field label="Time (optional)" type="time" value={time} onInput={setTime} />
        </div>
        <Check label="The players know of it, in these words" on={told} set={setTold} />
      </Form>
      {event && (
        <Button look="quiet" onClick={() => send({ do: "remove_event", event }, close)}>
          Take it off the timeline
        </Button>
      )}
    </Dialog>
  );
}
