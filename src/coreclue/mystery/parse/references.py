"""Finds the scenes that running prose refers to: by number, by title, by part of a title or by a person."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Literal, NamedTuple

from coreclue.content.word_lists import any_of, words
from coreclue.model.mystery import Scene
from coreclue.model.number_words import IN_WORDS
from coreclue.mystery.parse.directory import WIKI, Directory, words_of
from coreclue.mystery.parse.fields import NUMERAL, PART
from coreclue.mystery.parse.names import Cast
from coreclue.mystery.parse.sentences import topics

_NUMBER = rf"#?(?:\d{{1,3}}(?:\.\d{{1,2}})?[a-z]?|[A-Z]\d{{0,2}}|(?i:{IN_WORDS}))\b"
_NUMBERED = re.compile(
    rf"(?:\b(?i:{any_of('scene_words', 'place_words')}s?|sc\.)\s|(?<!\w)(?=#\d)|§\s?|(?<=\(see\s)(?=\d+\))"
    r"|(?:(?<=\bor\sto\s)|(?<=[Gg]o\sto\s)|(?<=[Tt]urn\sto\s))(?=\d{1,3}(?:[.,;]?$|[.,;]\s|\s(?:if|when)\b)))"
    rf"({_NUMBER}(?:(?:,\s|,?\s(?:and|or|&)\s|[/–]){_NUMBER}(?![\s-]\w+s\b))*)"
)
# Where scenes are lettered: "the yard is at G".
_LETTER = re.compile(r"(?<=\s)(?:at|to|see|run|put)\s([B-HJ-Z](?![\w'’-]|\.\s?[A-Z]\.)|[AI](?=[.,;)]))")
# A part is more often a group of scenes, so this counts only where one scene is called so.
_PART = re.compile(rf"\b(?:part|chapter|episode)\s(?:\d{{1,3}}|{IN_WORDS})\b", re.I)
# It may be a scene's number or only a count: "the cook (2)".
_BRACKETED = re.compile(r"(?<=[a-rt-z]\s\()\d{1,2}(?=\))")
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?|&")
_AT = re.compile(r"^(?:at|in|on|into|to|inside|under|an?)\s", re.I)
_LONGEST = 12


# A "title" has its capitals. A "part" is a noun or two words of one title, or all of it in small letters, and a
# "word" is any less likely piece of one.
By = Literal["number", "title", "person", "part", "word"]


class Reference(NamedTuple):
    start: int
    end: int
    scene: str
    by: By


class References:
    def __init__(
        self,
        scenes: Mapping[str, Scene],
        directory: Directory,
        cast: Cast,
        mentions: Mapping[str, Counter[str]],
    ) -> None:
        """`mentions` counts, for each person, how often each scene names them."""
        self.directory, self._cast = directory, cast
        self._labelled = any(scene.label for scene in scenes.values())
        titles: dict[tuple[str, ...], list[str]] = {}
        in_titles: dict[str, list[str]] = {}
        for scene in scenes.values():
            title = (
                scene.title[numeral.end() :]
                if (numeral := NUMERAL.match(scene.title) or PART.match(scene.title))
                else scene.title
            )
            for form in dict.fromkeys((title, _AT.sub("", title), *re.split(r":\s|\s[–—]\s|\s\(", title))):
                key = words_of(form)[:_LONGEST]
                titles.setdefault(tuple(key[1:] if key[:1] == ["the"] else key), []).append(scene.id)
            for topic in topics(title):
                in_titles.setdefault(topic, []).append(scene.id)
        self._titles = {key: ids[0] for key, ids in titles.items() if key and len(set(ids)) == 1}
        self._firsts = {key[0] for key in self._titles}
        self._unique = {topic: ids[0] for topic, ids in in_titles.items() if len(ids) == 1}
        pairs = [(pair, id) for key, id in self._titles.items() for pair in pairwise(map(_singular, key))]
        shared = Counter(pair for pair, _ in set(pairs))
        self._pairs = {
            pair: id
            for pair, id in pairs
            if shared[pair] == 1 and not any(map(words("small").fullmatch, pair))
        }
        self._in_titles = set(in_titles)
        self._heads = {head for scene in scenes.values() for head in _heads(scene.title)}
        self._homes = {
            name: home for name in cast.names if (home := self._home(name, mentions.get(name, Counter())))
        }

    def _home(self, name: str, counts: Counter[str]) -> str:
        """The one scene that is about this person: it is named after them, or speaks of them most."""
        titled = {
            self._unique[word]
            for word in topics(name)
            if word in self._unique and not words("honorifics").fullmatch(word)
        }
        if len(titled) == 1:
            return titled.pop()
        (first, most), (_, next_most) = [*counts.most_common(2), ("", 0), ("", 0)][:2]
        return first if most > next_most else ""

    def in_text(self, plain: str, file: str = "") -> list[Reference]:
        """In order. Where two overlap, the surer one is kept."""
        found: list[Reference] = []
        people = (
            Reference(a, b, self._homes[name], "person")
            for a, b, name in self._cast.find(plain)
            if name in self._homes
        )
        named = list(self._by_title(plain))
        titles, parts = [r for r in named if r.by == "title"], [r for r in named if r.by != "title"]
        for each in (
            *self._by_wiki_link(plain, file),
            *self.by_number(plain, file),
            *titles,
            *people,
            *self._by_bracket(plain),
            *parts,
        ):
            if not any(other.start < each.end and each.start < other.end for other in found[-40:]):
                found.append(each)
        return sorted(found)

    def _by_wiki_link(self, plain: str, file: str) -> Iterator[Reference]:
        for link in WIKI.finditer(plain):
            if scene := self.directory.wiki(link, file).id:
                yield Reference(*link.span(), scene, "title")

    def by_number(self, plain: str, file: str) -> Iterator[Reference]:
        for found in _PART.finditer(plain):
            if (part := self.directory.exactly(found[0], file)) and part.id:
                yield Reference(*found.span(), part.id, "number")
        for found in _LETTER.finditer(plain) if self._labelled else ():
            if (lettered := self.directory.labelled(found[1])) and lettered.id:
                yield Reference(*found.span(1), lettered.id, "number")
        for found in _NUMBERED.finditer(plain) if self._labelled else ():
            for index, number in enumerate(re.finditer(_NUMBER, found[1])):
                start, end = found.start(1) + number.start(), found.start(1) + number.end()
                whole = self.directory.exactly(plain[found.start() : end], file) if not index else None
                if (name := whole or self.directory.labelled(number[0].lstrip("#"))) and name.id:
                    yield Reference(start if index else found.start(), end, name.id, "number")

    def _by_bracket(self, plain: str) -> Iterator[Reference]:
        for found in _BRACKETED.finditer(plain) if self._labelled else ():
            word = plain[max(0, found.start() - 40) : found.start()].split()[-2]
            if word.islower() and (name := self.directory.labelled(found[0])) and name.id:
                yield Reference(*found.span(), name.id, "part")

    def _by_title(self, plain: str) -> Iterator[Reference]:
        tokens = list(_WORD.finditer(plain))
        keys = [
            words_of(token[0])[0] if not token[0].isalpha() or not token[0].isascii() else token[0].lower()
            for token in tokens
        ]
        at = 0
        while at < len(tokens):
            ends = range(min(len(keys), at + _LONGEST), at, -1) if keys[at] in self._firsts else ()
            end = next((end for end in ends if tuple(keys[at:end]) in self._titles), 0)
            article = at and keys[at - 1] == "the"
            start = tokens[at - 1 if article else at].start()
            if end:
                capitals = all(
                    t[0][0].isupper() or t[0][0].isdigit()
                    for t in tokens[at:end]
                    if not words("small").fullmatch(t[0])
                )
                yield Reference(
                    start,
                    tokens[end - 1].end(),
                    self._titles[tuple(keys[at:end])],
                    "title" if capitals else "part",
                )
            elif part := self._part(plain, tokens, at):
                end, by, scene = part
                yield Reference(start, tokens[end - 1].end(), scene, by)
            at = end or at + 1

    def _part(self, plain: str, tokens: list[re.Match[str]], at: int) -> tuple[int, By, str] | None:
        """Where a part of one title that starts at this word ends, how sure a part it is, and its scene."""
        topic = _singular(tokens[at][0])
        if topic not in self._in_titles:
            return None
        following = _singular(tokens[min(at + 1, len(tokens) - 1)][0])
        if at + 1 < len(tokens) and (scene := self._pairs.get((topic, following))):
            return at + 2, "part", scene
        if topic not in self._unique or topic.isdigit():
            return None
        before = [token[0].lower() for token in tokens[max(0, at - 3) : at]]
        proper = tokens[at][0][0].isupper() and at and plain[tokens[at - 1].end()] not in ".!?"
        known = any(word in ("the", "his", "her", "their") or word.endswith(("'s", "’s")) for word in before)
        if topic not in self._heads:
            return (at + 1, "word", self._unique[topic]) if proper else None
        # In "the bus company" the word describes something else.
        describes = re.match(r"\s(?!\w+(?:s|ed|ing|ly)\b)([a-z]+)", plain[tokens[at].end() :][:20])
        alone = not describes or topic != tokens[at][0].lower() or words("small").fullmatch(describes[1])
        return at + 1, "part" if (proper or known) and alone else "word", self._unique[topic]


def _singular(word: str) -> str:
    return word.lower().removesuffix("s").rstrip("'’")


def _heads(title: str) -> set[str]:
    """The nouns of a title, taken as its owners and the last word before each small word and before its end."""
    written = _WORD.findall(title)
    ends = [*(bool(words("small").fullmatch(word)) for word in written[1:]), True]
    nouns = (word for word, last in zip(written, ends, strict=False) if last or word.endswith(("'s", "’s")))
    return {topic for word in nouns for topic in topics(word)}
