"""Builds the one-line changes to her file that a finding offers."""

import re
from collections.abc import Iterable

from coreclue.model.mystery import Edit, Scene, SourceFile

_TYPE_LINE = re.compile(r"\W{0,6}(?:scene[ _-]?)?type\W{0,4}:", re.I)


class Editor:
    """Each method gives one edit, or none where the change cannot be made safely."""

    def __init__(self, files: Iterable[SourceFile]) -> None:
        self._lines = {
            f.name: f.text.split("\n") for f in files if not (f.converted or f.name.lower().endswith(".docx"))
        }

    def _line(self, file: str, line: int) -> str | None:
        lines = self._lines.get(file, [])
        # A finding carries its line twice, so an enormous one is left to her.
        return lines[line - 1] if 0 < line <= len(lines) and len(lines[line - 1]) < 4000 else None

    def replace(self, label: str, file: str, line: int, old: str, new: str) -> tuple[Edit, ...]:
        """Changes words in the paragraph that starts on this line."""
        words = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)")
        for number in range(line, line + 12):
            text = self._line(file, number)
            if not text or not text.strip():
                break
            # Of several, the one after a quote, an arrow or a colon is the name.
            places = list(words.finditer(text))
            pointed = [p for p in places if re.search(r"(?:[\"“→>\[]|\bto|needs:)\s?$", text[: p.start()])]
            if places:
                start, end = (pointed or places)[0].span()
                return (Edit(label, file, number, text, text[:start] + new + text[end:]),)
        return ()

    def append(self, label: str, file: str, line: int, words: str) -> tuple[Edit, ...]:
        text = self._line(file, line)
        if text is None or (found := re.search(r"(?:\s|<br ?/?>|[\\|.])*$", text)) is None:
            return ()
        return (Edit(label, file, line, text, text[: found.start()] + words + found[0]),)

    def add_field(self, label: str, scene: Scene, name: str, value: str) -> tuple[Edit, ...]:
        """Writes `name: value` under the scene's heading, or in its front matter."""
        text = self._line(scene.file, scene.line)
        if text is None:
            return ()
        if re.match(r"title:", text, re.I):
            key = name.lower().replace(" ", "_").replace("-", "_")
            quoted = value if value.isalpha() else '"' + value.replace('"', "") + '"'
            return (Edit(label, scene.file, scene.line, text, f"{text}\n{key}: {quoted}"),)
        below = self._line(scene.file, scene.line + 1) or ""
        if re.fullmatch(r"[=-]+\s*", below):
            return (Edit(label, scene.file, scene.line + 1, below, f"{below}\n{name}: {value}"),)
        if text.strip() == "---":
            return (Edit(label, scene.file, scene.line, text, f"{text}\n{name}: {value}"),)
        # A scene that is named after its file has no heading to write under.
        headed = text.lstrip().startswith("#") or scene.title.lower() in text.lower()[: len(scene.title) + 20]
        new = f"{text}\n{name}: {value}" if headed else f"{name}: {value}\n\n{text}"
        return (Edit(label, scene.file, scene.line, text, new),)

    def add_type(self, scene: Scene, name: str) -> tuple[Edit, ...]:
        label = f'Mark "{scene.title}" as the {name}'
        for line in range(scene.line + 1, scene.line + 4) if scene.types else ():
            text = self._line(scene.file, line) or ""
            if _TYPE_LINE.match(text) and text.count(":") == 1:
                return self.append(label, scene.file, line, f", {name}")
        return self.add_field(label, scene, "Scene Type", name)

    def ends_with(self, file: str, line: int, words: str) -> bool:
        """Whether nothing but markup follows these words on the line."""
        written = re.sub(r"<br ?/?>|\W|_", "", self._line(file, line) or "")
        return written.endswith(re.sub(r"\W|_", "", words))

    def substitute(
        self, label: str, file: str, line: int, old: re.Pattern[str], new: str
    ) -> tuple[Edit, ...]:
        """Changes the line's one match."""
        text = self._line(file, line) or ""
        changed, count = old.subn(new, text)
        return (Edit(label, file, line, text, changed),) if count == 1 else ()
