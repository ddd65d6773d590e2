import { useState } from "preact/hooks";
import type { Contents } from "../../generated/types";
import { Button, Field, Form } from "../../shared/controls";

/** The chapters of a book, or any of its pages. `pick` gets "" for all of them. */
export function PagePicker({ contents, pick }: { contents: Contents; pick: (pages: string) => void }) {
  const [typed, setTyped] = useState("");
  return (
    <>
      <div class="chapters">
        <Button onClick={() => pick("")}>
          <b>The whole document</b> <span class="muted">{contents.pages} pages</span>
        </Button>
        {contents.chapters?.map(({ title, first, last, depth = 1 }, place) => (
          <Button key={place} look={depth > 1 ? "quiet part" : ""} onClick={() => pick(`${first}-${last}`)}>
            <span>{title}</span> <span class="muted">{first === last ? first : `${first}–${last}`}</span>
          </Button>
        ))}
      </div>
      <Form submit="Read those pages" onSubmit={() => pick(typed)}>
        <Field
          label="Or pages, counted from the cover"
          placeholder="12-40"
          value={typed}
          onInput={setTyped}
          required
        />
      </Form>
    </>
  );
}
