"""Which of a ruleset's cards and hazards belong in its game. The rest still work when they are named."""

from coreclue.model.names import fold
from coreclue.model.ruleset import Ruleset


def left_out(ruleset: Ruleset) -> set[str]:
    """The folded titles that no list offers: those that the ruleset names, and the cards of abilities that it lacks."""
    own = {ruleset.identity(name) for name in ruleset.abilities}
    lacking = (
        each.card for each in ruleset.catalogue if each.card and ruleset.identity(each.name) not in own
    )
    return set(map(fold, (*ruleset.not_offered, *lacking)))
