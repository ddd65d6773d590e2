"""A chase with a Lead: the game's figures for one, and one that is under way."""

from typing import Literal

from coreclue.model.deck import Hazard
from coreclue.model.value import Value

# Among the Leads, a runner who is a foe of the deck and so has no sheet.
DECK_FOE = "deck foe"


class ChaseRules(Value):
    # The Lead that a runner starts with. They are caught at 0, and get away at `away`.
    lead: int = 5
    away: int = 10
    difficulty: int = 4
    # How far the Lead moves when one side passes and the other fails; and otherwise, toward the better margin.
    clear: int = 2
    narrow: int = 1
    ties: Literal["runners", "pursuers", "nobody"] = "runners"


class Entrant(Value):
    """One character's part in a chase."""

    # The ability that the GM called for, and the one on their sheet that they roll for it in this exchange.
    called: str
    ability: str = ""
    # None until they choose; `face` is a real die that came with it.
    spend: int | None = None
    face: int | None = None
    # Of their latest roll.
    margin: int | None = None
    # They take part by the GM's ruling, although they are away or cannot act.
    forced: bool = False


class Chase(Value):
    # Those who are still in it. Whoever has no Lead is a pursuer.
    entrants: dict[str, Entrant]
    # Each runner's Lead, kept once they are caught or away, and how far the last exchange moved it.
    leads: dict[str, int]
    difficulty: int
    moved: dict[str, int] = {}
    exchange: int = 1
    # What befalls whoever fails this exchange.
    hazard: Hazard | None = None
    # The name of a foe of the deck, who is one whole side and never rolls.
    foe: str = ""
    over: bool = False
