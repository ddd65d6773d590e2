"""Puts the mystery together from the outline of her notes."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from coreclue.model.mystery import Block, Clue, Handout, Mystery, Revelation, Scene, SourceFile, StatBlock
from coreclue.model.names import fold
from coreclue.model.ruleset import Ruleset
from coreclue.mystery.edit.suggestions import Editor
from coreclue.mystery.ids import Ids
from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.card_names import CardNames
from coreclue.mystery.parse.clues import Draft
from coreclue.mystery.parse.directory import Directory
from coreclue.mystery.parse.doubts import Doubts
from coreclue.mystery.parse.fields import NAME, Heading, only_types
from coreclue.mystery.parse.handouts import Offer, loose_offers, section_offers
from coreclue.mystery.parse.link import Weaver
from coreclue.mystery.parse.outline import Outline, outline_of
from coreclue.mystery.parse.own_deck import own_deck
from coreclue.mystery.parse.people import foes_in, investigators_in, still_live
from coreclue.mystery.parse.sections import Section, read_sections
from coreclue.mystery.parse.spans import Linker
from coreclue.mystery.parse.stakes import Stakes
from coreclue.mystery.parse.text import Text
from coreclue.mystery.parse.vocabulary import Vocabulary

# Given the notes' file and the picture as written: its digest, or else why it cannot be used.
Pictures = Callable[[str, str], tuple[str | None, str]]

_NUMBERED = re.compile(r"(R\d{1,3})[:.)]\s")


def assemble(files: Sequence[SourceFile], ruleset: Ruleset, title: str, pictures: Pictures | None) -> Mystery:
    vocabulary = Vocabulary(ruleset)
    outline = outline_of([read_sections(file, vocabulary, alone=len(files) == 1) for file in files])
    return _Assembly(files, vocabulary, pictures).build(outline, title)


class _Assembly:
    def __init__(
        self, files: Sequence[SourceFile], vocabulary: Vocabulary, pictures: Pictures | None
    ) -> None:
        self.files, self.vocabulary, self.pictures = tuple(files), vocabulary, pictures
        self.ids = Ids()
        self.doubts = Doubts(Editor(files), vocabulary)
        self.scenes: dict[str, Scene] = {}
        self.weaver = Weaver(self.scenes, Directory(), Directory(), self.doubts)
        self.revelations: list[Revelation] = []
        self.drafts: list[tuple[Clue, Draft]] = []
        self.handouts: list[Handout] = []
        self.foes: list[StatBlock] = []
        # The prose of each scene, and under "" the background, with its file.
        self.notes: dict[str, list[tuple[Piece, str]]] = {"": []}

    def build(self, outline: Outline, title: str) -> Mystery:
        scenes = self._open_scenes(outline.scenes)
        for section in (s for group in (outline.background, *outline.scenes) for s in group):
            if section.topic == "revelations":
                self._revelations(section)
        for scene, sections in zip(scenes, outline.scenes, strict=True):
            self._gather(sections, scene)
        self._gather(outline.background, None, outline.title)
        homes = [(s, scene.id) for scene, group in zip(scenes, outline.scenes, strict=True) for s in group]
        homes += [(s, "") for s in (*outline.background, *outline.investigators, *outline.sources)]
        ruleset = self.vocabulary.ruleset
        deck = own_deck((section for section, _ in homes), ruleset, self.doubts)
        cards = CardNames(ruleset.deck.plus(deck), self.doubts)
        stakes = Stakes(cards, self.ids, self.doubts)
        for section, home in homes:
            stakes.gather(section, home)
        investigators, sources = self._people(outline.investigators, "p"), self._people(outline.sources, "o")
        if cards.deck.cards:
            investigators = [p.but(sheet=cards.dealt(p.sheet, p.file, p.line)) for p in investigators]
        linker = Linker(self.vocabulary, self.weaver.directory, self.foes, cards.deck)
        clues = self._clues(linker)
        self.weaver.report_one_sided()

        def blocks(id: str) -> tuple[Block, ...]:
            return tuple(linker.block(piece, file, id) for piece, file in self.notes[id])

        return Mystery(
            outline.title or title,
            background=blocks(""),
            scenes=tuple(s.but(leads_to=tuple(self.weaver.links[s.id]), notes=blocks(s.id)) for s in scenes),
            clues=clues,
            handouts=tuple(self.handouts),
            foes=tuple(self.foes),
            investigators=tuple(investigators),
            revelations=tuple(self.revelations),
            doubts=self.doubts.all(),
            files=self.files,
            loose_ends=tuple(dict.fromkeys(self.weaver.loose_ends)),
            deck=deck,
            challenges=tuple(stakes.challenges),
            sources=tuple(sources),
            reactions=stakes.reactions(),
        )

    def _open_scenes(self, groups: list[list[Section]]) -> list[Scene]:
        written = [
            (*group[0].heading.types, *(t for s in group for t in s.contents.types)) for group in groups
        ]
        taken = {kind for types in written for kind in types}
        for (section, *_), types in zip(groups, written, strict=True):
            heading = section.heading
            # A scene called "Finale" is one, unless she has marked another.
            called = only_types(re.sub(r"(?i)^the ", "", heading.title))
            types = types or tuple(kind for kind in called if kind not in taken and kind != "pipe")
            id = self.ids.make("s", heading.title)
            self.scenes[id] = Scene(
                id,
                heading.title,
                tuple(dict.fromkeys(types)),
                name=heading.name,
                file=section.file,
                line=section.line,
                label=heading.label if heading.label != heading.title else "",
            )
            self.notes[id], self.weaver.links[id] = [], {}
            self.weaver.directory.add(id, heading, section.file, section.aliases)
        return list(self.scenes.values())

    def _revelations(self, section: Section) -> None:
        entries = [(child.piece, 0) for child in section.children if child.piece]
        for piece in section.pieces if not entries else ():
            if piece.kind == "item" and piece.depth > 1 and entries:
                entries[-1] = (entries[-1][0], entries[-1][1] + (piece.depth == 2))
            elif piece.kind == "item":
                entries.append((piece, 0))
        by_line = {child.line: sum(p.kind == "item" for p in child.pieces) for child in section.children}
        for position, (piece, listed) in enumerate(entries, 1):
            plain, named = NAME.sub("", piece.text.flat), NAME.search(piece.text.plain)
            label = found[1] if (found := _NUMBERED.match(plain)) else f"R{position}"
            id = self.ids.make("r", plain)
            self.revelations.append(
                Revelation(id, plain, section.file, piece.line, by_line.get(piece.line, listed))
            )
            heading = Heading(plain[found.end() :] if found else plain, label, name=named[1] if named else "")
            self.weaver.revelations.add(
                id, heading, aliases=[f"Revelation {label[1:]}", plain.partition(":")[0]]
            )

    def _gather(self, sections: list[Section], scene: Scene | None, title: str = "") -> None:
        id = scene.id if scene else ""
        parents = {child: section for section in sections for child in section.children}
        for section in sections:
            parent, own = parents.get(section), not scene or section is not sections[0]
            prose = self._fields(section, scene) if scene else self._unplaced(section)
            sheets, entry = foes_in(section, parent.heading.title if parent else "Foe", own, self.vocabulary)
            for sheet, line in sheets:
                self.foes.append(
                    StatBlock(self.ids.make("f", sheet.name), sheet, id or None, section.file, line)
                )
            handout = own and (section.topic == "handout" or bool(parent and parent.topic == "handouts"))
            if handout:
                offers, prose = section_offers(section.heading.title, section.line, prose)
            else:
                offers = list(loose_offers(prose)) if scene or section.topic == "handouts" else []
                offers += [o for o in loose_offers(prose) if o.picture] if not offers else []
            for offer in offers:
                self._handout(offer, section.file, id)
            if entry:
                clued = {piece.line for piece in section.contents.clue_pieces}
                prose = [p for p in prose if p.line in clued or still_live(p, self.vocabulary)]
            for piece in prose if scene else ():
                self.doubts.about_prose(piece, section.file)
            heading = section.piece or (None if scene or not section.aliases else _file_heading(section))
            spent = not prose and (entry or (handout and offers) or (section.topic == "list" and scene))
            # A foe's heading stays, since its name is what she taps.
            spent = spent or bool(not prose and section.written and not section.written.profiles)
            if own and heading and not spent and heading.text.flat != title:
                prose = [heading, *prose]
            self.notes[id] += [(piece, section.file) for piece in prose]

    def _fields(self, section: Section, scene: Scene) -> list[Piece]:
        """Takes a section's leads and clues for the scene, and gives back its prose."""
        contents = section.contents
        bare = {id(lead.piece) for lead in contents.leads if self.weaver.lead(scene, lead)}
        for piece in contents.type_lines if not contents.types else ():
            message = (
                f'"{piece.text.flat[:60]}" names no scene type that Coreclue knows. Use Introduction, Core,'
                " Alternate, Antagonist Reaction, Hazard, Sub-Plot or Conclusion."
            )
            self.doubts.add("unknown-scene-type", "warning", section.file, piece.line, message)
        for one, other in pairwise(contents.type_lines):
            if other.line > one.line + 3:
                message = (
                    f'"{scene.title}" already has a type. If a new scene starts here, give it a heading.'
                )
                self.doubts.add("missing-heading", "warning", section.file, other.line, message)
        if section.topic == "revelations":
            return list(section.pieces)
        for draft in contents.clues:
            self._draft(draft, section.file, self._place(draft, section.file) or scene.id)
        return [piece for piece in contents.prose if id(piece) not in bare]

    def _unplaced(self, section: Section) -> list[Piece]:
        """Outside every scene, only a floating clue or one that names its scene can be found."""
        taken = set()
        for draft in section.contents.clues:
            place = self._place(draft, section.file)
            if place or "floating" in draft.tags:
                self._draft(draft, section.file, place)
                taken.add(draft.line)
            elif draft.core and section.topic != "revelations":
                message = "This core clue is in no scene. Move it into one, or mark it (Floating)."
                self.doubts.add("clue-outside-scene", "warning", section.file, draft.line, message)
        contents = section.contents
        pieces = {id(p): p for p in (*contents.prose, *contents.type_lines, *contents.clue_pieces)}
        return sorted((p for p in pieces.values() if p.line not in taken), key=lambda piece: piece.line)

    def _place(self, draft: Draft, file: str) -> str:
        name = self.weaver.directory.exactly(draft.place.strip("[]"), file) if draft.place else None
        if draft.place and not (name and name.id):
            draft.text = Text.join([draft.text, Text.of(f"({draft.place})")], " ")
        return name.id if name else ""

    def _draft(self, draft: Draft, file: str, scene: str) -> None:
        title = self.scenes[scene].title if scene else ""
        clue = Clue(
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
        self.drafts.append((clue, draft))

    def _clues(self, linker: Linker) -> tuple[Clue, ...]:
        named: dict[str, Clue] = {}
        for clue, _ in self.drafts:
            if clue.name and (first := named.setdefault(fold(clue.name), clue)) is not clue:
                message = (
                    f'The clue on line {first.line} is already called "{clue.name}". Rename one of them.'
                )
                self.doubts.add("duplicate-name", "warning", clue.file, clue.line, message)
        clues = []
        for clue, draft in self.drafts:
            bound = self.weaver.prerequisites(self.weaver.destinations(clue, draft), draft, named)
            self.doubts.about_tests(draft.text, clue.file, clue.line)
            spans = linker.spans(draft.text, clue.file, clue.scene)
            clues.append(bound.but(text="".join(span.text for span in spans), spans=spans))
        return tuple(clues)

    def _handout(self, offer: Offer, file: str, scene: str) -> None:
        image = None
        if offer.picture and self.pictures:
            image, trouble = self.pictures(file, offer.picture)
            if not image:
                self.doubts.add("missing-picture", "advice", file, offer.line, trouble)
        if image or offer.text:
            id = self.ids.make("h", offer.title, offer.picture, offer.text if not offer.picture else "")
            self.handouts.append(Handout(id, scene, offer.title, offer.text, image, file, offer.line))

    def _people(self, sections: list[Section], kind: str) -> list[StatBlock]:
        people = []
        for section in sections:
            sheets = investigators_in(section, self.vocabulary)
            for sheet, line in sheets:
                people.append(StatBlock(self.ids.make(kind, sheet.name), sheet, None, section.file, line))
            if [line for _, line in sheets] != [section.line] and (prose := self._unplaced(section)):
                self.notes[""] += [(piece, section.file) for piece in (section.piece, *prose) if piece]
            elif (
                not sheets
                and section.piece
                and section.topic not in ("people", "sources")
                and not section.written
            ):
                self.notes[""].append((section.piece, section.file))
        return people


def _file_heading(section: Section) -> Piece:
    return Piece("heading", Text.of(section.heading.title), section.line, 2)
