"""Who goes first, by whichever rule the game uses."""

from collections.abc import Sequence

from coreclue.model.character import Character, Sheet
from coreclue.model.ruleset import Ruleset
from coreclue.rules.fights import arms


def _best(ruleset: Ruleset, fighter: Sheet, guns: bool, borrowed_gun: bool = False) -> str:
    """Their highest ability among bare hands and the weapons on their sheet."""
    roles = ruleset.roles
    bare = ruleset.answering(fighter, roles.melee) or roles.melee
    abilities = [bare, *(arms.ability_for(ruleset, fighter, name) for name in fighter.weapons)]
    abilities += [roles.shooting] * borrowed_gun
    usable = (each for each in abilities if guns or not ruleset.same(each, roles.shooting))
    return max(usable, key=lambda ability: fighter.rating(ruleset, ability), default=roles.melee)


def openings(ruleset: Ruleset, fighters: Sequence[Character], ability: str | None = None) -> dict[str, str]:
    """The ability that each fighter opens with, by id.

    The GM's `ability` makes it a shoot-out or a close-up fight for all. Otherwise each uses their best weapon.
    With no weapon written down, a foe or someone who can only shoot is taken to have a gun; so is any other
    investigator once anyone shoots.
    """
    roles = ruleset.roles
    if ability and any(ruleset.same(ability, role) for role in (roles.melee, roles.armed)):
        return {each.id: _best(ruleset, each, guns=False) for each in fighters}
    if ability:
        return {each.id: ability for each in fighters}
    own = [
        _best(ruleset, each, True, not each.weapons and (each.foe or not each.rating(ruleset, roles.melee)))
        for each in fighters
    ]
    shoot_out = any(ruleset.same(each, roles.shooting) for each in own)
    return {each.id: _best(ruleset, each, True, shoot_out and not each.weapons) for each in fighters}


def party_leads(ours: int, theirs: int, gun_duel: bool) -> bool:
    """Whether the party's side acts first, by each side's best rating. It takes ties, except in a duel with guns."""
    return ours > theirs or (ours == theirs and not gun_duel)


def dead_heat(ruleset: Ruleset, fighters: Sequence[Character], ability: str | None = None) -> bool:
    """Whether two investigators are fighting each other, and only a die can say which of them goes first."""
    if len(fighters) != 2 or any(each.foe for each in fighters) or ruleset.switches.initiative == "pool":
        return False
    return order(ruleset, fighters, None, ability) != order(ruleset, fighters[::-1], None, ability)


def order(
    ruleset: Ruleset,
    fighters: Sequence[Character],
    first: Character | None = None,
    ability: str | None = None,
) -> list[str]:
    """The fighters' ids in turn order. The surprised come last, the unskilled after the skilled, and ties as given."""
    party, foes = [c for c in fighters if not c.foe], [c for c in fighters if c.foe]
    opens = openings(ruleset, fighters, ability)
    ratings = {each.id: each.rating(ruleset, opens[each.id]) for each in fighters}
    shoots = {id: ruleset.same(opening, ruleset.roles.shooting) for id, opening in opens.items()}
    rule = ruleset.switches.initiative
    by_sides = rule in ("sides", "nominate") and bool(party and foes)
    ours, theirs = (max((ratings[each.id] for each in side), default=0) for side in (party, foes))
    gun_duel = len(party) == len(foes) == 1 and shoots[party[0].id]
    leads = not first.foe if first else party_leads(ours, theirs, gun_duel)

    def rank(fighter: Character) -> tuple[object, ...]:
        rating, pool = ratings[fighter.id], fighter.pool(ruleset, opens[fighter.id])
        unskilled = not rating and fighter.attack_bonus is None
        late = ruleset.switches.guns_first and not shoots[fighter.id]
        numbers = (
            (fighter.foe == leads,) if by_sides else (-pool, -rating) if rule == "pool" else (-rating, -pool)
        )
        opener = first is not None and fighter.id == first.id
        return (fighter.has("surprised"), not opener, unskilled, late, *numbers, fighter.foe)

    return [fighter.id for fighter in sorted(fighters, key=rank)]
