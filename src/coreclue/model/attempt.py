"""A roll on its way through its stages, and the prompts that hold a paused one."""

from operator import attrgetter
from typing import Literal

from coreclue.model.effect import Action, Card, DeckName, Outcome
from coreclue.model.ruleset import Harm, Ruleset
from coreclue.model.steps import (
    BeforeDiscard,
    Benefit,
    ChaseSpend,
    Choice,
    Coda,
    Commitment,
    DriveCalled,
    Interrupted,
    Payment,
    Procedure,
    SealedSpend,
    Steps,
)
from coreclue.model.value import Value

GM = "gm"
# The seat of a shared screen, which can only watch.
WALL = "wall"
_AMOUNT = attrgetter("amount")


class Modifier(Value):
    why: str
    amount: int
    # The held card behind it, or `GM` for one of her secrets.
    source: str = ""


class Purpose(Value, tag_field="purpose"):
    """What a roll is for: it decides what happens once the roll settles."""


class Simple(Purpose, tag="test"):
    patient: str | None = None
    # Which of the patient's cards is being treated.
    treating: str = ""
    fail_forward: bool = False
    # A continuing challenge that it counts toward.
    task: str = ""
    # For a retry, the least that can be spent; for a lucky shot, the pool that pays.
    at_least: int = 0
    borrowed: str = ""
    # It is the group's lucky shot, which is used up when the die is rolled.
    lucky: bool = False
    # Other abilities that the GM allows on it, each with the points to be spent from it.
    extra: dict[str, int] = {}


class RiskLoss(Purpose, tag="loss"):
    loss: int
    mundane: bool = False
    travel: bool = False


class Strike(Purpose, tag="attack"):
    target: str
    weapon: str
    damage: int
    harm: Harm
    ranged: bool = False
    point_blank: bool = False
    cover: Literal["exposed", "partial", "full"] = "partial"
    called: str = ""
    finish: bool = False
    drop: Literal["charge", "gunpoint"] | None = None


class Side(Value):
    who: str
    ability: str
    difficulty: int


class ContestRound(Purpose, tag="contest"):
    other: Side
    # They are wrestling over a gun that does this damage.
    gun: int | None = None


class StayConscious(Purpose, tag="consciousness"):
    pass


class HoldTogether(Purpose, tag="hold_together"):
    """A roll on making an investigative spend below 0. With `points`, the spend waits on it."""

    ability: str = ""
    points: int = 0


class PayToll(Purpose, tag="toll_test"):
    pass


class OneOfSeveral(Purpose, tag="showdown"):
    pass


class ChaseRoll(Purpose, tag="chase"):
    pass


class ResistStun(Purpose, tag="stun"):
    pass


class RunAway(Purpose, tag="flee"):
    foes: tuple[str, ...]
    blocker: str = ""


class Reloading(Purpose, tag="reload"):
    pass


class KeepFooting(Purpose, tag="footing"):
    # Dealt on a failure.
    card: Card


class KeepNerve(Purpose, tag="nerve"):
    pass


class AgainstCounter(Purpose, tag="counter"):
    counter: str
    # Its Difficulty would give a secret counter away.
    secret: bool = False


class CardTest(Purpose, tag="card"):
    then: Steps
    success: tuple[Action, ...] = ()
    failure: tuple[Action, ...] = ()
    # Its Difficulty is the GM's, and not printed on a card.
    hazard: bool = False


class AvoidHazard(Purpose, tag="hazard"):
    minor: Card
    major: Card
    deck: DeckName


class FightRoll(Purpose, tag="quick_fight"):
    best_of_two: bool = False


class HunkerDown(Purpose, tag="hunker_down"):
    pass


class Stakes(Value):
    """What an outcome of a Challenge brings: cards, a modifier to the next test, and a line for the GM."""

    cards: tuple[Card, ...] = ()
    next_test: int = 0
    note: str = ""
    # Cards of which the detective takes one.
    one_of: tuple[Card, ...] = ()


class Challenge(Purpose, tag="challenge"):
    """Its Advance number is the attempt's Difficulty."""

    hold: int
    dice: int
    stakes: dict[Outcome, Stakes] = {}
    extra_problem: Card | None = None
    extra_taken: bool = False
    # What is left to do of the one Edge spent on it.
    edge: Steps | None = None
    edge_dice: int = 0
    # Edges that this Challenge takes for a die, whatever they say.
    also_edges: tuple[str, ...] = ()
    # The player rolls each die; `go` is their word for the next.
    ask: bool = False
    go: bool = False
    accepted: bool = False
    quick: bool = False
    # Its id, if it is in her notes.
    written: str = ""


AnyPurpose = (
    Simple | RiskLoss | Strike | ContestRound | StayConscious | HoldTogether
    | CardTest | AvoidHazard | FightRoll | HunkerDown | Challenge | AgainstCounter
    | PayToll | OneOfSeveral | ResistStun | RunAway | Reloading | KeepFooting | KeepNerve | ChaseRoll
)  # fmt: skip


class Helper(Value):
    """An assistant, or with `follows` someone piggybacking. Nobody's points go until they have `agreed`.

    One who `consents` takes no part in the roll, but can veto a lucky shot.
    """

    who: str
    points: int = 0
    follows: bool = False
    agreed: bool = True
    consents: bool = False
    # The GM ruled that they take part although they cannot act.
    forced: bool = False


class Attempt(Procedure, tag="attempt"):
    who: str
    ability: str
    purpose: AnyPurpose
    stage: Literal["gather", "spend", "roll", "react", "settle"] = "gather"
    # None until the GM gives one, which may be after the roll.
    difficulty: int | None = None
    spend: int | None = None
    helpers: tuple[Helper, ...] = ()
    # Added to the Difficulty, and to the result.
    harder: tuple[Modifier, ...] = ()
    bonuses: tuple[Modifier, ...] = ()
    die: int | None = None
    real_die: bool = False
    # The GM overruled an objection when she called for it; that holds when it resumes.
    forced: bool = False
    # A real die that was rolled before its turn came.
    given_face: int | None = None
    # Dice after the first, in One-2-One.
    more: tuple[int, ...] = ()
    # Set by a card, whatever the dice say.
    verdict: Outcome | None = None
    # A test that does not matter to the story sets no card off.
    trivial: bool = False
    # It was begun on their turn in a fight, and is their action for that turn.
    takes_turn: bool = False

    @property
    def faces(self) -> tuple[int, ...]:
        return () if self.die is None else (self.die, *self.more)

    @property
    def total(self) -> int:
        return sum(self.faces) + (self.spend or 0) + sum(map(_AMOUNT, self.bonuses))

    @property
    def needed(self) -> int | None:
        return None if self.difficulty is None else self.difficulty + sum(map(_AMOUNT, self.harder))

    @property
    def success(self) -> bool | None:
        if self.verdict:
            return self.verdict == "advance"
        return None if (needed := self.needed) is None else self.total >= needed

    @property
    def margin(self) -> int:
        return self.total - (self.needed or 0)

    @property
    def outcome(self) -> Outcome:
        held = isinstance(self.purpose, Challenge) and self.total >= self.purpose.hold
        return self.verdict or ("advance" if self.success else "hold" if held else "setback")

    def difficulty_is_open(self, ruleset: Ruleset) -> bool:
        """Whether players may know the Difficulty: one that their own pools or cards set, but never a Hit Threshold."""
        if isinstance(self.purpose, AgainstCounter):
            return not self.purpose.secret
        printed = not (isinstance(self.purpose, CardTest) and self.purpose.hazard)
        if printed and isinstance(
            self.purpose, StayConscious | HoldTogether | CardTest | Challenge | PayToll | RunAway | Reloading
        ):
            return True
        if (
            isinstance(self.purpose, RiskLoss)
            and ruleset.tracks[ruleset.track_of(self.ability) or "health"].strains
        ):
            return True
        if not ruleset.switches.show_difficulty or isinstance(self.purpose, Strike):
            return False
        return not (ruleset.roles.spotting and ruleset.among(self.ability, ruleset.roles.spotting))


PromptKind = Literal[
    "test", "stability", "attack", "contest", "consciousness", "hold_together", "assist", "piggyback", "difficulty",
    "hazard", "card_test", "offer", "choose", "pay", "final", "fight", "toll", "benefit", "challenge", "coda",
    "toll_test", "sealed", "stun", "die", "consent", "late_spend", "drive", "chase",
]  # fmt: skip
Paused = (
    Attempt
    | Choice
    | Payment
    | Commitment
    | Benefit
    | Coda
    | SealedSpend
    | DriveCalled
    | ChaseSpend
    | Interrupted
    | BeforeDiscard
)


class Prompt(Value):
    id: str
    kind: PromptKind
    # The character it is about, and the seat that owns the choice: theirs, or the GM's.
    who: str
    seat: str
    paused: Paused
