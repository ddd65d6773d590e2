"""Finds the people whom the notes name, and every later mention of each."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from coreclue.content.word_lists import any_of, ending_in, words
from coreclue.mystery.parse.text import Text
from coreclue.mystery.parse.vocabulary import Vocabulary

_CAPITAL = r"[A-ZÀ-ÖØ-ÞĀ-Ž]"
_WORD = rf"{_CAPITAL}(?:['’](?={_CAPITAL}))?[^\W\d_]+(?:-[^\W\d_]+)?(?!\w)"
_HONORIFIC = rf"{any_of('honorifics')}(?:(?<!\w{{5}})\.)?"
_RUN = re.compile(
    rf"(?<![\w'’-])(?:{_HONORIFIC}\s)*(?:{_CAPITAL}\.\s)*{_WORD}"
    rf"(?:\s(?:(?:{any_of('particles')}|{_CAPITAL}\.|[“\"‘']{_WORD}[”\"’'])\s)*{_WORD}){{0,4}}"
)
_LOWER = re.compile(r"(?<![\w'’])[a-z]{2,}")
_DESCRIBED = re.compile(
    rf"\s?(?:,\s|\(|[–—]\s?)(?:an?\s|the\s|his\s|her\s|who\b|aged?\b|\d\d?\b|(?:\w+\s){{0,2}}{any_of('relations')}\b)"
    rf"|\s(?:{any_of('acting')}\b|(?:is|was)\s(?!in\b|at\b|on\b|near\b))"
)
_PRONOUN = re.compile(r"\b(?:he|she|his|her|him)\b", re.I)
_PLACED = re.compile(r"\b(?:in|at|into|near|outside|inside|aboard|across)\s$", re.I)
_STARTS_SENTENCE = re.compile(r"(?:^|[.!?:][\"”’)]?\s)[\"“(]?$")
# How much a name must have in its favour.
_ENOUGH = 2
_SURE = {"mid-sentence", "honorific", "bold"}
_MOST = 2000


@dataclass(slots=True)
class _Candidate:
    # Its longest form, as written.
    name: str
    signs: dict[str, int] = field(default_factory=dict)
    # How often it is written, and how often as a thing or a place would be.
    seen: int = 0
    against: Counter[str] = field(default_factory=Counter)


class Cast:
    """The people of a mystery. A name counts by what stands around it, since no list could hold them all."""

    def __init__(self, texts: Iterable[Text], vocabulary: Vocabulary, titles: Iterable[str]) -> None:
        self._vocabulary, self._titles = vocabulary, {title.casefold() for title in titles}
        texts = list(texts)
        self._lower = {word for text in texts for word in _LOWER.findall(text.plain)}
        self._candidates: dict[tuple[str, ...], _Candidate] = {}
        self._alone: Counter[str] = Counter()
        for text in texts:
            for start, end, key in self._runs(text.live):
                self._consider(text, start, end, key)
        stated = (
            text[start:end].flat.strip(" ,.;:")
            for text in texts
            for start, end, _ in text.marked_as("person")
        )
        self._by_key = self._people()
        self._by_key |= {
            _key(name.split()): name for name in stated if _key(name.split()) not in self._by_key
        }
        self._by_word: dict[str, set[str]] = {}
        for key, name in self._by_key.items():
            for word in key:
                self._by_word.setdefault(word, set()).add(name)

    @property
    def names(self) -> list[str]:
        """In the order of their first mention."""
        return list(self._by_key.values())

    def called(self, written: str) -> str:
        """The name of the person whom she has marked with these words."""
        return self._by_key.get(_key(written.strip(" ,.;:").split()), written)

    def find(self, plain: str) -> Iterator[tuple[int, int, str]]:
        """Each mention that fits one person alone: where it is, and their name."""
        for start, end, key in self._runs(plain) if self._by_key else ():
            fits = set.intersection(*(self._by_word.get(word, set()) for word in key))
            everyday = (
                len(key) == 1
                and key[0] in self._lower
                and _STARTS_SENTENCE.search(plain, max(0, start - 4), start)
            )
            if key in self._by_key or (len(fits) == 1 and not everyday):
                yield start, end, self._by_key.get(key) or fits.pop()

    def _runs(self, plain: str) -> Iterator[tuple[int, int, tuple[str, ...]]]:
        """Each run of capitalised words, without an everyday word that only opens its sentence."""
        for found in _RUN.finditer(plain):
            start, written = found.start(), found[0].split()
            first = written[0].lower()
            opens = _STARTS_SENTENCE.search(plain, max(0, start - 4), start) and first in self._lower
            if words("small").fullmatch(first) or (opens and len(written) > 2 and not _is_honorific(first)):
                start, written = start + len(written[0]) + 1, written[1:]
            elif len(written) > 2 and _is_honorific(written[1]) and not _is_honorific(written[0]):
                # "Kind Mr Pell": a name starts at its title.
                start, written = start + len(written[0]) + 1, written[1:]
            if key := _key(written):
                yield start, found.end(), key

    def _consider(self, text: Text, start: int, end: int, key: tuple[str, ...]) -> None:
        plain = text.live
        # In "Rancher **Emmett Sayre**" her bold says where the name starts.
        if len(key) > 1 and text.bold(end - 1, end) and not text.bold(start, start + 1):
            start = next(at for at in range(start, end) if text.bold(at, at + 1))
            key = key[-len(plain[start:end].split()) :]
        name, before = " ".join(plain[start:end].split()), plain[max(0, start - 25) : start]
        if len(key) == 1 and not re.search(r"\bthe\s$", before, re.I) and not _PLACED.search(before):
            self._alone[key[0]] += 1
        if (
            len(key) > 4
            or any(self._vocabulary.find(plain, start, end))
            or (key not in self._candidates and len(self._candidates) >= _MOST)
        ):
            return
        candidate = self._candidates.setdefault(key, _Candidate(name))
        if (len(name) > len(candidate.name) and not name.isupper()) or candidate.name.isupper():
            candidate.name = name
        titled = _is_honorific(name.split()[0])
        signs = {
            "honorific": 3 * titled,
            "mid-sentence": not _STARTS_SENTENCE.search(plain, max(0, start - 4), start),
            "bold": text.stressed(start, end) and text.bold(start, end),
            "described": bool(described := _DESCRIBED.match(plain, end)),
            "kin": bool(described and words("relations").search(described[0])),
            "related": 2 * bool(ending_in("relations").search(re.sub(r",\s$", " ", before))),
            "introduced": len(key) > 1
            and bool(re.search(r"[a-z],\s$", before))
            and plain.startswith(",", end),
            "pronoun": len(key) > 1 and bool(_PRONOUN.search(plain, end, end + 100)),
            "owner": len(key) > 1 and plain.startswith(("'s", "’s"), end),
        }
        candidate.signs |= {sign: weight for sign, weight in signs.items() if weight}
        candidate.seen += 1
        candidate.against["thing"] += bool(not titled and re.search(r"\b(?:the|an?)\s$", before, re.I))
        candidate.against["thing"] += bool(
            re.search(r"\b(?:minor|major|edge|problem)\W{1,3}$|/$", before, re.I)
        )
        candidate.against["place"] += bool(_PLACED.search(before) and not plain.startswith(("'", "’"), end))

    def _score(self, key: tuple[str, ...], candidate: _Candidate) -> int:
        signs = dict(candidate.signs)
        within = signs.pop("mid-sentence", 0)
        score = sum(signs.values())
        # "Lifting Vasseur’s phone" has its capital only because it opens a sentence.
        verb = key[0] in self._lower or key[0].endswith(("ing", "ly", "ed"))
        score -= 2 * (
            verb and len(key) == 2 and not within and not signs.keys() & {"honorific", "bold", "described"}
        )
        score -= 3 * (2 * candidate.against["thing"] > candidate.seen) + 2 * (
            2 * candidate.against["place"] >= candidate.seen
        )
        score += len(key) > 1 and not any(word in self._lower for word in key[-2:])
        score += len(key) == 1 and bool(within) and self._alone[key[0]] >= 3
        score += len(key) > 1 and any(
            self._alone[word] for word in (key[0], key[-1]) if word not in self._lower
        )
        score -= 2 * any(words("not_people").fullmatch(word) for word in key)
        score -= all(word in self._lower for word in key) * (
            1 if len(key) > 1 or "honorific" in candidate.signs else 2
        )
        return score - (candidate.name.casefold() in self._titles)

    def _people(self) -> dict[tuple[str, ...], str]:
        """The names with enough in their favour, without those that are short for another."""
        named = {key: c.name for key, c in self._candidates.items() if self._score(key, c) >= _ENOUGH}
        # "Shown Milo’s letter": a word that only ever opens a sentence, before somebody's first name.
        first_names = {key[0] for key in named if len(key) > 1}
        named = {
            key: name
            for key, name in named.items()
            if len(key) != 2 or key[1] not in first_names or self._candidates[key].signs.keys() & _SURE
        }
        longer: dict[str, list[tuple[str, ...]]] = {}
        for key in named:
            for word in key:
                longer.setdefault(word, []).append(key)
        return {
            key: name.title() if name.isupper() else name
            for key, name in named.items()
            if not any(set(key) < set(other) for other in longer[key[0]])
        }


def _key(written: list[str]) -> tuple[str, ...]:
    """A name without its honorifics, initials and nicknames."""
    return tuple(word.lower() for word in written if not _is_honorific(word) and word[-1] not in ".”\"’'")


def _is_honorific(word: str) -> bool:
    return bool(words("honorifics").fullmatch(word.rstrip(".")))
