// Under Invite: which of this computer's addresses the phones have reached, and help while none has.
import type { Invite } from "../../generated/types";
import { Choices } from "../../shared/controls";

export const originOf = (url: string) => url.split("/join/")[0] ?? "";
const hostOf = (origin: string) => origin.split("/")[2];

interface Props {
  invite: Invite;
  shown: string;
  onPick: (origin: string) => void;
}

export function Addresses({ invite: { links, reached }, shown, onPick }: Props) {
  return (
    <>
      {links.length > 1 && (
        <Choices
          legend="This computer’s addresses"
          options={links.map(({ url }) => originOf(url))}
          chosen={shown}
          onPick={onPick}
          show={(origin) => `${reached.includes(origin) ? "✓ " : ""}${hostOf(origin)}`}
        />
      )}
      {reached.length > 0 && (
        <p class="good small" role="status">
          ✓ Reached from another device at {reached.map(hostOf).join(" and ")}
        </p>
      )}
    </>
  );
}

export function NoPhoneYet({ addresses }: { addresses: number }) {
  return (
    <section class="card stack tight small">
      <h3>No phone has reached this computer yet</h3>
      <p>
        <b>Same Wi-Fi.</b> The phones must be on this computer’s network, with any VPN off.
        {addresses > 1 && " If a scan leads nowhere, try another of the addresses under the code."}
      </p>
      <p>
        <b>Firewall.</b> If Windows or macOS asks about Coreclue or Python, allow it. On Windows, also mark
        this network as private.
      </p>
      <p>
        <b>Guest Wi-Fi.</b> Cafés, hotels and guest networks keep devices apart. Start a hotspot on one phone,
        and join it from this computer and the other phones; the code here follows.
      </p>
    </section>
  );
}
