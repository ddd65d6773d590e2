// After joining: what the group still lacks, and the way back into the builder.
import type { PlayerView } from "../../generated/types";
import { Button } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { Builder } from "./Builder";
import { Gaps } from "./Gaps";

export function ChangeBuild({ view: { group, gone } }: { view: PlayerView }) {
  if (gone) return null;
  if (group?.locked) return <p class="muted small">The GM has locked the builds. Ask her for any change.</p>;
  return <Button onClick={() => open(<BuildDialog />)}>Change my build</Button>;
}

function BuildDialog() {
  return (
    <Dialog title="Your build">
      <Builder made={close} />
    </Dialog>
  );
}

export function GroupGaps({ view }: { view: PlayerView }) {
  const { group } = view;
  if (!group?.gaps.length) return null;
  return (
    <div class="small">
      <Gaps gaps={group.gaps} toCome={group.players - group.joined - group.building.length}>
        <ChangeBuild view={view} />
      </Gaps>
    </div>
  );
}
