// The wall's link and code, under Invite.
import type { Link } from "../../generated/types";
import { view } from "../../shared/gmView";

export function WallInvite({ link }: { link: Link }) {
  return (
    <details class="card">
      <summary>
        A wall, for a television or a shared window{" "}
        {view().room.wall && <span class="good small">● connected</span>}
      </summary>
      <div class="wall-invite">
        <img src={link.qr} alt="QR code of the wall’s link" />
        <div class="stack tight">
          <p>It shows the board, and whatever you put up. It can only watch, and holds no secret.</p>
          <p class="address small">{link.url}</p>
          <a href={`/wall/${link.url.split("/wall/").at(-1)}`} target="_blank" rel="noreferrer">
            Open it in a new window
          </a>
        </div>
      </div>
    </details>
  );
}
