"""Collects the clues and revelations of every section, and gives each clue its scene, links and final words."""

from collections.abc import Mapping, Sequence

from coreclue.model.mystery import Clue, Revelation, Scene
from coreclue.model.names import fold
from coreclue.mystery.ids import Ids
from coreclue.mystery.parse.clues import Draft, read_clues
from coreclue.mystery.parse.doubts import Doubts
from coreclue.mystery.parse.link import Links
from coreclue.mystery.parse.placing import same_clue, take_place
from coreclue.mystery.parse.prerequisites import Prerequisites
from coreclue.mystery.parse.revelations import Entry, entries_of
from coreclue.mystery.parse.sections import Section
from coreclue.mystery.parse.sentences import Stretch
from coreclue.mystery.parse.sharing import to_share
from coreclue.mystery.parse.spans import Linker
from coreclue.mystery.parse.text import Text


class ClueList:
    def __init__(self, scenes: Mapping[str, Scene], links: Links, ids: Ids, doubts: Doubts) -> None:
        self.scenes, self.links, self.ids, self.doubts = scenes, links, ids, doubts
        self.revelations: list[Revelation] = []
        self._clues: dict[Draft, Clue] = {}
        # The clues that each scene's own text has.
        self._own: dict[str, list[Draft]] = {}
        self._supports: dict[Draft, list[str]] = {}
        self._homes: Sequence[tuple[Section, str]] = ()

    def gather(self, homes: Sequence[tuple[Section, str]]) -> None:
        """Each section comes with the id of its scene, or "" if it is in none."""
        self._homes = homes
        listed = {part for section, _ in homes if section.topic == "revelations" for part in section.walk()}
        for section, home in homes:
            for draft in section.contents.clues if home and section not in listed else ():
                self._add(draft, section.file, self._column(draft, section.file) or home)
                self._own.setdefault(home, []).append(draft)
        for section, home in homes:
            for position, entry in (
                enumerate(entries_of(section), 1) if section.topic == "revelations" else ()
            ):
                self._revelation(entry, position)
            for draft in section.contents.clues if not home or section in listed else ():
                self._outside(draft, section, quietly=section in listed)

    def _column(self, draft: Draft, file: str) -> str:
        """The scene that a table's column puts the clue in."""
        scene = self.links.scene_called(draft.place.strip("[]"), file) if draft.place else ""
        if draft.place and not scene:
            draft.text, draft.place = Text.join([draft.text, Text.of(f"({draft.place})")], " "), ""
        return scene

    def _outside(self, draft: Draft, section: Section, quietly: bool) -> None:
        """Outside every scene, only a floating clue or one that names its scene can be found."""
        if draft in self._supports:
            return
        if place := self._place(draft, section.file):
            if not same_clue(draft, self._own.get(place, ())):
                self._add(draft, section.file, place)
        elif "floating" in draft.tags:
            self._add(draft, section.file, "")
        elif draft.core and draft.abilities + draft.leads and not quietly:
            message = "This core clue is in no scene. Move it into one, or mark it (Floating)."
            self.doubts.add("clue-outside-scene", "warning", section.file, draft.line, message)

    def _place(self, draft: Draft, file: str) -> str:
        sure = draft.certain and not draft.leads and "floating" not in draft.tags
        return self._column(draft, file) or (take_place(draft, self.links.references, file) if sure else "")

    def _revelation(self, entry: Entry, position: int) -> None:
        id, heading, file = self.ids.make("r", entry.text), entry.heading(position), entry.section.file
        self.revelations.append(Revelation(id, entry.text, file, entry.piece.line, len(entry.ways)))
        aliases = [f"Revelation {heading.label[1:]}", entry.text.partition(":")[0]]
        self.links.revelations.add(id, heading, aliases=aliases)
        for piece in entry.ways:
            drafts = [c for c in entry.section.contents.clues if c.places and c.places[0][0] is piece]
            for draft in drafts or read_clues(piece.text, piece.line, self.doubts.vocabulary, listed=True):
                draft.certain, draft.places = True, draft.places or [(piece, draft.stretch)]
                place = self._place(draft, file)
                own = self._own.get(place, ())
                # Where a scene has clues of its own, the list only sums them up.
                if (same := same_clue(draft, own)) or (place and not own):
                    self._supports.setdefault(same or draft, []).append(id)
                if place and not own:
                    self._add(draft, file, place)
                elif place:
                    self._supports.setdefault(draft, [])

    def _add(self, draft: Draft, file: str, scene: str) -> None:
        title = self.scenes[scene].title if scene else ""
        self._clues[draft] = Clue(
            self.ids.make("c", title, draft.text.flat, *draft.abilities),
            scene,
            "",
            abilities=tuple(draft.abilities),
            all_abilities=draft.all_abilities,
            core=draft.core,
            cost=draft.cost or 0,
            tags=draft.clue_tags,
            test=draft.test,
            delay=draft.delay,
            name=draft.name,
            file=file,
            line=draft.line,
        )

    def finished(self, linker: Linker) -> tuple[Clue, ...]:
        named: dict[str, Clue] = {}
        for clue in self._clues.values():
            if clue.name and (first := named.setdefault(fold(clue.name), clue)) is not clue:
                message = (
                    f'The clue on line {first.line} is already called "{clue.name}". Rename one of them.'
                )
                self.doubts.add("duplicate-name", "warning", clue.file, clue.line, message)
        prerequisites = Prerequisites(named, self.doubts, self.links.loose_ends)
        for draft, clue in self._clues.items():
            bound = prerequisites.bound(self.links.destinations(clue, draft), draft)
            self.doubts.about_clue(bound, draft)
            spans = linker.spans(draft.text, clue.file, clue.scene)
            text, (shared, more) = "".join(span.text for span in spans), self._offered(draft)
            reveals = tuple(dict.fromkeys((*bound.reveals, *self._supports.get(draft, ()))))
            information = None if shared == text else shared
            self._clues[draft] = bound.but(
                text=text, spans=spans, information=information, more=more, reveals=reveals
            )
        for draft, targets in self.links.in_prose(self._homes, self._clues).items():
            self._clues[draft] = self._clues[draft].but(leads_to=targets)
        return tuple(self._clues.values())

    def _offered(self, draft: Draft) -> tuple[str, str]:
        """The words that are offered for sharing, and those after them that she may add."""
        everything = to_share(draft.text, self.doubts.vocabulary)
        told = to_share(draft.told, self.doubts.vocabulary) if draft.told else everything
        return told, everything[len(told) :].strip() if everything.startswith(told) else ""

    def marks(self) -> dict[int, list[tuple[Stretch, str]]]:
        """By a piece's identity: where in it each clue's words are, and the clue's id."""
        marks: dict[int, list[tuple[Stretch, str]]] = {}
        for draft, clue in self._clues.items():
            for piece, stretch in draft.places:
                marks.setdefault(id(piece), []).append((stretch, clue.id))
        return marks
