"""What the reader asks about, rather than deciding for her."""

import re
from collections.abc import Sequence

from coreclue.model.mystery import Clue, Edit, Finding, Severity, SourceFile
from coreclue.model.names import counted
from coreclue.mystery.edit.meant import not_meant
from coreclue.mystery.edit.suggestions import Editor
from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.clues import Draft
from coreclue.mystery.parse.sections import Section
from coreclue.mystery.parse.text import Text
from coreclue.mystery.parse.vocabulary import Vocabulary, ordinary
from coreclue.mystery.parse.written_tests import find_tests

# Past this many of one kind of advice, the rest are only counted.
_ADVICE = 5
_USED = re.compile(r"(?:\(|\b(?:us(?:es?|ing)|use of|with|via)\s)$", re.I)
_CONDITION = re.compile(
    r"\b(?:only\s(?:if|after|once|when)|(?:if|once|after|unless)\s(?:they|the\s(?:pcs|players|investigators))"
    r"(?:['’]ve|\s(?:have|already|found|show|mention|know))|(?:if|when|once)\s(?:shown|confronted))\b[^.,;:]{0,40}",
    re.I,
)


class Doubts:
    def __init__(self, editor: Editor, vocabulary: Vocabulary) -> None:
        self.editor, self.vocabulary = editor, vocabulary
        self._found: list[Finding] = []

    def add(
        self, code: str, severity: Severity, file: str, line: int, message: str, edits: tuple[Edit, ...] = ()
    ) -> None:
        self._found.append(Finding(code, severity, file, line, message, edits))

    def all(self, files: Sequence[SourceFile]) -> tuple[Finding, ...]:
        return brief(not_meant(dict.fromkeys(self._found), files))

    def about_section(self, section: Section, offered: bool) -> None:
        """`offered` says that its heading makes a handout of its boxes."""
        contents = section.contents
        for piece in contents.body:
            if piece.prose and piece.kind != "matter":
                self.about_tests(piece.text, section.file, piece.line)
        for piece in contents.prose:
            if piece.kind in ("paragraph", "item") and not piece.quote:
                self._about_abilities(piece, section.file)
        for line, box in contents.boxes.items():
            if box.kind == "unclear" and not offered:
                edits = self.editor.replace(
                    "It is a handout", section.file, line, box.title, f"Handout: {box.title}"
                )
                edits += self.editor.replace(
                    "It is for me", section.file, line, box.title, f"Sidebar: {box.title}"
                )
                message = (
                    f'Is the box "{box.title}" a handout, or for you alone? Until you say, it is not offered.'
                )
                self.add("handout-or-sidebar", "advice", section.file, line, message, edits)

    def _about_abilities(self, piece: Piece, file: str) -> None:
        """Asks about an ability that seems to be used, but is in small letters or lacks her usual stress."""
        plain = piece.text.live
        for named in self.vocabulary.find(plain):
            written, before = plain[named.start : named.end], plain[max(0, named.start - 12) : named.start]
            plainly = written.islower() and not ordinary(written)
            unstressed = (
                self.vocabulary.stresses
                and written.istitle()
                and not piece.text.stressed(named.start, named.end)
            )
            if named.investigative and (plainly or unstressed) and _USED.search(before):
                edits = self.editor.replace("Make it a clue", file, piece.line, written, f"**{named.name}**")
                line = piece.line + plain.count("\n", 0, named.start)
                message = f"Is this a clue for {named.name}, or a mention? For a clue, put it in bold."
                self.add("ability-in-prose", "advice", file, line, message, edits)
                return

    def about_clue(self, clue: Clue, draft: Draft) -> None:
        """Asks whether a clue that the case needs is behind the test that is written before it."""
        test = draft.possible_test
        if not test or not (clue.core or clue.leads_to):
            return
        last = " ".join(draft.text.flat.rstrip(".").split()[-2:])
        level = f" Difficulty {test.difficulty}" if test.difficulty else " test"
        edits = tuple(
            edit
            for label, mark in (
                ("Yes, they must pass it", f"Clue, {test.ability}{level}"),
                ("No, they get it anyway", "no test"),
            )
            for edit in self.editor.replace(label, clue.file, clue.line, last, f"{last} ({mark})")
        )
        message = (
            f'Is the core clue "{draft.text.flat[:40].rstrip(".")}" behind the {test.ability} test before it?'
            " It is taken as free, since a core clue should not depend on a roll."
        )
        self.add("clue-behind-test", "warning", clue.file, clue.line, message, edits)

    def about_tests(self, text: Text, file: str, line: int) -> None:
        for found in find_tests(text.live, self.vocabulary):
            if found.unsure is not None:
                written, ability = text[found.start : found.end].flat, found.test.ability
                loss, level = (
                    f"{found.unsure}-point {ability} test",
                    f"Difficulty {found.unsure} {ability} test",
                )
                edits = self.editor.replace(f"{found.unsure} is the loss", file, line, written, loss)
                edits += self.editor.replace(f"{found.unsure} is the Difficulty", file, line, written, level)
                message = f'In "{written}", is {found.unsure} the loss or the Difficulty? Write "{loss}" or "{level}".'
                self.add("loss-or-difficulty", "advice", file, line, message, edits)

    def about_condition(self, text: Text, file: str, line: int) -> None:
        if found := _CONDITION.search(text.live):
            message = (
                f'"{" ".join(found[0].split())}" reads like a condition, which was not checked. If another clue'
                " must come first, put {#name} on that one and (needs: name) on this one."
            )
            self.add("condition-in-prose", "advice", file, line, message)


def brief(findings: list[Finding]) -> tuple[Finding, ...]:
    """Keeps every error and warning, and the first few of each kind of advice."""
    seen: dict[str, list[int]] = {}
    for index, finding in enumerate(findings):
        if finding.severity == "advice":
            seen.setdefault(finding.code, []).append(index)
    kept = dict(enumerate(findings))
    for indexes in (indexes for indexes in seen.values() if len(indexes) > _ADVICE):
        last, rest = indexes[_ADVICE - 1], indexes[_ADVICE:]
        more = f" The same goes for {counted(len(rest), 'other place')}."
        kept[last] = kept[last].but(message=kept[last].message + more)
        for index in rest:
            del kept[index]
    return tuple(kept.values())
