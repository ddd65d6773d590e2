import { useState } from "preact/hooks";
import type { ListedBackup } from "../../generated/types";
import { attempt, table } from "../../shared/api";
import { Button, Check } from "../../shared/controls";
import { Dialog } from "../../shared/Dialog";
import { when } from "../../shared/words";
import { mysteriesIn, progress } from "./BackupList";

interface Props {
  backup: ListedBackup;
  /** The ids of the campaigns that she has now. */
  present: string[];
}

export function RestoreDialog({ backup, present }: Props) {
  const sound = backup.campaigns.filter(({ damaged }) => !damaged);
  // Another group's campaign is not taken back unless she says so.
  const usual = sound.filter(({ id }) => id === table || !present.includes(id));
  const [campaigns, setCampaigns] = useState(usual.map(({ id }) => id));
  const [mysteries, setMysteries] = useState(false);
  const [busy, setBusy] = useState(false);
  const restore = async () => {
    setBusy(true);
    if (!(await attempt("/screen/backups/restore", { name: backup.name, campaigns, mysteries })))
      return setBusy(false);
    // Nothing that this screen has fetched can be trusted now.
    location.search = "?home&restored";
  };
  return (
    <Dialog title="Restore a backup" eyebrow={when(backup.at)}>
      <fieldset>
        <legend>Put back as it was then</legend>
        {sound.map((each) => (
          <Check
            key={each.id}
            label={`${each.title} (${progress(each)})`}
            on={campaigns.includes(each.id)}
            set={(on) =>
              setCampaigns(on ? [...campaigns, each.id] : campaigns.filter((id) => id !== each.id))
            }
          />
        ))}
        <Check
          label={`The text of ${mysteriesIn(backup)}, apart from files of your own`}
          on={mysteries}
          set={setMysteries}
        />
      </fieldset>
      <p>
        Everything else stays as it is, and any mystery that has been lost comes back. Your link and your
        players’ go on working.
      </p>
      <p class="muted">What you have now is backed up first, so you can change your mind.</p>
      <Button look="primary big" disabled={busy} onClick={restore}>
        {busy ? "Restoring…" : "Restore"}
      </Button>
    </Dialog>
  );
}
