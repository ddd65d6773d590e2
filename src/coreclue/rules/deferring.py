"""What becomes of a prompt whose player is away: it is deferred if it is owed, and otherwise called off."""

from coreclue.model.attempt import (
    Attempt,
    AvoidHazard,
    CardTest,
    Challenge,
    PayToll,
    Prompt,
    PromptKind,
    RiskLoss,
    Simple,
    StayConscious,
)
from coreclue.model.events import PromptClosed, PromptDeferred, PromptOpened, Remark
from coreclue.model.steps import BeforeDiscard, Benefit, Choice, Interrupted, Payment
from coreclue.rules import conditions
from coreclue.rules.play import Play

_TITLES: dict[PromptKind, str] = {
    "fight": "a place in the fight",
    "sealed": "a sealed spend",
    "chase": "a place in the chase",
    "benefit": "a Fight Benefit",
    "drive": "a call on their Drive",
    "coda": "the coda",
    "assist": "helping with a test",
    "piggyback": "following in a test",
    "consent": "agreeing to the lucky shot",
}


def title_of(prompt: Prompt) -> str:
    """What it is about, in a few words for the GM."""
    match prompt.paused:
        case Attempt(ability=ability) if prompt.kind not in _TITLES:
            return f"a roll of {ability}"
        case Choice(source=steps) | Payment(then=steps) | BeforeDiscard(steps=steps):
            return steps.title
        case Interrupted(title=title):
            return title
    return _TITLES[prompt.kind]


def is_owed(prompt: Prompt) -> bool:
    """Whether it settles something that has befallen them, or a die that they have cast.

    The rest are things that they were about to do, and the moment for those passes.
    """
    paused = prompt.paused
    if not isinstance(paused, Attempt):
        return isinstance(paused, Choice | Payment | BeforeDiscard | Benefit)
    if isinstance(paused.purpose, Simple | PayToll):
        return bool(paused.faces)
    return isinstance(paused.purpose, RiskLoss | StayConscious | AvoidHazard | CardTest | Challenge)


def call_off(play: Play, prompt: Prompt, warn: bool = False) -> None:
    play.emit(PromptClosed(prompt.id))
    line = f"Called off for {play[prompt.who].name}: {title_of(prompt)}."
    play.emit(Remark("warning" if warn else "secret", line))


def put_away(play: Play, prompt: Prompt) -> None:
    """Takes it off the table, and tells the GM what has become of it. Nothing is kept past the end of a case."""
    character = play[prompt.who]
    owed = is_owed(prompt) and not conditions.gone(play.ruleset, character)
    if owed and character.away and not play.state.case.closing:
        play.emit(PromptDeferred(prompt.id))
        play.emit(Remark("secret", f"Kept until {character.name} is back: {title_of(prompt)}."))
    else:
        call_off(play, prompt, warn=owed)


def bring_back(play: Play) -> None:
    """Opens again what was kept for those who have returned, and drops what was kept for those who never will."""
    for prompt in list(play.state.deferred.values()):
        character = play.state.characters.get(prompt.who)
        if character is None or conditions.gone(play.ruleset, character):
            play.emit(PromptClosed(prompt.id))
        elif not character.away:
            play.emit(PromptOpened(prompt))
