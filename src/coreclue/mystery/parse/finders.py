"""Finds the abilities in a paragraph, and decides which of them find a clue and which are only mentioned."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from coreclue.content.word_lists import any_of, ending_in, words
from coreclue.mystery.parse.fields import ARROW
from coreclue.mystery.parse.sentences import VERB, Stretch
from coreclue.mystery.parse.text import Text
from coreclue.mystery.parse.vocabulary import Named, Vocabulary, ordinary
from coreclue.mystery.parse.written_tests import Found

_JOIN = re.compile(
    r"[\])}]?(?:\s?\([^()]{1,30}\))?\s?(?:,|(?:,\s)?(?:\b(?:or|and|and/or)\b|[/&+]))\s?"
    r"(?:(?:an?|some|a\slittle|even|perhaps|with|by|via|using)\s){0,2}[\[({]?",
    re.I,
)
_EITHER = re.compile(r"\bor\b|/", re.I)
_BOTH = re.compile(r"\band\b|[&+]", re.I)
# Words that may follow an ability's name without making it part of a longer name.
_GAME_WORD = r"(?:spend|push|core|clue|check|roll|test|use|user|ability|skill|rating|point|expert|specialist)"
_IN_A_NAME = re.compile(
    rf"[\s-](?!(?i:{_GAME_WORD})(?:e?s)?\b|I\b)[A-Z]|['’]s\b|(?<=s)['’]\s[A-Z]|-[a-z]|\sof\s(?:the\s)?[A-Z]"
)
_AFTER_A_NAME = re.compile(
    r"[^.!?:\s]\s[A-Z][\w'’]*[a-z]\s(?:of\s(?:the\s)?)?$|\b(?:Mr|Mrs|Dr|Ms|Miss)\.?\s$"
)
_ARTICLE = re.compile(r"\bthe\s$", re.I)
_GAME_NOUN = re.compile(rf"\s{_GAME_WORD}", re.I)
_THING = re.compile(rf"\s{any_of('things')}\b(?!\s(?:that|as)\b)", re.I)
_NO_RESULT = re.compile(rf"(?:\s(?:here|alone))?\s{any_of('no_result')}", re.I)
# An ability that may stand in for a test opens a door, and is no clue unless something is learned.
_INSTEAD_OF_A_TEST = re.compile(r",?\sor\s(?:else\s)?an?\s[^.;,]{1,40}\btest\b[^.;,]{0,30}\.?\s*$")
_GOVERNS = re.compile(r"\b(?:of|under|to|for|takes|needs|requires|but|and|or|some)\s$", re.I)
_SENTENCE_START = re.compile(r"[\s\"“(\[]*")
_APPLIED = re.compile(rf"\s(?:on|at|in|into|with|w/|or|applied|among|around|[–—-]|{ARROW})\s|,\s")
_OF_A_TEST = re.compile(
    r"\b(?:tests?|rolls?|difficulty|contests?|chase|pools?|damage|attacks?|fights?)\b", re.I
)


class Finder(NamedTuple):
    """One ability, or several that are named together, and whether they find a clue."""

    start: int
    end: int
    names: tuple[str, ...]
    investigative: bool
    # The party needs every one of them.
    together: bool = False
    # They stand in brackets, outside the grammar of the sentence.
    bracketed: bool = False
    finds: bool = False

    @property
    def named(self) -> Named:
        return Named(self.names[0], self.investigative, self.start, self.end)


def finders_in(text: Text, sentence: Stretch, vocabulary: Vocabulary, tests: Sequence[Found]) -> list[Finder]:
    """Every run of abilities in the sentence that is no part of a test."""
    plain = text.live
    names = [
        named
        for named in vocabulary.find(plain, *sentence)
        if not any(test.start <= named.start < test.end for test in tests)
    ]
    return [
        finder._replace(finds=_finds(text, sentence, finder, vocabulary))
        for finder in (_finder(plain, sentence, run) for run in _runs(plain, names))
    ]


def is_in_a_name(plain: str, finder: Finder) -> bool:
    """Whether the ability's name is only part of a longer one, as in "the Mechanics' Institute"."""
    return bool(_IN_A_NAME.match(plain, finder.end))


def _runs(plain: str, names: list[Named]) -> Iterator[list[Named]]:
    run: list[Named] = []
    for named in names:
        between = plain[run[-1].end : named.start] if run else ""
        # In "uses Flattery, and Law shows…" the comma starts a clause.
        clause = len(run) == 1 and between.startswith(", and")
        alike = run and plain[run[-1].start].isupper() == plain[named.start].isupper()
        opens = len(run) == 1 and not ordinary(named.name)
        if run and (clause or not _JOIN.fullmatch(between) or not (alike or opens)):
            yield run
            run = []
        run.append(named)
    if run:
        yield run


def _finder(plain: str, sentence: Stretch, run: list[Named]) -> Finder:
    start, end = run[0].start, run[-1].end
    joins = " ".join(plain[one.end : two.start] for one, two in pairwise(run))
    opened = re.search(r"[(\[{][^()\[\]{}]{0,30}$", plain[max(sentence.start, start - 32) : start])
    closed = re.match(r"\s?(?:[)\]}]|[,;:/(]|[–—-]\s|\d|spend|push|or\b)", plain[end : end + 7], re.I)
    return Finder(
        start,
        end,
        tuple(dict.fromkeys(named.name for named in run)),
        any(named.investigative for named in run),
        together=bool(_BOTH.search(joins)) and not _EITHER.search(joins),
        bracketed=bool(opened and closed) and not _in_the_grammar(plain, sentence, start, end),
    )


def _in_the_grammar(plain: str, sentence: Stretch, start: int, end: int) -> bool:
    """Whether square brackets only stress a word of the sentence: "somebody with [Law] sees…"."""
    before = plain[max(sentence.start, start - 30) : start - 1]
    if plain[start - 1 : start] + plain[end : end + 1] != "[]":
        return False
    return bool(
        _GOVERNS.search(before)
        or ending_in("using").search(before)
        or (not before and VERB.match(plain, end + 1))
    )


def _finds(text: Text, sentence: Stretch, finder: Finder, vocabulary: Vocabulary) -> bool:
    plain = text.live
    written = plain[finder.start : finder.end]
    before, after = (
        plain[max(sentence.start, finder.start - 50) : finder.start],
        plain[finder.end : sentence.end],
    )
    if ending_in("not_using").search(before) or _NO_RESULT.match(after):
        return False
    if _INSTEAD_OF_A_TEST.match(after) and not words("reporting", "finding").search(plain, *sentence):
        return False
    stressed = text.stressed(finder.start, finder.end) or (before.endswith("[") and after.startswith("]"))
    used = bool(ending_in("using").search(before))
    if not finder.investigative:
        return _general_finds(plain[sentence.start : sentence.end], finder, vocabulary) and (
            written[0].isupper() and (used or bool(VERB.match(after)) or (finder.bracketed and stressed))
        )
    if stressed or (finder.bracketed and (written[0].isupper() or before.rstrip()[-1:] in "([{")):
        return True
    # In notes that always stress an ability, a plain one must be seen to find something.
    capitals = _JOIN.sub(" ", written).isupper()
    if _THING.match(after) or (vocabulary.stresses and not capitals and not _finds_something(after)):
        return False
    if written[0].islower():
        # Rough notes leave out capitals, so a name that can mean nothing else still counts.
        return not ordinary(written) and (" " in written or (used and "us" in before[-8:].lower()))
    if capitals:
        return (
            not plain[sentence.start : sentence.end].isupper() and not re.match(r"\s[A-Z]{3}", after[:4])
        ) or bool(_GAME_NOUN.match(after))
    if is_in_a_name(plain, finder) or _AFTER_A_NAME.search(before):
        return False
    if _SENTENCE_START.fullmatch(before) and len(finder.names) == 1:
        return _is_subject(written, after)
    return not _ARTICLE.search(before) or bool(_GAME_NOUN.match(after))


def _finds_something(after: str) -> bool:
    return bool(words("reporting", "finding").search(after[:60]) or re.search(r"\bcore\b", after, re.I))


def _is_subject(written: str, after: str) -> bool:
    """Whether a word that opens a sentence is the ability: "Law proves…", but not "Notice the door"."""
    if " " in written:
        return written.rpartition(" ")[2][0].isupper() or not ordinary(written)
    if not after.strip(" ."):
        return not ordinary(written)
    if VERB.match(after) or _GAME_NOUN.match(after):
        return True
    return (
        bool(_APPLIED.match(after))
        if ordinary(written)
        else not re.match(
            r"\s(?:is|was|has|had|of)\b(?!\s(?:the\s)?(?:ability|skill|key|useful|wanted|what))", after
        )
    )


def _general_finds(sentence: str, finder: Finder, vocabulary: Vocabulary) -> bool:
    """A general ability finds a clue when it is used without a roll to learn something."""
    if any(map(vocabulary.is_track, finder.names)) or _OF_A_TEST.search(sentence):
        return False
    return bool(words("reporting").search(sentence))
