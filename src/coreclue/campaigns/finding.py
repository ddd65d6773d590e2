"""Recognises a case's notes by their words, after they were renamed, moved or edited elsewhere."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice, pairwise
from pathlib import Path

from coreclue.campaigns.notes_text import read_notes
from coreclue.model.errors import BadInput
from coreclue.model.mystery import Mystery
from coreclue.mystery.folder import NOTES

# The share of their pairs of words that two versions of the same notes have in common, at least.
_ALIKE = 0.6
_MOST_NEIGHBOURS = 100


def _pairs(texts: Iterable[str]) -> set[tuple[str, str]]:
    return {pair for text in texts for pair in pairwise(re.findall(r"\w+", text.casefold()))}


def is_version_of(mystery: Mystery, path: Path) -> bool:
    try:
        theirs = _pairs(file.source.text for file in read_notes(path))
    except (BadInput, OSError, ValueError):
        return False
    ours = _pairs(file.text for file in mystery.files)
    return len(ours & theirs) >= _ALIKE * max(len(ours), len(theirs), 1)


def versions_near(mystery: Mystery, lost: Path) -> list[Path]:
    """The files or folders beside where the notes were that read like them."""
    was_a_file = lost.suffix.lower() in NOTES
    with suppress(OSError):
        beside = (each for each in lost.parent.iterdir() if not each.name.startswith((".", "~$")))
        same_kind = (
            each for each in beside if (each.suffix.lower() in NOTES if was_a_file else each.is_dir())
        )
        return sorted(each for each in islice(same_kind, _MOST_NEIGHBOURS) if is_version_of(mystery, each))
    return []
