"""Answering and cancelling prompts, and closing those that can no longer be answered."""

from functools import singledispatch

from coreclue.model.attempt import Attempt, Prompt, PromptKind
from coreclue.model.commands.labels import short_label
from coreclue.model.commands.rolls import Answer, CancelPrompt
from coreclue.model.errors import Refusal
from coreclue.model.events import Marked, PromptClosed
from coreclue.model.names import listed
from coreclue.model.state import State
from coreclue.model.steps import ChaseSpend, Commitment, Procedure, SealedSpend
from coreclue.rules import attendance, dedicated, deferring
from coreclue.rules.play import Play, perform

# The fields of `answer` that each kind of prompt takes, its usual one first.
CHOICES: dict[PromptKind, tuple[str, ...]] = {
    "test": ("spend", "extra"),
    "late_spend": ("spend",),
    "stability": ("spend",),
    "attack": ("spend",),
    "contest": ("spend",),
    "assist": ("spend",),
    "hazard": ("spend",),
    "card_test": ("spend",),
    "consciousness": ("strain",),
    "hold_together": ("strain",),
    "piggyback": ("accept",),
    "consent": ("accept",),
    "drive": ("accept",),
    "difficulty": ("difficulty",),
    "offer": ("accept", "option"),
    "choose": ("option",),
    "die": ("roll", "option"),
    "final": ("option", "accept"),
    "pay": ("pay",),
    "toll": ("pay",),
    "toll_test": ("pay",),
    "sealed": ("spend",),
    "chase": ("spend", "accept"),
    "stun": ("strain",),
    "benefit": ("benefit",),
    "fight": ("spend", "ability", "patient", "accept"),
    "challenge": ("roll", "extra_problem", "edge", "option", "accept"),
    "coda": ("card", "keep"),
}
_FIELDS = {field for fields in CHOICES.values() for field in fields}


@singledispatch
def resume(paused: Procedure, play: Play, prompt: Prompt, answer: Answer) -> None:
    """Carries on a paused procedure with its answer. Each kind registers its own."""
    raise TypeError(f"Nothing resumes {type(paused).__name__}")


@singledispatch
def overtaken(paused: Procedure, state: State, prompt: Prompt) -> bool:
    """Whether the prompt can no longer be answered."""
    return bool(attendance.absence(state, state.characters[prompt.who]))


@singledispatch
def skip(paused: Procedure, play: Play, prompt: Prompt) -> None:
    """Carries on without the one whose prompt was overtaken. Most procedures just end."""


@perform.register
def answer(command: Answer, play: Play) -> None:
    """Answers the prompt named, or else the character's oldest that takes such an answer."""
    who = play.actor(command.who)
    given = {field for field in _FIELDS if getattr(command, field) is not None}
    theirs = [
        p for p in play.state.prompts.values() if p.who == who.id and (play.by_gm or p.seat == play.seat)
    ]
    theirs = [
        p
        for p in theirs
        if (p.id == command.prompt if command.prompt else p.kind != "difficulty" or "difficulty" in given)
    ]
    if not theirs:
        raise Refusal(
            "no_prompt",
            "That has been answered or called off."
            if command.prompt
            else f"Nothing is waiting on {who.name}.",
        )
    prompt = next((prompt for prompt in theirs if given and given <= set(CHOICES[prompt.kind])), None)
    if prompt is None:
        wanted = listed(
            [
                short_label("answer", field.replace("patient", "for"))
                for field in CHOICES[theirs[0].kind]
                if field != "extra"
            ],
            "or",
        )
        raise Refusal("wrong_choice", f"That is not what {who.name} is being asked. Answer with {wanted}.")
    dedicated.pledge(
        play, who.id, command.ability or dedicated.ability_asked(play.state, prompt), command.draw
    )
    play.emit(PromptClosed(prompt.id))
    resume(prompt.paused, play, prompt, command)


@perform.register
def cancel_prompt(command: CancelPrompt, play: Play) -> None:
    prompt = play.state.prompts.get(command.prompt) or play.state.deferred.get(command.prompt)
    if prompt is None:
        raise Refusal("no_prompt", "That has been answered or called off.")
    deferring.call_off(play, prompt)


def sweep(play: Play) -> None:
    """Closes the prompts that are overtaken, so that no phone is left with one it cannot answer."""
    deferring.bring_back(play)
    events = play.events if play.state.prompts else ()
    left = {each.who for each in events if isinstance(each, Marked) and each.mark == "away" and each.value}
    while prompt := next((p for p in play.state.prompts.values() if _is_stale(play.state, p, left)), None):
        character = play.state.characters.get(prompt.who)
        if character and (character.away or left):
            deferring.put_away(play, prompt)
        else:
            play.emit(PromptClosed(prompt.id))
        skip(prompt.paused, play, prompt)


def _is_stale(state: State, prompt: Prompt, left: set[str]) -> bool:
    """`left` has those who have been marked away by this command."""
    if prompt.who not in state.characters:
        return True
    # A ruling that let them roll was made while they were here.
    if prompt.who in left and prompt.seat == prompt.who and isinstance(prompt.paused, Attempt):
        return True
    # Rolls, sealed spends and places in a fight see to absence themselves, since the GM may have overruled it.
    away = state.characters[prompt.who].away and not isinstance(
        prompt.paused, Attempt | SealedSpend | Commitment | ChaseSpend
    )
    return away or overtaken(prompt.paused, state, prompt)
