"""Changes the outline of her notes: adds, renames, moves and types scenes, and writes their links."""

import re
from collections.abc import Iterator, Sequence

from coreclue.model.errors import BadInput
from coreclue.model.mystery import Mystery, Scene, SceneType, SourceFile
from coreclue.mystery.edit.changes import Change, changed, difference, line_starts
from coreclue.mystery.edit.marking import Read
from coreclue.mystery.parse.directory import key_of, words_of
from coreclue.mystery.parse.fields import ARROW, TYPE_NAMES, read_field

_HEADING = re.compile(r"(#{1,6})\s")
_LABEL = r"[*_]*(?:(?P<type>(?:scene[ _-]?)?type)|leads?[ _-]?(?:(?P<in>ins?)|(?P<out>outs?))(?:\s?\(s\))?)[*_]*\s?:[*_]*"
_NEXT_FIELD = r"[.;,]?\s*[*_]*(?:leads?[ _-]?(?:in|out)|scene type)\S*:"
_FIELD = re.compile(
    rf"(?<!\w){_LABEL}[ \t]*(?P<value>[^|\n]*?)(?=[*_]*[ \t]*(?:$|\||<br)|{_NEXT_FIELD})", re.I | re.M
)
_ONWARD_LINE = re.compile(rf"^\W*(?:(?:leads(?: to)?|next(?: scene)?)\W*:|{ARROW}).*", re.I | re.M)
_NO_NAMES = re.compile(r"\W*(?:none|n/?a|nothing)?\W*", re.I)
# What stands before a title that is a link, and not part of the story.
_POINTS_TO = re.compile(rf"(?:[\"“(\[*_#]|{ARROW}\s?|\bto:?\s|\|\s?|\d[:.]\s)$", re.I)


def plain_title(title: str) -> str:
    """Without the signs that would be markup in a heading or end a name in a link."""
    return " ".join(re.sub(r"[#*_`|;{}\[\]<>\\]", " ", title).split())


class Outline:
    """Each method gives the changes for one thing that she asks for."""

    def __init__(self, mystery: Mystery, read: Read) -> None:
        self.mystery, self.read = mystery, read
        self.texts = {file.name: file.text for file in mystery.files}

    def scene(self, id: str) -> Scene:
        if id not in self.mystery.scene_by_id:
            raise BadInput("That scene is no longer in the notes.")
        return self.mystery.scene_by_id[id]

    def _extent(self, scene: Scene) -> tuple[int, int]:
        """Where the scene starts and ends in its file: at the next scene, or the next heading that is as large."""
        text = self.texts[scene.file]
        starts = line_starts(text)
        later = [s.line for s in self.mystery.scenes if s.file == scene.file and s.line > scene.line]
        start, end = starts[scene.line - 1], starts[min(later) - 1] if later else len(text)
        last = max((starts[block.line - 1] for block in scene.notes), default=start)
        level = heading[1] if (heading := _HEADING.match(text, start)) else ""
        larger = (
            re.compile(rf"^#{{1,{len(level)}}}\s", re.M).search(text, min(last + 1, end), end)
            if level
            else None
        )
        return start, larger.start() if larger else end

    def extent_at(self, file: str, at: int) -> tuple[int, int] | None:
        """The extent of the scene that has this place in a file, or else of the last one before it."""
        line = self.texts[file].count("\n", 0, at) + 1
        before = [scene for scene in self.mystery.scenes if scene.file == file and scene.line <= line]
        return self._extent(max(before, key=lambda scene: scene.line)) if before else None

    def changes_to(self, files: Sequence[SourceFile]) -> list[Change]:
        differing = (file for file in files if self.texts[file.name] != file.text)
        return [c for file in differing for c in difference(file.name, self.texts[file.name], file.text)]

    def _new_title(self, title: str, instead_of: Scene | None = None) -> str:
        title = plain_title(title)
        key = key_of(words_of(title))
        if not key or len(title) > 100 or read_field(title):
            raise BadInput("Give the scene a title of a few words.")
        if any(key_of(words_of(s.title)) == key for s in self.mystery.scenes if s is not instead_of):
            raise BadInput(f'There is already a scene called "{title}".')
        return title

    def add(self, title: str, after: str = "", kind: SceneType = "core") -> list[Change]:
        """A new scene, after the one with this id or else after the last."""
        scenes = self.mystery.scenes
        before = self.scene(after) if after else scenes[-1] if scenes else None
        file = before.file if before else self.mystery.files[0].name
        text = self.texts[file]
        start, end = self._extent(before) if before else (0, len(text))
        level = heading[1] if before and (heading := _HEADING.match(text, start)) else "##"
        gap = "\n" * (2 - min(2, len(text[:end]) - len(text[:end].rstrip("\n")))) if end else ""
        return [
            Change(
                file, end, end, f"{gap}{level} {self._new_title(title)}\n\nScene Type: {TYPE_NAMES[kind]}\n\n"
            )
        ]

    def move(self, id: str, before: str = "") -> list[Change]:
        """Puts a scene before another, or else last."""
        scene = self.scene(id)
        other = self.scene(before) if before else self.mystery.scenes[-1]
        if other.file != scene.file:
            raise BadInput("Those scenes are in different files, which are read in the order of their names.")
        (start, end), text = self._extent(scene), self.texts[scene.file]
        to = self._extent(other)[0 if before else 1]
        if start <= to <= end:
            return []
        gap = "" if text[:to].endswith("\n\n") or not to else "\n" if text[:to].endswith("\n") else "\n\n"
        moved = text[start:end] if text[start:end].endswith("\n\n") else text[start:end].rstrip("\n") + "\n\n"
        return [Change(scene.file, start, end, ""), Change(scene.file, to, to, gap + moved)]

    def set_types(self, id: str, types: Sequence[SceneType]) -> list[Change]:
        scene, value = self.scene(id), ", ".join(TYPE_NAMES[kind] for kind in types) or "Core"
        return [self._set_field(scene, "type", "Scene Type", value)]

    def _field(self, scene: Scene, kind: str) -> re.Match[str] | None:
        fields = _FIELD.finditer(self.texts[scene.file], *self._extent(scene))
        return next((field for field in fields if field[kind] and field["value"].strip()), None)

    def _set_field(self, scene: Scene, kind: str, label: str, value: str) -> Change:
        if field := self._field(scene, kind):
            return Change(scene.file, *field.span("value"), value)
        text, (start, end) = self.texts[scene.file], self._extent(scene)
        fields = list(_FIELD.finditer(text, start, end))
        after = fields[0].end() if fields else start
        if not fields and scene.title.lower() not in text[start : start + 200].partition("\n")[0].lower():
            # A scene that is named after its file has no heading to write under.
            return Change(scene.file, start, start, f"{label}: {value}\n\n")
        line = re.compile(r".*(?:\n[=-]+$)?", re.M).match(text, after)
        at = line.end() if line else after
        return Change(scene.file, at, at, f"\n{'' if fields else chr(10)}{label}: {value}")

    def set_links(self, id: str, targets: Sequence[str]) -> list[Change]:
        """Makes the scene lead to just these scenes, in its Lead-Outs line and in their Lead-In lines."""
        scene, wanted = (
            self.scene(id),
            [self.scene(target) for target in dict.fromkeys(targets) if target != id],
        )
        changes = [self._set_field(scene, "out", "Lead-Outs", _titles(wanted))]
        for other in (self.scene(each) for each in {*scene.leads_to} ^ {each.id for each in wanted}):
            if self._field(other, "in"):
                sources = [
                    s
                    for s in self.mystery.scenes
                    if (other in wanted if s is scene else other.id in s.leads_to)
                ]
                changes.append(self._set_field(other, "in", "Lead-Ins", _titles(sources)))
        after = self.read(changed(self.mystery.files, changes))
        kept = [
            after.scene_by_id[target].title
            for now in after.scenes
            if now.title == scene.title
            for target in now.leads_to
            if after.scene_by_id[target].title not in {each.title for each in wanted}
        ]
        if kept:
            raise BadInput(
                f'A clue or a sentence of "{scene.title}" still leads to "{kept[0]}". Change that first.'
            )
        return changes

    def link(self, source: str, target: str) -> list[Change]:
        """Adds one link. Whatever else the lead lines say stays as she wrote it."""
        one, other = self.scene(source), self.scene(target)
        if one is other or target in one.leads_to:
            return []
        onward = [self.scene(id) for id in one.leads_to]
        changes = [self._add_name(one, "out", "Lead-Outs", onward, other)]
        if any(field["in"] for text in self.texts.values() for field in _FIELD.finditer(text)):
            sources = [scene for scene in self.mystery.scenes if target in scene.leads_to]
            changes.append(self._add_name(other, "in", "Lead-Ins", sources, one))
        # A lead line can outweigh a link that only prose made elsewhere, which is then written out.
        now = Outline(self.read(changed(self.mystery.files, changes)), self.read)
        kept = [
            now._set_field(after, "out", "Lead-Outs", _titles([self.scene(id) for id in before.leads_to]))
            for before in self.mystery.scenes
            if (after := now.mystery.scene_by_id.get(before.id)) and {*before.leads_to} - {*after.leads_to}
        ]
        return self.changes_to(changed(now.mystery.files, kept)) if kept else changes

    def _add_name(self, scene: Scene, kind: str, label: str, present: list[Scene], new: Scene) -> Change:
        field = self._field(scene, kind)
        if not field or _NO_NAMES.fullmatch(field["value"]):
            return self._set_field(scene, kind, label, _titles([*present, new]))
        end = field.start("value") + len(field["value"].rstrip(" .\\"))
        return Change(scene.file, end, end, f"; {new.title}")

    def unlink(self, source: str, target: str) -> list[Change]:
        """Takes one link out of both scenes' lead lines, and out of the clues that she has marked."""
        one, other = self.scene(source), self.scene(target)
        changes = self._without_link(one, other)
        after = self.read(changed(self.mystery.files, changes))
        if target not in after.scene_by_id.get(source, one).leads_to:
            return changes
        # The lead line may name it by a number or by part of its title, so it is written afresh.
        files = changed(self.mystery.files, self._marked_leads(one, other))
        rest = [id for id in one.leads_to if id != target]
        return self.changes_to(changed(files, Outline(self.read(files), self.read).set_links(source, rest)))

    def _without_link(self, source: Scene, target: Scene) -> list[Change]:
        names = (self._without_name(source, "out", target), self._without_name(target, "in", source))
        return [*filter(None, names), *self._marked_leads(source, target)]

    def _without_name(self, scene: Scene, kind: str, gone: Scene) -> Change | None:
        if not (field := self._field(scene, kind)):
            return None
        name = rf"\s*[\[\"“]*{re.escape(gone.title)}[\]\"”]*(?:\s\([^()]*\))?\s*"
        left = re.sub(rf"(?i)[;,]{name}(?=[;,.]|$)|^{name}(?:[;,]\s*|\.?$)", "", field["value"], count=1)
        return Change(scene.file, *field.span("value"), left or "None")

    def _marked_leads(self, source: Scene, target: Scene) -> list[Change]:
        lead = re.compile(rf"; leads to {re.escape(target.title)}(?=(?:;[^{{}}\n]*)?\}})", re.I)
        found = lead.finditer(self.texts[source.file], *self._extent(source))
        return [Change(source.file, *each.span(), "") for each in found]

    def remove(self, id: str) -> list[Change]:
        """Deletes a scene, and its name from lead lines and marked clues. The checker reports any other mention."""
        scene = self.scene(id)
        changes: list[Change | None] = [Change(scene.file, *self._extent(scene), "")]
        for other in (other for other in self.mystery.scenes if other is not scene):
            changes += [self._without_name(other, kind, scene) for kind in ("in", "out")]
            changes += self._marked_leads(other, scene)
        return self.changes_to(changed(self.mystery.files, filter(None, changes)))

    def rename(self, id: str, title: str) -> list[Change]:
        """Changes the scene's heading and every link to it. A link that only prose made is written out."""
        scene = self.scene(id)
        title = self._new_title(title, scene)
        files = changed(self.mystery.files, self._mentions(scene, title))
        titles = [title if each is scene else each.title for each in self.mystery.scenes]
        if [each.title for each in self.read(files).scenes] != titles:
            raise BadInput(
                f'"{scene.title}" cannot be renamed from here. Change its heading, or the name of its file.'
            )
        order = {each.id: place for place, each in enumerate(self.mystery.scenes)}
        for place, source in enumerate(self.mystery.scenes):
            if scene.id in source.leads_to:
                now = self.read(files)
                targets = [now.scenes[order[target]].id for target in source.leads_to]
                if not set(targets) <= set(now.scenes[place].leads_to):
                    files = changed(
                        files,
                        Outline(now, self.read).set_links(
                            now.scenes[place].id, [*now.scenes[place].leads_to, *targets]
                        ),
                    )
        return self.changes_to(files)

    def _mentions(self, scene: Scene, title: str) -> Iterator[Change]:
        bare = re.sub(r"(?i)^the\s", "", scene.title)
        pattern = re.compile(
            r"(?<![\w'’])(?:the\s)?" + r"\s".join(map(re.escape, bare.split())) + r"(?![\w'’]| [A-Z])", re.I
        )
        longer = [
            other.title for other in self.mystery.scenes if other is not scene and pattern.search(other.title)
        ]
        others = re.compile(
            "|".join(re.escape(re.sub(r"(?i)^the\s", "", each)) for each in longer) or "(?!)", re.I
        )
        for name, text in self.texts.items():
            starts = line_starts(text)
            lines = [(starts[scene.line - 1], starts[scene.line])] if name == scene.file else []
            lines += [field.span("value") for field in _FIELD.finditer(text) if not field["type"]]
            lines += [found.span() for found in _ONWARD_LINE.finditer(text)]
            taken = [found.span() for found in others.finditer(text)]
            for found in pattern.finditer(text):
                listed = any(start <= found.start() < end for start, end in lines)
                pointed = not found[0].islower() and _POINTS_TO.search(
                    text, max(0, found.start() - 6), found.start()
                )
                if (listed or pointed) and not any(start < found.end() <= end for start, end in taken):
                    yield Change(name, *found.span(), title)


def _titles(scenes: Sequence[Scene]) -> str:
    return "; ".join(scene.title for scene in scenes) or "None"
