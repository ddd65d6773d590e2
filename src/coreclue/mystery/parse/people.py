"""Makes foes, ready-made investigators and Sources from the stat blocks in a section."""

import re

from coreclue.model.character import Sheet
from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.cards import SECRET
from coreclue.mystery.parse.sections import Section
from coreclue.mystery.parse.statblocks import read_sheet
from coreclue.mystery.parse.vocabulary import Vocabulary
from coreclue.mystery.parse.written_tests import find_tests

_GENERIC = re.compile(r"(?:game )?stat(?:s|istics| block)|abilities", re.I)


def _joined(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def _in_order(section: Section) -> list[Piece]:
    return sorted([*section.contents.prose, *section.contents.clue_pieces], key=lambda piece: piece.line)


def foe_name(title: str, above: str) -> str:
    title = above or title if _GENERIC.fullmatch(title) else title
    return re.sub(r"(?i)^(?:foe|npc|monster|creature|stat block): ", "", title)


def foes_in(
    section: Section, above: str, own: bool, vocabulary: Vocabulary
) -> tuple[list[tuple[Sheet, int]], bool]:
    """Each foe and its line, and whether the section was nothing but one foe's entry.

    `own` says that the heading is not a scene's, so that it may be the foe's name.
    """
    stats = section.contents.stats
    name = foe_name(section.heading.title, above)
    sheets = [(read_sheet(block, name, vocabulary), block.line) for block in stats]
    if not own or len(stats) != 1 or stats[0].name not in ("", name):
        return sheets, False
    sheet = sheets[0][0]
    prose = [piece.text.flat for piece in section.contents.prose]
    return [(sheet.but(notes=_joined(*prose, sheet.notes)), section.line)], True


def still_live(piece: Piece, vocabulary: Vocabulary) -> bool:
    """A foe's prose also stays in the scene when she will want to tap something in it."""
    return bool(piece.quote or "[[" in piece.text.plain or find_tests(piece.text.live, vocabulary))


def investigators_in(section: Section, vocabulary: Vocabulary) -> list[tuple[Sheet, int]]:
    stats = section.contents.stats
    if any(block.name for block in stats) and (len(stats) > 1 or section.topic):
        return [(read_sheet(block, section.heading.title, vocabulary), block.line) for block in stats]
    if not stats:
        return []
    # Prose may stand between the lines of one sheet.
    whole = stats[0]
    whole.fields += [field for block in stats[1:] for field in block.fields]
    sheet = read_sheet(whole, section.heading.title, vocabulary)
    public = [whole.name] if whole.name else []
    secret: list[str] = []
    hidden = 0
    for piece in _in_order(section):
        marked = SECRET.match(piece.text.plain)
        # A secret runs on through its own callout, or the list beneath it.
        runs_on = hidden and (piece.quote == hidden or (hidden < 0 and piece.kind == "item"))
        hidden = (piece.quote or -1) if marked else hidden if runs_on else 0
        kept = hidden or piece.kind in ("comment", "matter") or piece.text.live != piece.text.plain
        (secret if kept else public).append(piece.text.flat)
    for line in sheet.notes.splitlines():
        (secret if SECRET.match(line) else public).append(line)
    sheet = sheet.but(name=section.heading.title, description=_joined(*public), notes=_joined(*secret))
    return [(sheet, section.line)]
