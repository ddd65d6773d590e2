"""The dice that cards and hazards roll, and when the player is asked to roll one."""

from coreclue.model import amounts
from coreclue.model.attempt import Attempt
from coreclue.model.effect import Action
from coreclue.model.state import State
from coreclue.model.steps import Steps
from coreclue.rules.effects import text, triggers
from coreclue.rules.effects.evaluate import Evaluator
from coreclue.rules.effects.happening import Happening
from coreclue.rules.play import Play


class DieWanted(Exception):
    """Stops a command at a card's die that its player is to roll."""

    def __init__(self, who: str, title: str, question: str) -> None:
        super().__init__(title)
        self.who, self.title, self.question = who, title, question


def die_key(who: str, title: str) -> str:
    return f"{who} {title}"


def is_needed(action: Action, steps: Steps) -> bool:
    """Whether the action starts by rolling: it is a `roll`, or has the first sum that uses "die"."""
    sums = (
        action.lose, action.regain, action.damage, action.note, action.add, action.bonus, action.difficulty,
        action.when and action.when.number, action.start and action.start.modify,
    )  # fmt: skip
    terms = (term for each in sums if each and each not in amounts.SHARES for _, term in amounts.terms(each))
    return action.roll is not None or (steps.die is None and "die" in terms)


def is_asked_for(play: Play, steps: Steps) -> bool:
    """Whether the player would be asked for this die: they have not been yet, and the command did not bring it."""
    return play.asks and not (steps.asked or play.has_die(steps.you) or play[steps.you].foe)


def is_under_way(happening: Happening) -> bool:
    """Whether the die changes something that has begun, so that the steps alone cannot pause for it."""
    return happening.phase != "after" or happening.at == "fight start"


def interrupt_if_wanted(play: Play, steps: Steps, happening: Happening) -> None:
    """Stops the command for a die on a Push, or on a roll for which the player is using a real die."""
    if (
        not (play.interruptible and is_asked_for(play, steps))
        or die_key(steps.you, steps.title) in play.card_faces
    ):
        return
    attempt, quick = happening.attempt, play.state.quick
    turn = quick.turns.get(steps.you) if quick and happening.at == "fight start" else None
    if (
        happening.kind == "push"
        or (attempt and (attempt.real_die or attempt.given_face))
        or (turn and turn.face)
    ):
        raise DieWanted(steps.you, steps.title, question(steps))


def question(steps: Steps) -> str:
    return text.sentence(text.actions_text(steps.actions))


def roll(play: Play, steps: Steps, happening: Happening) -> Steps:
    """Rolls the die for these steps. A lone real die from a screen is kept for the test that is about to be made."""
    for_the_test = (
        play.asks and len(play.faces) == 1 and happening.kind == "test" and happening.phase == "before"
    )
    if (key := die_key(steps.you, steps.title)) in play.card_faces and is_under_way(happening):
        given = play.card_faces[key]
        die, real = given or play.table_die(), bool(given)
    elif for_the_test:
        die, real = play.table_die(), False
    else:
        die, real = play.roll(steps.you)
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
