"""The campaign's book: its people, places, groups and things, and what the players know of each."""

from typing import Literal

from coreclue.model.character import Sheet
from coreclue.model.value import Value

Kind = Literal["person", "place", "group", "thing"]


class Picture(Value):
    """A stored picture, and the point of it that stays in sight in a frame, in per cent from the top left."""

    digest: str
    x: int = 50
    # Faces are near the top of most photographs.
    y: int = 20


class Moment(Value):
    session: int
    # Minutes of world time since the game began.
    clock: int
    # Its place among what happened in its case, since much happens in one minute. No player is sent it.
    step: int
    # The scene entered last.
    scene: str


class BookEntry(Value):
    """Its `id` is the GM's alone. Players get the id of a `Reveal`."""

    id: str
    kind: Kind
    name: str
    # The case in which it entered the book.
    case: str
    # Players may read `description` once it is revealed; `notes` are the GM's.
    description: str = ""
    notes: str = ""
    picture: Picture | None = None
    # How it fights: its own figures, or in QuickShock the name of a foe in the deck.
    figures: Sheet | None = None
    fights_as: str = ""
    # The id of the foe that last stood for it.
    foe: str = ""
    # The GM has said that it is not the earlier entry with a like name.
    distinct: bool = False
    # The scene of that case in which she made it up.
    scene: str = ""


class Reveal(Value):
    """One name by which everyone, or with `to` one investigator, knows an entry."""

    id: str
    entry: str
    to: str | None
    # Empty for its own name.
    alias: str
    # By case, when they were first shown it there.
    met: dict[str, Moment]
    # Its place among all reveals, by when it was last made. It counts private ones, so no player is sent it.
    order: int
    # For its own name: the aliases that these readers have been told are the same.
    unmasks: tuple[str, ...] = ()
    # They get neither its description nor its picture.
    name_only: bool = False


class Recap(Value):
    """A session as the GM has told it to the players."""

    session: int
    case: str
    text: str


class Fate(Value):
    """A death or the like that every player was told of, in the words that they heard."""

    session: int
    who: str
    name: str
    # The condition's key, or "" for leaving the game; and its label.
    condition: str
    label: str


class Book(Value):
    # Those that she has added, changed or revealed. The rest are read from each case's notes.
    entries: dict[str, BookEntry] = {}
    # An entry's id to that of the entry that it is the same as, or to "" if she has removed it.
    same: dict[str, str] = {}
    # In the order in which they were first made.
    reveals: dict[str, Reveal] = {}
    recaps: dict[int, Recap] = {}


class Jotting(Value):
    """The GM's private note."""

    id: str
    case: str
    at: Moment
    text: str


class TimelineEvent(Value):
    """Something that happened in the world, or will. Players see it only once it is `told`."""

    id: str
    text: str
    # On the game's clock; or, if `dated`, in minutes since 1970, so that setting the date does not move it.
    minute: int
    dated: bool = False
    # Only its day is known.
    all_day: bool = False
    told: bool = False
