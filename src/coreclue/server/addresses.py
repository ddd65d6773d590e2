"""Where the table listens, and the addresses by which phones can reach it. Nothing outside is probed."""

import errno
import ipaddress
import os
import re
import socket
from collections.abc import Iterable
from dataclasses import dataclass

import ifaddr

from coreclue.model.errors import BadInput

DEFAULT_PORT = 8467
_EVERYWHERE = ("0.0.0.0", "::", "")
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vbox",
    "vmnet",
    "vethernet",
    "hyper-v",
    "utun",
    "tun",
    "tailscale",
    "wg",
)


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    # Where a proxy or tunnel in front is reached.
    public: str | None = None

    @property
    def this_computer_only(self) -> bool:
        return not self.public and (self.host in ("localhost", "::1") or self.host.startswith("127."))

    def own(self) -> str:
        """The origin for a browser on this computer."""
        return self._origin(
            {"::": "::1"}.get(self.host, "127.0.0.1") if self.host in _EVERYWHERE else self.host
        )

    def for_phones(self) -> list[str]:
        """The origins that phones might reach, likeliest first. Not cached, since a laptop changes networks."""
        if self.public or self.host not in _EVERYWHERE:
            return [self.public or self.own()]
        return [self._origin(ip) for ip in lan_addresses(ifaddr.get_adapters())] or [self.own()]

    def serves(self, origin: str | None, host: str) -> bool:
        """Whether a page at `origin` is one of ours. Only browsers send one."""
        return origin is None or origin.lower() in (
            self.public,
            f"http://{host.lower()}",
            f"https://{host.lower()}",
        )

    def _origin(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}"


def public_origin(url: str | None) -> str | None:
    """The origin of `--public-url`, as a browser would write it."""
    if url is None:
        return None
    found = re.fullmatch(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?/?", url.strip().lower())
    if found is None:
        raise BadInput("--public-url takes an address with no path, such as https://games.example.org.")
    scheme, host, port = found.groups("")
    return f"{scheme}://{host}{'' if port == {'http': ':80', 'https': ':443'}[scheme] else port}"


def lan_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    ranked = []
    for adapter in adapters:
        virtual = adapter.nice_name.casefold().startswith(_VIRTUAL)
        for ip in (ipaddress.ip_address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if not ip.is_loopback and not ip.is_link_local:
                ranked.append((virtual, not ip.is_private, not str(ip).startswith("192.168."), str(ip)))
    return [ip for *_, ip in sorted(ranked)]


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Naming the protocol is what makes asyncio send small messages without delay.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name != "nt":
            # A restart may take the port straight back. On Windows this would let two servers share it.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen(2048)
    except (OSError, UnicodeError, TypeError) as error:
        listener.close()
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise BadInput(
                f"Port {port} is in use by another program. Stop it, or choose another with --port."
            ) from None
        raise BadInput(
            f"Cannot listen on {host}, port {port}: {getattr(error, 'strerror', None) or error}."
        ) from None
    return listener
