"""Reads the clues of a bullet, paragraph, footnote or table row: their abilities, tags, costs and words."""

import re
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import Literal, NamedTuple, get_args

from coreclue.model.mystery import ClueTag, WrittenTest
from coreclue.mystery.parse.anchors import Anchor, Paragraph
from coreclue.mystery.parse.audience import GM_LABEL
from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.fields import ARROW, NAME
from coreclue.mystery.parse.gates import gate_of, lies_beyond, test_before
from coreclue.mystery.parse.marks import DELAY, GROUP, Mark, minutes
from coreclue.mystery.parse.meanings import OUTER, Meaning
from coreclue.mystery.parse.openings import Opening, read_opening
from coreclue.mystery.parse.passages import Passage, passages_of
from coreclue.mystery.parse.sentences import Stretch, word_count
from coreclue.mystery.parse.text import Text
from coreclue.mystery.parse.vocabulary import Vocabulary

_POINTER = re.compile(
    rf"({ARROW})|(?<!not )(?<!never )(?<!n't )\b(?:lead(?:s|ing)?|points?)\sto\b:?"
    # As an instruction to the GM, and not "if they go to the mill".
    r"|(?-i:\b(?:Go|Turn|Proceed|Continue)(?:\son)?\sto\b:?|^To:)|\bnext\sscenes?:",
    re.I | re.M,
)
# A paragraph that is one question and its answer.
_QUESTION = re.compile(r"(?:Q|A|Question|Answer)[:.]\s|[^.!?]{1,120}\?[\"”]?\n")
# Of the pointers in one paragraph, only so many are looked into.
_MOST = 50


class Mention(NamedTuple):
    """Words that may name scenes. Firm ones must; an arrow probably does; a phrase only if it fits."""

    words: str
    force: Literal["firm", "arrow", "phrase"]


@dataclass(slots=True, eq=False)
class Draft:
    """A clue whose destinations and prerequisites are still names."""

    text: Text
    line: int
    # Where it stands in the text that was read, and then in the pieces of her notes.
    stretch: Stretch
    places: list[tuple[Piece, Stretch]] = field(default_factory=list)
    # It has a label or a tag. One that only names an ability does not make its section a scene.
    certain: bool = False
    # She has marked it herself; or it is only more words of the last clue that she marked.
    stated: bool = False
    continued: bool = False
    abilities: list[str] = field(default_factory=list)
    all_abilities: bool = False
    tags: list[str] = field(default_factory=list)
    cost: int | None = None
    delay: int = 0
    test: WrittenTest | None = None
    # A test that may stand before it, which she is asked about.
    possible_test: WrittenTest | None = None
    name: str = ""
    leads: list[Mention] = field(default_factory=list)
    needs: list[str] = field(default_factory=list)
    reveals: list[str] = field(default_factory=list)
    # The scene that a table's column puts it in.
    place: str = ""
    # Its text without the sentences that follow its information, if it has any.
    told: Text | None = None

    @property
    def core(self) -> bool:
        return "core" in self.tags or "floating" in self.tags

    @property
    def clue_tags(self) -> tuple[ClueTag, ...]:
        tags = {"inconspicuous" if tag == "passive" else tag for tag in self.tags}
        tags |= {"leveraged"} if self.needs else set()
        return tuple(tag for tag in get_args(ClueTag) if tag in tags)

    @property
    def introduces(self) -> bool:
        """Whether its information is in the list or paragraph that follows it."""
        return not self.stated and (not self.text.plain or self.text.plain.endswith(":"))


def pointers(plain: str) -> list[Mention]:
    return [
        Mention(plain[found.end() : found.end() + 200].strip(), "arrow" if found[1] else "phrase")
        for found in islice(_POINTER.finditer(plain), _MOST)
    ]


def read_clues(
    text: Text,
    line: int,
    vocabulary: Vocabulary,
    *,
    listed: bool = False,
    whole: bool = False,
    footnote: bool = False,
) -> list[Draft]:
    """`listed` text is a clue whatever it says, as under "Clues". A `whole` one has nothing but its clues."""
    marks = text.marked_as(*OUTER)
    if not marks:
        return _found(text, line, vocabulary, listed, whole, footnote)
    drafts: list[Draft] = []
    # What she has marked is read as she says, and each stretch between as if it stood alone.
    cuts = [0, *(at for mark in marks for at in (mark.start, mark.end)), len(text.plain)]
    for index, (start, end) in enumerate(pairwise(cuts)):
        start += len(text.plain[start:end]) - len(text.plain[start:end].lstrip(" \n.,;:"))
        part, own_line = text[start:end], line + text.plain.count("\n", 0, start)
        if index % 2:
            found = _stated(part, own_line, vocabulary, marks[index // 2].meaning)
        else:
            found = _found(part, own_line, vocabulary, listed and not index, whole and not index, footnote)
            found = [draft for draft in found if word_count(draft.text.plain)]
        for draft in found:
            draft.stretch = Stretch(start + draft.stretch.start, start + draft.stretch.end)
        drafts += found
    return drafts


def _stated(text: Text, line: int, vocabulary: Vocabulary, meaning: Meaning) -> list[Draft]:
    """The clue that she has marked. Its own label still gives what the mark does not say, such as its name."""
    if meaning.kind == "continued":
        return [Draft(text, line, Stretch(0, len(text.plain)), continued=True)]
    if meaning.kind != "clue":
        return []
    paragraph = Paragraph(text, vocabulary)
    anchors = [anchor for _, own in paragraph.anchored() for anchor in own]
    labels = [anchor for anchor in anchors[:1] if anchor.kind == "label" and not anchor.start]
    draft = _Reading(
        paragraph, Passage(0, len(text.plain), [*labels, Anchor("tag", 0, 0)][0], anchors), line
    ).draft()
    draft.text = draft.text if word_count(draft.text.plain) else text
    draft.abilities = [
        named.name if (named := vocabulary.exactly(name)) else name for name in meaning.abilities
    ]
    draft.all_abilities, draft.cost, draft.certain, draft.stated = (
        meaning.all_abilities,
        meaning.cost,
        True,
        True,
    )
    draft.tags = [tag for tag in draft.tags if tag != "core" and (tag != "floating" or meaning.core)] + [
        "core"
    ] * meaning.core
    draft.leads = [Mention(f'"{title}"', "firm") for title in meaning.leads_to]
    return [draft]


def _found(
    text: Text, line: int, vocabulary: Vocabulary, listed: bool, whole: bool, footnote: bool
) -> list[Draft]:
    paragraph = Paragraph(text, vocabulary, footnote)
    listed = (listed or bool(NAME.search(paragraph.plain))) and not GM_LABEL.match(paragraph.plain)
    passages = passages_of(
        paragraph, whole or listed or footnote or bool(_QUESTION.match(paragraph.plain)), listed
    )
    drafts: list[Draft] = []
    for passage in passages:
        draft = _Reading(paragraph, passage, line).draft()
        draft.certain = draft.certain or listed
        if passage.inherits and drafts and not draft.abilities:
            draft.abilities, draft.all_abilities = drafts[-1].abilities, drafts[-1].all_abilities
        # A name at the end of a bullet is the main clue's, not that of the spend after it.
        if drafts and draft.cost and draft.name and not (drafts[0].name or drafts[0].cost):
            drafts[0].name, draft.name = draft.name, ""
        drafts.append(draft)
    return drafts


class _Reading:
    """One passage, with the marks in it and the stretches that are not the clue's own words."""

    def __init__(self, paragraph: Paragraph, passage: Passage, line: int) -> None:
        self.paragraph, self.passage, self.plain = paragraph, passage, paragraph.plain
        self.line = line + self.plain.count("\n", 0, passage.start)
        self.opening = Opening([], passage.start)
        if passage.anchor.kind == "label":
            self.opening = read_opening(paragraph.text, paragraph.scanner, passage.start, paragraph.footnote)
        self.start = min(self.opening.end, passage.end)
        self.marks = list(self.opening.marks)
        self.cuts = [(0, self.start), (passage.end, len(self.plain))]

    def draft(self) -> Draft:
        passage, own = self.passage, self.plain[self.start : self.passage.end]
        end = passage.start + len(self.plain[passage.start : passage.end].rstrip())
        draft = Draft(Text(), self.line, Stretch(passage.start, end), leads=pointers(own))
        self._brackets()
        if named := NAME.search(self.plain, self.start, passage.end):
            draft.name = named[1]
            self.cuts.append(named.span())
        self._abilities(draft)
        self._tags(draft)
        draft.certain = any(a.kind in ("label", "tag") or a.cost is not None for a in passage.anchors)
        draft.test = gate_of(
            self.paragraph, Stretch(passage.start, passage.end), self.start, self.marks, draft.abilities
        )
        if not draft.test and "no test" not in draft.tags and lies_beyond(self.plain, self.start):
            draft.possible_test = test_before(self.paragraph, passage.start)
        draft.text = Text.join([self._without(self.cuts), *self._asides()])
        draft.told = self._without([*self.cuts, *passage.afterwards]) if passage.afterwards else None
        return draft

    def _without(self, cuts: list[tuple[int, int]]) -> Text:
        return self.paragraph.text.without(cuts).strip(":,;.–—}|", ",;|–—")

    def _brackets(self) -> None:
        for found in GROUP.finditer(self.plain, self.start, self.passage.end):
            marks = self.paragraph.marks_in(found)
            if any(mark.kind != "test" for mark in marks):
                finds = any(
                    found.start() <= a.start < found.end() and a.kind != "phrase"
                    for a in self.passage.anchors
                )
                if finds or any(mark.kind not in ("ability", "word", "test") for mark in marks):
                    self.marks += marks
                    self.cuts.append((found.start() - self.plain[: found.start()].endswith(" "), found.end()))

    def _abilities(self, draft: Draft) -> None:
        names = [mark for mark in self.marks if mark.kind in ("ability", "word")]
        joins = " ".join(self.plain[one.end : two.start][:12] for one, two in pairwise(names))
        anchors: list[Anchor] = self.passage.anchors
        if anchors[0].abilities and not anchors[0].cost:
            # A dearer way to a free clue does not put a price on it.
            anchors = [each for each in anchors if not (each.alternative and each.cost and each.abilities)]
        # A label says who finds the clue, whatever else its sentences mention.
        named = [name for anchor in anchors for name in anchor.abilities]
        if anchors[0].kind == "label" and anchors[0].abilities:
            named = [
                name
                for anchor in anchors
                if anchor.kind != "phrase" or anchor.alternative
                for name in anchor.abilities
            ]
        draft.abilities = list(dict.fromkeys([*(mark.text for mark in names), *named]))
        together = bool(re.search(r"\band\b|[&+]", joins)) and not re.search(r"\bor\b|/", joins)
        draft.all_abilities = together or (
            anchors[0].together and len(anchors[0].abilities) == len(draft.abilities)
        )
        costs = [mark.number for mark in self.marks if mark.kind == "cost"]
        costs += [anchor.cost for anchor in anchors if anchor.cost is not None and anchor.kind != "label"]
        draft.cost = abs(max(costs)) if costs else None

    def _tags(self, draft: Draft) -> None:
        for anchor in self.passage.anchors:
            floats = "floating" in self.plain[anchor.start : anchor.end].lower()
            draft.tags += ["floating" if floats else "core"] if anchor.core and anchor.kind == "tag" else []
        for mark in self.marks:
            if mark.kind == "tag":
                draft.tags.append(mark.text)
            elif mark.kind == "delay":
                draft.delay += mark.number
            elif mark.kind == "lead":
                draft.leads.append(Mention(mark.text, "firm"))
            elif mark.kind == "aside":
                draft.leads.append(Mention(mark.text, "arrow" if mark.text[:1].isupper() else "phrase"))
            elif mark.kind in ("need", "reveal"):
                (draft.needs if mark.kind == "need" else draft.reveals).append(mark.text)
        if "timed" in draft.tags and not draft.delay:
            wait = DELAY.search(self.plain, self.passage.start, self.passage.end)
            draft.delay = minutes(wait) if wait else 0
        if draft.delay:
            draft.tags.append("timed")

    def _asides(self) -> list[Text]:
        """Her own words in a bracket of tags, which stay in the clue."""
        text, inner = self.paragraph.text, [(self.passage.start, self.start), *self.cuts[2:]]
        marks: list[Mark] = [mark for mark in self.marks if mark.kind == "aside"]
        asides = [text[mark.start : mark.end].strip(":–—-") for mark in marks]
        asides += [words for cut in inner for words in text.hidden(*cut)]
        return [Text.of(" ("), Text.join(asides, "; "), Text.of(")")] if asides else []
