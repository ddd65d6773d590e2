"""Recognises a Source written in one line: a name, and then abilities."""

import re

from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.statblocks import Stats, is_stat_line
from coreclue.mystery.parse.vocabulary import Vocabulary
from coreclue.statblocks.fields import Field

_NAMED = re.compile(r"([^:(),]{1,60}?)(?:, ([^:]{1,200}?)| \(([^()]{1,200})\))?(?::| [–—-]) (.{1,1000})")


def listed_source(piece: Piece, vocabulary: Vocabulary) -> Stats | None:
    """Such as "Dr Okoro, the coroner: Biology, Medicine", or abilities alone under a Source's heading."""
    plain = piece.text.flat
    if not piece.prose or is_stat_line(plain, vocabulary):
        return None
    found = _NAMED.fullmatch(plain)
    name, about, rest = (found[1], found[2] or found[3] or "", found[4]) if found else ("", "", plain[:1000])
    abilities, _, more = rest.partition(". ")
    parts = re.split(r", (?:and )?| and ", abilities.rstrip("."))
    if not all(map(vocabulary.exactly, parts)) or (not found and len(plain) > 1000):
        return None
    notes = [Field("", words, "About") for words in (about, more) if words]
    return Stats(
        piece.line, name, [Field("investigative", ", ".join(parts), "Abilities"), *notes], listed=True
    )
