"""The dice that cards and hazards roll, and when the player is asked to roll one."""

from coreclue.model import amounts
from coreclue.model.attempt import Attempt
from coreclue.model.effect import Action
from coreclue.model.state import State
from coreclue.model.steps import Steps
from coreclue.rules.effects import triggers
from coreclue.rules.effects.evaluate import Evaluator
from coreclue.rules.effects.happening import Happening
from coreclue.rules.play import Play


def is_needed(action: Action, steps: Steps) -> bool:
    """Whether the action starts by rolling: it is a `roll`, or has the first sum that uses "die"."""
    sums = (
        action.lose, action.regain, action.damage, action.note, action.add, action.bonus, action.difficulty,
        action.when and action.when.number, action.start and action.start.modify,
    )  # fmt: skip
    terms = (term for each in sums if each and each not in amounts.SHARES for _, term in amounts.terms(each))
    return action.roll is not None or (steps.die is None and "die" in terms)


def can_wait(play: Play, steps: Steps, happening: Happening) -> bool:
    """Whether to ask the player for the die. One that changes something under way is rolled at once."""
    under_way = happening.phase != "after" or happening.at == "fight start"
    return play.asks and not (steps.asked or play.faces or under_way or play[steps.you].foe)


def roll(play: Play, steps: Steps, happening: Happening) -> Steps:
    """Rolls the die for these steps. A lone real die from a screen is kept for the test that is about to be made."""
    for_the_test = (
        play.asks and len(play.faces) == 1 and happening.kind == "test" and happening.phase == "before"
    )
    kept = [play.faces.pop()] if for_the_test else []
    die, real = play.roll(steps.you)
    play.faces += kept
    play.say(f"{play[steps.you].name} rolls {die}{' on a real die' * real} for {steps.title}.")
    return steps.but(die=die, asked=False)


def before_test(state: State, attempt: Attempt) -> list[str]:
    """The titles of the tester's cards that roll a die just before this test, in the order that they do."""
    you, titles = state.characters[attempt.who], []
    about_to = Happening("test", who=(you.id,), phase="before", attempt=attempt)
    for effect, card in () if attempt.trivial else you.cards:
        facts, steps = Evaluator(state, you, effect), Steps(you.id, (), card.title)
        for _, rule, part, trigger in triggers.awaited(effect):
            fires = part == "on" and trigger.before and triggers.matches(trigger, about_to, facts)
            if fires and facts.allows(rule) and any(is_needed(action, steps) for action in rule.do):
                titles.append(card.title)
    return titles
