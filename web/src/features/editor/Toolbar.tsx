import { redo, undo } from "@codemirror/commands";
import { openSearchPanel } from "@codemirror/search";
import type { ComponentType } from "preact";
import { useRef } from "preact/hooks";
import type { System } from "../../generated/types";
import { Button } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { Menu } from "../../shared/Menu";
import type { FormProps } from "./InsertForm";
import { InsertCard, InsertChallenge, InsertFoe, InsertHazard, InsertQuickFoe } from "./InsertOpposition";
import { InsertClue, InsertHandout, InsertPerson, InsertTest } from "./InsertWords";
import { openPanel } from "./MarkInEditor";
import { addPictures, type StorePicture } from "./pictures";
import { stress } from "./typing";

type Forms = Record<string, ComponentType<FormProps>>;

function formsOf(system: System): Forms {
  const opposition: Forms = system.dice_ratings
    ? { Challenge: InsertChallenge }
    : { Foe: system.harm_cards ? InsertQuickFoe : InsertFoe, Hazard: InsertHazard };
  return {
    Clue: InsertClue,
    Test: InsertTest,
    Person: InsertPerson,
    ...opposition,
    Card: InsertCard,
    Handout: InsertHandout,
  };
}

interface Props extends FormProps {
  storePicture: StorePicture;
  /** More for its menu. */
  more: Record<string, () => void>;
}

export function Toolbar({ draft, terms, storePicture, more }: Props) {
  const { view } = draft;
  const chooser = useRef<HTMLInputElement>(null);
  const add = (label: string, Form: ComponentType<FormProps>) => {
    const { main } = view.state.selection;
    const marks = !main.empty && draft.scene.value && (label === "Clue" || label === "Test");
    if (marks) openPanel(draft, main, label === "Clue" ? "clue" : "test");
    else open(<Form draft={draft} terms={terms} />);
  };
  return (
    <fieldset class="row toolbar" aria-label="Add to the text">
      <Button look="bold" label="Bold" title="Bold (Ctrl B)" onClick={() => stress("bold")(view)}>
        B
      </Button>
      <Button look="italic" label="Italic" title="Italic (Ctrl I)" onClick={() => stress("italic")(view)}>
        I
      </Button>
      {Object.entries(formsOf(terms.system)).map(([label, Form]) => (
        <Button key={label} onClick={() => add(label, Form)}>
          + {label}
        </Button>
      ))}
      <Button onClick={() => chooser.current?.click()}>+ Picture</Button>
      <input
        ref={chooser}
        type="file"
        accept="image/*"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          addPictures(view, [...(currentTarget.files ?? [])], storePicture);
          currentTarget.value = "";
        }}
      />
      <Menu
        label="More for the text"
        items={{
          Undo: () => undo(view),
          Redo: () => redo(view),
          "Find and replace": () => openSearchPanel(view),
          ...more,
        }}
      />
    </fieldset>
  );
}
