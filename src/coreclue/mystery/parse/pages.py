"""Reads the comments that say which PDF, and which of its pages, the notes were made from."""

import re
from bisect import bisect
from collections.abc import Sequence
from pathlib import PurePosixPath

from coreclue.model.mystery import SourceFile

PAGE_COMMENT = re.compile(r"<!-- (?:page (?P<page>\d{1,5})|from (?P<pdf>[^\n]{1,500}\.(?i:pdf))) -->\s*")


class Pages:
    def __init__(self, files: Sequence[SourceFile]) -> None:
        self.printed = ""
        self._starts: dict[str, list[tuple[int, int]]] = {}
        for file in (file for file in files if "<!-- " in file.text):
            comments = ((n, PAGE_COMMENT.fullmatch(line)) for n, line in enumerate(file.text.split("\n"), 1))
            for number, found in comments:
                if found and found["pdf"] and not self.printed:
                    self.printed = (PurePosixPath(file.name).parent / found["pdf"]).as_posix()
                elif found and found["page"]:
                    self._starts.setdefault(file.name, []).append((number, int(found["page"])))

    def at(self, file: str, line: int) -> int | None:
        starts = self._starts.get(file, [])
        before = bisect(starts, line, key=lambda start: start[0])
        return starts[before - 1][1] if before else None
