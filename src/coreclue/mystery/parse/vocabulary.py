"""Finds the names of abilities in running text."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rapidfuzz import fuzz, process

from coreclue.content import word_lists
from coreclue.model.ruleset import Ruleset

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_NEXT = re.compile(r"(?:[ \n-]| & |(?=, ))((?:, )?[^\W\d_]+(?:['’][^\W\d_]+)?)")
_KIND = re.compile(r" \(([\w -]{2,20})\)")

# "Photographer" and "Fingerprints" are people and things, not slips of the pen.
_NOUN = re.compile(r"(?:er|ist|ian|ect|graph|print|ment)s?$")


class Named(NamedTuple):
    name: str
    investigative: bool
    start: int
    end: int


class Vocabulary:
    def __init__(
        self,
        ruleset: Ruleset,
        invented: Iterable[str] = (),
        stresses: bool = False,
        core_signs: Iterable[str] = (),
        trails: bool = False,
    ) -> None:
        """`invented` are abilities that only these notes have. `stresses` says that they mark every ability in use.

        `trails` says that an ability in brackets follows its clue in them.
        """
        self.ruleset, self.stresses, self.trails = ruleset, stresses, trails
        # What marks a core clue, apart from the word itself.
        self.core_sign = re.compile("|".join([*map(re.escape, core_signs), word_lists.any_of("core_signs")]))
        entries = [(name, name, True) for name in (*invented, *word_lists.entries("other_investigative"))]
        entries += [(name, name, False) for name in word_lists.entries("other_general")]
        for spelling in ruleset.spellings():
            ability = ruleset.ability(spelling)
            entries.append((spelling, ability.name, ability.investigative))
        self._names = {_words(spelling): (name, kind) for spelling, name, kind in entries}
        self._openings = {words[:n] for words in self._names for n in range(1, len(words) + 1)}
        self._firsts = {words[0] for words in self._names if words}
        self._spellings = {spelling.lower(): spelling for spelling in ruleset.spellings()}
        self._near: dict[str, str | None] = {}

    def at(self, plain: str, start: int) -> Named | None:
        """The longest ability that starts here."""
        found = _WORD.match(plain, start)
        words: tuple[str, ...] = (found[0].lower().replace("’", "'"),) if found else ()
        best = None
        while found and words in self._openings:
            if words in self._names:
                name, investigative = self._names[words]
                end = found.end() + (name[-1] == "!" and plain.startswith("!", found.end()))
                best = Named(name, investigative, start, end)
            found = _NEXT.match(plain, found.end())
            words += (found[1].lower(),) if found else ()
        # "History (Human)" is "History, Human".
        kind = best and _KIND.match(plain, best.end)
        if best and kind and (whole := self._names.get(_words(f"{plain[start : best.end]}, {kind[1]}"))):
            return Named(*whole, start, kind.end())
        return best

    def find(self, plain: str, start: int = 0, stop: int | None = None) -> Iterator[Named]:
        end = 0
        for word in _WORD.finditer(plain, start, len(plain) if stop is None else stop):
            if word[0].lower().replace("’", "'") not in self._firsts or word.start() < end:
                continue
            if named := self.at(plain, word.start()):
                end = named.end
                yield named

    def exactly(self, words: str) -> Named | None:
        named = self.at(words, 0)
        return named if named and named.end == len(words) else None

    def near(self, words: str) -> str | None:
        """The spelling that this is probably a slip for."""
        if words not in self._near:
            best = (
                self._closest(words.lower())
                if len(words) > 4 and not word_lists.words("not_abilities").fullmatch(words)
                else None
            )
            slip = best and (not _NOUN.search(words) or _NOUN.search(best))
            self._near[words] = self._spellings[best] if best and slip else None
        return self._near[words]

    def _closest(self, words: str) -> str | None:
        if best := process.extractOne(words, list(self._spellings), scorer=fuzz.ratio, score_cutoff=82):
            # "Forensic Pathology" is spelt like Forensic Anthropology, but means Pathology.
            last = words.rpartition(" ")[2]
            return last if best[1] < 90 and last in self._spellings else best[0]
        # Or it is one word with the same stem: "Intimidate".
        stems = (name for name in self._spellings if " " not in name and name.startswith(words[:-1]))
        return next(stems, None) if len(words) > 8 else None

    def is_investigative(self, name: str) -> bool:
        """Whether it is an investigative ability, or a slip for one."""
        named = self.exactly(name) or self.exactly(self.near(name) or "")
        return bool(named and named.investigative)

    def is_track(self, name: str) -> bool:
        return name in ("Sanity", "Stability") or self.ruleset.track_of(name) is not None

    def risks_loss(self, name: str) -> bool:
        return self.is_track(name) and self.ruleset.track_of(name) != "health"


def ordinary(words: str) -> bool:
    """Whether an ability's name is an everyday word too."""
    return bool(word_lists.words("ordinary").fullmatch(words))


def _words(name: str) -> tuple[str, ...]:
    """A word after a comma keeps it, so that "History, Human" is a name and "Art, History" is not."""
    return tuple(re.findall(rf"(?:, )?{_WORD.pattern}", name.lower().replace("’", "'")))
