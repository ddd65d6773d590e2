"""A game as it stands. It holds no history: that is the log's job."""

from functools import lru_cache
from typing import Literal

from coreclue.model.attempt import Attempt, Modifier, Prompt
from coreclue.model.book import Book, Fate, Jotting, Moment, Picture, TimelineEvent
from coreclue.model.character import Character
from coreclue.model.chase import Chase
from coreclue.model.concepts import SavedDraft
from coreclue.model.corkboard import Corkboard, OnWall
from coreclue.model.deck import Deck
from coreclue.model.effect import Card
from coreclue.model.mystery import Clue, Mystery, Scene, StatBlock
from coreclue.model.ruleset import Ruleset
from coreclue.model.setting import Tally
from coreclue.model.value import Document, Value


class Found(Value):
    # The clue as it read then, so that it outlives a change to the notes.
    clue: Clue
    who: str
    ability: str = ""
    # A timed result that has not arrived yet.
    pending: bool = False


class Shared(Value):
    """Something on the players' case board; with `to`, on one player's only."""

    id: str
    kind: Literal["clue", "handout", "note"]
    text: str
    title: str = ""
    image: str | None = None
    credit: str = ""
    to: str | None = None
    # The clue or handout it came from.
    source: str = ""
    # The ids that it had with other readers, which notes and the recap may still name.
    replaces: tuple[str, ...] = ()
    # The scene in which the players were last shown it, and whether that was a reminder.
    scene: str = ""
    recalled: bool = False


class Task(Value):
    """A continuing challenge."""

    total: int
    done: int = 0


class Case(Value):
    id: str
    mystery: Document[Mystery]
    here: tuple[str, ...] = ()
    entered: tuple[str, ...] = ()
    improvised: dict[str, Scene] = {}
    found: dict[str, Found] = {}
    # Clue to the scene that the GM moved it to.
    moved: dict[str, str] = {}
    board: dict[str, Shared] = {}
    # When each item was first put on the board, and when each scene was first entered.
    posted: dict[str, Moment] = {}
    entered_at: dict[str, Moment] = {}
    # How many things have been shared, revealed or entered.
    steps: int = 0
    # An improvised scene, to the scene that led to it.
    follows: dict[str, str] = {}
    # With a date: the minutes from 1970 to when the clock stood at 0.
    epoch: int | None = None
    timeline: dict[str, TimelineEvent] = {}
    on_wall: OnWall | None = None
    # Scenes whose first core clue has been found; each began an interval.
    intervals: tuple[str, ...] = ()
    ended: bool = False
    # Ended, but the cards and pools are waiting on a last test or choice.
    closing: bool = False
    # What has been used up for this case, or is owed: "hunker down", "reaction".
    flags: tuple[str, ...] = ()
    tasks: dict[str, Task] = {}
    # By investigator, the Improvement points that it has earned.
    awards: dict[str, int] = {}
    fates: tuple[Fate, ...] = ()


class Fight(Value):
    order: tuple[str, ...]
    round: int = 1
    acted: tuple[str, ...] = ()


class Showdown(Value):
    """One test each, with the spends sealed until all are in."""

    kind: Literal["showdown", "competitive", "prize", "harm"]
    ability: str
    spends: dict[str, int | None]
    difficulty: int | None = None
    cap: int | None = None
    faces: dict[str, int] = {}
    totals: dict[str, int] = {}
    # A tie in a zero-sum contest is being bid on.
    bidding: bool = False
    # A tie is being rolled again: what each of them spent the first time, which still counts.
    kept: dict[str, int] = {}
    # Those who take part by the GM's ruling, although they are away or out of play.
    forced: tuple[str, ...] = ()


class Blow(Value):
    """The latest hit, which Stitches can still change."""

    who: str
    target: str
    damage: int
    # How far it fell short of doing any.
    spare: int = 0


class Turn(Value):
    """One character's part in a QuickShock fight."""

    ability: str
    difficulty: int
    # None until they commit; `face` is a real die that came with it.
    spend: int | None = None
    face: int | None = None
    helps: str = ""
    bonuses: tuple[Modifier, ...] = ()
    margin: int | None = None
    card: str = ""
    # Between characters.
    side: Literal["aggressor", "defender"] | None = None
    weapon: str = ""


class QuickFight(Value):
    objective: str
    turns: dict[str, Turn]
    foe: str = ""
    toll: int = 0
    minor: Card | None = None
    major: Card | None = None
    # Whether each who sits out makes it harder; those waived do not.
    absentees_matter: bool = True
    waived: tuple[str, ...] = ()
    order: tuple[str, ...] = ()
    total: int = 0
    over: bool = False
    victory: bool = False
    # Between characters: the defenders' aim, and whether anyone's death is yet to be felt.
    defence: str = ""
    compelled: bool = False
    mourning: bool = False
    # The objectives that are no harder than the first one, which the winners may change to.
    no_harder: tuple[str, ...] = ()
    # Those whom the GM put in it although their players are away.
    overruled: tuple[str, ...] = ()


TimerKind = Literal["refresh", "rest", "bleed", "discharge", "recover", "result", "wake"]


class Timer(Value):
    """Something due at a minute of world time. Setting one again restarts it."""

    kind: TimerKind
    who: str
    # An ability, or for a result the clue.
    what: str
    due: int

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.who}:{self.what}"


class Note(Value):
    """A player's own words, on a shared item or loose. `to` keeps one on a private item private."""

    id: str
    case: str
    author: str
    name: str
    text: str
    on: str | None = None
    to: str | None = None


class PrivateWord(Value):
    """A message between the GM and one player."""

    id: str
    from_gm: bool
    text: str


class Desk(Value):
    """What undo leaves alone."""

    notes: dict[str, Note] = {}
    jottings: dict[str, Jotting] = {}
    # By the investigator's id.
    portraits: dict[str, Picture] = {}
    # By case.
    boards: dict[str, Corkboard] = {}
    # A case's notes as last saved.
    revisions: dict[str, Document[Mystery]] = {}
    # Ids are never reused, so a late answer cannot land on a newer prompt.
    numbers: dict[str, int] = {}
    drafts: dict[str, SavedDraft] = {}
    # By the investigator's id, the latest few. The log has them all.
    words: dict[str, tuple[PrivateWord, ...]] = {}


NO_CASE_YET = "case-0"
WORDS_KEPT = 12


class State(Value):
    rules: Document[Ruleset]
    case: Case
    characters: dict[str, Character] = {}
    prompts: dict[str, Prompt] = {}
    fight: Fight | None = None
    # Minutes of world time since the game began.
    clock: int = 0
    timers: dict[str, Timer] = {}
    session: int = 1
    quick: QuickFight | None = None
    showdown: Showdown | None = None
    blow: Blow | None = None
    # An investigator's, for the wall.
    latest_roll: Attempt | None = None
    # Real time, in seconds, up to which the cards have counted time at the table.
    table_time: int = 0
    desk: Desk = Desk()
    book: Book = Book()
    # The earlier cases as they were left, oldest first.
    past: tuple[Case, ...] = ()
    # The session, and the real time, in which the GM last said who is here.
    roll_call_session: int = 0
    roll_call_time: int = 0
    counters: dict[str, Tally] = {}
    chase: Chase | None = None
    # Prompts that are owed by someone who is away. Nothing waits on them, and they open again on their return.
    deferred: dict[str, Prompt] = {}
    # The Sources that the detective came with, from another campaign.
    brought_sources: tuple[StatBlock, ...] = ()

    @property
    def ruleset(self) -> Ruleset:
        return self.rules.value

    @property
    def notes(self) -> Document[Mystery]:
        return self.desk.revisions.get(self.case.id, self.case.mystery)

    @property
    def moment(self) -> Moment:
        here = self.case.here
        return Moment(self.session, self.clock, self.case.steps, here[-1] if here else "")

    def notes_of(self, case: Case) -> Document[Mystery]:
        return self.desk.revisions.get(case.id, case.mystery)

    @property
    def cases(self) -> tuple[Case, ...]:
        return (*self.past, self.case)

    @property
    def mystery(self) -> Mystery:
        return self.notes.value

    @property
    def sources(self) -> tuple[StatBlock, ...]:
        """The detective's Sources: those of the latest case whose notes list any, or else those that they came with."""
        listed = (self.notes_of(case).value.sources for case in reversed(self.cases))
        return next(filter(None, listed), self.brought_sources)

    @property
    def deck(self) -> Deck:
        return _deck(self.rules, self.notes)

    @property
    def party(self) -> list[Character]:
        return [character for character in self.characters.values() if not character.foe]

    @property
    def foes(self) -> list[Character]:
        return [character for character in self.characters.values() if character.foe]

    def scene_for(self, foe: Character) -> str:
        """The scene that a foe belongs to on being seen now: its own if that is open, or else the latest."""
        here = self.case.here
        return foe.scene if foe.scene in here else here[-1] if here else ""

    @property
    def cards_held(self) -> bool:
        """Whether anyone holds a card. If not, much of the rules' work can be skipped."""
        # A generator would take twice as long, and each roll asks several times.
        for character in self.characters.values():  # noqa: SIM110
            if character.effects and character.cards:
                return True
        return False

    def scene(self, id: str) -> Scene | None:
        return self.mystery.scene_by_id.get(id) or self.case.improvised.get(id)


@lru_cache(maxsize=64)
def _deck(rules: Document[Ruleset], notes: Document[Mystery]) -> Deck:
    """Her notes have the last word, but for a card with no rules there that she has given some at the table."""
    kept, written = rules.value.deck, notes.value.deck
    finished = {
        key: card
        for key, bare in written.cards.items()
        if (card := kept.card(key))
        and card.made_up
        and not bare.rules
        and bare.story in ("", card.stands_for)
    }
    return kept.plus(written).plus(Deck(finished))


def new_game(rules: Document[Ruleset]) -> State:
    return State(rules, Case(NO_CASE_YET, Document(Mystery("An improvised case"))))
