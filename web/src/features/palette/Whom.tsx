// Dialogs that ask which character, or which waiting prompt, a palette command is for.
import type { VNode } from "preact";
import type { CastView } from "../../generated/types";
import { Choices } from "../../shared/controls";
import { Dialog, open } from "../../shared/Dialog";
import { everyone, view } from "../../shared/gmView";
import { nameWithRemark } from "../cast/attendance";
import { AnswerFor } from "../prompts/AnswerFor";

interface Props {
  title: string;
  only?: (member: CastView) => boolean;
  next: (id: string) => VNode;
}

export function Whom({ title, only = () => true, next }: Props) {
  const cast = everyone().filter(only);
  return (
    <Dialog title={title}>
      <Choices
        legend={cast.length ? "Who?" : "Nobody can just now."}
        options={cast}
        show={nameWithRemark}
        onPick={({ id }) => open(next(id))}
      />
    </Dialog>
  );
}

export function WhichPrompt({ title }: { title: string }) {
  const { prompts } = view();
  return (
    <Dialog title={title}>
      <Choices
        legend={prompts.length ? "The table is waiting on" : "The table is waiting on nobody."}
        options={prompts}
        show={({ who, title }) => `${who}: ${title}`}
        onPick={({ id }) => open(<AnswerFor id={id} />)}
      />
    </Dialog>
  );
}
