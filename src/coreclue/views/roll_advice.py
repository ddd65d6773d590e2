"""A roll's stakes, and its chance with each spend. Neither gives away a secret Difficulty, loss or card."""

from coreclue.model import attempt as a
from coreclue.model.state import State
from coreclue.rules import helping, roll
from coreclue.rules.effects import action_text, active_rules
from coreclue.table.figures import figure, signed

_FACES = 6
_STAKES: dict[type[a.Purpose], str] = {
    a.ContestRound: "You take turns to roll, and the first to fail loses.",
    a.StayConscious: "If you fail, you pass out.",
    a.ResistStun: "If you fail, you are knocked out.",
    a.AvoidHazard: "If you fail, you take a card, and a worse one if you miss by 2 or more.",
    a.RunAway: "Succeed, and you have a head start. Fail, and they can strike or bar your way.",
    a.Reloading: "If you fail, reloading takes the rest of the round.",
    a.KeepFooting: "If you fail, you fall.",
    a.KeepNerve: "If you fail, you lose your nerve.",
}
FIGHT = "If you fall short, you take a card, and a worse one if you miss by 2 or more. Everyone’s margins add up to win."
BRAWL = "Each side’s margins add up, and the higher total gets its way."
CHALLENGE = "An Advance goes your way, a Hold leaves things as they are, and a Setback costs you."


def at_stake(state: State, attempt: a.Attempt) -> str:
    match attempt.purpose:
        case a.RiskLoss():
            return f"If you fail, you lose {attempt.ability}, on top of what you spend."
        case a.Strike(damage=damage):
            return f"A hit deals a die of damage{f', {signed(damage)}' if damage else ''}."
        case a.AvoidHazard(minor=minor, major=major) if minor == major:
            return "If you fail, you take a card."
        case a.CardTest(hazard=True):
            return "If you fail, it harms you."
        case a.CardTest(then=then, failure=failure, success=success):
            held = then.effect and state.characters[attempt.who].effect(then.effect.id)
            outcomes = (("succeed", success), ("fail", failure)) if held else ()
            return " ".join(
                f"If you {how}: {action_text.actions_text(what).rstrip('.')}."
                for how, what in outcomes
                if what
            )
        case a.Simple(fail_forward=True):
            return "You get through either way, but failing has a price."
        case a.Simple():
            return "If you fail, trying again takes a bigger spend."
    return _STAKES.get(type(attempt.purpose), "")


def by_spend(state: State, attempt: a.Attempt, needed: int | None) -> dict[int, str]:
    """For each spend, the face that it takes; or, if `needed` is not theirs to know, the totals that it could give."""
    rule = roll.rule_for(attempt)
    if state.ruleset.system.dice_ratings or isinstance(attempt.purpose, a.PayToll):
        return {}
    given = sum(each.amount for each in attempt.bonuses) + helping.added(state, attempt)
    buys = {}
    for spend in range(rule.least(), rule.most(state) + 1):
        cards = active_rules.modifiers(state, attempt.but(spend=spend))
        buys[spend] = outlook(spend + given + sum(each.amount for each in cards), needed)
    return buys


def outlook(added: int, needed: int | None) -> str:
    if needed is None:
        return f"Your total will be {figure(added + 1)} to {figure(added + _FACES)}."
    face = needed - added
    if face <= 1:
        return "Any roll is enough."
    if face > _FACES:
        return "No roll is enough."
    return f"You need a {face}{' or more' if face < _FACES else ''} on the die."
