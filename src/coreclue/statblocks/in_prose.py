"""Finds figures in running prose, as in "two Dock Toughs (Athletics 4, Health 6, Hit Threshold 3) wait here"."""

import re
from collections.abc import Iterator

from coreclue.model.ruleset import Ruleset
from coreclue.statblocks.fields import LONGEST, Field, read_fields
from coreclue.statblocks.lines import is_title, name_in

_HEALTH = re.compile(r"\bHealth:? \d")
# Figures start after a bracket, a colon, a dash, a full stop or "has".
_START = re.compile(r"(?:[(\[]|[:.–—] | ha(?:s|ve) )(?=[A-Z][\w -]{1,30}(?::| \d))")
_WORD = r"[A-Z][\w'’-]*"
_PROPER = re.compile(rf"(?:(?:Dr|Mrs?|Ms|St)\. )?{_WORD}(?: (?:(?:of|the|de|van|von) )?{_WORD}){{0,4}}$")
_COMMON = re.compile(
    r"\b(?:an?|the|two|three|four|five|six|\d+|some|his|her|their) ((?:[a-z-]+ )?[a-z-]+)$", re.I
)
_ALONE = re.compile(
    rf"(?:^|[.!?][\"”]? )((?:(?:Dr|Mrs?|Ms|St)\. )?{_WORD}(?: {_WORD}){{0,3}})(?:,(?: [a-z-]+){{1,3}})?$"
)
_ARTICLE = re.compile(r"^(?:An?|Two|Three|Four|Five|Six|Some|Each) ")


def fields_in_prose(text: str, bold: int, ruleset: Ruleset) -> Iterator[list[Field]]:
    """Each set of figures that includes Health. `bold` is the length of the paragraph's bold opening."""
    if not _HEALTH.search(text):
        return
    done = 0
    for found in list(_START.finditer(text))[:100]:
        if found.start() < done:
            continue
        closer = {"(": ")", "[": "]"}.get(found[0], "")
        figures = _up_to(closer, text[found.end() : found.end() + LONGEST])
        fields = read_fields(figures, ruleset)
        if not closer:
            # The sentences after the figures stay prose, and may hold another foe's.
            fields = fields[: next((n for n, each in enumerate(fields) if not each.key), len(fields))]
        if not any(_HEALTH.search(each.value) for each in fields):
            continue
        before = text[done : found.start()].rstrip()
        name = _named_last(before) if found[0] != ". " or " for " in before[-40:] else _named_alone(before)
        name = name or (name_in(text[:bold]) if not done and is_title(name_in(text[:bold])) else "")
        if not name and "ha" in found[0]:
            continue
        yield fields if fields[0].key == "name" else [Field("name", name), *fields]
        done = text.find(fields[-1].value, found.end()) + len(fields[-1].value)
        done = max(done, found.end() + (len(figures) if closer else 0))


def _up_to(closer: str, text: str) -> str:
    """The text as far as the bracket that closes it, if one was opened."""
    depth = 0
    for at, letter in enumerate(text if closer else ""):
        if letter == closer and not depth:
            return text[:at]
        depth += (letter in "([") - (letter in ")]")
    return text


def _named_alone(before: str) -> str:
    """The name in a last sentence that says no more, such as "Samuel Gedge, coachman"."""
    alone = _ALONE.search(before[-100:])
    return alone[1] if alone else ""


def _named_last(before: str) -> str:
    before = before[-100:]
    if proper := _PROPER.search(before):
        return _ARTICLE.sub("", proper[0])
    common = _COMMON.search(before)
    return common[1].capitalize() if common else ""
