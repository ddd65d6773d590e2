import "./seats.css";
import { useState } from "preact/hooks";
import { attempt } from "../../shared/api";
import { Button, Tag } from "../../shared/controls";
import { Dialog } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { usePoll } from "../../shared/poll";
import { GroupSetup } from "../builder/GroupSetup";
import { RemoteInvite } from "../remote/RemoteInvite";
import { Addresses, NoPhoneYet, originOf } from "./Reach";
import { WallInvite } from "./WallInvite";

export const ruleOnSeat = (character: string, ruling: "free" | "grant" | "deny") =>
  attempt("/screen/seats/ruling", { character, ruling });

export function Invite() {
  const { seats } = view().room;
  const { answer: invite, problem } = usePoll("/screen/invite", undefined, 2500);
  const [chosen, setChosen] = useState("");
  const place = Math.max(invite?.links.findIndex(({ url }) => originOf(url) === chosen) ?? 0, 0);
  const link = invite?.links[place];
  const wall = invite?.walls[place];
  return (
    <Dialog title="Invite your players" wide curtain>
      <div class="invite">
        <div class="stack">
          {problem && <p role="alert">{problem}</p>}
          {link && (
            <>
              <img src={link.qr} alt="QR code of the join link" />
              <p class="address">{link.url}</p>
            </>
          )}
          {invite?.this_computer_only && (
            <p class="card lit">
              The table is listening on this computer only. For phones, start it without the --host option.
            </p>
          )}
          {invite && link && <Addresses invite={invite} shown={originOf(link.url)} onPick={setChosen} />}
          {invite?.reached.length === 0 && !seats.some((seat) => seat.connected) && (
            <NoPhoneYet addresses={invite.links.length} />
          )}
        </div>
        <div class="stack">
          <p>Players scan the code and pick a character. They need no app and no account.</p>
          <ul class="log">
            {seats.map(({ name, taken, connected, requested }) => (
              <li class="row" key={name}>
                <span class="grow">{name}</span>
                {connected ? (
                  <span class="good small">● connected</span>
                ) : (
                  <Tag>{taken ? "phone away" : "free"}</Tag>
                )}
                {requested && (
                  <Button look="slim primary" onClick={() => ruleOnSeat(name, "grant")}>
                    Re-seat
                  </Button>
                )}
                {taken && (
                  <Button
                    look="slim"
                    label={`Free the seat of ${name}`}
                    onClick={() => ruleOnSeat(name, "free")}
                  >
                    Free the seat
                  </Button>
                )}
              </li>
            ))}
          </ul>
          <RemoteInvite />
          <GroupSetup />
          {/* What arrives with the links comes last, so that it moves no button. */}
          {wall && <WallInvite link={wall} />}
          {link && (
            <div class="row">
              <Button onClick={() => attempt("/screen/invite/renew", {})}>Renew the link</Button>
              <span class="muted small grow">
                The old one stops working, and so does the wall’s. Seated players stay.
              </span>
            </div>
          )}
        </div>
      </div>
    </Dialog>
  );
}
