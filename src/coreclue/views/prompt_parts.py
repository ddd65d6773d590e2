"""The shape of a prompt on a screen, and the function that each kind of procedure registers to fill it."""

from functools import singledispatch
from typing import Any

from coreclue.model.attempt import Prompt
from coreclue.model.names import counted
from coreclue.model.state import State
from coreclue.model.steps import Procedure
from coreclue.views.base import View
from coreclue.views.chases import ChaseView
from coreclue.views.items import PossessionView


class Reply(View):
    """A button, with the fields of `answer` that it sends. One that `rolls` can take a real die."""

    label: str
    answer: dict[str, Any]
    rolls: bool = False
    # The text of any card that it deals, and what is fatal or lasting about it.
    detail: str = ""
    warnings: list[str] = []


class Sharing(View):
    points: int
    most: dict[str, int]


class HeldProblem(View):
    id: str
    title: str
    # They choose whether it goes on to the next case.
    optional: bool


class PromptView(View):
    id: str
    who: str
    kind: str
    heading: str
    title: str
    question: str
    # For a number: the field of `answer` that takes it, and the least and most that can be given.
    choice: str = ""
    least: int = 0
    most: int = 0
    # What each die would be for, should they roll real ones.
    dice: list[str] = []
    details: list[str] = []
    # What is fatal or lasting about it: whatever they choose, and for each number that they could give.
    warnings: list[str] = []
    stakes: dict[int, str] = {}
    # What hangs on the roll, and what each number that they could give does for their chances.
    at_stake: str = ""
    buys: dict[int, str] = {}
    replies: list[Reply] = []
    sharing: Sharing | None = None
    # In a QuickShock fight: abilities to support with and their pools, and who could be helped.
    supports: dict[str, int] = {}
    allies: list[str] = []
    # For a test: other abilities that may be spent on it, and their pools.
    extra: dict[str, int] = {}
    problems: list[HeldProblem] = []
    chase: ChaseView | None = None
    # The dedicated pools that could add to this roll.
    dedicated: list[PossessionView] = []


@singledispatch
def prompt_parts(paused: Procedure, state: State, prompt: Prompt, seat: str) -> dict[str, Any]:
    """The fields of `PromptView` that word this procedure's prompt for this seat."""
    raise TypeError(f"Nothing shows {type(paused).__name__}")


def titled(heading: str, title: str, question: str, **rest: object) -> dict[str, Any]:
    return {"heading": heading, "title": title, "question": question, **rest}


def spend_question(most: int) -> str:
    return (
        f"You have {counted(most, 'point')}. How many do you spend?"
        if most
        else "You have no points to spend."
    )
