// The warning before another mystery is loaded while this case is still being played.
import { Button } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { EndOfPlay } from "./EndOfPlay";

/** With `newCampaign`, the investigators are being taken to a new campaign, and this one stays as it is. */
export function UnendedCase({ newCampaign }: { newCampaign: boolean }) {
  const { ending, prompts, case: progress } = view();
  if (progress.ended && prompts.length > 0)
    return (
      <p class="card lit" role="alert">
        <b>This case is waiting on a last choice or test:</b>{" "}
        {prompts.map(({ who, title }) => `${title} (${who})`).join(", ")}. If you load the next one now, that
        is skipped.
      </p>
    );
  if (!ending.under_way) return null;
  return (
    <div class="card lit row" role="alert">
      <p class="grow">
        <b>This case has not been ended.</b>{" "}
        {newCampaign
          ? "They arrive rested, but earn no improvement for it until they end a case."
          : "If you load the next one now, pools stay spent, nobody improves yet, and the case board is cleared."}
      </p>
      <Button onClick={() => open(<EndOfPlay />)}>End this case first…</Button>
    </div>
  );
}
