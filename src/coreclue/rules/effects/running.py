"""Carrying out a card's actions in order. Any that needs a choice or a test pauses the rest on a prompt."""

from collections.abc import Callable, Sequence

from coreclue.model.attempt import Attempt, CardTest, Paused, PromptKind
from coreclue.model.character import Effect
from coreclue.model.effect import Action, Cost
from coreclue.model.events import PromptClosed
from coreclue.model.state import State
from coreclue.model.steps import BeforeDiscard, Choice, Option, Payment, Steps
from coreclue.rules import attendance, conditions
from coreclue.rules.effects import active_rules, dice
from coreclue.rules.effects.evaluate import Evaluator
from coreclue.rules.effects.happening import Happening
from coreclue.rules.play import Play

# Returns what is left to do, or None once it has paused.
Handler = Callable[[Play, Action, Steps, Happening], Steps | None]
HANDLERS: dict[str, Handler] = {}


def handles(*kinds: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        HANDLERS.update(dict.fromkeys(kinds, handler))
        return handler

    return register


def card_id(steps: Steps) -> str:
    return steps.effect.id if steps.effect else ""


def held_card(state: State, steps: Steps) -> Effect | None:
    """The card behind these steps, if it is still held."""
    holder = state.characters.get(steps.holder)
    return holder.effect(card_id(steps)) if holder else None


def evaluator(state: State, steps: Steps) -> Evaluator:
    effect = held_card(state, steps) or steps.effect
    return Evaluator(
        state,
        state.characters[steps.you],
        effect,
        steps.die or 0,
        steps.margin,
        tested=steps.tested,
        lost=steps.lost,
    )


def can_pay(state: State, steps: Steps, costs: Sequence[Cost]) -> bool:
    facts = evaluator(state, steps)
    return all(facts.points(*facts.pools(cost.pools)) >= facts.amount(cost.pay) for cost in costs)


def overtaken(state: State, steps: Steps) -> bool:
    """Whether paused steps can no longer go on: their character is away or gone, or their card has left the hand."""
    you = state.characters.get(steps.you)
    return you is None or bool(attendance.out_of_reach(state, you)) or card_has_gone(state, steps)


def card_has_gone(state: State, steps: Steps) -> bool:
    """Whether the card behind these steps has left their hand by some other means."""
    return (
        steps.effect is not None
        and steps.you == steps.holder
        and not steps.spent
        and not held_card(state, steps)
    )


def source_of(paused: Paused) -> Steps | None:
    """The steps that a paused procedure will go on with, if it came from a card."""
    if isinstance(paused, Attempt):
        return paused.purpose.then if isinstance(paused.purpose, CardTest) else None
    return (
        paused.source if isinstance(paused, Choice) else paused.then if isinstance(paused, Payment) else None
    )


def waiting_on(state: State, id: str) -> bool:
    prompts = (*state.prompts.values(), *state.deferred.values())
    return any((steps := source_of(prompt.paused)) and card_id(steps) == id for prompt in prompts)


def run(play: Play, steps: Steps, happening: Happening | None = None) -> None:
    """Runs the steps until they end or pause on a prompt."""
    with play.about(steps.holder or steps.you):
        _run(play, steps, happening or Happening("at"))


def _run(play: Play, steps: Steps, happening: Happening) -> None:
    left: Steps | None = steps
    while (
        left
        and left.actions
        and left.you in play.state.characters
        and not conditions.gone(play.ruleset, play[left.you])
    ):
        action = left.actions[0]
        rest = left.but(actions=left.actions[1:], effect=held_card(play.state, left) or left.effect)
        if action.to != "you" or (action.simply == "pass on" and rest.you == rest.holder):
            left = _for_others(play, action, rest)
            continue
        if dice.is_needed(action, rest):
            if _pauses_for_die(play, rest.first(action), happening):
                return
            rest = dice.roll(play, rest, happening)
        happening.shed |= action.gets_rid_of_card()
        left = HANDLERS[action.simply or action.kind](play, action, rest, happening)


def _pauses_for_die(play: Play, steps: Steps, happening: Happening) -> bool:
    if not dice.is_asked_for(play, steps):
        return False
    if happening.resume:
        if not happening.stopped:
            happening.stopped = "wait"
            play.ask("die", steps.you, BeforeDiscard(steps.but(asked=True), happening.resume))
            return True
    elif dice.is_under_way(happening):
        dice.interrupt_if_wanted(play, steps, happening)
    else:
        # A die that time has brought due is still owed if the card then expires.
        owed = steps.spent or not held_card(play.state, steps) or happening.kind == "minutes"
        _ask_for_dice(play, steps.but(asked=True, spent=owed))
        return True
    return False


def _ask_for_dice(play: Play, steps: Steps, times: int = 1) -> None:
    """Pauses the steps on a prompt. If the same die is waiting already, one prompt counts both."""
    for prompt in list(play.state.prompts.values()):
        waiting = prompt.paused
        if (
            prompt.kind == "die"
            and isinstance(waiting, Choice)
            and card_id(waiting.source) == card_id(steps) != ""
            and waiting.source.but(effect=steps.effect) == steps
        ):
            play.emit(PromptClosed(prompt.id))
            times += waiting.times
    labels = ["Roll a die", *[f"Let the table roll all {times}"] * (times > 1)]
    options = tuple(Option(label, (steps,)) for label in labels)
    play.ask("die", steps.you, Choice(steps, dice.question(steps), options, times))


def roll_dice_due(play: Play, due: Choice, all_at_once: bool) -> None:
    """Rolls a waiting die, and asks for the next. Once a die has rid them of the card, no later one is due."""
    steps = due.source
    for left in reversed(range(due.times)):
        run(play, steps, happening := Happening("at"))
        rid_of_it = happening.shed and not held_card(play.state, steps)
        if not left or rid_of_it or overtaken(play.state, steps):
            return
        if not (all_at_once or play.has_die(steps.you)):
            _ask_for_dice(play, steps, left)
            return


def _for_others(play: Play, action: Action, rest: Steps) -> Steps | None:
    """Runs an action for each character that its `to` means, or asks which one."""
    present = [character.id for character in attendance.present(play.state)]
    others = [id for id in present if id != rest.you]
    targets: dict[str, Sequence[str | None]] = {
        "everyone": present,
        "left": [active_rules.left_of(play.state, rest.you)],
        "healer": [rest.healer],
    }
    each = [
        rest.but(you=id, actions=(action.but(to="you"),))
        for id in targets.get(action.to, others)
        if id and id in present
    ]
    if action.to in ("chosen", "you"):
        return choose(
            play,
            rest,
            "Who?",
            [Option(play[steps.you].name, (steps, rest.but(spent=True))) for steps in each],
        )
    for steps in each:
        run(play, steps)
    return rest


def choose(
    play: Play, steps: Steps, question: str, options: Sequence[Option], kind: PromptKind = "choose"
) -> Steps | None:
    """Asks them to pick an option, each of which holds the remaining steps.

    A lone option is taken at once. With no option, the steps are returned to go on.
    """
    if not options:
        return steps
    if len(options) == 1:
        take(play, options[0])
    else:
        play.ask(kind, steps.you, Choice(steps, question, tuple(options)))
    return None


def take(play: Play, option: Option) -> None:
    for steps in option.steps:
        run(play, steps)
