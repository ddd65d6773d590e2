"""Dice that nobody can predict."""

import secrets
from collections.abc import Iterator

# The most values of a byte that share out evenly among six faces.
_EVEN = 252


def system_dice() -> Iterator[int]:
    """Drawn many at a time, since the event loop gives up Python's lock for each call to the system."""
    while True:
        yield from [byte % 6 + 1 for byte in secrets.token_bytes(64) if byte < _EVEN]
