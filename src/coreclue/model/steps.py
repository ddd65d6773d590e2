"""A card's actions part-way through, and the choices that they can pause on."""

from coreclue.model.character import Effect
from coreclue.model.effect import Action, Card, Cost
from coreclue.model.setting import DriveCall
from coreclue.model.value import Value


class Procedure(Value, tag_field="procedure"):
    """What a prompt holds: everything needed to carry on once it is answered."""


class Steps(Value):
    """What is left to do, and to whom. Fights and hazards use these too, with no card behind them."""

    you: str
    actions: tuple[Action, ...]
    title: str
    holder: str = ""
    # The card as it was last seen; `spent` once these very steps have taken it out of the hand.
    effect: Effect | None = None
    spent: bool = False
    die: int | None = None
    margin: int = 0
    lost: int = 0
    healer: str = ""
    tested: str = ""
    # The card that they chose to remove.
    picked: str = ""
    # The test that they wait on follows the retry rule, and must spend at least this much.
    retry: bool = False
    least: int = 0
    # Their player has been asked to roll the die that the next action needs.
    asked: bool = False

    def first(self, *actions: Action) -> "Steps":
        return self.but(actions=(*actions, *self.actions))


class Option(Value):
    label: str
    steps: tuple[Steps, ...] = ()
    cost: tuple[Cost, ...] = ()
    # A card that it deals as it stands, which may differ from the deck's copy.
    card: Card | None = None


class Choice(Procedure, tag="choice"):
    """A question with options. For an offer, the first option is yes and the second no."""

    source: Steps
    question: str
    options: tuple[Option, ...]
    # For a die: how often it has come due and has yet to be rolled.
    times: int = 1


class Payment(Procedure, tag="payment"):
    """Points to share out among pools. With `instead`, they may decline."""

    then: Steps
    points: int
    pools: tuple[str, ...]
    regain: bool = False
    instead: Option | None = None


class Commitment(Procedure, tag="commitment"):
    """A place in the QuickShock fight, waiting for its spend."""


class SealedSpend(Procedure, tag="sealed"):
    pass


class ChaseSpend(Procedure, tag="chase"):
    """A place in an exchange of the chase, waiting for its spend."""


class Interrupted(Procedure, tag="interrupted"):
    """A command that has not happened yet, since a card calls for a die in the middle of it."""

    title: str
    question: str
    # As JSON, with the seat that sent it and the prompt that it answers, if any.
    command: str
    seat: str
    answers: str = ""
    # The dice that have been given for its other cards. None is one for the table to roll.
    faces: dict[str, int | None] = {}


class BeforeDiscard(Procedure, tag="before_discard"):
    """A card's steps, waiting for the die that may stop another card's `discard`."""

    steps: Steps
    discard: Steps


class Benefit(Procedure, tag="benefit"):
    pass


class DriveCalled(Procedure, tag="drive"):
    call: DriveCall
    # What it urges, in the GM's words.
    text: str = ""


class Coda(Procedure, tag="coda"):
    pass
