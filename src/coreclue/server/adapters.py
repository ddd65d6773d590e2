"""Which of this computer's network adapters the phones are most likely to be on."""

import ipaddress
import re
from collections.abc import Iterable

import ifaddr

# Linux and macOS give short names, which are known by how they begin. Windows gives descriptions.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge\d|veth|virbr|vbox|vme?net|vnic|lx[cd]|cni|podman|u?tun|tap|wg|zt|feth|ipsec|ppp)"
    r"|virtual|vmware|parallels|hyper-v|loopback|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi"
    r"|nordlynx|mullvad|proton|anyconnect|globalprotect|fortinet|warp",
    re.IGNORECASE,
)
# Windows's own hotspot, "Microsoft Wi-Fi Direct Virtual Adapter", counts as this and not as virtual.
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)


def lan_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """Every IPv4 address that another device could use, likeliest first."""
    ranked = [
        (_rank(adapter, ip, address), str(address))
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not ((address := ipaddress.IPv4Address(ip.ip)).is_loopback or address.is_link_local)
    ]
    return [address for _, address in sorted(ranked)]


def _rank(adapter: ifaddr.Adapter, ip: ifaddr.IP, address: ipaddress.IPv4Address) -> tuple[bool, ...]:
    names = (adapter.nice_name, ip.nice_name)
    wireless = any(map(_WIRELESS.search, names))
    # A network with room for nobody else is a VPN's, whatever it is called.
    virtual = not wireless and (any(map(_VIRTUAL.search, names)) or ip.network_prefix > 30)
    # The first address is a router's, so this computer has it only on a network that it made itself.
    self_made = address.packed[-1] == 1
    return virtual, self_made, not wireless, not address.is_private, not str(address).startswith("192.168.")
