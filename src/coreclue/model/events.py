"""Plain facts, as stored. Add kinds and defaulted fields; never change what an existing one means."""

from typing import Literal

from coreclue.model.attempt import Attempt, Modifier, Prompt
from coreclue.model.book import BookEntry, Fate, Jotting, Picture, Recap, Reveal, TimelineEvent
from coreclue.model.character import Character, Effect, Mark
from coreclue.model.chase import Chase
from coreclue.model.concepts import SavedDraft
from coreclue.model.corkboard import OnWall, Pin, String
from coreclue.model.effect import Outcome
from coreclue.model.item import Item
from coreclue.model.mystery import Mystery, Scene, StatBlock
from coreclue.model.ruleset import Ruleset
from coreclue.model.setting import Tally
from coreclue.model.state import Fight, Found, Note, PrivateWord, QuickFight, Shared, Showdown, Task, Timer
from coreclue.model.value import Document, Value

PoolCause = Literal["roll", "spend", "damage", "loss", "heal", "refresh", "rest", "bleed", "adjust", "case"]


class Event(Value, tag_field="event", tag=True):
    pass


class RulesetChosen(Event):
    rules: Document[Ruleset]


class CaseOpened(Event):
    id: str
    mystery: Document[Mystery]


class MysteryRevised(Event):
    mystery: Document[Mystery]
    # The ids in the saved file, to those that the table kept.
    mapping: dict[str, str] = {}


class Ended(Event):
    what: Literal["session", "case"]


class Awarded(Event):
    """Improvement points for the case that has closed. A `Marked` event has added them."""

    who: str
    points: int


class Numbered(Event):
    series: str
    number: int


class CharacterSet(Event):
    """Added, or rewritten by the GM."""

    character: Character


class SourcesBrought(Event):
    sources: tuple[StatBlock, ...]


class Rebuilt(Event):
    """An investigator, as their player has changed them."""

    character: Character


class DraftSaved(Event):
    id: str
    # None once it is finished or abandoned.
    draft: SavedDraft | None


class CharacterNoted(Event):
    """Bookkeeping that has no line of its own. Only the fields given change."""

    who: str
    ticks: dict[str, int] | None = None
    potential: dict[str, int] | None = None
    failed: dict[str, int] | None = None
    illnesses: tuple[str, ...] | None = None
    cured: tuple[str, ...] | None = None
    counters: dict[str, int] | None = None
    lists: dict[str, tuple[str, ...]] | None = None
    lost: dict[str, tuple[str, ...]] | None = None


class CounterChanged(Event):
    name: str
    tally: Tally | None


class ShowdownChanged(Event):
    showdown: Showdown | None


class ChaseChanged(Event):
    chase: Chase | None


class TaskAdvanced(Event):
    name: str
    task: Task


class CharacterRemoved(Event):
    who: str


class Revealed(Event):
    who: str


class FoePlaced(Event):
    """A foe now belongs to this scene. One that is left behind there is out of the players' sight again."""

    who: str
    scene: str
    left_behind: bool = False


class RollCalled(Event):
    """The GM has said who is here this session, at this real time."""

    at: int


class Seated(Event):
    """The investigators' ids, from left to right."""

    order: tuple[str, ...]


class PoolChanged(Event):
    who: str
    ability: str
    to: int
    cause: PoolCause


class RatingChanged(Event):
    who: str
    ability: str
    to: int


class Marked(Event):
    who: str
    mark: Mark
    value: int | None


class EffectGained(Event):
    who: str
    effect: Effect


class EffectLost(Event):
    who: str
    effect: Effect


class EffectChanged(Event):
    who: str
    effect: Effect


class ItemsChanged(Event):
    who: str
    items: tuple[Item, ...]
    # For the GM's log and their own player's.
    line: str = ""


class GearVanished(Event):
    """These cards leave their hand for now. With none, all that had vanished comes back."""

    who: str
    cards: tuple[str, ...]


class PushesChanged(Event):
    who: str
    to: int
    # False when it goes without saying, or is said another way.
    told: bool = True


class QuickFightChanged(Event):
    fight: QuickFight | None


class Concluded(Event):
    """A QuickShock fight's `victory`, or a Challenge's `result`."""

    total: int
    victory: bool | None = None
    result: Outcome | None = None


class CaseFlagged(Event):
    flags: tuple[str, ...]
    closing: bool = False


class TableTimeCounted(Event):
    at: int


class Spotlit(Event):
    who: str
    at: int


class Rolled(Event):
    attempt: Attempt
    # The roll was made earlier, and the GM has now given its Difficulty.
    judged_later: bool = False


class Hit(Event):
    who: str
    target: str
    die: int
    modifiers: tuple[Modifier, ...]
    armor: int
    damage: int
    real_die: bool = False
    # The track that it harms, if not Health.
    track: str = ""


class Won(Event):
    who: str
    over: tuple[str, ...]
    # False when other lines have said so.
    told: bool = True


class PromptOpened(Event):
    prompt: Prompt


class PromptClosed(Event):
    id: str


class PromptDeferred(Event):
    """It leaves the table until a `PromptOpened` brings it back, or a `PromptClosed` ends it."""

    id: str


class SceneImprovised(Event):
    """Made up, or changed since. A new one follows the scene that is open."""

    scene: Scene
    # The scene that it follows from now on.
    after: str = ""


class ScenesOpened(Event):
    """The scenes that are open from now on."""

    here: tuple[str, ...]


class ClueFound(Event):
    found: Found


class CluesSplit(Event):
    """Clues that were part of a found one, in an earlier reading of the notes, count as found too."""

    parts: tuple[Found, ...]


class ClueMoved(Event):
    clue: str
    scene: str


class IntervalBegan(Event):
    scene: str


class Posted(Event):
    shared: Shared


class Withdrawn(Event):
    id: str


class NoteWritten(Event):
    note: Note


class NoteErased(Event):
    id: str


class CardsPinned(Event):
    case: str
    pins: dict[str, Pin]
    # Not everyone holds these cards.
    private: bool = False


class StringChanged(Event):
    """Tied, or with no `string` cut."""

    case: str
    id: str
    string: String | None


class BoardHeaded(Event):
    case: str
    heading: str


class WallChanged(Event):
    shown: OnWall | None


class EntrySet(Event):
    entry: BookEntry
    # It goes without saying.
    quiet: bool = False


class EntryMatched(Event):
    """An entry leaves the book, with its reveals: it is the same as another or, with no `into`, is removed."""

    entry: str
    into: str


class EntryRevealed(Event):
    reveal: Reveal
    # They learn nothing new.
    quiet: bool = False


class EntryConcealed(Event):
    entry: str


class Whispered(Event):
    who: str
    word: PrivateWord


class Jotted(Event):
    jotting: Jotting


class JottingErased(Event):
    id: str


class PortraitSet(Event):
    who: str
    picture: Picture | None


class DateSet(Event):
    epoch: int


class TimelineChanged(Event):
    id: str
    happened: TimelineEvent | None


class FateNoted(Event):
    fate: Fate
    # False when it is taken back.
    holds: bool = True


class RecapShared(Event):
    """One with no text is taken back."""

    recap: Recap


class FightChanged(Event):
    fight: Fight | None


class TimePassed(Event):
    minutes: int
    # A long wait moves in steps between timers; its first step carries the whole length.
    whole: int = 0


class TimerSet(Event):
    timer: Timer


class TimerCleared(Event):
    key: str


class Remark(Event):
    """A line for the log that changes nothing. Players hear only what is `said`."""

    kind: Literal["said", "secret", "ruling", "warning"]
    text: str


AnyEvent = (
    RulesetChosen | CaseOpened | MysteryRevised | Ended | Awarded | Numbered
    | CharacterSet | CharacterRemoved | Revealed | PoolChanged | RatingChanged | Marked
    | EffectGained | EffectLost | Spotlit | Rolled | Hit | Won | PromptOpened | PromptClosed
    | SceneImprovised | ScenesOpened | ClueFound | CluesSplit | ClueMoved | IntervalBegan
    | EntrySet | EntryMatched | EntryRevealed | EntryConcealed | Jotted | JottingErased
    | Whispered
    | PortraitSet | DateSet | TimelineChanged | RecapShared
    | Posted | Withdrawn | NoteWritten | NoteErased | CardsPinned | StringChanged | BoardHeaded | WallChanged
    | FightChanged | TimePassed | TimerSet | TimerCleared | Remark
    | EffectChanged | PushesChanged | QuickFightChanged | Concluded | CaseFlagged | TableTimeCounted
    | Rebuilt | DraftSaved
    | CharacterNoted | ShowdownChanged | ChaseChanged | TaskAdvanced
    | FoePlaced | RollCalled | Seated | GearVanished | ItemsChanged
    | CounterChanged | PromptDeferred | FateNoted | SourcesBrought
)  # fmt: skip
