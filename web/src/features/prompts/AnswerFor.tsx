// The GM answers for a foe, or for a player with no phone.
import { useEffect } from "preact/hooks";
import { send } from "../../shared/api";
import { Choices } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { range } from "../../shared/words";
import { PromptPanel } from "./PromptPanel";

export function AnswerFor({ id }: { id: string }) {
  const prompt = view().prompts.find((each) => each.id === id);
  // Closes if the player answers first.
  useEffect(() => {
    if (!prompt) close();
  }, [prompt]);
  if (!prompt) return null;
  const helpers = view().party.flatMap(({ sheet }) =>
    sheet.can_help
      .filter(({ leader }) => leader === prompt.who)
      .map(({ most }) => ({ who: sheet.name, most })),
  );
  return (
    <Dialog eyebrow={`${prompt.who} · ${prompt.heading}`} title={prompt.title}>
      <PromptPanel prompt={prompt} />
      {prompt.kind === "test" && helpers.length > 0 && (
        <details>
          <summary>Someone helps</summary>
          {helpers.map(({ who, most }) => (
            <Choices
              key={who}
              legend={`${who} puts in`}
              options={range(2, most)}
              onPick={(points) => send({ do: "help", who, target: prompt.who, points })}
            />
          ))}
        </details>
      )}
    </Dialog>
  );
}
