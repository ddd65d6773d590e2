// Backups, each with what it holds.
import "./backups.css";
import type { BackupsView, HeldCampaign, ListedBackup } from "../../generated/types";
import { Button, Tag } from "../../shared/controls";
import { counted, when } from "../../shared/words";

export function progress({ title, damaged, case: playing, session, party }: HeldCampaign): string {
  if (damaged) return "damaged";
  const parts = [playing !== title && playing, `session ${session}`, counted(party.length, "investigator")];
  return parts.filter(Boolean).join(", ");
}

export const mysteriesIn = ({ mysteries }: ListedBackup) =>
  `${mysteries} ${mysteries === 1 ? "mystery" : "mysteries"}`;

export function Held({ backup }: { backup: ListedBackup }) {
  const campaigns = backup.campaigns.map((each) => `${each.title} (${progress(each)})`);
  return (
    <div>
      <b>{when(backup.at)}</b> <Tag>{backup.why}</Tag>{" "}
      {!backup.complete && <Tag look="bad">files missing, or still syncing</Tag>}
      <p class="muted small">{[...campaigns, mysteriesIn(backup)].join(" · ")}</p>
    </div>
  );
}

interface Props extends Pick<BackupsView, "backups" | "unreadable"> {
  summary: string;
  restore: (backup: ListedBackup) => void;
}

export function BackupList({ summary, backups, unreadable, restore }: Props) {
  if (!backups.length && !unreadable.length) return null;
  return (
    <details>
      <summary>
        {summary} ({backups.length})
      </summary>
      <ul class="backup-list">
        {backups.map((each) => (
          <li key={each.name}>
            <Held backup={each} />
            <Button label={`Restore the backup of ${when(each.at)}`} onClick={() => restore(each)}>
              Restore
            </Button>
          </li>
        ))}
        {unreadable.map((name) => (
          <li key={name} class="muted small">
            {name} cannot be read: it is damaged, or still syncing.
          </li>
        ))}
      </ul>
    </details>
  );
}
