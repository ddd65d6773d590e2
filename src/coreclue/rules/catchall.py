"""A foe's one pool for everything, in a game that has such a role."""

from coreclue.model.character import Sheet
from coreclue.model.names import find
from coreclue.model.ruleset import Ruleset
from coreclue.rules.timers import HOUR

# The rest that refills it.
REST = 8 * HOUR


def pool_of(ruleset: Ruleset, sheet: Sheet) -> str | None:
    """The sheet's name for it, if it has one. Another name for the same track does not count."""
    return find(ruleset.roles.catchall, sheet.ratings) if ruleset.roles.catchall else None


def covering(ruleset: Ruleset, sheet: Sheet, ability: str) -> str:
    """What they test in place of an ability that they lack: this pool if it covers it, or else the ability."""
    covered = any(ruleset.same(ability, each) for each in ruleset.roles.catchall_covers)
    return (covered and pool_of(ruleset, sheet)) or ability


def half_of_what_is_lost(ruleset: Ruleset, sheet: Sheet) -> int:
    """What a few hours' rest gives back if the GM allows it, rounded up."""
    pool = pool_of(ruleset, sheet)
    return max(sheet.rating(ruleset, pool) - sheet.pool(ruleset, pool) + 1, 0) // 2 if pool else 0
