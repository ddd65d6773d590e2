"""Learns how these notes write abilities: whether they stress them, which no list has, and how they say "core"."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from coreclue.content.word_lists import any_of, words
from coreclue.model.ruleset import Ruleset
from coreclue.mystery.parse.vocabulary import Vocabulary

_NAME = r"[A-Z][a-z]+(?:['’]s)?(?:(?:[ -]|\s(?:of|of\sthe|&)\s)[A-Z][a-z]+){0,2}"
_MARK = r"(?:\*{1,3}|_{1,2}|==)"
_WHO = rf"(?i:anyone|someone|anybody|whoever|{any_of('party')})"
# Each of these places holds an ability and nothing else.
_SURE = re.compile(
    rf"[ -](?:point|pt)s?\s(?:spend\s)?(?:of|from)\s{_MARK}?({_NAME})"
    rf"|(?:(?<=point\s)|(?<=\b[Aa]\s)|(?<=\b[Aa]n\s)){_MARK}?({_NAME}){_MARK}?\s(?:spend|Push)\b"
    rf"|\b{_WHO}\s(?:with|using|who\s(?:has|uses))\s{_MARK}({_NAME}){_MARK}"
    rf"|\b[Uu]s(?:e|es|ing|e\sof)\s{_MARK}({_NAME}){_MARK}"
    rf"|{_MARK}({_NAME}){_MARK}\s\((?i:core)\b[^()]{{0,40}}\)\s[a-z]+s\b"
)
_STRESSED = re.compile(rf"(?:{_MARK}|[\[{{]\s?)({_NAME})(?=:?{_MARK}|\s?[\]}}]|\s[(\[])")
_PAIRED = re.compile(rf"{_MARK}({_NAME}){_MARK}?\s?(?:or|/)\s?{_MARK}?({_NAME}){_MARK}")
_ENDING = re.compile(rf"{any_of('ability_endings')}$", re.I)
_HINT = re.compile(r"[*_\[{=]|point|Push|spend")
_LEGEND = re.compile(
    r"(?P<sign>[(\[][^()\[\]\s]{1,8}[)\]]|[†‡◆♦●■▲►✦✱]|\b[A-Z]{3,12}(?:[ -][A-Z]{2,12})?\b)[*_\"”]*,?\s"
    r"(?:means|marks|=|are|is|indicates|that['’]s|that\smeans)\s(?:it['’]s\s)?(?:an?\s)?(?i:core)\b"
)
_OPENING = re.compile(r"\W{0,5}[(\[][*_]*([A-Z].{2,60})")
_CLOSING = re.compile(r"[.!?\"”]\s[*_\\]*[(\[][*_]*([A-Z].{2,80})[)\]][*_\s]*$")
_MOST = 200
# A habit shows in so many stressed abilities to each plain one, within so many letters of each file.
_HABIT, _SAMPLE = 8, 100_000


def vocabulary_of(texts: Sequence[str], ruleset: Ruleset) -> Vocabulary:
    known = Vocabulary(ruleset)
    return Vocabulary(
        ruleset,
        _invented(texts, known),
        _stresses(texts, known),
        _core_signs(texts, known),
        _trails(texts, known),
    )


def _core_signs(texts: Iterable[str], known: Vocabulary) -> list[str]:
    """The signs that the notes explain as their own mark of a core clue: "(+) means core"."""
    explained = (found for text in texts for found in _LEGEND.finditer(text[:_SAMPLE]))
    return [
        found["sign"]
        for found in islice(explained, 5)
        if "CORE" not in found["sign"] and not any(known.find(found["sign"]))
    ]


def _trails(texts: Iterable[str], known: Vocabulary) -> bool:
    """Whether an ability in brackets ends a paragraph much more often than it opens one."""
    lines = [line for text in texts for line in text[:_SAMPLE].split("\n")]

    def count(brackets: Iterable[re.Match[str] | None]) -> int:
        return sum(bool(found and known.at(found[1], 0)) for found in brackets)

    closing = count(_CLOSING.search(line[-90:]) for line in lines)
    return closing > 2 + 2 * count(map(_OPENING.match, lines))


def _stresses(texts: Iterable[str], known: Vocabulary) -> bool:
    """Whether nearly every ability in running text is in bold, italics, brackets or capitals."""
    marked = plain = 0
    for text in (text[:_SAMPLE] for text in texts):
        for named in known.find(text):
            before, after = text[max(0, named.start - 2) : named.start], text[named.end : named.end + 2]
            if (
                not named.investigative
                or text[named.start].islower()
                or re.match(r"\s?[\d:|]", after)
                or "|" in before
            ):
                continue
            stressed = before.endswith(("*", "_", "[", "{", "=")) or text[named.start : named.end].isupper()
            marked, plain = marked + stressed, plain + (not stressed)
    return marked >= _HABIT and marked >= _HABIT * plain


def _invented(texts: Iterable[str], known: Vocabulary) -> list[str]:
    names = dict.fromkeys(
        name
        for text in texts
        for line in text.split("\n")
        if _HINT.search(line)
        for name in _candidates(line[:5000], known)
    )
    return [name for name in list(names)[:_MOST] if _is_new(name, known)]


def _candidates(line: str, known: Vocabulary) -> Iterator[str]:
    for found in _SURE.finditer(line):
        yield found[found.lastindex or 0]
    for found in _STRESSED.finditer(line):
        if _ENDING.search(found[1]) and not line.startswith("#"):
            yield found[1]
    for found in _PAIRED.finditer(line):
        for one, other in (found.groups(), found.groups()[::-1]):
            if (named := known.exactly(other)) and named.investigative:
                yield one


def _is_new(name: str, known: Vocabulary) -> bool:
    """Whether it is no known ability, no slip for one, and no word of the rules or title of a person."""
    first = name.split()[0]
    other = words("small", "honorifics", "not_abilities").fullmatch(first) or words("not_abilities").search(
        name
    )
    return not (other or any(known.find(name)) or known.near(name))
