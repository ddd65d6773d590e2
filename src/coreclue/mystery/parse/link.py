"""Binds the names in leads and prerequisites to ids, and reports those that bind to nothing."""

import re
from dataclasses import dataclass, field

from rapidfuzz import fuzz, process

from coreclue.model.mystery import Clue, Edit, LooseEnd, Scene
from coreclue.model.names import fold
from coreclue.mystery.parse.clues import Draft, Mention
from coreclue.mystery.parse.contents import Lead
from coreclue.mystery.parse.directory import Directory, Name
from coreclue.mystery.parse.doubts import Doubts
from coreclue.mystery.parse.fields import ARROW

_Link = tuple[str, str]
_NEEDS_NO_LEAD_IN = {"reaction", "hazard", "subplot"}
_TRAILING = re.compile(rf"\s?(?:{ARROW}(?P<arrow>[^→>]{{1,200}})|\((?P<aside>[^()]{{1,200}})\))$")


@dataclass(slots=True)
class _Side:
    """What the Lead-In lines say, or the Lead-Out lines."""

    links: dict[_Link, Lead] = field(default_factory=dict)
    # Each scene's last such line.
    lines: dict[str, Lead] = field(default_factory=dict)
    guessed: set[_Link] = field(default_factory=set)


class Weaver:
    def __init__(
        self, scenes: dict[str, Scene], directory: Directory, revelations: Directory, doubts: Doubts
    ):
        self.scenes, self.directory, self.revelations, self.doubts = scenes, directory, revelations, doubts
        self.links: dict[str, dict[str, None]] = {id: {} for id in scenes}
        self.loose_ends: list[LooseEnd] = []
        self._sides = {"in": _Side(), "out": _Side()}
        self._guesses = 0

    def lead(self, scene: Scene, lead: Lead) -> bool:
        """Binds a lead line, and says whether it held nothing but names."""
        resolved = self.directory.resolve(lead.mention, scene.file, lead.following)
        side = self._sides.get(lead.kind, _Side())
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
            for name in self.directory.resolve(mention, clue.file).names:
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
        meant = mention.force == "firm" or mention.words.startswith("[[")
        titled = name.written[:1].isupper() and name.written.split()[-1][:1].isupper()
        if meant or name.guess or (expected and short and (mention.force == "arrow" or titled)):
            self._no_such("scene", name, self.directory, file, line, grave=meant and not name.guess)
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

    def prerequisites(self, clue: Clue, draft: Draft, named: dict[str, Clue]) -> Clue:
        needs = []
        for words in draft.needs:
            for part in filter(None, (p.strip(' #."“”`') for p in re.split(r",|&|\+|\band\b", words))):
                if other := named.get(fold(part)) or named.get(fold(part.removeprefix("the "))):
                    needs.append(other.id)
                else:
                    self._no_such_clue(clue, part, named)
        if "leveraged" in clue.tags and not draft.needs:
            self.loose_ends.append(LooseEnd("condition", clue.scene, clue.id))
            message = (
                "This leveraged clue does not say which clue comes first."
                " Put {#name} on that one and (needs: name) on this one."
            )
            self.doubts.add("condition-in-prose", "advice", clue.file, clue.line, message)
        elif not draft.needs and (clue.core or clue.leads_to):
            self.doubts.about_condition(draft.text, clue.file, clue.line)
        return clue.but(needs=tuple(dict.fromkeys(needs)))

    def _no_such_clue(self, clue: Clue, written: str, named: dict[str, Clue]) -> None:
        self._guesses += 1
        names = list(named) if self._guesses <= 200 else []
        best = process.extractOne(fold(written), names, scorer=fuzz.WRatio, score_cutoff=80)
        guess = named[best[0]] if best else None
        wordy = " " in written and not guess
        self.loose_ends.append(
            LooseEnd("condition" if wordy else "need", clue.scene, clue.id, guess.id if guess else "")
        )
        repair = "Put {#name} on the clue that comes first, and use that name here."
        edits: tuple[Edit, ...] = ()
        message = f'This clue needs "{written}", but no clue has that name. '
        if guess:
            label = f'Change to "{guess.name}"'
            edits = self.doubts.editor.replace(label, clue.file, clue.line, written, guess.name)
            repair = f'Did you mean "{guess.name}"?'
        self.doubts.add("prerequisite-unobtainable", "warning", clue.file, clue.line, message + repair, edits)

    def report_one_sided(self) -> None:
        ins, outs = self._sides["in"], self._sides["out"]
        if not (ins.lines and outs.lines):
            return
        for link, lead in outs.links.items():
            source, target = (self.scenes[id] for id in link)
            excused = target.id not in ins.lines and _NEEDS_NO_LEAD_IN.intersection(target.types)
            if link not in ins.links and link not in ins.guessed and not excused:
                self._one_sided(source, lead, target, "Lead-In", ins)
        for link, lead in ins.links.items():
            source, target = (self.scenes[id] for id in link)
            excused = source.id not in outs.lines and {"alternate"}.intersection(source.types)
            if link not in outs.links and link not in outs.guessed and not excused:
                self._one_sided(target, lead, source, "Lead-Out", outs)

    def _one_sided(self, scene: Scene, lead: Lead, other: Scene, missing: str, side: _Side) -> None:
        editor, label = self.doubts.editor, f'Add "{scene.title}" as a {missing} of "{other.title}"'
        line = side.lines.get(other.id)
        plain = line.piece.text.plain if line else ""
        if (
            line
            and line.piece.kind == "paragraph"
            and "\n" not in plain
            and editor.ends_with(other.file, line.piece.line, plain)
        ):
            edits = editor.append(label, other.file, line.piece.line, f"; {scene.title}")
        else:
            edits = editor.add_field(label, other, missing, scene.title)
        verb = "leads out to" if missing == "Lead-In" else "has a Lead-In from"
        message = (
            f'"{scene.title}" {verb} "{other.title}", which does not list it as a {missing}.'
            " Add it there, or remove it here."
        )
        self.doubts.add("one-sided-link", "warning", scene.file, lead.piece.line, message, edits)
