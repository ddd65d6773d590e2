"""Binds the names in leads to scenes, adds the links that prose and diagrams make, and reports what binds to nothing."""

import re
from collections.abc import Collection, Mapping, Sequence

from coreclue.model.mystery import Clue, Edit, LooseEnd, Scene
from coreclue.mystery.graph import reachable
from coreclue.mystery.parse.clues import Draft, Mention
from coreclue.mystery.parse.contents import Lead
from coreclue.mystery.parse.diagrams import drawn_links
from coreclue.mystery.parse.directory import Directory, Name, Resolved
from coreclue.mystery.parse.doubts import Doubts
from coreclue.mystery.parse.endings import after_preface, likely_ending
from coreclue.mystery.parse.fields import ARROW, read_heading
from coreclue.mystery.parse.lead_lines import LeadLines, Side
from coreclue.mystery.parse.prose_links import PLAIN, POSSIBLE, accepted, links_of
from coreclue.mystery.parse.references import References
from coreclue.mystery.parse.sections import Section
from coreclue.mystery.parse.sentences import is_title_case

_FEW = 3
_BY_NUMBER = re.compile(
    r"(?<![\w.:-])\d{1,2}(?=[,.;)](?!\d)|$|\s(?:\(|(?:if|when|or|and|first|then|once|unless)\b))"
)
_AFTER_A_CONDITION = re.compile(r"\.\s[^.()]*,\s$")
_TRAILING = re.compile(rf"\s?(?:{ARROW}(?P<arrow>[^→>]{{1,200}})|\((?P<aside>[^()]{{1,200}})\))$")


class Links:
    def __init__(
        self, scenes: dict[str, Scene], directory: Directory, references: References, doubts: Doubts
    ):
        self.scenes, self.directory, self.references, self.doubts = scenes, directory, references, doubts
        self.revelations = Directory()
        self.links: dict[str, dict[str, None]] = {id: {} for id in scenes}
        self.loose_ends: list[LooseEnd] = []
        self._lines = LeadLines(scenes, doubts)
        self._from_prose = False

    def scene_called(self, written: str, file: str = "") -> str:
        """The id of the one scene that the words name, with or without its label or type, or "" if none."""
        heading = read_heading(written.strip()[:200])
        names = (
            self.directory.exactly(words, file)
            for words in (written[:200], heading.title, heading.label)
            if words
        )
        return next((name.id for name in names if name and name.id), "") or self.directory.partly(
            heading.title
        )

    def _resolve(self, mention: Mention, file: str, following: str = "") -> Resolved:
        """Where a lead is a phrase and no title, as in "ask at his lodgings (Node 2)", the scenes in the phrase."""
        resolved = self.directory.resolve(mention, file, following)
        if mention.force == "firm" and not resolved.bare and any(name.id for name in resolved.names[:1]):
            resolved = self._with_those_in_remarks(resolved, mention.words[:400], file)
        missed = [name for name in resolved.names if not name.id]
        if not missed or any(self.directory.is_slip(name) for name in missed):
            return resolved
        first_clause = re.split(r"[.;!?\n]|,\s(?!or\b|and\b)", mention.words)[0]
        found = self.references.in_text(mention.words if mention.force == "firm" else first_clause, file)
        sure = [each for each in found if each.by in ("number", "title")]
        titled = [name for name in missed if is_title_case(name.written)]
        people = {mention.words[each.start : each.end] for each in found if each.by == "person"}
        if (
            titled
            and not all(name.written in people for name in titled)
            and not any(e.by == "number" for e in sure)
        ):
            return resolved
        names = [
            Name(mention.words[each.start : each.end], each.scene)
            for each in sure or found
            if each.by != "word"
        ]
        return Resolved([*(name for name in resolved.names if name.id), *names], False) if names else resolved

    def _with_those_in_remarks(self, resolved: Resolved, words: str, file: str) -> Resolved:
        """Adds the later scenes of "5, or straight to 7 if they dare" and "The Mill. After dark, The Weir"."""
        if _BY_NUMBER.match(words):
            numbered = filter(None, map(self.directory.labelled, _BY_NUMBER.findall(words)))
            return Resolved([*(name for name in resolved.names if name.id), *numbered], False)
        later = (
            Name(words[each.start : each.end], each.scene)
            for each in self.references.in_text(words, file)
            if each.by == "title" and _AFTER_A_CONDITION.search(words, 0, each.start)
        )
        return Resolved([*resolved.names, *later], False)

    def lead(self, scene: Scene, lead: Lead) -> bool:
        """Binds a lead line, and says whether it held nothing but names."""
        resolved = self._resolve(lead.mention, scene.file, lead.following)
        side = self._lines.sides.get(lead.kind, Side())
        side.lines[scene.id] = lead
        for name in resolved.names:
            other = name.id or name.guess
            link = (other, scene.id) if lead.kind == "in" else (scene.id, other)
            if name.id and (lead.kind != "prose" or other != scene.id):
                self.links[link[0]][link[1]] = None
                side.links.setdefault(link, lead)
            elif not name.id and self._missing(
                name, lead.mention, scene.file, lead.piece.line, lead.kind != "prose"
            ):
                side.guessed.add(link)
                self.loose_ends += [LooseEnd("lead", link[0], guess=link[1])] if name.guess else []
        return resolved.bare and lead.kind != "prose"

    def destinations(self, clue: Clue, draft: Draft) -> Clue:
        scenes: list[str] = []
        reveals: list[str] = []
        floats = "floating" in clue.tags
        for mention in draft.leads:
            for name in self._resolve(mention, clue.file).names:
                revealed = not name.id and self.revelations.exactly(name.written)
                if name.id:
                    scenes += [name.id] if name.id != clue.scene or mention.force == "firm" or floats else []
                elif revealed and revealed.id:
                    reveals.append(revealed.id)
                elif ids := [n.id for n in self.revelations.resolve(mention).names if n.id]:
                    reveals += ids
                elif self._missing(name, mention, clue.file, clue.line, clue.core) and name.guess:
                    self.loose_ends.append(LooseEnd("lead", clue.scene, clue.id, name.guess))
        for words in draft.reveals:
            for name in self.revelations.resolve(Mention(words, "firm")).names:
                reveals += [name.id] if name.id else []
                if not name.id:
                    self._no_such("revelation", name, self.revelations, clue.file, clue.line)
        self.links.get(clue.scene, {}).update({id: None for id in scenes if not floats or id != clue.scene})
        self._trim(draft, clue.file)
        return clue.but(leads_to=tuple(dict.fromkeys(scenes)), reveals=tuple(dict.fromkeys(reveals)))

    def _trim(self, draft: Draft, file: str) -> None:
        """A closing "→ The Mill" is a tag, and a scene's title is a secret."""
        found = _TRAILING.search(draft.text.plain, max(1, len(draft.text.plain) - 210))
        words = (found["arrow"] or found["aside"]).strip() if found else ""
        if found and any(mention.words == words for mention in draft.leads):
            mention = Mention(words, "firm")
            if any(d.resolve(mention, file).bare for d in (self.directory, self.revelations)):
                draft.text = draft.text[: found.start()].strip(right=",;")

    def _missing(self, name: Name, mention: Mention, file: str, line: int, expected: bool) -> bool:
        """Reports a name that is no scene's, unless it was never meant for one."""
        short = len(name.written.split()) <= 4
        titled = is_title_case(name.written)
        meant = (mention.force == "firm" and (titled or short)) or mention.words.startswith("[[")
        if meant or name.guess or (expected and short and (mention.force == "arrow" or titled)):
            grave = meant and not name.guess and (titled or len(name.written.split()) <= 2)
            self._no_such("scene", name, self.directory, file, line, grave)
            return True
        return False

    def _no_such(
        self, what: str, name: Name, among: Directory, file: str, line: int, grave: bool = False
    ) -> None:
        written = " ".join(name.written.split())
        message = f'No {what} is called "{written}". Add it, or correct the name.'
        edits: tuple[Edit, ...] = ()
        if name.guess and among.exactly(written):
            message = f'More than one {what} is called "{written}". Give each a title of its own.'
        elif name.guess:
            title = among.titles[name.guess]
            message = f'No {what} is called "{written}". Did you mean "{title}"?'
            edits = self.doubts.editor.replace(f'Change to "{title}"', file, line, name.written, title)
        self.doubts.add(f"unknown-{what}", "error" if grave else "warning", file, line, message, edits)

    def drawn(self, section: Section) -> None:
        """Adds the links of the section's diagrams."""
        for piece in section.contents.body:
            for source, target in drawn_links(piece, lambda words: self.scene_called(words, section.file)):
                self.links[source].update({target: None} if source != target else {})

    def in_prose(
        self, homes: Sequence[tuple[Section, str]], clues: Mapping[Draft, Clue]
    ) -> dict[Draft, tuple[str, ...]]:
        """Adds the links that only prose makes. Gives the core clues whose own words say where they lead."""
        order = {id: place for place, id in enumerate(self.scenes)}
        # Nothing leads on from a Denouement, and only its title or number leads to it.
        after = {id for id, scene in self.scenes.items() if "denouement" in scene.types}
        found = [
            link
            for section, home in homes
            if home and home not in after
            for link in links_of(section, home, self.references, order)
            if link.target not in after or link.sureness == PLAIN
        ]
        outs, ins = self._lines.sides["out"].lines, self._lines.sides["in"].lines
        # Where most scenes have lead lines, they are the author's whole account of the links.
        mostly = 2 * len({*outs, *ins}) > len(self.scenes)
        listed = {*outs, *ins} if mostly else set(outs)
        open_to = [
            link for link in found if link.source not in listed and (not mostly or link.sureness > POSSIBLE)
        ]
        added = accepted(open_to, self.links)
        written = any(self.links.values())
        # A few names in passing do not make a trail of notes that have no links.
        if written or _FEW * len({link.target for link in added}) >= len(self.scenes):
            self._from_prose = any(link.target not in self.links[link.source] for link in added)
            for link in added:
                self.links[link.source][link.target] = None
        leads: dict[Draft, dict[str, None]] = {}
        for link in found:
            clue = clues.get(link.clue) if link.clue else None
            free = clue and clue.core and not (clue.cost or clue.test or clue.needs or clue.leads_to)
            if link.clue and not link.clue.stated and free and link.target in self.links[link.source]:
                leads.setdefault(link.clue, {})[link.target] = None
        # A core clue with no destination opens all of its scene's links, so the others must not claim them.
        open_ended = {
            clue.scene
            for draft, clue in clues.items()
            if clue.core and not clue.leads_to and draft not in leads
        }
        return {draft: tuple(ids) for draft, ids in leads.items() if clues[draft].scene not in open_ended}

    def finished(self, scenes: list[Scene], core: Collection[str]) -> tuple[Scene, ...]:
        """The scenes with their links and, if she marked no Conclusion, with the likely one.

        `core` has the scenes with a core clue.
        """
        self._lines.report_one_sided()
        scenes = [scene.but(leads_to=tuple(self.links[scene.id])) for scene in scenes]
        marked = [scene for scene in scenes if "conclusion" in scene.types]
        if marked or not scenes or not (ending := likely_ending(scenes, core)):
            # Where links come from prose, a missing one may be a misreading, so it is asked about.
            for scene in marked[:1] if self._from_prose else ():
                self._ask_the_way_to(scene, scenes, core)
            return tuple(scenes)
        message = f'"{ending.title}" is taken as the Conclusion. If another scene is, mark it with "Scene Type: Conclusion".'
        edits = self.doubts.editor.add_type(ending, "Conclusion")
        self.doubts.add("no-conclusion", "advice", ending.file, ending.line, message, edits)
        self._ask_the_way_to(ending, scenes, core)
        return tuple(
            scene.but(types=(*scene.types, "conclusion")) if scene is ending else scene for scene in scenes
        )

    def _ask_the_way_to(self, ending: Scene, scenes: list[Scene], core: Collection[str]) -> None:
        """If no links run from the first scene to the ending, asks about the one that is likeliest to be missing."""
        marked = [scene for scene in scenes if "introduction" in scene.types]
        starts = marked or after_preface(scenes, core)[:1]
        reached = reachable(
            [scene.id for scene in starts], {scene.id: list(scene.leads_to) for scene in scenes}
        )
        if ending.id in reached or not any(scene.leads_to for scene in scenes):
            return
        back: dict[str, list[str]] = {scene.id: [] for scene in scenes}
        for scene in scenes:
            for onward in scene.leads_to:
                back[onward].append(scene.id)
        before_the_end = reachable([ending.id], back)
        stop = next(scene for scene in reversed(scenes) if scene.id in reached)
        later = scenes[scenes.index(stop) :]
        target = next((scene for scene in later if scene.id in before_the_end), ending)
        message = f'The ending cannot be reached: the trail stops at "{stop.title}". Does that lead to "{target.title}"?'
        edits = self.doubts.editor.add_field(
            f'Lead from "{stop.title}" to "{target.title}"', stop, "Lead-Out", target.title
        )
        self.doubts.add("unreachable-scene", "warning", target.file, target.line, message, edits)
        self.loose_ends.append(LooseEnd("lead", stop.id, guess=target.id))
