"""Finds the scenes that some words name: by title, number or letter. A near miss is only a guess."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz import fuzz, process

from coreclue.content.word_lists import any_of
from coreclue.model.names import fold
from coreclue.model.number_words import NUMBER_WORDS
from coreclue.mystery.parse.clues import Mention
from coreclue.mystery.parse.fields import NUMERAL, PART, Heading
from coreclue.mystery.parse.sentences import topics

WIKI = re.compile(r"(?<!!)\[\[([^\[\]|]{1,200})(?:\|([^\[\]]{0,200}))?\]\]")
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?|&|[^\x00-\u25ff\w\ufe0f]")
_KIND = re.compile(rf"(?:{any_of('scene_words', 'place_words')}|revelation)s?")
_DIGITS = {word: str(number) for word, number in NUMBER_WORDS.items()}
_JOINS = {"and", "or", "then", "&"}
_REMARKS = {"if", "via", "when", "after", "once", "where", "which", "unless"}
_PLACES = {"in", "at", "on", "by", "with", "for", "as", "but", "so", "next", "tonight", "through", "to"}
_NOTHING = re.compile(
    r"(?:none|n/?a|nothing|tbd|varies|various|(?:the )?(?:start|end)|any(?:where|time)?|all"
    r"|wherever|whenever)(?: (?:of|other|scenes?|core|time|point|the)\b.*)?",
    re.I,
)
_SEPARATOR = re.compile(r"[,;/|·•→>\"“”\]]")
_BOUNDARY = re.compile(r"[,;/|·•→>\"“”\]\[().:!?{\n–—]| - ")
_REMARK = re.compile(r"[.:–—]| - ")
_NUMBERED = re.compile(r"[,;/\s]*(?:(?:or|and|then)\s)?([^(),;.]{1,60}?)\s\(#?(\d{1,2}[a-z]?)\)")
# Each guess looks at every title, so their number is bounded.
_GUESSES = 200
_LONGEST = 24


class Name(NamedTuple):
    written: str
    id: str = ""
    guess: str = ""


class Resolved(NamedTuple):
    names: list[Name]
    # The words say nothing but these names.
    bare: bool


def words_of(title: str) -> list[str]:
    return [_plain(word) for word in _WORD.findall(unicodedata.normalize("NFC", title))]


def _plain(word: str) -> str:
    return "and" if word == "&" else (word.lower() if word.isascii() else fold(word)).replace("'", "")


def key_of(words: list[str]) -> str:
    """Case, punctuation and a leading "The" do not tell titles apart."""
    return "".join(words[1:] if len(words) > 1 and words[0] == "the" else words)


class Directory:
    def __init__(self) -> None:
        self.titles: dict[str, str] = {}
        self._files: dict[str, str] = {}
        self._by_title: dict[str, list[str]] = {}
        self._by_other: dict[str, list[str]] = {}
        self._spaced: dict[str, str] = {}
        self._guesses: dict[tuple[str, bool], str] = {}
        self._by_topic: dict[str, set[str]] = {}
        self._longest = 2

    def add(self, id: str, heading: Heading, file: str = "", aliases: Iterable[str] = ()) -> None:
        self.titles[id], self._files[id] = heading.title, file
        title, label = words_of(heading.title), words_of(heading.label)
        self._by_title.setdefault(key_of(title), []).append(id)
        self._spaced[id] = " ".join(word for word in title[:_LONGEST] if word != "the")
        for topic in topics(heading.title):
            self._by_topic.setdefault(topic, set()).add(id)
        others = [
            words_of(alias) for alias in (heading.name, NUMERAL.sub("", heading.title, count=1), *aliases)
        ]
        if part := PART.match(heading.title):
            others += [words_of(each) for each in (part[0], part[1], heading.title[part.end() :])]
        if heading.label.lower() in NUMBER_WORDS:
            others += [["part", *label], ["chapter", *label]]
        if label:
            short = label[1:] if len(label) > 1 and _KIND.fullmatch(label[0]) else label
            others += [
                label + title,
                short + title,
                label,
                short,
                [_DIGITS.get(word, word) for word in short],
            ]
        for key in dict.fromkeys(key_of(words) for words in others if words):
            self._by_other.setdefault(key, []).append(id)
        self._longest = min(_LONGEST, max(self._longest, 1 + len(title), *(1 + len(o) for o in others)))

    def exactly(self, written: str, file: str = "") -> Name | None:
        return self._named(written, words_of(written), file)

    def labelled(self, label: str) -> Name | None:
        """The scene whose heading has this number or letter."""
        ids = self._by_other.get(key_of(words_of(_DIGITS.get(label.lower(), label))), [])
        return Name(label, ids[0]) if len(ids) == 1 else None

    def partly(self, written: str) -> str:
        """The id of the only scene whose title has all of these words, or "" if there is not just one."""
        having = [self._by_topic.get(topic, set()) for topic in topics(written[:200])]
        fits = set.intersection(*sorted(having, key=len)) if having else set()
        return fits.pop() if len(fits) == 1 else ""

    def is_slip(self, name: Name) -> bool:
        """Whether it is a title, misspelt or shared by two scenes."""
        return bool(
            name.guess and (self.guess(words_of(name.written), closely=True) or self.exactly(name.written))
        )

    def _named(self, written: str, words: list[str], file: str) -> Name | None:
        key = key_of(words)
        ids = self._by_title.get(key) or self._by_other.get(key)
        if not ids and len(words) > 1 and _KIND.fullmatch(words[0]):
            ids = self._by_other.get(key_of(words[1:])) or self._by_title.get(key_of(words[1:]))
        if not ids or not key or (written == "a" and key not in self._by_title):
            return None
        if len(ids) > 1:
            same = [id for id in ids[:50] if fold(self.titles[id]) == fold(written)] or ids[:50]
            ids = [id for id in same if self._files[id] == file] or same
        # Two scenes with one title: she must say which.
        return Name(written, ids[0]) if len(ids) == 1 else Name(written, guess=ids[0])

    def wiki(self, found: re.Match[str], file: str = "") -> Name:
        """What `[[folder/note#heading|words]]` points to."""
        note, _, heading = found[1].partition("#")
        note = note.removesuffix(".md")
        tries = [heading, note, note.rpartition("/")[2]]
        named = next((name for words in tries if (name := self.exactly(words, file))), None)
        return named or Name(tries[2] or heading)

    def resolve(self, mention: Mention, file: str = "", following: str = "") -> Resolved:
        plain = WIKI.sub(lambda found: f'"{self.wiki(found, file).written}"', mention.words)
        plain = unicodedata.normalize("NFC", plain)
        if numbered := self._numbered(plain, file):
            return Resolved(numbered, False)
        firm = mention.force == "firm" or mention.words.startswith("[[")
        words = list(_WORD.finditer(plain))
        keys = [_plain(word[0]) for word in words]
        gaps = [plain[a.end() : b.start()] for a, b in pairwise(words)] + [";"]
        names: list[Name] = []
        at, bare = 0, True
        while at < len(words):
            end, name = self._longest_at(plain, words, keys, gaps, at, firm, file)
            if not name and keys[at] in _JOINS:
                at += 1
                continue
            if not name:
                if names and mention.force != "firm":
                    return Resolved(names, False)
                end, name = self._missed(plain, words, keys, gaps, at, mention.force)
                wrapped = following and end == len(words) and self._wrapped(name.written, following, file)
                name = wrapped or name
            nothing = not name.id and _NOTHING.fullmatch(name.written)
            names += [] if nothing else [name]
            at = _after_remark(keys, gaps, end)
            bare = bare and at == end and bool(name.id)
            if mention.force != "firm" and (at != end or not name.id or "\n" in gaps[end - 1]):
                return Resolved(names, False)
        return Resolved(names, bare)

    def _numbered(self, plain: str, file: str) -> list[Name]:
        """The scenes in "the morgue (2) or the cells (3)", if the words are nothing but such pairs."""
        pairs = _NUMBERED.findall(plain[:400])
        names = [self.exactly(words, file) or self.labelled(number) for words, number in pairs]
        whole = not _NUMBERED.sub("", plain[:400]).strip(" .")
        return [name for name in names if name] if whole and all(name and name.id for name in names) else []

    def _longest_at(
        self,
        plain: str,
        words: list[re.Match[str]],
        keys: list[str],
        gaps: list[str],
        at: int,
        firm: bool,
        file: str,
    ) -> tuple[int, Name | None]:
        follows = _JOINS | _REMARKS if firm else _JOINS | _REMARKS | _PLACES
        for end in range(min(len(words), at + self._longest), at, -1):
            if _BOUNDARY.search(gaps[end - 1]) or keys[end] in follows:
                written = plain[words[at].start() : words[end - 1].end()]
                if name := self._named(written, keys[at:end], file):
                    return end, name
        return at, None

    def _missed(
        self, plain: str, words: list[re.Match[str]], keys: list[str], gaps: list[str], at: int, force: str
    ) -> tuple[int, Name]:
        stop = re.compile(r"[,;/|·•→>\"“”\](–—]| - ") if force == "firm" else _BOUNDARY
        ends = [
            end for end in range(at + 1, min(len(words), at + _LONGEST) + 1) if stop.search(gaps[end - 1])
        ]
        ends = ends or [min(len(words), at + _LONGEST)]
        written = plain[words[at].start() : words[ends[0] - 1].end()]
        if force != "phrase" and (partly := self.partly(written)):
            return ends[0], Name(written, partly)
        # A misspelt title may hold commas, or be followed by "and" and another title.
        joined = [end for end in range(at + 1, ends[0]) if keys[end] in _JOINS]
        for end in [*reversed(ends[1:3]), ends[0], *joined]:
            guess = self.guess(keys[at:end], closely=True)
            if guess and (end <= ends[0] or "," in self.titles[guess]):
                return end, Name(plain[words[at].start() : words[end - 1].end()], guess=guess)
        guess = self.guess(keys[at : ends[0]], closely=False) if force != "phrase" else ""
        return ends[0], Name(written, guess=guess)

    def _wrapped(self, written: str, following: str, file: str) -> Name | None:
        rest = _SEPARATOR.split(following.partition("\n")[0])[0]
        name = self.exactly(f"{written} {rest}", file)
        return name if name and name.id else None

    def guess(self, words: list[str], closely: bool) -> str:
        """The title with nearly this spelling or, less closely, with these words among its own."""
        wanted = " ".join(word for word in words if word != "the")
        if (wanted, closely) not in self._guesses:
            if len(self._guesses) >= 4 * _GUESSES or len(wanted) < 3:
                return ""
            scorer, cutoff = (fuzz.ratio, 80) if closely else (fuzz.token_set_ratio, 72)
            best = process.extractOne(wanted, self._spaced, scorer=scorer, score_cutoff=cutoff)
            self._guesses[wanted, closely] = best[2] if best else ""
        return self._guesses[wanted, closely]


def _after_remark(keys: list[str], gaps: list[str], at: int) -> int:
    """Skips what she says about a name: "(if they follow him)", "– by the river"."""
    if at >= len(keys):
        return at
    gap = gaps[at - 1]
    if "(" in gap:
        closer = ")"
    elif _SEPARATOR.search(gap.strip('"”] ')):
        return at
    elif _REMARK.search(gap) or keys[at] in _PLACES:
        closer = ";"
    elif keys[at] in _REMARKS:
        closer = ",;"
    else:
        return at
    return next((n + 1 for n in range(at, len(keys)) if any(c in gaps[n] for c in closer)), len(keys))
