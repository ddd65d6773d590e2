"""Answering a card's choices and payments."""

from coreclue.model.attempt import Prompt
from coreclue.model.commands.rolls import Answer
from coreclue.model.errors import Refusal
from coreclue.model.names import counted, find, listed
from coreclue.model.state import State
from coreclue.model.steps import BeforeDiscard, Choice, Payment
from coreclue.rules import prompts
from coreclue.rules.effects import hand, running
from coreclue.rules.effects.evaluate import points_in
from coreclue.rules.effects.happening import Happening, mark
from coreclue.rules.effects.point_actions import shift
from coreclue.rules.play import Play


@prompts.resume.register
def _(choice: Choice, play: Play, prompt: Prompt, answer: Answer) -> None:
    # Yes is the first option and no the last.
    place = answer.option or (1 if answer.accept else len(choice.options))
    if place > len(choice.options):
        raise Refusal("wrong_choice", f"There are only {len(choice.options)} options.")
    if prompt.kind == "die":
        running.roll_dice_due(play, choice, all_at_once=answer.option == 2)
        return
    option = choice.options[place - 1]
    if not running.can_pay(play.state, choice.source, option.cost):
        play.object("not_enough_points", f"{play[prompt.who].name} can no longer pay for that.")
    if option.card:
        hand.deal(play, prompt.who, option.card)
    running.take(play, option)


@prompts.overtaken.register
def _(choice: Choice, state: State, prompt: Prompt) -> bool:
    return running.overtaken(state, choice.source)


@prompts.resume.register
def _(paused: BeforeDiscard, play: Play, prompt: Prompt, answer: Answer) -> None:
    running.run(play, paused.steps, about_to := Happening("card", who=(prompt.who,), phase="before"))
    if about_to.stopped:
        play.say(f"{paused.discard.title} stays in {play[prompt.who].name}’s hand.")
    else:
        running.run(play, paused.discard)


@prompts.overtaken.register
def _(paused: BeforeDiscard, state: State, prompt: Prompt) -> bool:
    return running.overtaken(state, paused.discard)


def limits(state: State, payment: Payment) -> dict[str, int]:
    """The most that each pool could pay or regain."""
    you = state.characters[payment.then.you]
    held = {pool: points_in(state, you, pool) for pool in payment.pools}
    return (
        {pool: max(you.rating(state.ruleset, pool) - n, 0) for pool, n in held.items()}
        if payment.regain
        else held
    )


def due(state: State, payment: Payment) -> int:
    """The points to share out. A loss that cannot be declined is cut to what the pools hold."""
    return payment.points if payment.instead else min(payment.points, sum(limits(state, payment).values()))


@prompts.resume.register
def _(payment: Payment, play: Play, prompt: Prompt, answer: Answer) -> None:
    you, most, shares = play[prompt.who], limits(play.state, payment), dict.fromkeys(payment.pools, 0)
    if answer.pay is True:
        raise Refusal(
            "wrong_choice",
            f'Say how much comes from each pool, such as {{"{payment.pools[0]}": {payment.points}}}.',
        )
    for name, points in (answer.pay or {}).items():
        pool = find(name, most) or you.own(play.ruleset, name)
        if pool not in most and points:
            raise Refusal("wrong_choice", f"That has to come from {listed(payment.pools, 'or')}, not {name}.")
        if pool in shares:
            shares[pool] += points
    if payment.instead and not any(shares.values()):
        running.take(play, payment.instead)
        return
    if sum(shares.values()) != (owed := due(play.state, payment)):
        play.object(
            "wrong_amount",
            f"That is {counted(sum(shares.values()), 'point')}, and it has to be exactly {owed}.",
        )
    for pool, points in shares.items():
        if points > most[pool]:
            play.object(
                "not_enough_points",
                f"{you.name}’s {pool} can {'take' if payment.regain else 'give'} {most[pool]} at most.",
            )
        shift(play, you.id, pool, points if payment.regain else -points)
    if prompt.kind == "toll":
        mark(play, "toll paid", you.id)
    running.run(play, payment.then)


@prompts.overtaken.register
def _(payment: Payment, state: State, prompt: Prompt) -> bool:
    return running.overtaken(state, payment.then)
