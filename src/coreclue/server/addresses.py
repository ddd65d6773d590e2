"""Where the table listens, and the addresses by which phones can reach it. Nothing outside is probed."""

import errno
import os
import re
import socket
from contextlib import suppress
from dataclasses import dataclass

import ifaddr

from coreclue.model.errors import BadInput
from coreclue.server.adapters import lan_addresses

DEFAULT_PORT = 8467
_EVERYWHERE = ("0.0.0.0", "::", "")
# How many ports after a busy one are tried, before any free one is taken.
_NEARBY = 10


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
        return self._origin(_own_host(self.host))

    def for_phones(self) -> list[str]:
        """The origins that phones might reach, likeliest first. Not cached, since a laptop changes networks."""
        if self.public or self.host not in _EVERYWHERE:
            return [self.public or self.own()]
        return [self._origin(ip) for ip in lan_addresses(ifaddr.get_adapters())] or [self.own()]

    def reached_at(self, theirs: str, ours: str) -> str | None:
        """The origin that a connection between these two IP addresses came to. None if it is from this computer."""
        if self.public:
            return self.public
        # A listener on "::" sees an IPv4 address with this in front.
        ours_as_offered = ours.removeprefix("::ffff:") if self.host in _EVERYWHERE else self.host
        return None if theirs == ours else self._origin(ours_as_offered)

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


class PortTaken(BadInput):
    """Another program has the port, or the system keeps it for itself."""


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Naming the protocol is what makes asyncio send small messages without delay.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "nt":
            # There asyncio accepts sockets that name no protocol, and they inherit this.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        else:
            # A restart may take the port straight back. On Windows this would let two servers share it.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen(2048)
    except (OSError, UnicodeError, TypeError) as error:
        listener.close()
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise PortTaken(
                f"Port {port} is in use by another program. Stop it, or choose another with --port."
            ) from None
        raise (PortTaken if code == errno.EACCES else BadInput)(
            f"Cannot listen on {host}, port {port}: {getattr(error, 'strerror', None) or error}."
        ) from None
    return listener


def listen_near(host: str, port: int) -> socket.socket:
    """Listens on that port, or else on the next that is free."""
    for each in range(port, min(port + _NEARBY, 65535) + 1):
        with suppress(PortTaken):
            # Windows and macOS let one program listen everywhere while another keeps the GM's own address.
            listen(_own_host(host), each).close()
            return listen(host, each)
    return listen(host, 0)


def _own_host(host: str) -> str:
    return {"::": "::1"}.get(host, "127.0.0.1") if host in _EVERYWHERE else host
