"""Puts what a form has made into her text, near the cursor, and checks that it reads back."""

import re
from collections.abc import Sequence

from coreclue.model.errors import BadInput
from coreclue.model.mystery import Mystery
from coreclue.mystery.edit.changes import Change, changed
from coreclue.mystery.edit.marking import Read, text_in
from coreclue.mystery.edit.structure import Outline
from coreclue.mystery.edit.things import NewCard, Thing
from coreclue.mystery.parse.fields import read_field
from coreclue.mystery.parse.text import inline

# A block of code, whatever it holds, or else lines up to a blank one or a heading.
_BLOCK = re.compile(r"^```.*\n(?s:.*?)^```.*|^.*\S.*(?:\n(?!#{1,6} |```).*\S.*)*", re.M)
_LEVEL = re.compile(r"#{1,5}(?= )")
_FAULTS = ("faulty-entry", "unknown-card", "duplicate-name", "band-gap", "unknown-ability")


def insert(
    mystery: Mystery, read: Read, file: str, at: int, thing: Thing, cards: Sequence[NewCard] = ()
) -> list[Change]:
    """`cards` are those that the thing deals and no deck has yet. They are written after it."""
    text, written = text_in(mystery, file), "\n\n".join(each.written() for each in (thing, *cards))
    if thing.headed:
        start, end = Outline(mystery, read).extent_at(file, at) or (0, len(text))
        level = found[0] if (found := _LEVEL.match(text, start)) and start else "#"
        at, written = len(text[:end].rstrip()), f"{level}# {written}"
    else:
        at = _after_paragraph(text, at)
    after = "" if text.startswith("\n\n", at) or text[at:] == "\n" else "\n"
    changes = [Change(file, at, at, f"\n\n{written}{after}" if at else f"{written}\n{after}")]
    now = read(changed(mystery.files, changes))
    known = {doubt.message for doubt in mystery.doubts}
    for doubt in now.doubts:
        own = doubt.file == file and 0 <= doubt.line - text.count("\n", 0, at) - 1 <= written.count("\n") + 2
        if own and doubt.code in _FAULTS and doubt.severity != "advice" and doubt.message not in known:
            raise BadInput(doubt.message)
    if thing.count(now) <= thing.count(mystery) or len(now.scenes) != len(mystery.scenes):
        raise BadInput(
            "That would not be read where the cursor is. Put the cursor in a scene, and try again."
        )
    return changes


def _after_paragraph(text: str, at: int) -> int:
    """The end of the paragraph that has the cursor, and of a scene's type and lead lines after it."""
    end = 0
    for block in _BLOCK.finditer(text):
        if block.start() > at and not read_field(inline(block[0][:200]).plain):
            break
        end = block.end()
    return end
