// What a lone detective has besides her cards: her Sources, and training that she can reveal once a case.
import { useState } from "preact/hooks";
import type { Command, HandView } from "../../generated/types";
import { send } from "../../shared/api";
import { Choices, Field, Form } from "../../shared/controls";

export function SourcePushes({ sources }: Pick<HandView, "sources">) {
  return (
    <>
      {Object.keys(sources).length > 0 && <h2 class="eyebrow">Sources</h2>}
      {Object.entries(sources).map(([name, pushes]) => (
        <details class="card" key={name}>
          <summary>
            <span>
              <b>{name}</b> <span class="muted">{pushes.map(({ label }) => label).join(", ")}</span>
            </span>
          </summary>
          <Choices
            legend="Asking them is free. While you are with them, you can Push:"
            options={pushes}
            show={({ label }) => label}
            onPick={({ command }) => send(command as Command)}
          />
        </details>
      ))}
    </>
  );
}

export function Training({ who, ability, kind }: { who: string; ability: string; kind: string }) {
  const [name, setName] = useState("");
  return (
    <details>
      <summary>Once a case: you can handle one more {kind}</summary>
      <Form submit="Reveal it" onSubmit={() => send({ do: "reveal_training", who, ability, name })}>
        <Field label={`Which ${kind}?`} value={name} onInput={setName} required />
      </Form>
    </details>
  );
}
