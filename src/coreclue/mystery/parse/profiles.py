"""Finds QuickShock foes' profiles among a section's pieces."""

from typing import NamedTuple

from coreclue.model.deck import Foe
from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.rows import pieces_left, rows_of
from coreclue.mystery.parse.statblocks import lines_of
from coreclue.mystery.parse.vocabulary import Vocabulary
from coreclue.statblocks.blocks import find_blocks
from coreclue.statblocks.quickshock import is_profile, read_profile


class Profile(NamedTuple):
    line: int
    # With no name, when its heading gives it.
    foe: Foe
    # What it lacks, and the fix.
    fault: str = ""


def find_profiles(pieces: list[Piece], vocabulary: Vocabulary) -> tuple[list[Profile], list[Piece]]:
    """The profiles, and the pieces that are left. A name stays among them, for her to tap."""
    if not any(word in piece.text.plain.lower() for piece in pieces for word in ("difficulty", "escape")):
        return [], pieces
    rows, profiles = rows_of(pieces), []
    lines, row_of = lines_of(rows, vocabulary)
    taken: set[int] = set()
    for block in find_blocks(lines, vocabulary.ruleset):
        if is_profile(block.fields):
            foe, _, problems = read_profile(block.name, block.fields, vocabulary.ruleset)
            fault = next((f"it {problem.what}" for problem in problems if problem.grave), "")
            named = block.name_at if block.name else None
            profiles.append(Profile(lines[block.start if named is None else named].number, foe, fault))
            taken.update(() if fault else row_of[block.start : block.end])
    return profiles, pieces_left(rows, taken)
