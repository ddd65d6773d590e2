"""A mystery as read from a GM's notes. All of it is secret until she shares it."""

from functools import cached_property
from typing import Literal

import msgspec

from coreclue.model.book import Kind
from coreclue.model.character import Sheet
from coreclue.model.deck import Deck
from coreclue.model.effect import Outcome
from coreclue.model.value import Value

SceneType = Literal[
    "introduction", "core", "alternate", "pipe", "reaction", "hazard", "subplot", "conclusion", "denouement"
]
ClueTag = Literal["alternate", "pipe", "floating", "leveraged", "restricted", "timed", "inconspicuous"]
Severity = Literal["error", "warning", "advice"]


class WrittenTest(Value):
    """A test in her notes. With `loss` it is a Stability test; `contest` marks a chase or the like.

    In QuickShock, failing it may deal the `minor` or the `major` card.
    """

    ability: str
    difficulty: int | None = None
    loss: int | None = None
    contest: bool = False
    minor: str = ""
    major: str = ""


class Span(Value):
    """A run of plain text, never markup; it may be a live link to a test, a foe or a scene."""

    text: str
    bold: bool = False
    italic: bool = False
    code: bool = False
    test: WrittenTest | None = None
    foe: str | None = None
    # How many of the foe the notes ask for: "two Dock Toughs".
    count: int | None = None
    scene: str | None = None
    # In QuickShock: a hazard or a foe of the deck, by name.
    hazard: str | None = None
    quick_foe: str | None = None
    # The id of the clue that these words are part of.
    clue: str | None = None
    # The name of the person whom they name, as `Mystery.people` has it.
    person: str | None = None


class Block(Value):
    """A paragraph or the like. `depth` is a heading's level or an item's nesting; a row has `cells`.

    A "place" has no text: it marks where a picture, a stat block or a Challenge stands.
    """

    kind: Literal["paragraph", "heading", "item", "quote", "code", "row", "place"]
    spans: tuple[Span, ...] = ()
    cells: tuple[tuple[Span, ...], ...] = ()
    depth: int = 0
    # An ordered item's number, as written: "3."
    marker: str = ""
    line: int = 0
    # It is in a box: text to read aloud, a handout, or a sidebar that is the GM's alone.
    box: Literal["", "aloud", "handout", "sidebar"] = ""
    # The id of the handout that it is part of, or of the picture, foe or Challenge whose place it marks.
    item: str = ""


class Clue(Value):
    id: str
    # Empty for a floating clue that is written outside every scene.
    scene: str
    # Its own sentences, without the label or tags around them. Never sent to a player unseen.
    text: str
    spans: tuple[Span, ...] = ()
    # Any one of them finds it, unless `all_abilities`. None at all means that anyone can.
    abilities: tuple[str, ...] = ()
    all_abilities: bool = False
    core: bool = False
    cost: int = 0
    tags: tuple[ClueTag, ...] = ()
    # Ids: the scenes it points to, the clues that must come first, the revelations it supports.
    leads_to: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    reveals: tuple[str, ...] = ()
    # A test that stands before it.
    test: WrittenTest | None = None
    # Minutes of world time before a timed result arrives.
    delay: int = 0
    # Its `{#name}`.
    name: str = ""
    file: str = ""
    line: int = 0
    # What the players learn, where that is not simply `text`.
    information: str | None = None
    # The sentences after that, which may be for them or for the GM alone. She is asked as she shares it.
    more: str = ""

    @property
    def to_share(self) -> str:
        return self.text if self.information is None else self.information


class Handout(Value):
    id: str
    # Empty when it is written outside every scene.
    scene: str
    title: str
    text: str = ""
    # The hash of a picture that is stored beside the mystery.
    image: str | None = None
    file: str = ""
    line: int = 0


class StatBlock(Value):
    """A foe or a ready-made investigator. Fields that we do not know stay in the sheet's notes."""

    id: str
    sheet: Sheet
    scene: str | None = None
    file: str = ""
    line: int = 0


class Scene(Value):
    id: str
    title: str
    types: tuple[SceneType, ...] = ()
    # Ids of existing scenes, once each, whichever end or clue declared the link.
    leads_to: tuple[str, ...] = ()
    # Her text in its own order, without type and lead lines. Mysteries stored in format 1 may have
    # clues, handouts, foes and Challenges that no span or block marks.
    notes: tuple[Block, ...] = ()
    # Its `{#name}`.
    name: str = ""
    file: str = ""
    line: int = 0
    # What its heading has before the title: "Scene 3", "Node B".
    label: str = ""
    # The page of the PDF on which it starts, counting from 1.
    page: int | None = None


class Person(Value):
    """Someone whom the notes name."""

    name: str
    # The ids of the scenes that mention them.
    scenes: tuple[str, ...] = ()


class Listed(Value):
    """A person, place, group or thing that the notes hold for the book."""

    name: str
    kind: Kind
    # What she has marked as being for the players, and the rest of what she wrote of it.
    description: str = ""
    notes: str = ""
    image: str | None = None


class WrittenChallenge(Value):
    """A One-2-One Challenge in her notes. Cards are named by title."""

    id: str
    scene: str
    name: str
    ability: str = ""
    # The lowest totals that Advance and Hold.
    advance: int | None = None
    hold: int | None = None
    outcomes: dict[Outcome, str] = {}
    gains: dict[Outcome, tuple[str, ...]] = {}
    extra_problem: str = ""
    # Edges that it takes for a die, and a penalty or bonus for her to apply if it holds.
    edges: tuple[str, ...] = ()
    modifier: int = 0
    modifier_if: str = ""
    file: str = ""
    line: int = 0
    # Those of an outcome's `gains` that are alternatives, of which the detective takes one.
    choices: dict[Outcome, tuple[str, ...]] = {}


class Reaction(Value):
    """A row of an Antagonist Reaction table."""

    id: str
    trigger: str
    text: str
    challenge: str = ""
    file: str = ""
    line: int = 0


class Revelation(Value):
    id: str
    text: str
    file: str = ""
    line: int = 0
    # How many ways to it she lists beneath it, by hand.
    listed: int = 0


class LooseEnd(Value):
    """A lead or prerequisite that was not bound. A verdict that depends on the `guess` is `unknown`.

    A condition is a prerequisite in words that name no clue.
    """

    kind: Literal["lead", "need", "condition"]
    scene: str
    clue: str = ""
    guess: str = ""


class Edit(Value):
    """A suggestion as a change to one line of her file: `old` is the whole line, `new` may be several."""

    label: str
    file: str
    line: int
    old: str
    new: str


class Finding(Value):
    code: str
    severity: Severity
    file: str
    line: int
    # What is wrong, then the repair.
    message: str
    edits: tuple[Edit, ...] = ()


class SourceFile(Value):
    """`name` is relative to the mystery's folder, with forward slashes; `text` has plain newlines."""

    name: str
    text: str
    # The text was made from her file, whose own lines therefore cannot be edited.
    converted: bool = False


class Missing(Value):
    """What earlier versions of the notes had, with the ids by which the table's marks still name it."""

    scenes: tuple[Scene, ...] = ()
    clues: tuple[Clue, ...] = ()
    handouts: tuple[Handout, ...] = ()
    challenges: tuple[WrittenChallenge, ...] = ()
    reactions: tuple[Reaction, ...] = ()


class Mystery(Value, dict=True, gc=True):
    title: str
    # Notes that belong to no scene.
    background: tuple[Block, ...] = ()
    scenes: tuple[Scene, ...] = ()
    clues: tuple[Clue, ...] = ()
    handouts: tuple[Handout, ...] = ()
    foes: tuple[StatBlock, ...] = ()
    investigators: tuple[StatBlock, ...] = ()
    revelations: tuple[Revelation, ...] = ()
    # What the reader noticed or could not settle; the checker adds the rest.
    doubts: tuple[Finding, ...] = ()
    files: tuple[SourceFile, ...] = ()
    # After a reload: the id that `coreclue check` gives a clue now, to the id that the table kept.
    aliases: dict[str, str] = {}
    loose_ends: tuple[LooseEnd, ...] = ()
    # Her own cards, foes and hazards.
    deck: Deck = msgspec.field(default_factory=Deck)
    challenges: tuple[WrittenChallenge, ...] = ()
    # Those whom a lone detective can ask for the abilities that she lacks.
    sources: tuple[StatBlock, ...] = ()
    reactions: tuple[Reaction, ...] = ()
    people: tuple[Person, ...] = ()
    # The PDF that the notes were made from, relative to the mystery's folder.
    printed: str = ""
    listed: tuple[Listed, ...] = ()
    missing: Missing | None = None

    @cached_property
    def scene_by_id(self) -> dict[str, Scene]:
        return {scene.id: scene for scene in self.scenes}

    @cached_property
    def clue_by_id(self) -> dict[str, Clue]:
        return {clue.id: clue for clue in self.clues}


def with_sources(mystery: Mystery, sources: tuple[StatBlock, ...]) -> Mystery:
    """The mystery as a detective with these Sources would play it. Its own, if it lists any, replace them."""
    return mystery if mystery.sources or not sources else mystery.but(sources=sources)
