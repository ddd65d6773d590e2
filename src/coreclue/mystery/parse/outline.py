"""Decides which sections are scenes, and which are background."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from coreclue.content.word_lists import any_of
from coreclue.model.errors import BadInput
from coreclue.mystery.parse.audience import is_table_talk
from coreclue.mystery.parse.directory import Directory
from coreclue.mystery.parse.party import adopt_party, take_party
from coreclue.mystery.parse.sections import Section, is_flat
from coreclue.mystery.parse.sentences import topics

MAX_SCENES = 5000

_BACKGROUND = re.compile(rf"(?:the\s)?(?:{any_of('gm')}['’]?s?\s)?{any_of('background')}(?:\s?[:(].*)?", re.I)
_AFTERMATH = re.compile(rf"(?:the\s)?{any_of('aftermath')}(?:\s?[:(].*)?", re.I)
_NO_SCENE = re.compile(r"type: ?(?:npc|character|person|faction|item|lore|note)", re.I)
_ADVICE = re.compile(r"(?:playing|portraying|running|what\sif|if)\s", re.I)
_GROUP = re.compile(rf"(?:the\s)?{any_of('groups')}", re.I)
# With this many scenes marked alike, a heading that is not so marked is no scene.
_A_PATTERN = 5


@dataclass(slots=True)
class Outline:
    title: str = ""
    # Each scene's own section, then those beneath it.
    scenes: list[list[Section]] = field(default_factory=list)
    background: list[Section] = field(default_factory=list)
    investigators: list[Section] = field(default_factory=list)
    sources: list[Section] = field(default_factory=list)


def outline_of(roots: Sequence[Section]) -> Outline:
    for root in roots:
        adopt_party(root)
    sorter = _Sorter(roots)
    for root in roots:
        sorter.sort(root, top=len(roots) == 1, file=True)
    outline = sorter.outline
    for sections in (outline.background, *outline.scenes):
        outline.investigators += take_party(sections)
    if not outline.scenes:
        # Notes with nothing like a scene still run, as prose under their headings.
        usable = [s for s in outline.background if s.pieces and s.topic in ("", "list")]
        kept = set(usable)
        outline.scenes = [[section] for section in usable]
        outline.background = [section for section in outline.background if section not in kept]
    if len(outline.scenes) > MAX_SCENES:
        raise too_many_scenes()
    fronts = [r for r in roots if len(roots) == 1 or r.file.lower() in ("index.md", "readme.md")]
    named = [r for r in fronts if len(roots) == 1 or r.heading.title.lower() not in ("index", "readme")]
    outline.title = (named[0].piece.text.flat if named[0].piece else named[0].heading.title) if named else ""
    return outline


def too_many_scenes() -> BadInput:
    return BadInput(f"These notes have more than {MAX_SCENES:,} scenes. Split them into several mysteries.")


def _typed(section: Section) -> bool:
    """It says that it is a scene, so it is one even inside another."""
    contents = section.contents
    suffixed = section.heading.types and contents.declared
    return bool(contents.type_lines or section.heading.numbered or suffixed) and section.topic != "list"


def _declared(section: Section) -> bool:
    if section.topic == "list":
        return False
    lists = [child for child in section.children if child.topic == "list"]
    own = section.contents.declared or section.heading.types or section.heading.numbered
    return bool(own or any(child.contents.declared for child in lists))


def _has_stats(section: Section) -> bool:
    return any(part.contents.stats for part in section.walk())


def _has_clues(section: Section) -> bool:
    parts = [section, *(child for child in section.children if child.topic == "list")]
    return any(
        c.certain and "floating" not in c.tags and not c.place for s in parts for c in s.contents.clues
    )


def _titled_as_background(section: Section) -> bool:
    return any(
        _BACKGROUND.fullmatch(part) for part in (section.heading.title, *section.heading.title.split(" / "))
    )


def _has_tests(section: Section) -> bool:
    return any(re.search(r"\btests?\b", piece.text.plain) for piece in section.contents.body)


def _is_pasted_sidebar(section: Section) -> bool:
    """Whether it only advises the GM. Pasted text shows no boxes, so a sidebar's title looks like a scene's."""
    prose = " ".join(piece.text.plain for piece in section.story)
    advises = _ADVICE.match(section.heading.title) or is_table_talk(prose)
    alone = not (section.children or section.contents.clues or _has_tests(section))
    return bool(advises and alone and section.file.lower().endswith(".txt"))


def _is_played(section: Section) -> bool:
    """Whether it has a type, a number or a clue, and is neither background nor a list."""
    if section.topic or (_titled_as_background(section) and not _declared(section)):
        return False
    lists = [child for child in section.children if child.topic == "list"]
    clues = any(not clue.place for part in (section, *lists) for clue in part.contents.clues)
    return bool(_declared(section) or section.heading.label or clues)


def _groups_among(sections: Sequence[Section]) -> set[Section]:
    """The headings of one level, such as the days of a week, that have no clues but stand over scenes that do."""

    def scenes(section: Section) -> list[Section]:
        return [child for child in section.children if not child.topic and child.contents.clues]

    groups = [section for section in sections if scenes(section)]
    titles = [child.heading.title for section in groups for child in scenes(section)]
    bare = sum(not section.contents.body for section in groups)
    unlike = len(set(titles)) == len(titles) >= _A_PATTERN
    holds_clues = any(_is_played(s) and (s.contents.clues or _declared(s)) for s in sections)
    return set(groups) if unlike and 2 * bare > len(groups) > 1 and not holds_clues else set()


class _Sorter:
    def __init__(self, roots: Sequence[Section]) -> None:
        self.outline = Outline()
        sections = [section for root in roots for section in root.walk()]
        self.linked = _link_targets(sections)
        self.groups = {group for root in roots for group in _groups_among(root.children)} - self.linked
        declared = [section for section in sections if _declared(section)]
        self.published = len(declared) > 1
        self.folders = {PurePosixPath(section.file).parent for section in declared}
        self.shallowest = min((section.level for section in declared), default=0)
        starts = [s for s in declared if "introduction" in (*s.heading.types, *s.contents.types)]
        self.start = starts[0] if starts and len(roots) == 1 else None
        self.played = (
            [s for s in sections[1:] if _is_played(s) or s in self.linked] if len(roots) == 1 else []
        )
        sure = [s for s in self.played if s in self.linked or _declared(s) or s.contents.clues]
        if len(sure) >= 3:
            # A number on a heading above all of these numbers a part of the book, and no scene.
            highest = min(each.level for each in sure)
            self.played = [s for s in self.played if s.level >= highest]
        numbered = [section for section in self.played if section.heading.label]
        if len(numbered) >= 3:
            # Before scene 1, a section that only mentions abilities is a preface.
            self.played = [
                s for s in self.played if s.line >= numbered[0].line or _declared(s) or _has_clues(s)
            ]
        self.played_level = min((section.level for section in self.played), default=0)
        self._played = set(self.played)
        marked = [s for s in self.played if _declared(s) or s.heading.label]
        self.marked = set(marked) if len(marked) >= _A_PATTERN and is_flat(roots[0]) else set()

    def sort(self, section: Section, top: bool = False, file: bool = False) -> None:
        below = [part for part in section.walk() if part is not section]
        if section.topic == "people" and _has_stats(section):
            self.outline.investigators += section.walk()
        elif section.topic == "sources" and _has_stats(section):
            self.outline.sources += section.walk()
        elif section.topic and not _declared(section) and not (section.topic == "people" and top):
            self._aside(section)
        elif self._holds_scenes(section, below, top):
            self._container(section)
        elif not top and self._only_written(section):
            self._beside(section)
        elif self._continues(section):
            self.outline.scenes[-1] += section.walk()
        elif self._is_background(section, below, file):
            self.outline.background += section.walk()
        else:
            scene: list[Section] = []
            self.outline.scenes.append(scene)
            scene += self._within(section)

    def _continues(self, section: Section) -> bool:
        """Whether it is a heading within the scene above, though it has the level of a scene."""
        if not self.outline.scenes or section in self.linked or section.heading.label:
            return False
        stats, title = section.contents.stats, section.heading.title
        # A scene that opens with a fight has clues, and a foe with a name of its own.
        own_name = bool(stats and stats[0].name and not topics(stats[0].name) & topics(title))
        foe = bool(stats and stats[0].line <= section.line + 2) and not (own_name and section.contents.clues)
        if _declared(section):
            # The last line of a scene, which says where it leads, may stand after a foe's figures.
            led = any(part.contents.leads for part in self.outline.scenes[-1])
            only_leads_on = not _typed(section) and all(x.kind != "in" for x in section.contents.leads)
            return foe and only_leads_on and not led and section.file == self.outline.scenes[-1][0].file
        if self.played and section.line < self.played[-1].line and _is_pasted_sidebar(section):
            return True
        inside = bool(self.played) and (section.line <= self.played[-1].line or bool(stats))
        if (
            not inside
            or _AFTERMATH.fullmatch(title)
            or _GROUP.fullmatch(title)
            or _BACKGROUND.fullmatch(title)
        ):
            return False
        above = self.outline.scenes[-1][0]
        return section.level >= above.level and bool(self.marked or foe or not section.piece)

    def _aside(self, section: Section) -> None:
        scenes = self.outline.scenes
        # A list of clues or a handout at the scenes' own level belongs to the scene above it.
        above = scenes and scenes[-1][0].file == section.file and section.topic in ("list", "handout")
        if above and (_has_clues(section) or not section.contents.clues):
            scenes[-1] += section.walk()
        else:
            self.outline.background += section.walk()

    def _only_written(self, section: Section) -> bool:
        """It is there for its Challenge, cards, foe or reactions, and is no scene."""
        parts = list(section.walk())
        if _declared(section) or section in self.linked or any(map(_has_clues, parts)):
            return False
        if any(part.contents.leads for part in parts if not part.written):
            return False
        own = section.written
        # Among rough notes, where no scene says that it is one, prose around a Challenge is a scene.
        if section.contents.prose and not (self.published or own.cards or own.reactions or own.profiles):
            return False
        return bool(own) or (not section.contents.prose and any(part.written for part in parts))

    def _beside(self, section: Section) -> None:
        scenes, own = self.outline.scenes, section.written
        # A Challenge at the scenes' own level belongs to the scene above it.
        if own.challenges and not own.reactions and scenes and scenes[-1][0].file == section.file:
            scenes[-1] += section.walk()
        else:
            self.outline.background += section.walk()

    def _holds_scenes(self, section: Section, below: list[Section], top: bool) -> bool:
        if _declared(section):
            return False
        if section in self.groups:
            return True
        # In a file that is one scene, a Lead-Out may sit under any of its headings.
        if any(_typed(part) for part in below) or sum(map(_declared, below)) > (not top):
            return True
        plain = [child for child in section.children if not child.topic and not child.contents.stats]
        if section not in self.linked and any(part in self.linked for part in below if not part.topic):
            return True
        if len(plain) > 1 and all(child.heading.label for child in plain) and not section.heading.label:
            return True
        return bool(plain) and (top or bool(_GROUP.fullmatch(section.heading.title)))

    def _container(self, section: Section) -> None:
        lists = []
        if _has_clues(section) and any(clue.core or clue.leads for clue in section.contents.clues):
            self.outline.scenes.append([section])
        elif _has_clues(section) and section.children[0].topic == "list" and not self._placed(section):
            lists = [section.children[0]]
            self.outline.scenes.append([section, *lists[0].walk()])
        else:
            self.outline.background.append(section)
        for child in section.children[len(lists) :]:
            self.sort(child)

    def _placed(self, section: Section) -> bool:
        return any(clue.place for clue in section.children[0].contents.clues)

    def _is_background(self, section: Section, below: list[Section], file: bool) -> bool:
        if _declared(section) or section in self.linked:
            return False
        parts = (section, *below)
        if any(x.kind != "prose" for part in parts for x in part.contents.leads):
            return False
        if _titled_as_background(section):
            return (
                not any(
                    c.core and c.abilities + c.leads
                    for part in parts
                    if _has_clues(part)
                    for c in part.contents.clues
                )
                or self.start is not None
                or (len(self.played) >= 3 and section.line > self.played[-1].line)
            )
        if any(map(_has_clues, parts)):
            return False
        if file and PurePosixPath(section.file.lower()).with_suffix("").as_posix() in ("index", "readme"):
            return True
        stats = section.contents.stats
        if stats and not stats[0].name and (self.published or not section.contents.prose):
            return True
        if file:
            # A vault keeps its people and places apart from its scenes, or says what they are.
            folder = PurePosixPath(section.file).parent
            apart = _BACKGROUND.fullmatch(folder.name) or (self.published and folder not in self.folders)
            if apart or any(p.kind == "matter" and _NO_SCENE.fullmatch(p.text.plain) for p in section.pieces):
                return True
            return not any(part.pieces for part in parts) and not section.piece
        before = self.start is not None and section.line < self.start.line
        if self.published and (before or section.level < self.shallowest):
            return not (_GROUP.fullmatch(section.heading.title) and _has_tests(section))
        return len(self.played) >= 3 and self._played.isdisjoint(parts) and self._outside_the_story(section)

    def _outside_the_story(self, section: Section) -> bool:
        """Whether a section with no clue, type or link stands before, after or above those that have them."""
        if section.level < self.played_level:
            return True
        if section.line < self.played[0].line:
            return bool(self.played[0].heading.label) or not any(
                b.kind == "aloud" for b in section.contents.boxes.values()
            )
        last = self.played[-1]
        ended = last.heading.label or {"conclusion", "denouement"} & {
            *last.heading.types,
            *last.contents.types,
        }
        return bool(section.line > last.line and ended) and not _AFTERMATH.fullmatch(section.heading.title)

    def _within(self, section: Section) -> Iterator[Section]:
        yield section
        for child in section.children:
            led_in = child.topic != "list" and any(lead.kind == "in" for lead in child.contents.leads)
            people = (child.topic == "people" and section.level <= 1) or child.topic == "sources"
            if (
                _typed(child)
                or led_in
                or (_declared(child) and child in self.linked)
                or (people and _has_stats(child))
            ):
                self.sort(child)
            else:
                yield from self._within(child)


def _link_targets(sections: list[Section]) -> set[Section]:
    """The sections that some lead names, or nearly names."""
    candidates = [section for section in sections if not section.topic]
    directory = Directory()
    for index, section in enumerate(candidates):
        directory.add(str(index), section.heading, section.file, section.aliases)
    targets = set()
    for section in sections:
        mentions = [lead.mention for lead in section.contents.leads]
        for mention in mentions + [m for clue in section.contents.clues for m in clue.leads]:
            for name in directory.resolve(mention, section.file).names:
                if found := name.id or (name.guess if mention.force == "firm" else ""):
                    targets.add(candidates[int(found)])
    return targets
