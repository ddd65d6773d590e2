"""Recognises a clue in a bullet, paragraph, footnote or table row."""

import re
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import Literal, NamedTuple, get_args

from coreclue.model.mystery import ClueTag, WrittenTest
from coreclue.mystery.parse.fields import ARROW, NAME
from coreclue.mystery.parse.marks import DELAY, GROUP, POINTS, Mark, Scanner, minutes, number
from coreclue.mystery.parse.openings import Opening, read_opening
from coreclue.mystery.parse.text import Text
from coreclue.mystery.parse.vocabulary import Vocabulary
from coreclue.mystery.parse.written_tests import DIFFICULTY, Found, find_tests

_POINTER = re.compile(
    rf"({ARROW})|(?<!not )(?<!never )(?<!n't )\b(?:lead(?:s|ing)?|points?)\sto\b:?"
    # As an instruction to the GM, and not "if they go to the mill".
    r"|(?-i:\b(?:Go|Turn|Proceed|Continue)(?:\son)?\sto\b:?|^To:)",
    re.I | re.M,
)
_SAID_CORE = re.compile(r"\b(?:(?:is|as)\s(?:a|the)\s)?(floating\s)?core\sclue\b(:)?", re.I)
_SPEND = re.compile(
    rf"{POINTS}\s(?:[\w/]{{1,20}}\s){{0,4}}?spend\b"
    r"|\bspend(?:s|ing)?\s(?:of\s)?(?P<amount>\d{1,2}|an?|one|two|three)[\s-](?:\w{1,20}\s){0,2}?(?:point|pt)s?\b",
    re.I,
)
_UNPRICED = re.compile(r"\s(?:[Ss]pend|[Pp]ush)\b")
_BRACES = re.compile(r"\{[^{}#%]{3,100}\}")
_SENTENCE = re.compile(r"[.!?;][\"”’)]?\s")
_GATE = re.compile(
    r"\b(?:succe(?:ss|ed)\w{0,6}|pass(?:es|ing)?|requir\w{1,3}|must|needs?|only|after|behind|win(?:s|ning)?)\b",
    re.I,
)
# Of pointers, tests or costs in one paragraph, only so many are looked into.
_MOST = 50


class Mention(NamedTuple):
    """Words that may name scenes. Firm ones must; an arrow probably does; a phrase only if it fits."""

    words: str
    force: Literal["firm", "arrow", "phrase"]


@dataclass(slots=True)
class Draft:
    """A clue whose destinations and prerequisites are still names."""

    text: Text
    line: int
    # It has a label or a tag. One that only bolds an ability does not make its section a scene.
    certain: bool = False
    abilities: list[str] = field(default_factory=list)
    all_abilities: bool = False
    tags: list[str] = field(default_factory=list)
    cost: int | None = None
    delay: int = 0
    test: WrittenTest | None = None
    name: str = ""
    leads: list[Mention] = field(default_factory=list)
    needs: list[str] = field(default_factory=list)
    reveals: list[str] = field(default_factory=list)
    # The scene that a table's column puts it in.
    place: str = ""

    @property
    def core(self) -> bool:
        return "core" in self.tags or "floating" in self.tags

    @property
    def clue_tags(self) -> tuple[ClueTag, ...]:
        tags = {"inconspicuous" if tag == "passive" else tag for tag in self.tags}
        tags |= {"leveraged"} if self.needs else set()
        return tuple(tag for tag in get_args(ClueTag) if tag in tags)


def pointers(plain: str) -> list[Mention]:
    return [
        Mention(plain[found.end() : found.end() + 200].strip(), "arrow" if found[1] else "phrase")
        for found in islice(_POINTER.finditer(plain), _MOST)
    ]


def read_clues(
    text: Text, line: int, vocabulary: Vocabulary, *, listed: bool = False, footnote: bool = False
) -> list[Draft]:
    """No clue, one, or a free one and the spend that a later sentence offers. `listed` is under "Clues"."""
    plain = text.live
    spend = _spend(plain, vocabulary)
    breaks = [found.end() for found in _SENTENCE.finditer(plain, 0, spend.start)] if spend else []
    if breaks:
        free = _Reading(text[: breaks[-1]], line, vocabulary, footnote).clue(listed=False)
        extra = _Reading(text[breaks[-1] :], line, vocabulary, footnote).clue(listed=True)
        if free and extra and free.text.plain and free.cost is None and not extra.core:
            extra.abilities = extra.abilities or free.abilities
            if not free.name:
                free.name, extra.name = extra.name, ""
            return [free, extra]
    clue = _Reading(text, line, vocabulary, footnote).clue(listed)
    return [clue] if clue else []


def _spend(plain: str, vocabulary: Vocabulary) -> Mark | None:
    """A cost in the middle of a sentence."""
    lower = plain.lower()
    if "spend" not in lower and "push" not in lower:
        return None
    if found := _SPEND.search(plain):
        near = vocabulary.find(plain[found.start() : found.end() + 25])
        # Spending Athletics on a test buys no clue.
        if next((named.investigative for named in near), True):
            return Mark("cost", *found.span(), number=number(found["points"] or found["amount"]))
    for named in vocabulary.find(plain):
        if named.investigative and plain[named.start].isupper() and (to := _UNPRICED.match(plain, named.end)):
            return Mark("cost", named.start, to.end(), number=-1)
    return None


class _Reading:
    def __init__(self, text: Text, line: int, vocabulary: Vocabulary, footnote: bool) -> None:
        self.text, self.plain, self.vocabulary = text, text.live, vocabulary
        self.tests = find_tests(self.plain, vocabulary)
        self.scanner = Scanner(self.plain, vocabulary, self.tests)
        self.opening: Opening = read_opening(text, self.scanner, footnote)
        self.marks = list(self.opening.marks)
        self.cuts = [(0, self.opening.end)]
        self.draft = Draft(text, line)
        # Abilities in brackets say who finds a clue, but do not make one.
        self.bracketed: list[tuple[list[Mark], tuple[int, int]]] = []

    def clue(self, listed: bool) -> Draft | None:
        self._brackets()
        self._sentences()
        tagged = any(mark.kind in ("tag", "cost", "need", "reveal") for mark in self.marks)
        named = NAME.search(self.plain)
        self.draft.leads = pointers(self.plain[self.opening.end :])
        opens = self._opens_with_ability()
        self.draft.certain = tagged or listed or (opens and self.opening.labelled)
        stressed = self._stressed()
        if not (self.draft.certain or opens or stressed or named):
            return None
        if not any(mark.kind in ("ability", "word") for mark in self.marks):
            self.marks += stressed or self._bracketed_abilities() or self._mentioned()
        if named:
            self.draft.name = named[1]
            self.cuts.append(named.span())
        self._apply()
        self.draft.test = self._gate()
        self.draft.text = self.text.without(self.cuts).strip(":,;.–—}|", ",;|")
        return self.draft

    def _brackets(self) -> None:
        for found in GROUP.finditer(self.plain, self.opening.end):
            # In "Stability test (Difficulty 4, 3 points)" the points are no price.
            if any(t.test.loss and t.start < found.start() < t.end for t in self.tests[:_MOST]):
                continue
            marks = self.scanner.group(found)
            cut = (found.start() - (self.plain[found.start() - 1 : found.start()] == " "), found.end())
            if all(mark.kind in ("ability", "word", "test") for mark in marks):
                self.bracketed.append((marks, cut))
            else:
                self.marks += [mark for mark in marks if mark not in self.opening.marks]
                self.cuts.append(cut)

    def _sentences(self) -> None:
        start = self.opening.end
        for found in _SAID_CORE.finditer(self.plain, start):
            if found[2] or found[0][0] in "iIaA" or self.text.bold(*found.span()):
                self.marks.append(Mark("tag", *found.span(), "floating" if found[1] else "core"))
        priced = any(mark.kind == "cost" for mark in self.marks)
        if not priced and (spend := _spend(self.plain, self.vocabulary)):
            self.marks.append(spend)

    def _opens_with_ability(self) -> bool:
        names = [mark.text for mark in self.opening.marks if mark.kind in ("ability", "word")]
        if not any(c.isalpha() for c in self.plain[self.opening.end :]):
            # "Health: 8" and a bare "Law" are not clues; "Law:" above a list is.
            return bool(names) and self.plain.endswith(":") and self._investigative(names[0])
        if any(self._investigative(name) for name in names):
            return True
        tested = any(mark.kind == "test" for mark in self.opening.marks) or bool(self.tests)
        stressed = bool(names) and self.text.bold(self.opening.marks[0].start, self.opening.marks[0].end)
        usable = [name for name in names if not self.vocabulary.is_track(name)]
        written = self.plain[: self.opening.end].lower()
        if not usable or written.startswith("weapon"):
            return False
        if self.plain.startswith("{") and not tested:
            return True
        return bool(self.draft.leads) or (self.opening.labelled and stressed and not tested)

    def _investigative(self, name: str) -> bool:
        named = self.vocabulary.exactly(name) or self.vocabulary.exactly(self.vocabulary.near(name) or "")
        return bool(named and named.investigative)

    def _stressed(self) -> list[Mark]:
        """Investigative abilities in bold, where the bold holds nothing but marks."""
        runs = [found.span() for found in re.finditer(rb"[\x01\x03]+", self.text.styles)]
        found: list[Mark] = []
        for start, end in runs + [braces.span() for braces in _BRACES.finditer(self.plain)]:
            marks = self.scanner.run(start, end)
            names = [m for m in marks if m.kind == "ability" or (m.kind == "word" and self._slip(m))]
            whole = marks and not self.plain[marks[-1].end : end].strip(" .,:;}")
            plainly = whole and all(mark in names for mark in marks if mark.kind == "word")
            if plainly and any(self._investigative(mark.text) for mark in names):
                found += names
        return found

    def _slip(self, mark: Mark) -> bool:
        return bool(self.vocabulary.near(mark.text))

    def _bracketed_abilities(self) -> list[Mark]:
        for marks, cut in self.bracketed:
            if marks and all(mark.kind != "test" for mark in marks):
                self.cuts.append(cut)
                return marks
        return []

    def _mentioned(self) -> list[Mark]:
        """In what is a clue anyway, a capitalised ability in mid-sentence is the one that finds it."""
        spends = [mark for mark in self.marks if mark.kind == "cost"][:_MOST]
        marks: list[Mark] = []
        for named in self.vocabulary.find(self.plain):
            before = self.plain[max(0, named.start - 12) : named.start]
            used = re.search(r"\b(?:with|us(?:es?|ing)|use of|via|by|through)\s$", before, re.I)
            follows = marks and named.start - marks[-1].end <= 5
            priced = any(spend.start <= named.start <= spend.end + 4 for spend in spends)
            if named.investigative and (priced or ((used or follows) and self.plain[named.start].isupper())):
                marks.append(Mark("ability", named.start, named.end, named.name))
        return marks

    def _apply(self) -> None:
        draft = self.draft
        names = [mark for mark in self.marks if mark.kind in ("ability", "word")]
        draft.abilities = list(dict.fromkeys(mark.text for mark in names))
        joins = " ".join(self.plain[one.end : two.start][:12] for one, two in pairwise(names))
        draft.all_abilities = bool(re.search(r"\band\b|[&+]", joins)) and not re.search(r"\bor\b|/", joins)
        if costs := [mark.number for mark in self.marks if mark.kind == "cost"]:
            draft.cost = abs(max(costs))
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
        if "timed" in draft.tags and not draft.delay and (wait := DELAY.search(self.plain)):
            draft.delay = minutes(wait)
        if draft.delay:
            draft.tags.append("timed")
        self._keep_asides()

    def _keep_asides(self) -> None:
        """Her own words in a bracket of tags stay in the clue."""
        asides = [
            self.text[mark.start : mark.end].strip(":–—-") for mark in self.marks if mark.kind == "aside"
        ]
        asides += [words for cut in self.cuts for words in self.text.hidden(*cut)]
        if asides:
            self.text = Text.join([self.text, Text.of(" ("), Text.join(asides, "; "), Text.of(")")])

    def _gate(self) -> WrittenTest | None:
        """The test that stands before the clue, as against one that it only mentions."""
        for found in self.tests[:_MOST]:
            if self._stands_before(found):
                return found.test
        level = DIFFICULTY.search(self.plain)
        if level and not self.tests:
            general = [name for name in self.draft.abilities if not self._investigative(name)]
            ability = next(iter(general or self.draft.abilities), self.vocabulary.ruleset.roles.search)
            return WrittenTest(ability, int(level["difficulty"]))
        return None

    def _stands_before(self, found: Found) -> bool:
        if any(mark.kind == "test" and mark.start == found.start for mark in self.marks):
            return True
        start = self.opening.end
        if found.start < start:
            return True
        before = _SENTENCE.split(self.plain[max(start, found.start - 200) : found.start])
        after = _SENTENCE.split(self.plain[found.end : found.end + 200])
        if self.vocabulary.risks_loss(found.test.ability):
            return bool(re.search(r"\b(?:success\w*|succeed\w*|pass\w*)\b", before[-1], re.I))
        unaided = not any(self._investigative(name) for name in self.draft.abilities)
        first = len(before) == 1 and (
            unaided or len(before[0].split()) <= 3 or before[0].endswith("(") or _GATE.search(before[0])
        )
        return bool(first or re.search(r"\bsucce(?:ss|ed)|\bto\s(?:find|get|learn)\b", " ".join(after[:2])))
