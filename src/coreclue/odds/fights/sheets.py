"""Character sheets as fighters, with the choices that the table would probably make."""

from collections.abc import Sequence

from coreclue.model.character import Character, Sheet
from coreclue.model.effect import Rule
from coreclue.model.ruleset import Harm, Ruleset, Weapon
from coreclue.model.value import Value
from coreclue.odds.fights.values import Bands, Fighter, Question
from coreclue.odds.rolls import faces_reaching
from coreclue.rules import conditions
from coreclue.rules.fights import arms, initiative

UNSKILLED_DAMAGE = -2
# Weapons are compared over a fight of this length.
_ROUNDS = 4


class Armed(Value):
    fighter: Fighter
    weapon: str
    ability: str
    # Their rating in that ability, which decides which side leads, and whether they are shooting.
    rating: int
    shoots: bool


def bands_of(ruleset: Ruleset) -> Bands:
    lines = ruleset.tracks["health"].bands
    stopping = [
        line for key, line in lines.items() if {"act", "fight"} & set(ruleset.conditions[key].forbids)
    ]
    out = max(stopping, default=Bands().dead)
    dead = lines.get("dead", -10_000)
    wounded = max(lines.get("seriously_wounded", dead), dead)
    penalty = ruleset.conditions["hurt"].difficulty if "hurt" in lines else 0
    return Bands(max(lines.get("hurt", wounded), wounded), wounded, dead, out, penalty)


def has_health(ruleset: Ruleset, sheet: Sheet) -> bool:
    return sheet.own(ruleset, ruleset.tracks["health"].ability) is not None


def can_fight(ruleset: Ruleset, sheet: Sheet) -> bool:
    if isinstance(sheet, Character) and conditions.cannot(ruleset, sheet, "fight"):
        return False
    health = sheet.pool(ruleset, ruleset.tracks["health"].ability)
    return health > bands_of(ruleset).floor(Fighter(health, minor=sheet.minor))


def arm(ruleset: Ruleset, side: Sequence[Sheet], enemy: Sheet) -> list[Armed]:
    """Each sheet as a fighter, with the weapon that does most to the enemy and a spend that is sure to hit."""
    # A written foe may be there many times over.
    armed = {key: _armed(ruleset, sheet, enemy) for key, sheet in {id(s): s for s in side}.items()}
    return [armed[id(sheet)] for sheet in side]


def question(party: Sequence[Armed], foes: Sequence[Armed], trials: int) -> Question:
    ours, theirs = (max(each.rating for each in side) for side in (party, foes))
    gun_duel = len(party) == len(foes) == 1 and party[0].shoots
    return Question(
        tuple(each.fighter for each in party),
        tuple(each.fighter for each in foes),
        first="party" if initiative.party_leads(ours, theirs, gun_duel) else "foes",
        trials=trials,
    )


def _armed(ruleset: Ruleset, sheet: Sheet, enemy: Sheet) -> Armed:
    bands, threshold = bands_of(ruleset), _threshold(ruleset, enemy)
    body = Fighter(
        name=sheet.name,
        health=sheet.pool(ruleset, ruleset.tracks["health"].ability),
        hit_threshold=_threshold(ruleset, sheet),
        armor={harm: _armor(ruleset, sheet, harm) for harm in arms.HARMS},
        minor=sheet.minor,
    )
    if isinstance(sheet, Character):
        # The solver charges for being Hurt by Health alone, so only the difference goes here.
        held = sum(penalty.amount for penalty in conditions.penalties(ruleset, sheet))
        body = body.but(modifier=bands.penalty(body) - held)
    body = body.but(modifier=body.modifier + (sheet.attack_bonus or 0))
    spend = bands.sure_spend(body, threshold)

    def wielding(name: str, weapon: Weapon) -> Armed:
        ability = arms.ability_for(ruleset, sheet, name)
        skilled = sheet.rating(ruleset, ability) or sheet.attack_bonus is not None
        damage = weapon.damage + (0 if skilled else UNSKILLED_DAMAGE)
        pool = max(sheet.pool(ruleset, ability), 0) if sheet.attack_bonus is None else 0
        fighter = body.but(pool=pool, spend=spend, damage=damage, harm=weapon.harm)
        return Armed(
            fighter,
            name,
            ability,
            sheet.rating(ruleset, ability),
            ruleset.same(ability, ruleset.roles.shooting),
        )

    def worth(armed: Armed) -> float:
        fighter = armed.fighter
        hits = sum(faces_reaching(spend + 1 - fighter.spend_in(round)) for round in range(_ROUNDS))
        net = fighter.damage - _armor(ruleset, enemy, fighter.harm)
        return hits * sum(max(die + net, 0) for die in range(1, 7))

    return max((wielding(*weapon) for weapon in _to_hand(ruleset, sheet).items()), key=worth)


def _armor(ruleset: Ruleset, sheet: Sheet, harm: Harm) -> int:
    ability = ruleset.roles.shooting if harm == "bullet" else ruleset.roles.melee
    worn = sum(rule.armor for rule in _always(ruleset, sheet) if ruleset.among(ability, rule.of))
    return arms.armor_against(ruleset, sheet, harm) + worn


def _threshold(ruleset: Ruleset, sheet: Sheet) -> int:
    return arms.hit_threshold(ruleset, sheet) + sum(rule.threshold for rule in _always(ruleset, sheet))


def _always(ruleset: Ruleset, sheet: Sheet) -> list[Rule]:
    """The rules of their cards that would hold for the whole fight."""
    held = [card for _, card in sheet.hand] if isinstance(sheet, Character) else []
    cards = [*held, *filter(None, map(ruleset.deck.card, sheet.starting_cards))]
    rules = (rule for card in cards for rule in card.rules if rule.to == "you")
    return [rule for rule in rules if not (rule.on or rule.after or rule.until or rule.when or rule.unless)]


def _to_hand(ruleset: Ruleset, sheet: Sheet) -> dict[str, Weapon]:
    """Their own weapons, and what an attack that names none would use: a fist, or for a shot a light gun."""
    armory, roles = arms.armory(ruleset, sheet), ruleset.roles
    if not armory:
        return {"bare hands": Weapon(-2)}
    guesses = [roles.melee]
    if not sheet.weapons and sheet.rating(ruleset, roles.shooting):
        guesses.append(roles.shooting)
    # The solver counts Health, so a weapon that only knocks out is left aside.
    own = {name: armory[name] for name in sheet.weapons if not (armory[name].stun or armory[name].disrupts)}
    harmful = sheet.but(weapons={name: sheet.weapons[name] for name in own})
    return own | dict(arms.choose_weapon(ruleset, harmful, None, ability) for ability in guesses)
