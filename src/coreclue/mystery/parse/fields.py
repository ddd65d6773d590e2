"""Recognises what heads a scene: its title, its type and its lead lines."""

import re
from typing import Literal, NamedTuple

from coreclue.content import word_lists
from coreclue.content.word_lists import any_of
from coreclue.model.mystery import SceneType
from coreclue.model.number_words import IN_WORDS

_TYPE_WORDS: dict[SceneType, str] = {
    "introduction": "introduction|introductory|intro|opener|opening|start",
    "core": "core",
    "alternate": "alternate|alternative|alt|optional",
    "pipe": "pipe",
    "reaction": r"antagonist[\s_-]reactions?|reaction|antagonist",
    "hazard": "hazard",
    "subplot": r"sub[\s‑_-]?plot",
    "conclusion": "conclusion|finale|climax|ending",
    "denouement": "d[eé]nouement|epilogue",
}
TYPE_NAMES: dict[SceneType, str] = {kind: kind.title() for kind in _TYPE_WORDS} | {
    "reaction": "Antagonist Reaction",
    "subplot": "Sub-Plot",
}
_TYPE = re.compile("|".join(rf"\b(?P<{kind}>{words})\b" for kind, words in _TYPE_WORDS.items()), re.I)
_FILLER = re.compile(r"\b(?:and|or|scene|hybrid|floating)\b|[\W_]", re.I)

NAME = re.compile(r" ?\{#([\w-]{1,60})\}")
ARROW = r"(?:→|⇒|➔|➜|➡\ufe0f?|⟶|--?>|=>|[–—]>)"
_COLON = r"\s?(?:::?|[–—=]|-\s)\s?"
_TYPE_LINE = re.compile(rf"(scene[\s_-]?)?type{_COLON}", re.I)
_FOLLOWS = r"(?:(?:follows|reached|comes)(?:\son)?\s(?:from|after)|follows)(?=\s?:)"
_LEAD = rf"(?:(?P<in>leads?[\s‑–_-]?(?:ins?|from)|{_FOLLOWS})|leads?[\s‑–_-]?outs?)(?:\s?\(s\))?"
_LEAD_LINE = re.compile(rf"{_LEAD}(?:\s(?:from|to)\b:?|{_COLON}|$)", re.I)
_ONWARD = re.compile(
    rf"{ARROW}\s?|leads?[\s_-]to\b:?\s?|(?:leads|next(?:\sscenes?)?|exits)(?::\s?|$)|(?:(?:go|on)\s?to|go|onwards?):\s?",
    re.I,
)
# Where another field starts on the same line.
NEXT_FIELD = re.compile(rf"(?<=[\s|;,.])(?:{_LEAD}|scene\stype)\s?:|(?<=\|\s)(?:exits|next|leads\sto):", re.I)

_LABEL = re.compile(
    rf"(?:(?P<word>(?i:{any_of('scene_words', 'place_words')}))\s#?"
    rf"(?:\d{{1,4}}(?:\.\d{{1,3}})?[a-zA-Z]?|[A-Z]\d{{0,3}}|[IVX]{{2,5}}|(?i:{IN_WORDS}))"
    r"(?:\s?[:.)–—-]\s?|$|(?<=\d)\s)"
    r"|(?:\d{1,3}(?:\.\d{1,3})?[a-z]?|[A-Z]\d{1,2}|[A-HJ-UWYZ](?!\.\s(?!The\s)))(?:[.):]|\s[–—-])\s)"
)
# A number in letters before a title: "IV. The Mill" or "Four: The Mill".
NUMERAL = re.compile(rf"(?P<word>)(?:[IVX]{{1,5}}[.):]|(?i:{IN_WORDS})(?:[.:]|\s[–—-]))\s")
# A scene that is called a part or a chapter keeps that in its title, and may be referred to by the number.
PART = re.compile(rf"(?:part|chapter|episode)\s(\d{{1,3}}|{IN_WORDS})\s?[:.–—-]\s?(?=\S)", re.I)
_SUFFIX = re.compile(r"\s?(?:[(\[]([^()\[\]]{3,60})[)\]]|\s[–—-]\s([^–—]{3,40}))$")
_PREFIX = re.compile(r"([^:]{3,40}):\s(?=\S)")


class Heading(NamedTuple):
    title: str
    label: str = ""
    types: tuple[SceneType, ...] = ()
    name: str = ""
    # Its label says "Scene" or "Node", which a bare number does not.
    numbered: bool = False


class Field(NamedTuple):
    # "onward" is an arrow or "Leads to" on a line of its own: a link, but not a Lead-Out line.
    kind: Literal["type", "in", "out", "onward"]
    value: str


def types_in(words: str) -> tuple[SceneType, ...]:
    found = [match.lastgroup for match in _TYPE.finditer(words)]
    return tuple(sorted((kind for kind in _TYPE_WORDS if kind in found), key=found.index))


def only_types(words: str) -> tuple[SceneType, ...]:
    """The types, if the words say nothing else."""
    return () if _FILLER.sub("", _TYPE.sub("", words)) else types_in(words)


def read_field(plain: str) -> Field | None:
    if found := _TYPE_LINE.match(plain):
        value = plain[found.end() :].strip()
        # A bare "Type:" may be a creature's or a weapon's.
        return Field("type", value) if found[1] or only_types(value) else None
    if found := _LEAD_LINE.match(plain):
        return Field("in" if found["in"] else "out", plain[found.end() :].strip())
    if found := _ONWARD.match(plain):
        return Field("onward", plain[found.end() :].strip())
    return None


def read_heading(words: str) -> Heading:
    named = NAME.search(words)
    title = NAME.sub("", words).strip()
    types: tuple[SceneType, ...] = ()
    for _ in range(2):
        suffix = _SUFFIX.search(title, max(1, len(title) - 70))
        if suffix and (more := only_types(suffix[1] or suffix[2])):
            title, types = title[: suffix.start()].strip(), more + types
    label = _LABEL.match(title)
    if label and title[label.end() :].strip():
        title = title[label.end() :].strip()
    # A number in letters stays in the title, where nothing else would show that it is a number.
    label = label or NUMERAL.match(title)
    if (prefix := _PREFIX.match(title)) and (more := only_types(prefix[1])):
        title, types = title[prefix.end() :], more + types
    if label and (label["word"] or "").lower().startswith("start"):
        types = ("introduction", *types)
    return Heading(
        title or words,
        label[0].strip(" :.)–—-") if label else "",
        tuple(dict.fromkeys(types)),
        named[1] if named else "",
        bool(label and word_lists.words("scene_words").fullmatch(label["word"] or "")),
    )
