"""Commands that test, spend and answer."""

from typing import Annotated

from msgspec import Meta

from coreclue.model.commands.base import (
    AbilityName,
    Command,
    Draw,
    Name,
    Number,
    Points,
    Positive,
    Several,
    Who,
    pick,
)

HeldCard = Annotated[Name, pick("held")]
PromptId = Annotated[Name, pick("prompt")]


class Test(Command, tag="test", rename={"patient": "for"}):
    """Call for a test"""

    players = True

    who: Who | Several
    ability: AbilityName
    difficulty: Number | None = None
    spend: Points | None = None
    assist: dict[Who, Points] = {}
    piggyback: Several = ()
    patient: Who | None = None
    # Which of their cards it treats; left out, the first that it can.
    card: HeldCard | None = None
    trivial: bool = False
    retry: bool = False
    fail_forward: bool = False
    lucky: bool = False
    # A foe that they are sneaking up on or trying to spot.
    against: Who | None = None
    # A continuing challenge, and when it is new, the total that it takes.
    task: Name | None = None
    total: Positive | None = None
    # Other abilities that may be spent on it, with the points. The player can change those while it waits.
    extra: dict[AbilityName, Points] = {}
    draw: Draw = {}


class StabilityTest(Command, tag="stability_test"):
    """Call for a Stability test"""

    game_needed = "standard"

    players = True

    who: Who | Several
    loss: Points | None = None
    difficulty: Number | None = None
    spend: Points | None = None
    # A row of the table, in place of `loss`.
    incident: Annotated[Name, pick("incident")] | None = None
    # Another track to test, such as Sanity.
    ability: AbilityName | None = None
    mundane: bool = False
    # Those who are used to such things, and those who feel them most.
    inured: Several = ()
    susceptible: Several = ()


class Contest(Command, tag="contest"):
    """Start a contest"""

    players = True

    between: Annotated[tuple[Who, ...], Meta(min_length=2, max_length=2)]
    ability: AbilityName | dict[Who, AbilityName]
    difficulty: Number | dict[Who, Number] | None = None
    # A pistol that they are wrestling over: the winner fires it at the loser.
    gun: Annotated[Name, pick("weapon")] | None = None
    # Neither moved first, so the rules say who rolls first, and not the order of `between`.
    at_once: bool = False


class Help(Command, tag="help"):
    """Help with a test that is waiting"""

    players = True

    who: Who
    target: Who
    points: Positive


class Spend(Command, tag="spend", rename={"patient": "for"}):
    """Spend points without a roll"""

    players = True

    who: Who
    ability: AbilityName
    points: Points
    patient: Who | None = None
    card: HeldCard | None = None


class Answer(Command, tag="answer", rename={"patient": "for"}):
    """Answer for someone"""

    players = True

    who: Who
    prompt: PromptId | None = None
    spend: Points | None = None
    # With `spend`: points from the other abilities that the GM has allowed on a test.
    extra: dict[AbilityName, Points] | None = None
    strain: Points | None = None
    accept: bool | None = None
    difficulty: Number | None = None
    # Which of a card's options, counting from 1.
    option: Positive | None = None
    pay: dict[AbilityName, Points] | bool | None = None
    benefit: Name | None = None
    # In a QuickShock fight: a support action, and who it is for.
    ability: AbilityName | None = None
    patient: Who | None = None
    # In a Challenge.
    roll: bool | None = None
    extra_problem: bool | None = None
    edge: HeldCard | None = None
    # For the coda: the Problem that it dwells on, and any others to carry into the next case.
    card: HeldCard | None = None
    keep: tuple[HeldCard, ...] | None = None
    draw: Draw = {}


class CancelPrompt(Command, tag="cancel_prompt"):
    """Call off something that is waiting"""

    prompt: PromptId
