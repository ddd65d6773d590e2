"""Splits one line into the fields of a stat block."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from coreclue.model.ruleset import Ruleset
from coreclue.rules.fights.arms import harm_of
from coreclue.statblocks.lines import is_part, is_title, name_in, outside_brackets
from coreclue.statblocks.ratings import count_known, is_rated, items, read_rating
from coreclue.statblocks.words import LABEL, key_of

LONGEST = 4000
RATINGS = ("abilities", "investigative")
# Their values are words, which may hold anything.
_WORDS = ("adjustments", "injuries", "cards", "drive", "occupation", "name", "tags", "numbers", "challenge")

_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b[DMS][rt])(?<!\bvs)(?<!\bMrs)[.!?] (?=[A-Z\"“])")
_NEXT_ITEM = re.compile(r"[,;.|•·] (?=[A-Za-z])")
_AFTER_NAME = re.compile(r"(?:: | [–—-] |\. |[,;|] )(?=[A-Za-z])")
_OTHER_LABEL = re.compile(r"([^\W\d][^:.!?]{0,40}?) ?:(?!//) ?(?=\S)")
_WEAPON = re.compile(r"[^\W\d][^\d:(),]{1,30} (?:[+-]\d|\([+-]\d\))")
# "Health 4 / Scuffling 6", "Armor = 1", "with a Hit Threshold of 3".
_SPELLINGS = (
    (re.compile(r"(?<=[\d)]) / (?=[A-Z])"), ", "),
    (re.compile(r"(?<=[a-z]) ?= ?(?=[+-]?\d)"), ": "),
    (re.compile(r",? (?:with|and) an? (Hit Threshold) of (?=\d)", re.I), r", \1 "),
)
_OBJECTIVE = re.compile(r"(?:[\w ]{1,25} \()?(?:escape|other|kill):? \d", re.I)


@dataclass(frozen=True, slots=True)
class Field:
    # A key of words.toml; or "" for a remark, which a sheet keeps as words.
    key: str
    value: str
    # As it was written, and the remark in brackets after it.
    label: str = ""
    qualifier: str = ""
    line: int = 0

    @property
    def whole(self) -> str:
        label = f"{self.label} ({self.qualifier})" if self.qualifier else self.label
        return f"{label}: {self.value}" if label else self.value


def read_fields(text: str, ruleset: Ruleset) -> list[Field]:
    """The fields of a line that opens with a label, with ratings, or with a name and then either. Otherwise none."""
    if len(text) > LONGEST or not (re.search(r"[\d:–—-]", text) or key_of(text) or LABEL.match(text)):
        return []
    if key := key_of(text):
        return [Field(key, "", text.rstrip(":"))]
    for written, usual in _SPELLINGS:
        text = written.sub(usual, text)
    labels = _labels(text)
    fields = _opening(text[: labels[0].start()] if labels else text, labels, ruleset)
    if fields is None:
        return []
    for label, end in zip(labels, [*(each.start() for each in labels[1:]), len(text)], strict=False):
        fields += _split_value(_labelled(label, text[label.end() : end].strip(" ,;|•·"), ruleset), ruleset)
    return fields


def read_remark(text: str) -> Field | None:
    """A line with a label of her own, such as "Special: Cannot cross salt"."""
    found = _OTHER_LABEL.match(text)
    return Field("", text[found.end() :], found[1]) if found and len(found[1].split()) < 5 else None


def _labels(text: str) -> list[re.Match[str]]:
    """The labels that start a field, which those in brackets or in mid-sentence do not."""
    outside, found = outside_brackets(text), []
    for label in LABEL.finditer(text):
        before, written = text[max(0, label.start() - 2) : label.start()], label[0]
        parted = re.fullmatch(r"|[,;.:|)•·\d–—] ", before)
        capital = written[0].isupper() and (written.endswith(":") or key_of(written) == "hit_threshold")
        if outside[label.start()] != "_" and (parted or capital):
            found.append(label)
    return found


def _opening(head: str, labels: list[re.Match[str]], ruleset: Ruleset) -> list[Field] | None:
    """The fields in what comes before the first label, or None if that is prose."""
    head = head.strip(" ,;|•·")
    if not head:
        return []
    if _OBJECTIVE.match(head):
        return [Field("difficulty", head, "Difficulty")]
    sentences = _SENTENCE_END.split(head)
    for found in list(_AFTER_NAME.finditer(outside_brackets(head[:90])))[:3]:
        name, rest = head[: found.start()], head[found.end() :]
        if name[-1:].isdigit() and (found[0][0] in ",;|" or count_known(name, ruleset)):
            break
        named = _is_name(name, ruleset) or (
            found[0].strip() in ":–—-" and len(name.split()) < 4 and not ruleset.known(name)
        )
        if named and count_known(_SENTENCE_END.split(rest)[0], ruleset) >= 2 - bool(labels):
            listing = is_part(name) or re.search(r"(?i)\b(?:abilities|skills)$", name)
            ratings = _split_value(Field("abilities", rest, name if listing else ""), ruleset)
            return ratings if listing else [Field("name", name_in(name)), *ratings]
    if count_known(sentences[0], ruleset):
        return _split_value(Field("abilities", head), ruleset)
    if labels and key_of(labels[0][0]) in ("hit_threshold", "abilities", "numbers"):
        name, value = head.strip(" .:–—-"), labels[0].string[labels[0].end() :].strip()
        figures = value[:1].isdigit() or any(is_rated(item, ruleset) for item in items(value[:200]))
        if figures and _is_name(name, ruleset):
            return [] if is_part(name) else [Field("name", name_in(name))]
    return None


def _is_name(text: str, ruleset: Ruleset) -> bool:
    whole = (
        text.count("(") == text.count(")")
        and not re.search(r"\[|\d,|Health \d", text)
        and not _SENTENCE_END.search(text)
    )
    return whole and is_title(name_in(text)) and not ruleset.known(text)


def _labelled(label: re.Match[str], value: str, ruleset: Ruleset) -> Field:
    written = label["worded"] or label["numbered"]
    key = key_of(written) or "stealth"
    # "Weapons: 6" is a rating, and "Weapons: knife -1" is not.
    if key == "weapons" and ruleset.known(written) and re.match(r"\d+(?:/\d+)?(?:$|[,;.])", value):
        return Field("abilities", f"{written} {value}")
    # A scene's "Difficulty: 4" is no QuickShock foe's.
    if key == "difficulty" and value[:1].isdigit():
        key = ""
    if key == "challenge":
        return Field(key, f"{label[0]} {value}")
    return Field(key, value, written, label["remark"] or "")


def _split_value(field: Field, ruleset: Ruleset) -> list[Field]:
    """The field, and then any ratings or sentences that follow its value with no label of their own."""
    return [field] if field.key in _WORDS else list(_parts(field, ruleset))


def _parts(field: Field, ruleset: Ruleset) -> Iterator[Field]:
    value = field.value
    outside, start = outside_brackets(value), 0
    for gap in _NEXT_ITEM.finditer(outside):
        following = re.split(r"[,;|•·]|\.(?: |$)", outside[gap.end() : gap.end() + 100])[0]
        item = value[gap.end() : gap.end() + len(following)]
        if field.key and _is_ability(item, field.key, ruleset):
            after = None if field.key in RATINGS else Field("abilities", "")
        elif field.key in (*RATINGS, "hit_threshold") and _is_weapon(item, ruleset):
            after = Field("weapons", "", "Weapon")
        else:
            after = Field("", "") if field.key and _SENTENCE_END.match(outside, gap.start()) else None
        if after:
            yield replace(field, value=value[start : gap.start()])
            field, start = after, gap.end()
    yield replace(field, value=value[start:])


def _is_weapon(item: str, ruleset: Ruleset) -> bool:
    """Whether an item among the ratings is a weapon with no label, such as "clubs -1"."""
    name = item.rpartition(" ")[0]
    return bool(_WEAPON.fullmatch(item) and harm_of(ruleset, name) and not ruleset.known(name))


def _is_ability(item: str, after: str, ruleset: Ruleset) -> bool:
    """Among weapons, "Colt 45" is no ability, so there only the rules' own count."""
    found = read_rating(item)
    if not found or not is_rated(item, ruleset) or (found.pool or 0) < 0:
        return False
    return bool(ruleset.known(found.name)) or after not in ("weapons", "difficulty", "armor")
