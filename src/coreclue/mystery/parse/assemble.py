"""Puts the mystery together from the outline of her notes."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from coreclue.content.word_lists import words
from coreclue.model.deck import Deck
from coreclue.model.mystery import Block, Handout, Mystery, Person, Scene, SourceFile, StatBlock
from coreclue.model.names import shortened
from coreclue.model.ruleset import Ruleset
from coreclue.mystery.edit.suggestions import Editor
from coreclue.mystery.ids import Ids
from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.body import Body
from coreclue.mystery.parse.card_names import CardNames
from coreclue.mystery.parse.clue_list import ClueList
from coreclue.mystery.parse.directory import Directory
from coreclue.mystery.parse.doubts import Doubts
from coreclue.mystery.parse.fields import only_types
from coreclue.mystery.parse.habits import vocabulary_of
from coreclue.mystery.parse.handouts import Offer, loose_offers, marked_offers, section_offers
from coreclue.mystery.parse.link import Links
from coreclue.mystery.parse.listed import listed_in
from coreclue.mystery.parse.names import Cast
from coreclue.mystery.parse.outline import Outline, outline_of
from coreclue.mystery.parse.own_deck import own_deck
from coreclue.mystery.parse.pages import Pages
from coreclue.mystery.parse.people import foes_in, party_in, unclear_in
from coreclue.mystery.parse.references import References
from coreclue.mystery.parse.sections import Section, read_sections
from coreclue.mystery.parse.spans import Linker
from coreclue.mystery.parse.stakes import Stakes
from coreclue.mystery.parse.text import Text
from coreclue.mystery.parse.vocabulary import Vocabulary

# Given the notes' file and the picture as written: its digest, or else why it cannot be used.
Pictures = Callable[[str, str], tuple[str | None, str]]


def assemble(files: Sequence[SourceFile], ruleset: Ruleset, title: str, pictures: Pictures | None) -> Mystery:
    vocabulary = vocabulary_of([file.text for file in files], ruleset)
    outline = outline_of([read_sections(file, vocabulary, alone=len(files) == 1) for file in files])
    return _Assembly(files, vocabulary, pictures, outline).build(title)


class _Assembly:
    def __init__(
        self, files: Sequence[SourceFile], vocabulary: Vocabulary, pictures: Pictures | None, outline: Outline
    ) -> None:
        self.files, self.vocabulary, self.pictures, self.outline = tuple(files), vocabulary, pictures, outline
        self.ids, self.pages = Ids(), Pages(files)
        self.doubts = Doubts(Editor(files), vocabulary)
        self.scenes: dict[str, Scene] = {}
        self.directory = Directory()
        self._open_scenes()
        # Each section of the story, with the id of its scene, or "" for the background.
        self.homes = [(s, id) for id, group in zip(self.scenes, outline.scenes, strict=True) for s in group]
        self.homes += [(section, "") for section in outline.background]
        self.cast, self.mentions = self._cast()
        references = References(self.scenes, self.directory, self.cast, self.mentions)
        self.links = Links(self.scenes, self.directory, references, self.doubts)
        self.clues = ClueList(self.scenes, self.links, self.ids, self.doubts)
        self.handouts: list[Handout] = []
        self.foes: list[StatBlock] = []
        self.bodies: dict[str, list[Body]] = {id: [] for id in ("", *self.scenes)}

    def build(self, title: str) -> Mystery:
        outline, ruleset = self.outline, self.vocabulary.ruleset
        self.clues.gather(self.homes)
        for scene, sections in zip(self.scenes.values(), outline.scenes, strict=True):
            self._gather(sections, scene)
        self._gather(outline.background, None)
        homes = [*self.homes, *((s, "") for s in (*outline.investigators, *outline.sources))]
        deck = own_deck((section for section, _ in homes), ruleset, self.doubts)
        cards = CardNames(ruleset.deck.plus(deck), self.doubts)
        stakes = self._stakes(cards, homes)
        investigators, sources = self._sheets(outline.investigators, "p"), self._sheets(outline.sources, "o")
        if cards.deck.cards:
            investigators = [p.but(sheet=cards.dealt(p.sheet, p.file, p.line)) for p in investigators]
        linked = cards.deck if ruleset.system.harm_cards else Deck(hazards=deck.hazards)
        linker = Linker(self.vocabulary, self.links.references, self.cast, self.foes, linked)
        clues = self.clues.finished(linker)
        marks = self.clues.marks()

        def blocks(id: str) -> tuple[Block, ...]:
            return tuple(block for body in self.bodies[id] for block in body.blocks(linker, id, marks))

        scenes = self.links.finished(
            [scene.but(notes=blocks(id)) for id, scene in self.scenes.items()],
            {clue.scene for clue in clues if clue.core},
        )
        players = {each.sheet.name for each in investigators}
        listed = listed_in(self.homes, self.cast, self.handouts, self.vocabulary)
        others = {*players, *cards.deck.hazards, *(each.name for each in listed if each.kind != "person")}
        return Mystery(
            outline.title or title,
            background=blocks(""),
            scenes=scenes,
            clues=clues,
            handouts=tuple(self.handouts),
            foes=tuple(self.foes),
            investigators=tuple(investigators),
            revelations=tuple(self.clues.revelations),
            doubts=self.doubts.all(self.files),
            files=self.files,
            loose_ends=tuple(dict.fromkeys(self.links.loose_ends)),
            deck=deck,
            challenges=tuple(stakes.challenges),
            sources=tuple(sources),
            reactions=stakes.reactions(),
            people=tuple(
                Person(n, tuple(self.mentions.get(n, ()))) for n in self.cast.names if n not in others
            ),
            listed=tuple(each for each in listed if each.name not in players),
            printed=self.pages.printed,
        )

    def _open_scenes(self) -> None:
        groups = self.outline.scenes
        written = [
            (*group[0].heading.types, *(t for s in group for t in s.contents.types)) for group in groups
        ]
        taken = {kind for types in written for kind in types}
        for (section, *_), types in zip(groups, written, strict=True):
            heading = section.heading
            # A scene called "Finale" is one, unless she has marked another.
            title = re.sub(r"(?i)^the ", "", heading.title)
            called = [
                kind
                for kind in only_types(title)
                if kind != "pipe" and (kind == "reaction" or kind not in taken)
            ]
            if not called and section is groups[-1][0] and words("aftermath").fullmatch(title):
                called = ["denouement"]
            id = self.ids.make("s", heading.title)
            self.scenes[id] = Scene(
                id,
                heading.title,
                tuple(dict.fromkeys(types or called)),
                name=heading.name,
                file=section.file,
                line=section.line,
                label=heading.label if heading.label != heading.title else "",
                page=self.pages.at(section.file, section.line),
            )
            self.directory.add(id, heading, section.file, section.aliases)

    def _cast(self) -> tuple[Cast, dict[str, Counter[str]]]:
        """The people, and how often each scene names each of them."""
        texts = [
            (piece.text, home)
            for section, home in (*self.homes, *((s, "") for s in self.outline.sources))
            for piece in section.story
        ]
        titles = [scene.title for scene in self.scenes.values()]
        cast, mentions = Cast((text for text, _ in texts), self.vocabulary, titles), dict[str, Counter[str]]()
        for text, home in texts:
            for start, end, name in cast.find(text.live) if home else ():
                # Her bold marks where a person is met.
                mentions.setdefault(name, Counter())[home] += 1 + text.bold(start, end)
        return cast, mentions

    def _gather(self, sections: list[Section], scene: Scene | None) -> None:
        home = scene.id if scene else ""
        parents = {child: section for section in sections for child in section.children}
        for section in sections:
            parent, own = parents.get(section), not scene or section is not sections[0]
            hidden = self._fields(section, scene) if scene else set()
            body = Body(section, [piece for piece in section.contents.body if id(piece) not in hidden])
            if not scene:
                body.pieces = sorted(
                    {id(p): p for p in (*section.contents.type_lines, *body.pieces)}.values(),
                    key=lambda p: p.line,
                )
                self.links.drawn(section)
            self._foes(body, parent.heading.title if parent else "Foe", own, home)
            self._handouts(
                body,
                own and (section.topic == "handout" or bool(parent and parent.topic == "handouts")),
                home,
            )
            if scene:
                self.doubts.about_section(section, offered=bool(body.handouts) and section.topic == "handout")
                self.links.drawn(section)
            heading = section.piece or (None if scene or not section.aliases else _file_heading(section))
            # A foe's heading stays, since its name is what she taps.
            named = any(stats.name for stats in section.contents.stats)
            spent = not body.pieces and (
                (body.places and not named)
                or section.topic == "list"
                or (section.written and not section.written.profiles)
            )
            if (
                own
                and heading
                and body.titled
                and not spent
                and not section.heading_is_clue
                and (scene or heading.text.flat != self.outline.title)
            ):
                body.pieces.insert(0, heading)
            self.bodies[home].append(body)

    def _fields(self, section: Section, scene: Scene) -> set[int]:
        """Binds a section's lead lines, and gives the identities of those that say nothing but names."""
        contents = section.contents
        for piece in contents.type_lines if not contents.types else ():
            message = (
                f'"{shortened(piece.text.flat, 60)}" names no scene type that Coreclue knows. Use Introduction, Core,'
                " Alternate, Antagonist Reaction, Hazard, Sub-Plot or Conclusion."
            )
            self.doubts.add("unknown-scene-type", "warning", section.file, piece.line, message)
        for one, other in pairwise(contents.type_lines):
            if other.line > one.line + 3:
                message = (
                    f'"{scene.title}" already has a type. If a new scene starts here, give it a heading.'
                )
                self.doubts.add("missing-heading", "warning", section.file, other.line, message)
        return {id(lead.piece) for lead in contents.leads if self.links.lead(scene, lead)}

    def _foes(self, body: Body, above: str, own: bool, home: str) -> None:
        section = body.section
        sheets, entry = foes_in(section, above, own, self.vocabulary)
        for sheet, line, stats in sheets:
            self.foes.append(
                StatBlock(self.ids.make("f", sheet.name), sheet, home or None, section.file, line)
            )
            body.places.append((stats.line, self.foes[-1].id))
        # The card has the foe's name, and stands in for a heading that its figures follow at once.
        body.titled = not (entry and not any(piece.line < body.places[0][0] for piece in body.pieces))
        for line, what, _ in unclear_in(section, self.vocabulary):
            self.doubts.add("unclear-stat-block", "advice", section.file, line, f"In this stat block, {what}")
        if entry and not home:
            # What is said of a foe in a bestiary is shown on its card.
            on_card = {id(p) for p in section.contents.prose if not p.quote and "[[" not in p.text.plain}
            body.pieces = [piece for piece in body.pieces if id(piece) not in on_card]

    def _handouts(self, body: Body, is_handout: bool, home: str) -> None:
        section = body.section
        if is_handout:
            offers = section_offers(section.heading.title, section.line, section.contents, self.vocabulary)
        else:
            offers = list(loose_offers(section.contents, aloud=bool(home) or section.topic == "handouts"))
        for offer in (*offers, *marked_offers(section.contents.body)):
            if made := self._handout(offer, section.file, home):
                body.handouts |= dict.fromkeys(
                    map(id, offer.pieces), (made.id, "aloud" if offer.aloud else "handout")
                )
                body.places += [(offer.picture_line, made.id)] if made.image else []
                body.places += [(offer.line, made.id)] if offer.marked else []
                body.pictures |= {offer.picture_line} if made.image else set()

    def _handout(self, offer: Offer, file: str, scene: str) -> Handout | None:
        image = None
        if offer.picture and self.pictures:
            image, trouble = self.pictures(file, offer.picture)
            if not image:
                self.doubts.add("missing-picture", "advice", file, offer.line, trouble)
        if not image and not offer.text:
            return None
        id = self.ids.make("h", offer.title, offer.picture, offer.text if not offer.picture else "")
        self.handouts.append(Handout(id, scene, offer.title, offer.text, image, file, offer.line))
        return self.handouts[-1]

    def _stakes(self, cards: CardNames, homes: list[tuple[Section, str]]) -> Stakes:
        stakes = Stakes(cards, self.ids, self.doubts)
        bodies = {body.section: body for bodies in self.bodies.values() for body in bodies}
        for section, home in homes:
            before = len(stakes.challenges)
            stakes.gather(section, home)
            if home:
                bodies[section].places += [(c.line, c.id) for c in stakes.challenges[before:] if c.scene]
        return stakes

    def _sheets(self, sections: list[Section], kind: str) -> list[StatBlock]:
        people, rest = party_in(sections, self.vocabulary)
        for section in rest:
            contents = section.contents
            pieces = sorted(
                {id(p): p for p in (*contents.type_lines, *contents.body)}.values(), key=lambda p: p.line
            )
            lone = not contents.stats and section.topic not in ("people", "sources") and not section.written
            if pieces or lone:
                self.bodies[""].append(Body(section, [piece for piece in (section.piece, *pieces) if piece]))
        return [StatBlock(self.ids.make(kind, s.name), s, None, file, line) for s, file, line in people]


def _file_heading(section: Section) -> Piece:
    return Piece("heading", Text.of(section.heading.title), section.line, 2)
