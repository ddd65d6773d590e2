"""Odds. The names here are public; the modules beneath are internal.

Each function takes a mapping, keywords or both, and returns a frozen value. A question that cannot be
answered raises `coreclue.BadInput`.
"""

from coreclue.odds.challenges import challenge
from coreclue.odds.chases import chase
from coreclue.odds.contests import contest
from coreclue.odds.fights.solve import fight
from coreclue.odds.quickshock import quick_fight
from coreclue.odds.rolls import stability, test

__all__ = ["challenge", "chase", "contest", "fight", "quick_fight", "stability", "test"]
