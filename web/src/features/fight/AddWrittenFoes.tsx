import { send } from "../../shared/api";
import { Choices } from "../../shared/controls";
import { view } from "../../shared/gmView";
import { deck } from "../cards/deck";

/** Buttons that add a foe from her notes, or a stock one. */
export function AddWrittenFoes() {
  const { foes } = view().notes;
  const stock = deck.value.stat_blocks.map(({ name }) => name);
  return (
    <>
      {foes.length > 0 && (
        <Choices
          legend="Add one from your notes"
          options={foes}
          show={({ sheet }) => `+ ${sheet.name}`}
          onPick={({ id, sheet }) => send({ do: "add_foe", name: sheet.name, stat_block: id })}
        />
      )}
      {stock.length > 0 && (
        <details>
          <summary>Animals and other stock foes</summary>
          <Choices
            legend="Add one"
            options={stock}
            show={(name) => `+ ${name}`}
            onPick={(name) => send({ do: "add_foe", name })}
          />
        </details>
      )}
    </>
  );
}
