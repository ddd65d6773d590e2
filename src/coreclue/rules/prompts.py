"""Answering, cancelling and sweeping away the choices that the table is waiting on."""

from coreclue.model.attempt import Attempt, Prompt, PromptKind
from coreclue.model.commands.rolls import Answer, CancelPrompt
from coreclue.model.errors import Refusal
from coreclue.model.events import PromptClosed, Remark, Rolled
from coreclue.rules import pools, roll
from coreclue.rules.play import Play, perform

# The field of `answer` that each kind of prompt needs.
CHOICES: dict[PromptKind, str] = {
    "test": "spend",
    "stability": "spend",
    "attack": "spend",
    "contest": "spend",
    "assist": "spend",
    "consciousness": "strain",
    "hold_together": "strain",
    "piggyback": "accept",
    "difficulty": "difficulty",
}


@perform.register
def answer(command: Answer, play: Play) -> None:
    prompt = _addressed(command, play)
    wanted = CHOICES[prompt.kind]
    given = {field for field in set(CHOICES.values()) if getattr(command, field) is not None}
    if given != {wanted}:
        name = play[prompt.who].name
        raise Refusal(
            "wrong_choice", f'The {prompt.kind.replace("_", " ")} prompt for {name} takes "{wanted}" alone.'
        )
    play.emit(PromptClosed(prompt.id))
    roll.advance(play, _with_choice(play, prompt, getattr(command, wanted)))


def _addressed(command: Answer, play: Play) -> Prompt:
    who = play.actor(command.who)
    theirs = [
        p for p in play.state.prompts.values() if p.who == who.id and (play.by_gm or p.seat == play.seat)
    ]
    if command.prompt:
        theirs = [prompt for prompt in theirs if prompt.id == command.prompt]
    else:
        theirs = [
            prompt for prompt in theirs if (prompt.kind == "difficulty") == (command.difficulty is not None)
        ]
    if not theirs:
        problem = (
            "That has been answered or called off."
            if command.prompt
            else f"Nothing is waiting on {who.name}."
        )
        raise Refusal("no_prompt", problem)
    return theirs[0]


def _with_choice(play: Play, prompt: Prompt, choice: int) -> Attempt:
    attempt = prompt.paused
    if prompt.kind == "difficulty":
        attempt = attempt.but(difficulty=choice)
        play.emit(Rolled(attempt, judged_later=True))
        return attempt
    if prompt.kind not in ("assist", "piggyback"):
        return attempt.but(spend=choice)
    if prompt.kind == "assist":
        pools.check_funds(play, prompt.who, attempt.ability, choice)
    helpers = tuple(
        helper.but(agreed=True, points=0 if helper.follows else choice)
        if helper.who == prompt.who
        else helper
        for helper in attempt.helpers
        if helper.who != prompt.who or choice
    )
    # The leader may have spent those points elsewhere while waiting, and then chooses again.
    affordable = (attempt.spend or 0) <= roll.rule_for(attempt).most(play.state)
    return attempt.but(helpers=helpers, spend=attempt.spend if affordable else None)


@perform.register
def cancel_prompt(command: CancelPrompt, play: Play) -> None:
    prompt = play.state.prompts.get(command.prompt)
    if prompt is None:
        raise Refusal("no_prompt", "That has been answered or called off.")
    play.emit(PromptClosed(prompt.id))
    play.emit(Remark("secret", f"Called off: {play[prompt.who].name}’s {prompt.paused.ability} roll."))


def sweep(play: Play) -> None:
    """Closes prompts that the story has overtaken, so that no phone is left with one it cannot answer."""
    for prompt in list(play.state.prompts.values()):
        rule = roll.rule_for(prompt.paused)
        present = all(id in play.state.characters for id in (prompt.who, *rule.involves()))
        if not present or (
            prompt.kind != "difficulty" and not prompt.paused.forced and rule.objection(play.state)
        ):
            play.emit(PromptClosed(prompt.id))
