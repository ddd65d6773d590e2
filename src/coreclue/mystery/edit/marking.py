"""Writes into her text what she says some words are: a clue, a test, a person, a handout or just prose.

Every change is read back before it is offered, so one that would not mean what she asked is refused.
"""

from collections.abc import Callable, Sequence

from coreclue.model.errors import BadInput
from coreclue.model.mystery import Clue, Mystery, SourceFile
from coreclue.mystery.edit.changes import Change, changed, difference
from coreclue.mystery.edit.places import Place, places_in
from coreclue.mystery.edit.selection import enclosable
from coreclue.mystery.parse.meanings import INNER, Marked, Meaning, notation_in
from coreclue.mystery.parse.sentences import word_count

Read = Callable[[Sequence[SourceFile]], Mystery]
# What is left of a clue beside a selection joins it, if it has fewer words than this.
_SCRAP = 5


def mark(mystery: Mystery, read: Read, file: str, start: int, end: int, meaning: Meaning) -> list[Change]:
    """The changes that give this stretch of a file that meaning. `read` parses files as the mystery was parsed."""
    text = text_in(mystery, file)
    if meaning.kind == "test" and not meaning.abilities:
        raise BadInput("Choose the ability that is tested.")
    if meaning.kind in ("clue", "handout"):
        start, end = _with_scraps(text, [p for p in places_in(mystery) if p.file == file], start, end)
    return _checked(mystery, read, file, [(start, end, meaning)])


def split_clue(
    mystery: Mystery, read: Read, clue: str, at: int, second: Meaning | None = None
) -> list[Change]:
    """Makes two clues of one, the second starting at this place in its file. It is like the first unless given."""
    whole, (start, end) = _clue(mystery, clue)
    text, first = text_in(mystery, whole.file), meaning_of(mystery, whole)
    rest = next(enclosable(text, at, end), (end, end))[0]
    if not (word_count(text[start:rest]) and word_count(text[rest:end])):
        raise BadInput("Choose a place inside the clue, with words on both sides.")
    return _checked(mystery, read, whole.file, [(start, rest, first), (rest, end, second or first)])


def join_clues(mystery: Mystery, read: Read, one: str, other: str) -> list[Change]:
    """Makes one clue of two and the words between them. Any of their abilities finds it, at the lower price."""
    (first, (start, _)), (second, (_, end)) = sorted(
        (_clue(mystery, one), _clue(mystery, other)), key=lambda c: c[1]
    )
    if first is second or (first.scene, first.file) != (second.scene, second.file):
        raise BadInput("Only two clues of one scene can be joined.")
    both = first.but(
        abilities=tuple(dict.fromkeys(first.abilities + second.abilities)),
        core=first.core or second.core,
        cost=min(first.cost, second.cost),
        leads_to=tuple(dict.fromkeys(first.leads_to + second.leads_to)),
    )
    return _checked(mystery, read, first.file, [(start, end, meaning_of(mystery, both))])


def meaning_of(mystery: Mystery, clue: Clue) -> Meaning:
    leads_to = tuple(mystery.scene_by_id[id].title for id in clue.leads_to)
    return Meaning("clue", clue.abilities, clue.all_abilities, clue.core, clue.cost, leads_to)


def text_in(mystery: Mystery, name: str) -> str:
    file = next((file for file in mystery.files if file.name == name), None)
    if file is None:
        raise BadInput(f"{name} is not one of this mystery's files.")
    return file.text


def _clues_in(mystery: Mystery, file: str) -> list[Place]:
    return [place for place in places_in(mystery) if place.kind == "clue" and place.file == file]


def _clue(mystery: Mystery, id: str) -> tuple[Clue, tuple[int, int]]:
    clue = mystery.clue_by_id.get(id)
    places = [place for place in _clues_in(mystery, clue.file) if place.id == id] if clue else []
    if not clue or not places:
        raise BadInput("That clue is not written in a scene of these notes.")
    return clue, (places[0].start, places[-1].end)


def _with_scraps(text: str, places: Sequence[Place], start: int, end: int) -> tuple[int, int]:
    """The selection, with the rest of a test that it cuts, and the few words that it would leave of a clue."""
    for place in (p for p in places if p.kind in ("clue", "test") and p.start < end and start < p.end):
        most = _SCRAP if place.kind == "clue" else len(text)
        if place.start < start and word_count(text[place.start : start]) < most:
            start = place.start
        if end < place.end and word_count(text[end : place.end]) < most:
            end = place.end
    return start, end


def _checked(
    mystery: Mystery, read: Read, file: str, wanted: Sequence[tuple[int, int, Meaning]]
) -> list[Change]:
    notation = _Notation(text_in(mystery, file))
    added = [notation.add(*each) for each in wanted]
    changes, moved = notation.changes(file)
    after = read(changed(mystery.files, changes))
    places = [place for place in places_in(after) if place.file == file]
    for marked in added:
        start, end = moved[marked]
        if not _reads_as(after, [p for p in places if p.start < end and start < p.end], marked.meaning, file):
            raise BadInput(
                "Those words cannot be marked where they stand. Choose words of a scene's own text."
            )
    return changes


def _reads_as(mystery: Mystery, places: Sequence[Place], meaning: Meaning, file: str) -> bool:
    kinds = {place.kind for place in places}
    if meaning.kind == "prose":
        return not kinds & {"clue", "test", "person"}
    if meaning.kind == "handout":
        return "clue" not in kinds and any(handout.file == file for handout in mystery.handouts)
    if meaning.kind != "clue":
        return meaning.kind in kinds
    clues = [mystery.clue_by_id[place.id] for place in places if place.kind == "clue"]
    wanted = (meaning.core, meaning.cost, len(meaning.leads_to))
    return len(clues) == 1 and (clues[0].core, clues[0].cost, len(clues[0].leads_to)) == wanted


class _Notation:
    """A file's text without its marks, and the marks apart from it, so that they can be rearranged."""

    def __init__(self, written: str) -> None:
        found = list(notation_in(written))
        self.written = written
        # The stretches of the file that are notation, in order.
        self.cuts = sorted(cut for m, end in found for cut in ((m.start - 1, m.start), (m.end, end)))
        kept = zip(
            [0, *(end for _, end in self.cuts)],
            [*(start for start, _ in self.cuts), len(written)],
            strict=True,
        )
        self.text = "".join(written[start:end] for start, end in kept)
        self.marks = [Marked(self._bare(m.start), self._bare(m.end), m.meaning) for m, _ in found]

    def _bare(self, at: int) -> int:
        """A place in the file, as a place in the text without notation."""
        return at - sum(min(end, at) - start for start, end in self.cuts if start < at)

    def add(self, start: int, end: int, meaning: Meaning) -> Marked:
        """Marks a stretch of the file, and gives its first part."""
        stretches = list(enclosable(self.text, self._bare(start), self._bare(end)))
        if not stretches:
            raise BadInput("Select some words of a scene's text first.")
        following = Meaning("continued") if meaning.kind in ("clue", "handout") else meaning
        parts = [Marked(*each, following if n else meaning) for n, each in enumerate(stretches)]
        for part in parts[:1] if meaning.kind in INNER else parts:
            self.marks = [*(left for old in self.marks for left in self._beside(old, part)), part]
        return parts[0]

    def _beside(self, old: Marked, new: Marked) -> list[Marked]:
        """What is left of an earlier mark once a new one is made."""
        if old.end <= new.start or new.end <= old.start:
            return [old]
        inner, outer = (old, new) if old.meaning.kind in INNER else (new, old)
        nested = outer.start <= inner.start and inner.end <= outer.end
        if inner.meaning.kind in INNER and outer.meaning.kind not in (*INNER, "prose") and nested:
            return [old]
        if old.meaning.kind in INNER:
            return []
        before, after = (
            next(enclosable(self.text, *side), None) if side[0] < side[1] else None
            for side in ((old.start, new.start), (new.end, old.end))
        )
        rejoins = before and old.meaning.kind != "prose" and new.meaning.kind not in ("clue", "handout")
        sides = [(before, old.meaning), (after, Meaning("continued") if rejoins else old.meaning)]
        return [
            Marked(*side, meaning)
            for side, meaning in sides
            if side and (side[1] <= new.start or side[0] >= new.end)
        ]

    def changes(self, file: str) -> tuple[list[Change], dict[Marked, tuple[int, int]]]:
        """The changes that write the marks as they now stand, and where each mark's words will be."""
        # At one place, brackets close before others open, and an inner mark closes first and opens last.
        brackets = [
            (m.end, 0, m.meaning.kind not in INNER, f"]{{{m.meaning.written()}}}", m) for m in self.marks
        ]
        brackets += [(m.start, 1, m.meaning.kind in INNER, "[", m) for m in self.marks]
        text, at, starts, moved = "", 0, dict[Marked, int](), dict[Marked, tuple[int, int]]()
        for place, opens, _, bracket, marked in sorted(brackets, key=lambda each: each[:3]):
            text, at = text + self.text[at:place], place
            if opens:
                starts[marked] = len(text) + 1
            else:
                moved[marked] = (starts[marked], len(text))
            text += bracket
        return difference(file, self.written, text + self.text[at:]), moved
