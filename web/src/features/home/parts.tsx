// What the GM's home page and the host's page both list things with.
import "./home.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, Field, Form } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { Menu } from "../../shared/Menu";

interface RowProps {
  title: string;
  tags?: ComponentChildren;
  about: string;
  menu: Record<string, () => void>;
  children?: ComponentChildren;
}

export function ListedRow({ title, tags, about, menu, children }: RowProps) {
  return (
    <li class="card listed-row" aria-label={title}>
      <div>
        <b>{title}</b> {tags}
        <p class="muted small">{about}</p>
      </div>
      {children}
      <Menu label={`More for ${title}`} items={menu} />
    </li>
  );
}

/** `rename` says whether it worked. */
export function Rename({ name, rename }: { name: string; rename: (name: string) => Promise<boolean> }) {
  const [typed, setTyped] = useState(name);
  return (
    <Dialog title="Rename" eyebrow={name}>
      <Form submit="Rename" onSubmit={async () => (await rename(typed)) && close()}>
        <Field label="Name" value={typed} onInput={setTyped} focus required />
      </Form>
    </Dialog>
  );
}

interface DeletedProps {
  things: { id: string; title: string }[];
  restore: (id: string) => void;
}

export function Deleted({ things, restore }: DeletedProps) {
  if (!things.length) return null;
  return (
    <details>
      <summary>Deleted ({things.length})</summary>
      <ul class="stack tight">
        {things.map(({ id, title }) => (
          <li class="listed-row" key={id}>
            <div class="muted">{title}</div>
            <Button label={`Restore ${title}`} onClick={() => restore(id)}>
              Restore
            </Button>
          </li>
        ))}
      </ul>
    </details>
  );
}
