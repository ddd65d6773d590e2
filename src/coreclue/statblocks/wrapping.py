"""Joins a stat block's wrapped lines, and tells a wrapped line from the start of something new."""

import re

from coreclue.content.rulesets import load_ruleset
from coreclue.model.ruleset import Ruleset
from coreclue.statblocks.fields import RATINGS, Field
from coreclue.statblocks.lines import PAGE_MARK, Line, is_title
from coreclue.statblocks.ratings import is_rated, items, last_item, read_rating
from coreclue.statblocks.words import LABEL

_UNFINISHED = re.compile(r"(?:[,/;&-]|\b(?:and|or|the|of|a|vs\.?|against))$")


def joined(text: str, last: Field, line: Line, ruleset: Ruleset) -> str | None:
    """`text` with `line` after it, or None if `line` does not carry it on. `last` is the last field of `text`."""
    after = line.text
    if re.search(r"[^\W\d]-$", text) and after[0].isalpha():
        kept = ruleset.known(re.split(r" ?[\d,(]", last_item(last.value) + after)[0]) or after[0].isupper()
        return text[: None if kept else -1] + after
    if _breaks_a_label(text, after):
        return f"{text} {after}"
    if LABEL.match(after) or after.startswith("["):
        return None
    if not last.value:
        awaited = last.key not in RATINGS and (not line.foreign or after[0].isdigit())
        return f"{text.rstrip(':')}: {after}" if awaited else None
    if PAGE_MARK.fullmatch(after) and not (after.isdigit() and text[-1].isalpha()):
        return None
    return f"{text} {after}" if _continues(text, last, line, ruleset) else None


def _breaks_a_label(text: str, after: str) -> bool:
    words = text[-40:].split(" ")
    tails = (" ".join(words[-count:]) for count in (1, 2, 3))
    return any((found := LABEL.match(f"{tail} {after}")) and found.end() >= len(tail) for tail in tails)


def _continues(text: str, last: Field, line: Line, ruleset: Ruleset) -> bool:
    after, tail = line.text, last_item(last.value)
    if text.count("(") > text.count(")"):
        return not line.opens or ")" in after
    if last.key in RATINGS and tail and not re.search(r"[\d).]$", tail):
        # The line ends in the middle of an ability's name, or before its number.
        whole = read_rating(next(iter(items(f"{tail} {after.partition('. ')[0]}")), ""))
        if whole and ruleset.known(whole.name):
            return True
        in_a_list = last.label or tail != last.value
        unknown = not ruleset.known(tail) and whole and whole.rating is not None and not line.opens
        if in_a_list and (after[0].isdigit() or unknown):
            return True
    if last.key in ("injuries", "cards") and _is_card(
        f"{re.split('[/,;]', last.value)[-1]} {after}", ruleset
    ):
        return True
    if _UNFINISHED.search(text):
        return (last.key not in RATINGS or after[0].islower()) and not (line.opens and line.foreign)
    if line.opens:
        return False
    if not after[0].isalpha():
        return after[0] in "(+-/" or (after[0].isdigit() and not text.endswith("."))
    if after[0].islower():
        return not is_rated(items(after)[0], ruleset) and not (len(text) <= 30 and text[-1].isdigit())
    # A sentence may go on with a capital, but a title is the next one's name.
    sentence = not last.key and len(text) > 35 and not re.search(r"[.!?)\"”]$", text)
    return sentence and not line.foreign and not is_title(after) and ":" not in after[:30]


def _is_card(words: str, ruleset: Ruleset) -> bool:
    deck = ruleset.deck if ruleset.deck.cards else load_ruleset("quickshock").deck
    return bool(deck.card(re.split("[/;]", words)[0]))
