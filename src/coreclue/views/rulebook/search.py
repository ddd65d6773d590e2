"""Ranks entries for a question as people type it: with filler, in any form of a word, unfinished or misspelled."""

import math
import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from coreclue.model.names import alphabetical

MOST = 8
# An entry is dropped if it scores less than this share of the best.
_CLOSE = 0.4
_FILLER = re.compile(
    r"a|about|am|an|and|any|are|at|be|by|can|could|did|do|does|for|from|get|gets|happen|happens|has|have|how|i|if|im"
    r"|in|is|it|its|ive|me|mean|means|my|of|on|or|our|rule|rules|should|so|someone|something|that|the|their|them|there"
    r"|this|to|use|want|was|we|what|whats|when|where|which|who|why|will|with|work|works|would|you|your"
)
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|(?<!s)s)$")


class Findable(NamedTuple):
    title: str
    asked: list[str]
    paragraphs: list[str]
    # One that is not, such as a card, comes after the rules unless it is asked for by name.
    listed: bool


@lru_cache(maxsize=16_384)
def _stem(word: str) -> str:
    """The same for "heals", "healed" and "healing"; for "run" and "running"; for "injury" and "injuries"."""
    stem = re.sub(r"(?<=\w{3})e$", "", _ENDING.sub("", word))
    return re.sub(r"(\w)\1$", r"\1", re.sub(r"y$", "i", stem))


def _words(text: str) -> list[str]:
    """Without filler, unless that is all there is."""
    words = re.findall(
        r"[^\W_]+", re.sub("['’]", "", text.lower() if text.isascii() else alphabetical(text)[0])
    )
    return [word for word in words if not _FILLER.fullmatch(word)] or words


@lru_cache(maxsize=8192)
def _stems(text: str) -> frozenset[str]:
    return frozenset(map(_stem, _words(text)))


class _Indexed(NamedTuple):
    title: frozenset[str]
    # Its title, and each thing that people ask.
    phrases: list[frozenset[str]]
    named: frozenset[str]
    every: frozenset[str]
    listed: bool


class Index:
    def __init__(self, entries: list[Findable]) -> None:
        self._entries = []
        self._names = {word for it in entries for word in _words(" ".join((it.title, *it.asked)))}
        for entry in entries:
            phrases = [stems for phrase in (entry.title, *entry.asked) if (stems := _stems(phrase))]
            named = frozenset[str]().union(*phrases)
            every = named.union(*map(_stems, entry.paragraphs))
            self._entries.append(_Indexed(_stems(entry.title), phrases, named, every, entry.listed))
        # How many entries have each stem. A rule's word is no commoner for being on hundreds of cards.
        self._counts = Counter(stem for it in self._entries if it.listed for stem in it.every)
        self._known = frozenset[str]().union(*(it.every for it in self._entries))

    def search(self, question: str) -> list[int]:
        """The places of the best entries, best first."""
        wanted = frozenset(map(self._meant, _words(question)))
        scores = [self._score(entry, wanted) for entry in self._entries]
        least = max(scores, default=0) * _CLOSE
        places = (place for place, score in enumerate(scores) if score and score >= least)
        return sorted(places, key=lambda place: -scores[place])[:MOST]

    def _meant(self, word: str) -> str:
        """The stem of the word; or if no entry has that, of the name that it begins or is nearly."""
        if _stem(word) in self._known or len(word) < 3:
            return _stem(word)
        names = sorted(self._names, key=lambda name: (name[0] != word[0], -self._counts[_stem(name)], name))
        if begun := [name for name in names if name.startswith(word)]:
            return _stem(begun[0])
        slips = 0 if len(word) < 4 else 1 if len(word) < 7 else 2
        near = process.extractOne(word, names, scorer=OSA.distance, score_cutoff=slips)
        return _stem(near[0] if near else word)

    def _weight(self, stems: frozenset[str]) -> float:
        """Rare words weigh more. They are added in order, so that a tie is one in every run."""
        return sum(math.log(1 + 100 / (2 + self._counts[stem])) for stem in sorted(stems))

    def _score(self, entry: _Indexed, wanted: frozenset[str]) -> float:
        if not (found := wanted & entry.every):
            return 0
        whole = max((self._weight(phrase) for phrase in entry.phrases if phrase <= wanted), default=0)
        score = self._weight(found) + self._weight(wanted & entry.named) + 2 * whole
        if wanted == entry.title:
            return score * (1.5 if entry.listed else 0.95)
        return (score + 0.3 * self._weight(wanted & entry.title)) * (1 if entry.listed else 0.5)
