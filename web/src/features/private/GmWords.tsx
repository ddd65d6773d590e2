import { Button } from "../../shared/controls";
import { Dialog, open } from "../../shared/Dialog";
import { castMember, view } from "../../shared/gmView";
import { isUnread } from "./heard";
import { Words } from "./Words";

export function WordWith({ id }: { id: string }) {
  const member = castMember(id);
  if (!member) return null;
  return (
    <Dialog title={member.sheet.name} eyebrow="A private word">
      <Words key={id} who={member.sheet.name} words={member.words} asGm />
    </Dialog>
  );
}

/** Who is waiting for her ear. It takes no focus, and stays until she has looked. */
export function WordsWaiting() {
  return (
    <div class="words-waiting" role="status">
      {view()
        .party.filter(({ words }) => isUnread(words, true))
        .map(({ id, sheet }) => (
          <Button key={id} look="primary" onClick={() => open(<WordWith id={id} />)}>
            A private word from {sheet.name}
          </Button>
        ))}
    </div>
  );
}
