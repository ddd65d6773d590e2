"""Something that cards may react to. Rules `announce` these, and need to know nothing else about cards."""

from functools import singledispatch
from typing import Literal

import msgspec

from coreclue.model.attempt import Attempt
from coreclue.model.character import Effect
from coreclue.model.effect import Moment
from coreclue.model.steps import Steps
from coreclue.rules.play import Play

# A test is announced before it, as each die lands, while its result can still change, and after.
Phase = Literal["before", "die", "result", "after"]


class Happening(msgspec.Struct):
    kind: Literal["at", "test", "aid", "push", "card", "story", "minutes", "table_minutes"]
    at: Moment | None = None
    # The characters that it happens to; if none, everyone.
    who: tuple[str, ...] = ()
    # The id of the one card that may react, if only one may.
    only: str = ""
    phase: Phase = "after"
    amount: int = 1
    ability: str = ""
    story: str = ""
    # For a clue: whether it is a core clue.
    core: bool = False
    # For aid: who gave it, and the one card that it treats.
    healer: str = ""
    treats: str = ""
    points: int | None = None
    pushed: bool = False
    card: Effect | None = None
    gained: bool = False
    # What cards may change.
    attempt: Attempt | None = None
    face: int = 0
    stopped: Literal["cancel", "waste", "wait"] | None = None
    # An action has tried to get rid of its own card.
    shed: bool = False
    # How to go through with it after all, if a card's offer to stop it is declined.
    resume: Steps | None = None


@singledispatch
def announce(happening: object, play: Play) -> None:
    """Lets every held card react. `listening` registers the handler, so that callers need not import it."""
    raise TypeError("The effect engine has not been imported.")


def mark(play: Play, moment: Moment, *who: str) -> None:
    """Announces a moment, for these characters or else for everyone."""
    announce(Happening("at", moment, who), play)
