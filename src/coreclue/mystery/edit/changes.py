"""Changes to the text of her notes, each replacing one stretch of one file."""

from collections.abc import Iterable, Sequence

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from coreclue.model.errors import BadInput
from coreclue.model.mystery import Edit, SourceFile
from coreclue.model.value import Value


class Change(Value):
    """`start` and `end` count the characters of the file's text as it was before any change."""

    file: str
    start: int
    end: int
    new: str


def changed(files: Sequence[SourceFile], changes: Iterable[Change]) -> list[SourceFile]:
    """The files after changes that do not overlap."""
    texts = {file.name: file.text for file in files}
    for change in sorted(changes, key=lambda change: (change.start, change.end), reverse=True):
        text = texts[change.file]
        texts[change.file] = text[: change.start] + change.new + text[change.end :]
    return [file.but(text=texts[file.name]) for file in files]


def difference(file: str, old: str, new: str) -> list[Change]:
    """The changes that turn one text into another: for each run of lines that differ, the letters that do."""
    changes, starts, lines = [], line_starts(old), new.split("\n")
    for edit in Levenshtein.opcodes(old.split("\n"), lines):
        if edit.tag != "equal":
            start, was = starts[edit.src_start], (old + "\n")[starts[edit.src_start] : starts[edit.src_end]]
            now = "".join(f"{line}\n" for line in lines[edit.dest_start : edit.dest_end])
            head = Prefix.similarity(was, now)
            tail = Postfix.similarity(was[head:], now[head:])
            changes.append(Change(file, start + head, start + len(was) - tail, now[head : len(now) - tail]))
    # Lines were counted as if the text ended with a line break, which a change at its very end may have moved.
    exact = changed([SourceFile(file, old)], changes)[0].text == new and all(
        c.end <= len(old) for c in changes
    )
    head = Prefix.similarity(old, new)
    return changes if exact else [Change(file, head, len(old), new[head:])]


def change_for(files: Sequence[SourceFile], edit: Edit) -> Change:
    """A finding's suggestion as a change, if its line is still as it was."""
    text = next((file.text for file in files if file.name == edit.file), None)
    if text is None:
        raise BadInput(f"{edit.file} is not one of this mystery's files.")
    lines, new, at = text.split("\n"), edit.new.split("\n"), edit.line - 1
    # An edit that adds a line leaves the old one there, so a second tap must be noticed too.
    if not 0 <= at < len(lines) or lines[at] != edit.old or lines[at : at + len(new)] == new:
        raise BadInput(f"Line {edit.line} of {edit.file} has changed since this suggestion was made.")
    start = line_starts(text)[at]
    return Change(edit.file, start, start + len(edit.old), edit.new)


def line_starts(text: str) -> list[int]:
    """Where each line starts, and last of all where one more would."""
    starts = [0]
    for line in text.split("\n"):
        starts.append(starts[-1] + len(line) + 1)
    return starts
