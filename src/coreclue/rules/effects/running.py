"""Carrying out a card's actions in order. Any that needs a choice or a test pauses the rest on a prompt."""

from collections.abc import Callable, Sequence

from coreclue.model.attempt import Attempt, CardTest, Paused, PromptKind
from coreclue.model.character import Effect
from coreclue.model.effect import Action, Cost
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
    """Whether paused steps can no longer go on: their character is absent, or their card has left the hand."""
    you = state.characters.get(steps.you)
    return you is None or bool(attendance.absence(state, you)) or card_has_gone(state, steps)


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
    # A card waits for one die at a time, so that a long stretch of time does not pile them up.
    elif not (steps.effect and _awaits_die(play.state, steps)):
        _ask_for_die(play, steps, happening)
        return True
    return False


def _awaits_die(state: State, steps: Steps) -> bool:
    sources = (source_of(prompt.paused) for prompt in state.prompts.values() if prompt.kind == "die")
    return any(source and card_id(source) == card_id(steps) for source in sources)


def _ask_for_die(play: Play, steps: Steps, happening: Happening) -> None:
    """Pauses the steps on a prompt. A die that time has brought due is still owed if the card then expires."""
    owed = steps.spent or not held_card(play.state, steps) or happening.kind == "minutes"
    steps = steps.but(asked=True, spent=owed)
    play.ask("die", steps.you, Choice(steps, dice.question(steps), (Option("Roll a die", (steps,)),)))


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
