import "./seats.css";
import { useState } from "preact/hooks";
import { attempt } from "../../shared/api";
import { Button, Choices, Tag } from "../../shared/controls";
import { Dialog } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { usePoll } from "../../shared/poll";
import { GroupSetup } from "../builder/GroupSetup";
import { WallInvite } from "./WallInvite";

export const ruleOnSeat = (character: string, ruling: "free" | "grant" | "deny") =>
  attempt("/screen/seats/ruling", { character, ruling });

export function Invite() {
  const { seats } = view().room;
  const { answer: invite, problem } = usePoll("/screen/invite");
  const [chosen, setChosen] = useState(0);
  const link = invite?.links[chosen] ?? invite?.links[0];
  const wall = invite?.walls[chosen] ?? invite?.walls[0];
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
          {invite && invite.links.length > 1 && (
            <Choices
              legend="This computer’s addresses"
              options={[...invite.links.keys()]}
              chosen={chosen}
              onPick={setChosen}
              show={(place) => invite.links[place]?.url.split("/")[2]}
            />
          )}
        </div>
        <div class="stack">
          <p>Players scan the code and pick a character. They need no app and no account.</p>
          {invite?.this_computer_only && (
            <p class="card lit">
              The table is listening on this computer only. For phones, start it without the --host option.
            </p>
          )}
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
          <GroupSetup />
          {wall && <WallInvite link={wall} />}
          {!seats.some((seat) => seat.connected) && <Help />}
          <div class="row">
            <Button onClick={() => attempt("/screen/invite/renew", {})}>Renew the link</Button>
            <span class="muted small grow">
              The old one stops working, and so does the wall’s. Seated players stay.
            </span>
          </div>
        </div>
      </div>
    </Dialog>
  );
}

function Help() {
  return (
    <section class="card stack tight small">
      <h3>No phone has connected yet</h3>
      <p>
        <b>Same Wi-Fi.</b> The phones must be on this computer’s network, with any VPN off.
      </p>
      <p>
        <b>Firewall.</b> If Windows or macOS asks about Python, allow it. On Windows, also mark this network
        as private.
      </p>
      <p>
        <b>Guest Wi-Fi.</b> Cafés, hotels and guest networks keep devices apart. Start a hotspot on one phone,
        and join it from this computer and the other phones; the code here follows.
      </p>
    </section>
  );
}
