import { Dialog } from "../../shared/Dialog";
import { later } from "../../shared/later";
import { ruleShown, showRule } from "../../shared/RuleLink";

export const LaterRules = later("the rules", async () => (await import("./Rules")).Rules);

/** The dialog that a link to a rule opens. */
export function ShownRule() {
  if (!ruleShown.value) return null;
  return (
    <Dialog title="The rules" onClose={() => showRule("")}>
      <LaterRules key={ruleShown.value} first={ruleShown.value} />
    </Dialog>
  );
}
