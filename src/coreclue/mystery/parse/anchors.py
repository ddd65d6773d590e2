"""Finds what marks a sentence as a clue: a finder, a spend, a label or a core tag."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from coreclue.mystery.parse.audience import GM_LABEL
from coreclue.mystery.parse.costs import Cost, find_costs
from coreclue.mystery.parse.finders import Finder, finders_in, is_in_a_name
from coreclue.mystery.parse.marks import GROUP, Mark, Scanner
from coreclue.mystery.parse.openings import is_clue_label, read_opening
from coreclue.mystery.parse.sentences import Stretch, sentences
from coreclue.mystery.parse.text import Text
from coreclue.mystery.parse.vocabulary import Vocabulary
from coreclue.mystery.parse.written_tests import find_tests

SAID_CORE = re.compile(
    r"(?P<verb>(?:\b(?:is|are|as|being)|(?<=[Tt]hat)['’]s|(?<=[Ii]t)['’]s)\s(?:(?:an?|the|their|another|both|its)\s)?(?:\w+\s)?)?"
    r"\b(?P<floating>floating\s)?(?:core\sclues?\b|core(?=\s(?:use|application)\sof\b)|(?-i:CORE)\b|(?:(?<=is\s)|(?<=['’]s\s)|(?<=[,;.–—-]\s))core(?=[.,;)]|\s*$))(?P<colon>:)?",
    re.I,
)
_NOT_THIS_CLUE = re.compile(
    r"\b(?:no|not|non|any|every|all|(?<!The\s)other|missed|missing|each|without)[\s-](?:(?:an?|the|of)\s){0,2}$|n['’]t\s(?:an?\s)?$",
    re.I,
)
SAME_ABILITY = re.compile(r"\b(?:the|that|this)\ssame\s(?:ability|skill)\b", re.I)
_EXPLAINS = re.compile(r"\b(?:means?|marked|flagged|tagged|labell?ed|when\sI\s(?:say|write)|I\scall)\b", re.I)
# She says what a sign of hers means: "★ = core", or "the clues that they need say (core) beside them".
_LEGEND = re.compile(
    r"(?:(?:[^\w\s]|[(\[][^()\[\]]{1,12}[)\]])(?:\sor\s)?){1,3}\s=\s"
    r"|.{0,80}\bclues\b.{0,80}\b(?:says?|marked|tagged|labell?ed|flagged)\s[(\[]",
    re.I,
)
_MAY_BE_LABELLED = re.compile(r"[(\[{]|[^.!?]{0,120}?(?::|[–—|(\[→]|->|\s(?:--?|\d|Core)\s)")
# A paragraph with more sentences than this is no running prose, and only its start is looked into.
_MOST = 200
# A first sentence longer than this needs a colon or the like to have a label.
_LONG = 60


class Anchor(NamedTuple):
    # A label opens its sentence, a bracket stands outside its grammar, and a phrase is part of it.
    kind: Literal["label", "bracket", "phrase", "tag"]
    start: int
    end: int
    abilities: tuple[str, ...] = ()
    together: bool = False
    cost: int | None = None
    core: bool = False
    # It speaks about a clue: "This is a core clue".
    remark: bool = False
    # A bracket that follows the full stop.
    after_stop: bool = False
    # It names another way to the clue before it.
    alternative: bool = False


class Paragraph:
    """One paragraph, bullet or cell, with its sentences and what they mention."""

    def __init__(self, text: Text, vocabulary: Vocabulary, footnote: bool = False) -> None:
        self.text, self.plain, self.vocabulary, self.footnote = text, text.live, vocabulary, footnote
        self.tests = find_tests(self.plain, vocabulary)
        self.scanner = Scanner(self.plain, vocabulary, self.tests)
        self.sentences = self._sentences()
        self._mentions = [finders_in(text, each, vocabulary, self.tests[:_MOST]) for each in self.sentences]
        self.finders = sum(finder.finds for finders in self._mentions for finder in finders)

    def _sentences(self) -> list[Stretch]:
        """Brackets of marks after a full stop belong to the sentence before, unless they label the next."""
        found = sentences(self.plain)
        if len(found) > _MOST:
            found[_MOST:] = [Stretch(found[_MOST].start, len(self.plain))]
        opens = bool(self._brackets_at(0)[0])
        closes = not opens and (self.vocabulary.trails or bool(re.search(r"[)\]}]\W*$", self.plain[-6:])))
        result = found[:1]
        for start, end in found[1:]:
            marks, after = self._brackets_at(start)
            rest = self.plain[after:end]
            tags_only = not any(mark.kind in ("ability", "word", "cost") for mark in marks)
            subject = self.vocabulary.at(self.plain, after) and not closes
            if marks and (
                not rest.strip(" .") or ((closes or tags_only) and rest[0].isupper() and not subject)
            ):
                start = after if rest.strip(" .") else end
                result[-1] = Stretch(result[-1].start, start)
            result += [Stretch(start, end)] if start < end else []
        return result

    def _brackets_at(self, at: int) -> tuple[list[Mark], int]:
        """The marks in the brackets that start here, and where the words after them start."""
        marks: list[Mark] = []
        while (group := GROUP.match(self.plain, at)) and (inside := self.scanner.group(group)):
            marks += inside
            at = group.end() + self.plain[group.end() : group.end() + 1].isspace()
        return marks, at

    def marks_in(self, group: re.Match[str]) -> list[Mark]:
        """The marks in a bracket. In "Stability test (Difficulty 4, 3 points)" the points are no price."""
        in_a_loss = any(t.test.loss and t.start < group.start() < t.end for t in self.tests[:_MOST])
        return [] if in_a_loss else self.scanner.group(group)

    def has_rules(self, sentence: Stretch) -> bool:
        """Whether the sentence has a test, or names an ability for some other reason."""
        finders = self._mentions[self.sentences.index(sentence)]
        written = (
            self.plain[finder.start : finder.end]
            for finder in finders
            if (finder.start > sentence.start or finder.investigative)
            and not is_in_a_name(self.plain, finder)
        )
        return any(name[0].isupper() for name in written) or any(
            sentence.start <= test.start < sentence.end for test in self.tests
        )

    def anchored(self) -> Iterator[tuple[Stretch, list[Anchor]]]:
        """Each sentence and its anchors, in order. Nothing after a label such as "GM:" is a clue."""
        secret = False
        for sentence, finders in zip(self.sentences, self._mentions, strict=True):
            label = GM_LABEL.match(self.plain, *sentence)
            secret = secret or bool(label and label[0].lstrip()[0] not in "([")
            yield sentence, [] if secret or label else self._anchors(sentence, finders)

    def _anchors(self, sentence: Stretch, finders: list[Finder]) -> list[Anchor]:
        if not finders and _LEGEND.match(self.plain, *sentence):
            return []
        label = self._label(sentence)
        start = label.end if label else sentence.start
        finders = [finder for finder in finders if finder.start >= start]
        costs = self._costs(Stretch(start, sentence.end), finders)
        anchors = [label] if label else []
        for finder in finders:
            cost = next((cost for cost in costs if cost.start <= finder.start < cost.end), None)
            if finder.finds or (cost and finder.investigative):
                anchors.append(self._of_finder(finder, cost, sentence))
        anchors += [
            Anchor("phrase", cost.start, cost.end, cost=cost.points)
            for cost in costs
            if not any(cost.start <= finder.start < cost.end for finder in finders)
            and (cost.points or anchors)
            and (anchors or not self._spent_on_a_test(sentence, finders))
        ]
        if not anchors and (same := SAME_ABILITY.search(self.plain, *sentence)) and self.finders:
            anchors.append(Anchor("phrase", *same.span()))
        anchors += self._tags(Stretch(start, sentence.end), bool(anchors))
        return sorted(anchors, key=lambda anchor: anchor.start)

    def _costs(self, where: Stretch, finders: list[Finder]) -> list[Cost]:
        at = where.start
        names = [f.named._replace(start=f.start - at, end=f.end - at) for f in finders]
        tests = [t._replace(start=t.start - at, end=t.end - at) for t in self.tests[:_MOST]]
        costs = find_costs(self.plain[at : where.end], names, tests)
        return [cost._replace(start=cost.start + at, end=cost.end + at) for cost in costs]

    def _spent_on_a_test(self, sentence: Stretch, finders: list[Finder]) -> bool:
        """Points with no ability beside them buy no clue when the sentence is about a roll."""
        general = any(not f.investigative and self.plain[f.start].isupper() for f in finders)
        return general or any(sentence.start <= test.start < sentence.end for test in self.tests)

    def _of_finder(self, finder: Finder, cost: Cost | None, sentence: Stretch) -> Anchor:
        start, end = (min(cost.start, finder.start), max(cost.end, finder.end)) if cost else finder[:2]
        before = self.plain[sentence.start : start].rstrip(" ([{")
        return Anchor(
            "bracket" if finder.bracketed else "phrase",
            start,
            end,
            finder.names,
            finder.together,
            cost.points if cost else None,
            after_stop=finder.bracketed and before.rstrip('"”’').endswith((".", "!", "?")),
        )

    def _label(self, sentence: Stretch) -> Anchor | None:
        if (sentence.start or sentence.end > _LONG) and not _MAY_BE_LABELLED.match(self.plain, *sentence):
            return None
        opening = read_opening(self.text, self.scanner, sentence.start, self.footnote)
        if not opening.marks or not is_clue_label(self.text, opening, self.scanner):
            return None
        marks = opening.marks
        costs = [abs(mark.number) for mark in marks if mark.kind == "cost"]
        return Anchor(
            "label",
            sentence.start,
            min(opening.end, sentence.end),
            tuple(mark.text for mark in marks if mark.kind in ("ability", "word")),
            cost=max(costs, default=None),
            core=any(mark.kind == "tag" and mark.text in ("core", "floating") for mark in marks),
        )

    def _tags(self, where: Stretch, anchored: bool) -> Iterator[Anchor]:
        groups = []
        explains = _EXPLAINS.search(self.plain, *where) and not anchored
        if explains and SAID_CORE.search(self.plain, *where):
            return
        for group in GROUP.finditer(self.plain, *where):
            marks = self.marks_in(group)
            if any(mark.kind in ("tag", "need", "reveal") for mark in marks):
                groups.append(group)
                core = any(mark.kind == "tag" and mark.text in ("core", "floating") for mark in marks)
                yield Anchor("tag", *group.span(), core=core)
        if explains:
            return
        for sign in self.vocabulary.core_sign.finditer(self.plain, *where):
            if not any(group.start() <= sign.start() < group.end() for group in groups):
                yield Anchor("tag", *sign.span(), core=True)
        for found in SAID_CORE.finditer(self.plain, *where):
            if any(group.start() < found.start() < group.end() for group in groups):
                continue
            before = self.plain[max(where.start, found.start() - 25) : found.start()]
            if _NOT_THIS_CLUE.search(before) or _NOT_THIS_CLUE.search(found["verb"] or ""):
                continue
            # A bare "CORE" is a tag at the edge of a sentence, and not in "the word CORE means…".
            at_an_edge = not before.strip(" ★*(") or not self.plain[found.end() : where.end].strip(" .)")
            stressed = (found[0].isupper() or self.text.stressed(*found.span())) and (
                " " in found[0] or at_an_edge
            )
            remark = bool(
                found["verb"]
                or re.fullmatch(r"Th(?:is|at)\s(?:(?:earn|get|yield)s\s(?:\w+\s){1,3})?", before)
            )
            if anchored or stressed or remark or found["colon"] or found[0] == "core" or not before.strip():
                yield Anchor("tag", *found.span(), core=True, remark=remark)
