"""Divides a paragraph into the passages that are clues.

A sentence that has a finder, a spend, a label or a core tag anchors a clue. The sentences around it join it when
they carry on its information, and two anchors in one sentence are parted at a clause.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from coreclue.content.word_lists import any_of, words
from coreclue.mystery.parse.anchors import SAME_ABILITY, Anchor, Paragraph
from coreclue.mystery.parse.audience import GM_LABEL, is_instruction, is_secret, is_what_if
from coreclue.mystery.parse.fields import ARROW
from coreclue.mystery.parse.sentences import Stretch, has_verb, topics, word_count
from coreclue.mystery.parse.telling import Telling, announces, tells_more

_CLAUSES = [
    re.compile(source, re.I)
    for source in (
        r";\s",
        r"(?:,\s?|\s?[–—]\s?)(?=(?:and|but|while|whereas|though|although|or|plus)\b)",
        r"\s(?=(?:and|but|while|whereas)\b)",
        r"[–—]\s?|\s(?=\()|[,:]\s",
    )
]
_CARRIES_ON = re.compile(rf"[\s(]*(?:[\"“‘]|{any_of('carrying_on')}\b)", re.I)
_SAME_PERSON = re.compile(r"(?:\w+,?\s){1,3}(?:he|she)\s")
_REFERS_BACK = re.compile(
    r"(?:\s\w+){0,3}?\s(?:it|this|these|them(?=\s(?:as|to|at|for)\b)|as\smuch|so)\b(?!\s(?:is|was|has|had)\b)",
    re.I,
)
_PRICES_IT = re.compile(
    r"\W*(?:this|that|it)\s(?:\w+\s)?(?:is|takes|costs|needs|requires)\s[^,;:]{1,40}$", re.I
)
_FOUND_ELSEWHERE = re.compile(
    r"\W*(?:in|on|under|behind|beneath|inside|among|beside|meanwhile|elsewhere)\b"
    r"|.*\b(?:no\sability|simple\ssearch|automatic\w*|obvious|plain\s(?:sight|view)|anyone\s(?:can|will|who\s(?:look|search)))",
    re.I | re.S,
)
_POINTS_BACK = re.compile(
    r"\b(?:this|it|these|as\smuch)\b(?=\s(?:to|if|with|when|under|only|for)\b|\s?[.,(\[])", re.I
)
_WHAT_WENT_BEFORE = re.compile(
    r"\b(?:(?:as|so|that)\smuch|here|(?:this|these)\b(?!\s(?!is|are|can|will|together|out)[a-z]))", re.I
)
_ALL_THIS = re.compile(r"\ball\s(?:of\s)?this|\bthese\b", re.I)
_LABELS = re.compile(rf"(?:\s\[[^\[\]]{{1,12}}\])?\s?{ARROW}")
_HAS_A_VERB = re.compile(
    rf"\b(?:is|are|was|were|has|have|had|\w+ed|{any_of('reporting', 'finding')})\b", re.I
)
_OR = re.compile(r"[)\]]?,?\sor(?:\s[\w'’]+){1,8}\s[(\[]?")
_OPENS_A_CLAUSE = re.compile(r"(?P<before>\s?[)\]}]?\s\w[^,;()\[\]{}]{2,200}[,;]\s)(?:and\s)?(?:[(\[{]\s?)?")
_ONWARD = re.compile(rf"[\s(]*(?:→|->|{any_of('onward')}\b)", re.I)
# A clue in running prose takes at most this many sentences after its own.
_LONGEST = 4


@dataclass(slots=True)
class Passage:
    start: int
    end: int
    anchor: Anchor
    # The anchors that were found to belong to it, such as a tag in a later sentence.
    others: list[Anchor] = field(default_factory=list)
    # It runs to the next clue or the end of the paragraph, as a bullet or a labelled clue does.
    whole: bool = False
    # A spend or a tag with no ability of its own, which is found as the clue before it is.
    inherits: bool = False
    # The sentences after its information has been told. They are as often for the GM as for the players.
    afterwards: list[Stretch] = field(default_factory=list)

    @property
    def anchors(self) -> list[Anchor]:
        return [self.anchor, *self.others]

    @property
    def finder(self) -> Anchor:
        """The anchor that names its abilities, if one does."""
        return next((anchor for anchor in self.anchors if anchor.abilities), self.anchor)

    @property
    def has_finder(self) -> bool:
        return bool(self.finder.abilities)


def passages_of(paragraph: Paragraph, whole: bool, listed: bool) -> list[Passage]:
    """All of a `whole` paragraph, such as a bullet, belongs to its clues. A `listed` one opens with a clue."""
    return _Divider(paragraph, whole).divide(listed)


def only_points_on(sentence: str) -> bool:
    """Whether it says nothing but where a clue leads."""
    return bool(_ONWARD.match(sentence)) and bool(re.search(r"\b(?:to|towards?|next)\b|[→>]", sentence, re.I))


class _Divider:
    def __init__(self, paragraph: Paragraph, whole: bool) -> None:
        self.paragraph, self.plain, self.whole = paragraph, paragraph.plain, whole
        self.passages: list[Passage] = []
        # The sentences since the last clue that belong to none yet.
        self.loose: list[Stretch] = []

    def divide(self, listed: bool) -> list[Passage]:
        anchored = list(self.paragraph.anchored())
        first_anchor = next((anchors[0] for _, anchors in anchored if anchors), None)
        # In a list of clues, a bullet that offers a spend only in a later sentence opens with a free clue.
        if listed and (
            not first_anchor or (first_anchor.cost and first_anchor.kind == "phrase" and not anchored[0][1])
        ):
            anchored[0][1].append(Anchor("tag", 0, 0))
        for sentence, anchors in anchored:
            if not anchors:
                self.loose.append(sentence)
                continue
            first, *rest = self._clauses(sentence, anchors)
            if self.passages and self._belongs_to_last(first):
                self.passages[-1].others += [each._replace(alternative=True) for each in first.anchors]
                self.passages[-1].end = first.end
            else:
                self._reach_back(first)
                self._carry_on(before_another=True)
                self.passages.append(first)
            self.passages += rest
            self.loose = []
        self._carry_on(before_another=False)
        return self.passages

    def _words(self, start: int, end: int, anchors: Sequence[Anchor]) -> int:
        """How many words the stretch has besides its anchors."""
        own = sum(word_count(self.plain[max(start, a.start) : min(end, a.end)]) for a in anchors)
        return word_count(self.plain[start:end]) - own

    def _clauses(self, sentence: Stretch, anchors: list[Anchor]) -> list[Passage]:
        """The sentence as one passage, or as one for each anchor that has words of its own."""
        passages = [self._passage(*sentence, anchors[0])]
        for anchor in anchors[1:]:
            last = passages[-1]
            if at := self._boundary(last, anchor):
                passages.append(self._passage(at, last.end, anchor))
                passages[-1].inherits = not anchor.abilities
                last.end = at
            else:
                either = self._is_alternative(anchor.start - 20, last.end, anchor)
                last.others.append(anchor._replace(alternative=either or self._follows_or(last, anchor)))
        return passages

    def _passage(self, start: int, end: int, anchor: Anchor) -> Passage:
        labelled = anchor.kind == "label" and bool(anchor.abilities or self.paragraph.finders <= 1)
        return Passage(start, end, anchor, whole=self.whole or labelled)

    def _follows_or(self, last: Passage, anchor: Anchor) -> bool:
        """Whether it is the second of two ways in: "pressed with Intimidation or plied with drink (Bargain)"."""
        previous = last.anchors[-1]
        between = self.plain[previous.end : anchor.start]
        return bool(previous.abilities and anchor.abilities and _OR.fullmatch(between))

    def _boundary(self, last: Passage, anchor: Anchor) -> int:
        """Where a second clue starts within a sentence, or 0 if the anchor is part of the first."""
        previous = next((each for each in reversed(last.anchors) if each.kind != "tag"), last.anchor)
        priced = any(each.cost is not None for each in last.anchors)
        lone_price = (
            not anchor.abilities
            and self.plain.startswith(")", anchor.end)
            and not any(clause.search(self.plain, previous.end, anchor.start) for clause in _CLAUSES[:2])
        )
        if (
            lone_price
            or self._follows_or(last, anchor)
            or anchor.kind == "tag"
            or (not last.has_finder and anchor.abilities and not (priced and anchor.cost))
        ):
            return 0
        if _LABELS.match(self.plain, anchor.end) and self._words(previous.end, anchor.start, ()) > 3:
            # Lines of pasted notes have run together, and this ability labels the next.
            return anchor.start
        if previous.kind == anchor.kind == "bracket" and (
            opens := _OPENS_A_CLAUSE.fullmatch(self.plain, previous.end, anchor.start)
        ):
            # Each stands before its own words: "{Law} to read it, {Forgery} to copy it".
            at = opens.end("before")
        elif previous.kind == "bracket" and anchor.kind == "bracket" and previous.start > last.start:
            close = re.compile(r"[)\]}][,;]?\s").search(self.plain, previous.end - 1, anchor.start)
            at = close.end() if close else 0
            # "The books (Accounting) and the clerk (Flattery) show that…" is one clue.
            if re.match(r"(?:and|or)\b", self.plain[at : at + 4]) and not _HAS_A_VERB.search(
                self.plain, last.start, at
            ):
                return 0
        else:
            cuts = (list(clause.finditer(self.plain, previous.end, anchor.start)) for clause in _CLAUSES)
            at = next((found[-1].end() for found in cuts if found), 0)
            own = last.start if previous.kind == "bracket" else previous.end
            at = at if at and self._words(own, at, ()) >= 2 + (anchor.cost is not None) else 0
            # In "Law, or a little Flattery, gets…" the first has no verb of its own.
            listed = re.match(r"or\b", self.plain[at : at + 3]) or (
                self.plain[at - 2 : at] == ", "
                and not re.match(r"(?:and|but|wh|though)", self.plain[at : at + 6])
            )
            if listed and anchor.cost is None and not has_verb(self.plain, previous.end, at):
                return 0
        if not at or self._words(at, last.end, [anchor]) < 3 or self._is_alternative(at, last.end, anchor):
            return 0
        return at

    def _is_alternative(self, start: int, end: int, anchor: Anchor) -> bool:
        """Whether the words only name another ability for the same clue: "Flattery works too"."""
        likewise = words("likewise").search(self.plain, max(0, start), end)
        priced = anchor.cost and not (likewise and likewise[0].lower().endswith("else"))
        return bool(likewise) and not priced and self._words(start, end, [anchor]) <= 9

    def _is_thin(self, passage: Passage) -> bool:
        """Whether it says how a clue is got and little of what it is: "Interrogation breaks him"."""
        anchor = passage.finder if passage.anchor.kind == "label" else passage.anchor
        said = self.plain[anchor.end : passage.end]
        if anchor.kind == "bracket" and anchor.start > passage.start + 1:
            said = self.plain[passage.start : passage.end]
        if announces(self.plain[passage.start : passage.end]):
            return True
        return word_count(said) <= (3 if re.search(r"\bthat\s\w|[\"“]", said) else 7)

    def _telling(self, passage: Passage) -> Telling:
        finder = passage.finder
        said = self.plain[finder.end if finder.kind == "phrase" else passage.start : passage.end]
        listed = self.whole or (passage.whole and finder.kind == "label")
        return Telling(said, listed, core=any(each.core for each in passage.anchors))

    def _belongs_to_last(self, passage: Passage) -> bool:
        last, anchor = self.passages[-1], passage.anchor
        sentence = self.plain[passage.start : passage.end]
        near = last.whole or len(self.loose) <= (_LONGEST if self._is_thin(last) else 1)
        if passage.has_finder:
            # "Core clue: there is a ledger. Accounting explains it."
            bare = (
                not last.has_finder and not last.inherits and anchor.cost is None and anchor.kind != "label"
            )
            thin = self._is_thin(last) or self._is_thin(passage)
            linked = bare and (self.whole or thin or self._refers_back(passage))
            return bool(linked and near) or (
                near and self._is_alternative(passage.start, passage.end, anchor)
            )
        if SAME_ABILITY.match(self.plain, anchor.start):
            passage.inherits = True
            return False
        passage.inherits = anchor.cost is not None or bool(_CARRIES_ON.match(sentence) and not self.loose)
        if anchor.kind == "label" and self._words(passage.start, passage.end, [anchor]):
            carried = not self.loose and _CARRIES_ON.match(self.plain, anchor.end)
            passage.inherits = anchor.cost is not None or bool(carried)
            return False
        said = self._words(passage.start, passage.end, passage.anchors)
        if anchor.cost is not None:
            priced = any(each.cost is not None for each in last.anchors)
            return (said <= 1 or bool(_PRICES_IT.match(sentence))) and not priced and not self.loose
        remark = (
            said <= 4 or only_points_on(sentence) or (anchor.remark and anchor.start - passage.start < 25)
        )
        untagged = not any(each.core or each.cost for each in last.anchors)
        # "In his pocket is a ticket (core)" is a new find, and not the last one's tag.
        goes_on = not self.loose and not _FOUND_ELSEWHERE.match(sentence)
        return remark or (untagged and near and (last.whole or goes_on or self._is_thin(last)))

    def _refers_back(self, passage: Passage) -> bool:
        anchor = passage.anchor
        opens = re.match(r"(?:this|that|these|it)\b", self.plain[passage.start : passage.start + 6], re.I)
        # "He will tell this to anyone with Law."
        early = _POINTS_BACK.search(self.plain, passage.start, min(anchor.start + 1, passage.start + 45))
        brief = self._words(anchor.end, passage.end, passage.anchors) <= 4
        return bool(opens or (early and brief) or _REFERS_BACK.match(self.plain, anchor.end, passage.end))

    def _reach_back(self, passage: Passage) -> None:
        """Takes the sentences before an anchor that hold its information."""
        anchor = passage.anchor
        if anchor.kind == "label":
            return
        trailing = anchor.kind == "bracket" and self._words(anchor.end, passage.end, passage.anchors) <= 6
        credits = self._only_credits(passage)
        if self.whole and (not self.passages or trailing):
            wanted = len(self.loose)
        elif (trailing and anchor.after_stop) or (
            credits and _ALL_THIS.search(self.plain, passage.start, passage.end)
        ):
            wanted = _LONGEST
        else:
            wanted = int(credits or self._refers_back(passage) or self._asked(passage))
        # A sentence that opens with "He" or "This" needs the one before it too.
        while self.loose and (
            wanted > 0 or ((trailing or credits) and _CARRIES_ON.match(self.plain, passage.start))
        ):
            said = self.plain[self.loose[-1].start : self.loose[-1].end]
            needed = (
                credits
                and wanted > 0
                and not GM_LABEL.match(said)
                and not self.paragraph.has_rules(self.loose[-1])
            )
            if not (self.whole or needed) and (self._stops(self.loose[-1]) or only_points_on(said)):
                break
            passage.start, wanted = self.loose.pop().start, wanted - (not said.startswith("("))
            if is_secret(said):
                break

    def _only_credits(self, passage: Passage) -> bool:
        """Whether it only says which ability finds what went before: "So much is evident to Medicine"."""
        said = (
            self.plain[passage.start : passage.anchor.start]
            + " "
            + self.plain[passage.anchor.end : passage.end]
        )
        about = [
            word
            for word in topics(said)
            if not words("reporting", "finding", "not_abilities", "party").fullmatch(word)
        ]
        return len(about) <= 3 and bool(_WHAT_WENT_BEFORE.search(said))

    def _asked(self, passage: Passage) -> bool:
        """Whether it answers a question that stands just before it."""
        return self.plain[: passage.start].rstrip(' "”\n').endswith("?")

    def _stops(self, sentence: Stretch) -> bool:
        said = self.plain[sentence.start : sentence.end]
        return self.paragraph.has_rules(sentence) or is_secret(said) or is_instruction(said)

    def _carry_on(self, before_another: bool) -> None:
        """Gives the last clue the sentences after it that go on with its information."""
        if not self.passages:
            return
        last = self.passages[-1]
        thin = self._is_thin(last) and not last.anchor.after_stop
        trailing = last.anchor.kind == "bracket" and self._words(last.anchor.end, last.end, ()) < 3
        telling = self._telling(last)
        for count, sentence in enumerate(self.loose):
            said = self.plain[sentence.start : sentence.end]
            if not last.whole and not only_points_on(said):
                if (
                    count >= _LONGEST
                    or self._stops(sentence)
                    or (is_what_if(said) and not (thin and not count))
                ):
                    return
                connected = (
                    _CARRIES_ON.match(said)
                    or _SAME_PERSON.match(said)
                    or tells_more(said)
                    or topics(said) & topics(self.plain[last.start : last.end])
                )
                new_topic = (
                    before_another or trailing or self.paragraph.text.bold(sentence.start, sentence.start + 1)
                )
                if new_topic and not connected and not thin:
                    return
            if last.afterwards or not (thin or telling.goes_on_with(said)):
                last.afterwards.append(sentence)
            last.end = sentence.end
