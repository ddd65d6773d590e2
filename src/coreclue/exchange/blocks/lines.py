"""Pasted text as titles, fields and prose, with its markup gone and its wrapped lines joined."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from coreclue.content.rulesets import load_ruleset
from coreclue.model.names import fold, tidy
from coreclue.mystery.parse.text import plain_spaces
from coreclue.mystery.parse.vocabulary import Vocabulary

LONGEST = 4000

_GROUP = r"(?:general|investigative|academic|interpersonal|technical)"
# Fields that need no colon when a number follows, then those that do.
_NUMBERED = {
    "hit threshold": r"hit threshold|ht",
    "armor": r"armou?r",
    "alertness": r"alertness(?: modifier| mod\.?)?",
    "stealth": r"stealth (?:modifier|mod\.?)",
    "stability loss": r"stability loss",
    "bonus": r"(?:attack|combat) bonus",
    "toll": r"toll",
    "pushes": r"pushes",
    "weapons": r"damage(?: modifiers?)?",
}
_WORDED = {
    "abilities": rf"{_GROUP}(?: abilities| skills)?|abilities|skills",
    "weapons": r"(?:(?:scuffling|shooting|melee|ranged) )?weapons?(?: ?/ ?damage)?|attacks?",
    "pattern": r"attack pattern",
    "numbers": r"numbers",
    "difficulty": r"difficulty",
    "adjustments": r"difficulty adjustments?",
    "injuries": r"(?:injuries|shocks),? \(?minor (?:and|&|/) major\)?|(?:minor|major) (?:injury|shock)",
    "cards": r"(?:starting )?(?:problems?|edges?|cards|injuries|shocks)",
    "drive": r"drive",
    "occupation": r"occupation|concept",
    "minor": r"minor",
    "name": r"name|character",
}
_KEYS = [(key, re.compile(pattern, re.I)) for key, pattern in (*_NUMBERED.items(), *_WORDED.items())]
_BY_NUMBER, _BY_COLON = "|".join(_NUMBERED.values()), "|".join(_WORDED.values())
_OPENING = rf"(?:{_BY_NUMBER}) ?(?::|(?= [+-]?\d))|(?:{_BY_COLON}) ?:"
_INNER = re.compile(rf"(?<=[,;.|)\d] )(?<!Injuries, )(?={_OPENING}|stealth:? [+-]\d)", re.I)
_LABEL = re.compile(
    rf"({_BY_NUMBER})(?: [–—-](?= ))?(?= [+-]?\d)|({_BY_NUMBER}|{_BY_COLON}) [–—-] |([^\W\d][^:.!?]{{0,40}}?) ?:(?!//)",
    re.I,
)
_PAGE = re.compile(r"(?:.{0,40}[/|] ?)?(?:p\.|page) ?\d{1,4}(?: of \d+)?|\d{2,3}|[-=_~`*:| ]+", re.I)
_HEADING = re.compile(r"(#{1,6}) +(.*)|(={2,6}) *([^=].*)|<h([1-6])[^<>]*>(.*)")
_SMALL = re.compile(r"a|an|and|but|de|del|der|du|for|in|la|le|of|on|or|the|to|van|von|with", re.I)
COMMA = re.compile(r"[,;•·|](?![^()]{0,200}\))")


@dataclass
class Line:
    number: int
    kind: Literal["heading", "title", "field", "prose"]
    text: str
    # For a field: as she wrote it, and which of ours it is, if any.
    label: str = ""
    key: str = ""
    level: int = 0

    @property
    def whole(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text


def key_of(label: str) -> str:
    return next((key for key, pattern in _KEYS if pattern.fullmatch(label)), "")


def _plain(raw: str) -> str:
    text = re.sub(
        r"\[\[(?![A-Z ]{12})(?:[^\[\]|]{0,200}\|)?([^\[\]]{0,200})\]\]|\[([^\[\]]{0,200})\]\([^()]{0,300}\)",
        r"\1\2",
        raw,
    )
    text = html.unescape(re.sub(r"</?[A-Za-z][^<>]{0,200}>", " ", text))
    text = re.sub(r"\\(?=\W)|\*+|'{2,}|(?<!\w)_+|_+(?!\w)|`", "", text)
    text = text.translate(
        {0xFB00: "ff", 0xFB01: "fi", 0xFB02: "fl", 0xFB03: "ffi", 0xFB04: "ffl", 0xFF1A: ":"}
    )
    text = re.sub(r"(?<![^\W\d])(?<!\d )[−–‑](?=\d)|−", "-", text)
    text = re.sub(r"(?<=\d )[–‑](?=\d)", "-", text)
    text = re.sub(r"^\s*(?:[>•◆▪·;]\s*|[-+] +(?!\d)|\d{1,4}[.)] +)*", "", text)
    # A table's row of two cells is a field.
    cells = [cell.strip() for cell in re.split(r"\|+|\t+", text) if cell.strip()]
    return tidy(
        f"{cells[0].rstrip(':')}: {cells[1]}"
        if len(cells) == 2 and ":" not in cells[0][:-1] and not re.search(r"\d", cells[0])
        else text.strip("| \t")
    )


def _without_icons(text: str) -> str:
    """A One-2-One character card marks each ability with its group, and draws its dice."""
    group = r" ?(?:\\?\[){1,2}[AIT][\s-]{1,4}ICON(?:\\?\]){1,2},?| \([AIT]\),?"
    text = re.sub(group, lambda found: "," + "\n" * found[0].count("\n"), text)
    text = re.sub(
        r"(?<=[^\W\d]) ?((?:[⚀-⚅🎲] ?){1,3})", lambda found: f" {len(found[1].replace(' ', ''))} ", text
    )
    return re.sub(r"[\ue000-\uf8ff]", " ", text)


def read_lines(text: str, vocabulary: Vocabulary) -> list[Line]:
    lines: list[Line] = []
    for number, raw in enumerate(_without_icons(plain_spaces(text)).split("\n"), 1):
        for start in range(0, len(raw), LONGEST):
            for line in _read(raw[start : start + LONGEST].strip(), number, vocabulary):
                if lines and _continues(lines[-1], line, vocabulary):
                    _join(lines[-1], line, vocabulary)
                else:
                    lines.append(line)
    return lines


def _read(raw: str, number: int, vocabulary: Vocabulary) -> Iterator[Line]:
    heading = _HEADING.match(raw)
    text = _plain((heading[2] or heading[4] or heading[6] or "").strip("#= ") if heading else raw)
    if not text or _PAGE.fullmatch(text):
        return
    if (key := key_of(text.rstrip(":"))) in (
        "abilities",
        "weapons",
        "cards",
        "drive",
        "hit threshold",
        "armor",
    ):
        yield Line(number, "field", "", text.rstrip(":"), key)
    elif heading:
        level = int(heading[5]) if heading[5] else len(heading[1] or heading[3])
        yield Line(number, "heading", text, level=level)
    else:
        first = _INNER.split(text)
        inline = len(first) > 1 and (
            re.match(_OPENING, text, re.I)
            or _rates(first[0].rpartition(": ")[2], vocabulary)
            or _is_title(first[0].strip(" .,;"))
        )
        for part in first if inline else [text]:
            yield from _part(part.strip(" ;|") if inline else part, number, vocabulary)


def _part(text: str, number: int, vocabulary: Vocabulary) -> Iterator[Line]:
    found = _LABEL.match(text)
    label, value = (found[1] or found[2] or found[3], text[found.end() :].strip()) if found else ("", text)
    if modifier := re.fullmatch(r"(?i)stealth:? ([+-]\d+)[.,]?", text):
        yield Line(number, "field", modifier[1], "Stealth Modifier", "stealth")
    elif (
        vocabulary.exactly(label)
        and re.match(r"-?\d+(?: ?/ ?\d+)?(?: \(\D*\))?(?: di[c]?e)?(?:$|[,;.])", value)
        and not (key_of(label) == "weapons" and value[0] == "-")
    ):
        yield Line(number, "field", f"{label} {value}", "", "abilities")
    elif key_of(label) == "name":
        yield Line(number, "heading", value, level=7)
    elif key_of(label):
        yield Line(number, "field", value, label, key_of(label))
    elif label and re.search("(?i)stat ?blocks?$", label):
        yield Line(number, "heading", text, level=7)
    elif label and _rates(value, vocabulary) > 1:
        yield Line(number, "title", label)
        yield Line(number, "field", value, "", "abilities")
    elif _rates(text, vocabulary):
        yield Line(number, "field", text, "", "abilities")
    elif re.match(r"(?i)(?:[\w ]{1,25} \()?escape:? \d", text):
        yield Line(number, "field", text, "Difficulty", "difficulty")
    elif label and value and len(label.split()) < 5:
        yield Line(number, "field", value, label)
    else:
        yield Line(number, "title" if _is_title(text.rstrip(":")) else "prose", text)


def _rates(text: str, vocabulary: Vocabulary) -> int:
    """How many abilities it rates, if it is mostly a list of them."""
    parts = [part.strip(" .") for part in COMMA.split(text) if part.strip(" .")]
    rated = [
        re.fullmatch(r"(\D{2,60}?):? \(?-?\d+(?: ?/ ?\d+)?(?: di[c]?e)?\)?(?: \(.*\))?", part, re.I)
        for part in parts
    ]
    known = sum(bool(found and vocabulary.exactly(found[1].partition(" (")[0])) for found in rated)
    return known if sum(map(bool, rated)) * 2 >= len(parts) else 0


def _is_title(text: str) -> bool:
    words = [word for word in re.findall(r"[^\W\d_][\w'’-]*", text) if not _SMALL.fullmatch(word)]
    capitals = sum(not word[0].islower() for word in words)
    shaped = 0 < len(words) <= 10 and len(text) <= 80 and not re.search(r"[.?,;\]]$|^[\[(]|:", text)
    return shaped and not text[0].islower() and (capitals * 2 > len(words) or len(text.split()) < 5)


def _continues(last: Line, line: Line, vocabulary: Vocabulary) -> bool:
    if last.kind in ("heading", "title") or line.kind == "heading" or len(last.text) > LONGEST:
        return False
    listing = last.key == "abilities"
    if line.kind == "field":
        return listing and line.key == "abilities" and not line.label
    text = last.text
    unfinished = (
        not text or re.search(r"(?:[,/;-]|\b(?:and|or|the|of|a))$", text) or text.count("(") > text.count(")")
    )
    if line.text.startswith("[") and last.kind == "field":
        return False
    if last.key in ("injuries", "cards") and _is_card(
        f"{re.split('[/,;]', text)[-1]} {line.text}", vocabulary
    ):
        return True
    if last.kind == "prose":
        return line.kind == "prose" and not re.search(r"[.!?\]”]$", text)
    if listing and (_broken(text, line.text, vocabulary) or vocabulary.exactly(COMMA.split(line.text)[0])):
        return True
    if listing and sum(bool(vocabulary.at(part.strip(), 0)) for part in COMMA.split(line.text)) > 1:
        return True
    if listing and re.fullmatch(r"[^.:]{1,40} \d+(?:,.*)?", line.text):
        return True
    # A name in lower case is still a name, after a field that is whole.
    wrapped = not re.search(r"\d\.?$", text) and len(last.whole) > 30
    return (
        bool(unfinished)
        or (not line.text[0].isalpha() and line.kind == "prose")
        or (line.text[0].islower() and wrapped)
    )


def _is_card(words: str, vocabulary: Vocabulary) -> bool:
    rules = vocabulary.ruleset
    deck = rules.deck if rules.deck.cards else load_ruleset("quickshock").deck
    return bool(deck.card(re.split("[/;]", words)[0]))


def _broken(before: str, after: str, vocabulary: Vocabulary) -> bool:
    """The line ends in the middle of an ability's name, or before its number."""
    tail = COMMA.split(before)[-1].strip()
    named = vocabulary.at(f"{tail} {after}", 0)
    return bool(tail and named and (named.end > len(tail) or (named.end == len(tail) and after[0].isdigit())))


def _join(last: Line, line: Line, vocabulary: Vocabulary) -> None:
    if re.search(r"[^\W\d]-$", last.text) and line.text[0].isalpha():
        kept = (
            vocabulary.at(COMMA.split(last.text)[-1].strip() + line.text, 0)
            or fold(line.text[0]) != line.text[0]
        )
        mended = vocabulary.at(COMMA.split(last.text)[-1].strip()[:-1] + line.text, 0)
        last.text = last.text[: None if kept and not mended else -1] + line.text
        return
    apart = last.key == "abilities" and _ends_an_item(last.text, line.text, vocabulary)
    last.text = f"{last.text}{', ' if apart else ' '}{line.text}".strip()


def _ends_an_item(before: str, after: str, vocabulary: Vocabulary) -> bool:
    """A list with one ability to a line has no commas."""
    if after[0].isdigit() or before.count("(") != before.count(")") or _broken(before, after, vocabulary):
        return False
    return bool(re.search(r"[\d).]$", before) or vocabulary.exactly(COMMA.split(before)[-1].strip()))
