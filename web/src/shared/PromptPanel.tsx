// A waiting choice, answered on its owner's phone or by the GM for them.
import type { Answer, PromptView } from "../generated/types";
import { send } from "./api";
import { Button, Choices, Tag } from "./controls";
import { Roller } from "./Roller";
import { range } from "./words";

export function answer(prompt: PromptView, choice: Partial<Answer>, done?: () => void): void {
  send({ do: "answer", who: prompt.who, prompt: prompt.id, ...choice }, done);
}

export function PromptPanel({ prompt, done }: { prompt: PromptView; done?: () => void }) {
  return (
    <div class="stack">
      {prompt.details.length > 0 && (
        <p class="row">
          {prompt.details.map((detail) => (
            <Tag key={detail}>{detail}</Tag>
          ))}
        </p>
      )}
      <Choice prompt={prompt} give={(choice) => answer(prompt, choice, done)} />
    </div>
  );
}

function Choice({ prompt, give }: { prompt: PromptView; give: (choice: Partial<Answer>) => void }) {
  if (prompt.choice === "accept")
    return (
      <>
        <p class="muted">{prompt.question}</p>
        <Button look="primary big" onClick={() => give({ accept: true })}>
          Follow
        </Button>
        <Button onClick={() => give({ accept: false })}>Stay behind</Button>
      </>
    );
  if (!prompt.dice.length)
    return (
      <Choices
        legend={prompt.question}
        look="numbers"
        options={range(0, prompt.most)}
        onPick={(points) => give({ [prompt.choice]: points })}
      />
    );
  return (
    <Roller
      question={prompt.question}
      most={prompt.most}
      dice={prompt.dice}
      verb={prompt.choice === "strain" ? "Give up" : "Spend"}
      roll={(points, dice) => give({ [prompt.choice]: points, dice })}
    />
  );
}
