"""How someone fights: their weapon and their spend. The numbers come from trying an attack on a copy of the game."""

from coreclue.model.attempt import Strike
from coreclue.model.character import Character
from coreclue.model.commands.fights import Attack
from coreclue.model.events import Hit, Rolled
from coreclue.model.ruleset import Harm, Ruleset
from coreclue.model.state import State
from coreclue.model.value import Value
from coreclue.odds.rolls import faces_reaching
from coreclue.odds.scratch import Scratch
from coreclue.rules import conditions
from coreclue.rules.fights import arms, defenses

# Conditions that end with these are gone after the first round.
BRIEF = ("round", "turn", "test")
# Weapons are compared over a fight of this many rounds.
_ROUNDS = 4


class Swing(Value):
    """One attack, as the rules worked it out."""

    weapon: str
    ability: str
    ranged: bool
    harm: Harm
    threshold: int
    # Added to the die in every round, and in the first besides.
    modifier: int
    first_round: int
    # Added to the damage die. None for a weapon that does something else, such as a stun.
    damage: int | None
    armor: int
    # The key of the track that it harms, if not Health.
    track: str | None


class Tactic(Value):
    swing: Swing
    # On each attack, while the pool lasts. None for a foe that follows its Attack Pattern.
    spend: int | None


def try_attack(state: State, attacker: Character, target: Character, weapon: str | None) -> Swing | None:
    """What the rules make of this attack, spending enough to hit. None if there is no such attack to roll."""
    spend = 0
    while True:
        game = Scratch(state, lambda: 6)
        game.tries(Attack(attacker.name, target.name, weapon=weapon, spend=spend, force=True))
        rolls = (event.attempt for event in game.events if isinstance(event, Rolled))
        attempt = next((each for each in rolls if isinstance(each.purpose, Strike)), None)
        if attempt is None:
            return None
        if spend or attempt.margin >= 0:
            break
        spend = -attempt.margin
    assert isinstance(attempt.purpose, Strike)
    hit = next((event for event in game.events if isinstance(event, Hit) and event.target == target.id), None)
    brief = sum(each.difficulty for each in conditions.felt(state.ruleset, attacker) if each.until in BRIEF)
    return Swing(
        attempt.purpose.weapon,
        attempt.ability,
        attempt.purpose.ranged,
        attempt.purpose.harm,
        attempt.difficulty or 0,
        sum(each.amount for each in attempt.bonuses) - sum(each.amount for each in attempt.harder) + brief,
        -brief,
        sum(each.amount for each in hit.modifiers) if hit else None,
        hit.armor if hit else 0,
        defenses.attacked_by(state.ruleset, attempt.ability),
    )


def choose(state: State, attacker: Character, target: Character) -> Tactic | None:
    """The weapon that would do most to this target, and a spend that is sure to hit. None if they cannot attack."""
    swings = (try_attack(state, attacker, target, weapon) for weapon in _to_hand(state.ruleset, attacker))
    tactics = [_with_spend(state.ruleset, attacker, swing) for swing in swings if swing]

    if attacker.foe and len(attacker.weapons) == 1 and tactics and tactics[0].swing.damage is None:
        # A foe that carries nothing but a stunner uses it.
        return tactics[0]

    def worth(tactic: Tactic) -> float:
        swing, pool = tactic.swing, max(attacker.pool(state.ruleset, tactic.swing.ability), 0)
        if swing.damage is None:
            return 0
        needed, hits = swing.threshold - swing.modifier, 0
        for _ in range(_ROUNDS * attacker.attacks):
            spend = min(max(attacker.pattern) if tactic.spend is None else tactic.spend, pool)
            hits, pool = hits + faces_reaching(needed - spend), pool - spend
        harm = hits * sum(max(die + swing.damage - swing.armor, 0) for die in range(1, 7))
        if swing.track is None:
            return harm
        # A side that splits its attacks between two tracks wastes some.
        return harm / 2 * bool(target.own(state.ruleset, state.ruleset.tracks[swing.track].ability))

    return max(tactics, key=worth, default=None)


def _with_spend(ruleset: Ruleset, attacker: Character, swing: Swing) -> Tactic:
    if attacker.pattern:
        return Tactic(swing, None)
    # A fixed bonus stands in for a pool, and nobody pays for a blow with their Health.
    spends = attacker.attack_bonus is None and not ruleset.goes_below_zero(swing.ability)
    return Tactic(swing, max(swing.threshold - swing.modifier - 1, 0) if spends else 0)


def _to_hand(ruleset: Ruleset, sheet: Character) -> list[str]:
    """Their own weapons, their powers, and what an attack that names none would use: a fist, or a light gun."""
    armory, roles, unarmed = arms.armory(ruleset, sheet), ruleset.roles, sheet.but(weapons={})
    powers = [
        name for name, weapon in armory.items() if weapon.ability and sheet.rating(ruleset, weapon.ability)
    ]
    abilities = [roles.melee] + [roles.shooting] * bool(
        not sheet.weapons and sheet.rating(ruleset, roles.shooting)
    )
    usual = [
        arms.choose_weapon(ruleset, unarmed, None, ability)[0] for ability in abilities if ruleset.weapons
    ]
    return list(dict.fromkeys([*sheet.weapons, *usual, *powers]))
