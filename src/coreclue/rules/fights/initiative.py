"""Who goes first, by whichever rule the game uses."""

from collections.abc import Sequence

from coreclue.model.character import Character
from coreclue.model.ruleset import Ruleset


def _opening(ruleset: Ruleset, fighter: Character) -> str:
    """They open with whichever combat ability is higher."""
    return max(
        (ruleset.roles.melee, ruleset.roles.shooting), key=lambda ability: fighter.rating(ruleset, ability)
    )


def _rating(ruleset: Ruleset, fighter: Character) -> int:
    return fighter.rating(ruleset, _opening(ruleset, fighter))


def _party_leads(ruleset: Ruleset, party: list[Character], foes: list[Character]) -> bool:
    """The side with the best rating. The party takes ties, except in a duel with guns."""
    if not party or not foes:
        return True
    ours, theirs = (max(_rating(ruleset, fighter) for fighter in side) for side in (party, foes))
    gun_duel = len(party) == len(foes) == 1 and _opening(ruleset, party[0]) == ruleset.roles.shooting
    return ours > theirs or (ours == theirs and not gun_duel)


def order(ruleset: Ruleset, fighters: Sequence[Character], first: Character | None = None) -> list[str]:
    """Ties keep the order given. The surprised come after the rest, and the unskilled after the skilled."""
    party, foes = [c for c in fighters if not c.foe], [c for c in fighters if c.foe]
    rule, leads = ruleset.switches.initiative, not first.foe if first else _party_leads(ruleset, party, foes)
    by_sides = rule in ("sides", "nominate") and bool(party and foes)

    def rank(fighter: Character) -> tuple[object, ...]:
        ability, rating = _opening(ruleset, fighter), _rating(ruleset, fighter)
        pool = fighter.pool(ruleset, ability)
        unskilled = not rating and fighter.attack_bonus is None
        late = ruleset.switches.guns_first and ability != ruleset.roles.shooting
        numbers = (
            (fighter.foe == leads,) if by_sides else (-pool, -rating) if rule == "pool" else (-rating, -pool)
        )
        return (fighter.has("surprised"), fighter is not first, unskilled, late, *numbers, fighter.foe)

    return [fighter.id for fighter in sorted(fighters, key=rank)]
