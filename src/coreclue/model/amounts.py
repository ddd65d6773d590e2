"""The small sums that cards use: "die + 1", "-X", "12 - 2 * lost"."""

import re
from functools import lru_cache

from coreclue.model.effect import Amount

WORDS = {
    "die": "the roll",
    "X": "X",
    "margin": "the margin",
    "lost": "the points just lost",
    "miss": "the amount you missed by",
    "shocks": "the number of Shocks you hold",
    "injuries": "the number of Injuries you hold",
    "cards": "the number of cards you hold",
    "most shocks": "the most Shocks that anyone else holds",
}
# Only for what is lost or regained.
SHARES = ("all", "half")


@lru_cache(maxsize=512)
def terms(amount: Amount) -> tuple[tuple[int, int | str], ...]:
    """Each term with its signed multiplier. Raises ValueError for one that is neither a number nor in `WORDS`."""
    if isinstance(amount, int):
        return ((-1 if amount < 0 else 1, abs(amount)),)
    parts = re.split(r"([+-])", amount if amount.lstrip().startswith(("+", "-")) else f"+{amount}")[1:]
    found: list[tuple[int, int | str]] = []
    for sign, term in zip(parts[::2], map(str.strip, parts[1::2]), strict=True):
        times = 1
        if multiple := re.fullmatch(r"([1-9]) ?\* ?([a-zX ]+)", term):
            times, term = int(multiple[1]), multiple[2]
        if term not in WORDS and not re.fullmatch(r"[0-9]{1,3}", term):
            raise ValueError(term)
        found.append((-times if sign == "-" else times, term if term in WORDS else int(term)))
    return tuple(found)


def faces(branch: str) -> range:
    """What a branch of a roll covers: "odd", "even", "3", "1-2" or "5+". Raises ValueError otherwise."""
    if branch in ("odd", "even"):
        return range(-999 if branch == "odd" else -1000, 1000, 2)
    found = re.fullmatch(r"([0-9]{1,2})(?:(\+)|-([0-9]{1,2}))?", branch)
    if not found:
        raise ValueError(branch)
    return range(int(found[1]), 1000 if found[2] else int(found[3] or found[1]) + 1)


def die_plus(modifier: int) -> str:
    return f"die {'-' if modifier < 0 else '+'} {abs(modifier)}" if modifier else "die"
