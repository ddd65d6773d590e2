"""A roll on its way through its stages, and the prompts that hold a paused one."""

from typing import Literal

from coreclue.model.ruleset import Harm, Ruleset
from coreclue.model.value import Value

GM = "gm"


class Modifier(Value):
    why: str
    amount: int


class Purpose(Value, tag_field="purpose"):
    """What a roll is for: it decides what happens once the roll settles."""


class Simple(Purpose, tag="test"):
    patient: str | None = None


class RiskLoss(Purpose, tag="loss"):
    loss: int


class Strike(Purpose, tag="attack"):
    target: str
    weapon: str
    damage: int
    harm: Harm
    ranged: bool = False
    point_blank: bool = False
    cover: Literal["exposed", "partial", "full"] = "partial"


class Side(Value):
    who: str
    ability: str
    difficulty: int


class ContestRound(Purpose, tag="contest"):
    other: Side


class StayConscious(Purpose, tag="consciousness"):
    pass


class HoldTogether(Purpose, tag="hold_together"):
    """A Shaken character's roll on making an investigative spend."""


AnyPurpose = Simple | RiskLoss | Strike | ContestRound | StayConscious | HoldTogether


class Helper(Value):
    """An assistant, or with `follows` someone piggybacking. Nobody's points go until they have `agreed`."""

    who: str
    points: int = 0
    follows: bool = False
    agreed: bool = True


class Attempt(Value, tag_field="procedure", tag="attempt"):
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

    @property
    def total(self) -> int:
        return (self.die or 0) + (self.spend or 0) + sum(bonus.amount for bonus in self.bonuses)

    @property
    def needed(self) -> int | None:
        return None if self.difficulty is None else self.difficulty + sum(m.amount for m in self.harder)

    @property
    def success(self) -> bool | None:
        return None if self.needed is None else self.total >= self.needed

    def difficulty_is_open(self, ruleset: Ruleset) -> bool:
        """Whether players may know it. They know their own pools; a Hit Threshold is never shown."""
        if isinstance(self.purpose, StayConscious | HoldTogether):
            return True
        return ruleset.switches.show_difficulty and not isinstance(self.purpose, Strike)


PromptKind = Literal[
    "test",
    "stability",
    "attack",
    "contest",
    "consciousness",
    "hold_together",
    "assist",
    "piggyback",
    "difficulty",
]


class Prompt(Value):
    id: str
    kind: PromptKind
    # The character it is about, and the seat that owns the choice: theirs, or the GM's.
    who: str
    seat: str
    paused: Attempt
