"""The edits to the notes that a screen can request, from the editor or in mid-play."""

from typing import Annotated

from msgspec import Meta

from coreclue.model.errors import BadInput
from coreclue.model.mystery import Edit, Finding, Mystery, SceneType
from coreclue.model.value import Value
from coreclue.mystery.edit.changes import Change, change_for, changed, line_starts
from coreclue.mystery.edit.inserting import insert
from coreclue.mystery.edit.marking import Read, join_clues, mark, split_clue, text_in
from coreclue.mystery.edit.meant import mean
from coreclue.mystery.edit.places import Place, places_in, selected
from coreclue.mystery.edit.structure import Outline
from coreclue.mystery.edit.things import AnyThing, NewCard
from coreclue.mystery.parse.fields import read_heading
from coreclue.mystery.parse.meanings import Meaning
from coreclue.mystery.parse.text import inline

Index = Annotated[int, Meta(ge=0, le=100_000_000)]


class WordsInFile(Value, tag_field="on", tag="file"):
    file: str
    start: Index
    end: Index

    def located(self, mystery: Mystery) -> "WordsInFile":
        return self


class PlaceOnPage(Value):
    # The index of one of a scene's blocks, and a place in its text.
    block: Index
    at: Index


class WordsOnPage(Value, tag_field="on", tag="page"):
    """A selection on the scene page."""

    scene: str
    first: PlaceOnPage
    last: PlaceOnPage

    def located(self, mystery: Mystery) -> WordsInFile:
        if not (scene := mystery.scene_by_id.get(self.scene)):
            raise BadInput("That scene is not in your notes, so its words cannot be marked.")
        first, last = ((end.block, end.at) for end in (self.first, self.last))
        return WordsInFile(scene.file, *selected(mystery, scene, first, last))


def _clues_under(mystery: Mystery, words: WordsInFile) -> dict[str, list[Place]]:
    """Each clue that the words touch, with all of its places."""
    clues: dict[str, list[Place]] = {}
    for place in places_in(mystery):
        if place.kind == "clue" and place.file == words.file:
            clues.setdefault(place.id, []).append(place)
    return {
        id: places
        for id, places in clues.items()
        if any(place.start < words.end and words.start < place.end for place in places)
    }


class Asking(Value, tag_field="ask"):
    def changes(self, mystery: Mystery, read: Read) -> list[Change]:
        """`read` parses files as the mystery was parsed."""
        raise NotImplementedError


class AskToMark(Asking, tag="mark"):
    words: WordsInFile | WordsOnPage
    meaning: Meaning
    # The words stand for all of the clue that they are in.
    whole_clue: bool = False

    def changes(self, mystery: Mystery, read: Read) -> list[Change]:
        words = self.words.located(mystery)
        places = next(iter(_clues_under(mystery, words).values()), []) if self.whole_clue else []
        start, end = (places[0].start, places[-1].end) if places else (words.start, words.end)
        return mark(mystery, read, words.file, start, end, self.meaning)


class AskToSplit(Asking, tag="split"):
    """The second clue starts where the words do."""

    words: WordsInFile | WordsOnPage
    second: Meaning | None = None

    def changes(self, mystery: Mystery, read: Read) -> list[Change]:
        words = self.words.located(mystery)
        if not (clues := _clues_under(mystery, words)):
            raise BadInput("Select the words with which the second clue starts.")
        return split_clue(mystery, read, next(iter(clues)), words.start, self.second)


class AskToJoin(Asking, tag="join"):
    words: WordsInFile | WordsOnPage

    def changes(self, mystery: Mystery, read: Read) -> list[Change]:
        clues = list(_clues_under(mystery, self.words.located(mystery)))
        if len(clues) != 2:
            raise BadInput("Select from one clue into the next, to join the two.")
        return join_clues(mystery, read, *clues)


class AskToInsert(Asking, tag="insert"):
    file: str
    at: Index
    thing: AnyThing
    cards: tuple[NewCard, ...] = ()

    def changes(self, mystery: Mystery, read: Read) -> list[Change]:
        return insert(mystery, read, self.file, self.at, self.thing, self.cards)


class AskToAddScene(Asking, tag="add_scene"):
    title: str
    kind: SceneType = "core"
    after: str = ""
    # The scene that is to lead to it.
    led_from: str = ""

    def changes(self, mystery: Mystery, read: Read) -> list[Change]:
        outline = Outline(mystery, read)
        added = outline.add(self.title, self.after, self.kind)
        now = read(changed(mystery.files, added))
        new = [scene for scene in now.scenes if scene.id not in mystery.scene_by_id]
        if not new:
            raise BadInput(
                f'A heading called "{self.title}" would not be read as a scene. Choose another title.'
            )
        links = Outline(now, read).link(self.led_from, new[-1].id) if self.led_from else []
        return outline.changes_to(changed(now.files, links)) if links else added


class AskToRename(Asking, tag="rename"):
    scene: str
    title: str

    def changes(self, mystery: Mystery, read: Read) -> list[Change]:
        return Outline(mystery, read).rename(self.scene, self.title)


class AskToFollowHeading(Asking, tag="follow_heading"):
    """She has retyped the heading on this line, which `was` another. If it is a scene's, its links follow."""

    file: str
    line: Index
    was: str

    def changes(self, mystery: Mystery, read: Read) -> list[Change]:
        text = text_in(mystery, self.file)
        starts = line_starts(text)
        if not 0 < self.line < len(starts):
            return []
        start, end = starts[self.line - 1], starts[self.line] - 1
        before = read(changed(mystery.files, [Change(self.file, start, end, self.was)]))
        scene = next((s for s in before.scenes if (s.file, s.line) == (self.file, self.line)), None)
        title = read_heading(inline(text[start:end].lstrip("# ")).flat).title
        if not scene or not title or scene.title == title or not text.startswith("#", start):
            return []
        renamed = read(changed(before.files, Outline(before, read).rename(scene.id, title)))
        # The heading stays just as she typed it.
        own = renamed.scenes[before.scenes.index(scene)].line
        starts = line_starts(text_in(renamed, self.file))
        heading = Change(self.file, starts[own - 1], starts[own] - 1, text[start:end])
        return Outline(mystery, read).changes_to(changed(renamed.files, [heading]))


class AskToMove(Asking, tag="move"):
    scene: str
    before: str = ""

    def changes(self, mystery: Mystery, read: Read) -> list[Change]:
        return Outline(mystery, read).move(self.scene, self.before)


class AskToRemove(Asking, tag="remove"):
    scene: str

    def changes(self, mystery: Mystery, read: Read) -> list[Change]:
        return Outline(mystery, read).remove(self.scene)


class AskToType(Asking, tag="type"):
    scene: str
    types: tuple[SceneType, ...]

    def changes(self, mystery: Mystery, read: Read) -> list[Change]:
        return Outline(mystery, read).set_types(self.scene, self.types)


class AskToLink(Asking, tag="link"):
    source: str
    target: str
    linked: bool = True

    def changes(self, mystery: Mystery, read: Read) -> list[Change]:
        outline = Outline(mystery, read)
        return (outline.link if self.linked else outline.unlink)(self.source, self.target)


class AskToAccept(Asking, tag="accept"):
    """A finding's suggestion."""

    edit: Edit

    def changes(self, mystery: Mystery, read: Read) -> list[Change]:
        whole = change_for(mystery.files, self.edit)
        return Outline(mystery, read).changes_to(changed(mystery.files, [whole]))


class AskToMean(Asking, tag="mean"):
    finding: Finding

    def changes(self, mystery: Mystery, read: Read) -> list[Change]:
        return mean(self.finding, mystery.files)


AnyAsking = (
    AskToMark
    | AskToSplit
    | AskToJoin
    | AskToInsert
    | AskToAddScene
    | AskToRename
    | AskToFollowHeading
    | AskToMove
    | AskToRemove
    | AskToType
    | AskToLink
    | AskToAccept
    | AskToMean
)
