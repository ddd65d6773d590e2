"""Makes the text that is offered to the players from a clue's own sentences.

It is the information alone: no tag, cost, test, pointer to a scene or word for the GM.
"""

import re
from itertools import pairwise

from coreclue.content.word_lists import any_of, words
from coreclue.mystery.parse.anchors import SAID_CORE, Anchor, Paragraph
from coreclue.mystery.parse.audience import GM_LABEL, is_instruction, is_secret, is_table_talk
from coreclue.mystery.parse.directory import WIKI
from coreclue.mystery.parse.fields import ARROW
from coreclue.mystery.parse.marks import GROUP
from coreclue.mystery.parse.passages import only_points_on
from coreclue.mystery.parse.sentences import Stretch, word_count
from coreclue.mystery.parse.telling import announces
from coreclue.mystery.parse.text import Text
from coreclue.mystery.parse.vocabulary import Vocabulary
from coreclue.mystery.parse.written_tests import DIFFICULTY, find_tests

_REFERENCE = re.compile(
    rf"\W*(?:see\b|cf\b|pp?\.|page\b|{ARROW}|(?:leads?|points?|go)\sto\b)|.*\b{any_of('scene_words', 'place_words')}s?\s#?(?:\d|(?-i:[A-Z])\b)|\W*#?\d{{1,2}}\W*$",
    re.I,
)
_ARROWED = re.compile(rf"\s?(?:–\s)?{ARROW}\s?(?:[A-Z\d\"“\[]).*|\[\^\w{{1,40}}\]|!\[\[.*?\]\]", re.S)
_SENT_ON = re.compile(
    r"[,;]\s(?:(?:which|and\s(?:this|that)|so)\s(?:\w+\s){0,2}?|and\s(?:so|thus)\s)"
    rf"(?:lead|point|send|take|bring)s?\s(?:them|the\s{any_of('party')})\b[^.]*",
    re.I,
)
_WITHHELD = re.compile(rf"[,;]?\s{any_of('withheld')}\b[^.]*", re.I)
# What stands between an ability and the information: "shows that", "gets her to admit that", "finds this:".
_LEAD_IN = r"(?:\s[\w'’-]+){0,7}?\s"
_TO_THEM = rf"(?:\s(?:them|him|her|you|at\sonce|(?:the|an?)\s{any_of('party')}))?"
_SUBJECT = (
    r"(?:he|she|they|it|there|(?:the|his|her|their)(?:\s[\w'’]+){1,2})\s(?:is|are|was|were|has|have|had)\b"
)
_TELLS = re.compile(
    rf"{_LEAD_IN}{any_of('reporting')}{_TO_THEM}\s(?:that\s(?=\S+\s\S)|(?={_SUBJECT}))"
    rf"|(?:\s(?:can|will|\w+ly))?\s{any_of('finding')}\s(?=(?:an?|two|three|four|several)\s(?!.*\band\s\w+s\b))"
    r"|(?:\s[\w'’-]+){0,3}:\s",
    re.I,
)
_CONDITION = re.compile(r"\W*(?:(?:and|but)\W+)?(?:with|for|on|if|given|using|by|after|spend\w*|at)\b", re.I)
_MAIN_CLAUSE = re.compile(
    r"(?:\s\([^()]{1,80}\))?(?:,\s(?:and\s)?(?!(?:spent|or)\b)|(?:\sand)?\s(?=(?:he|she|they)\b))"
)
_CLAUSE = re.compile(
    r";\s|,\s(?=(?:and|but|though|while|where|which|at\swhich|otherwise|or\selse|failing\sthat|[a-z]+ing\sthe|an?\s\w+\sthat)\b)|\s[–—]\s|—|:\s"
)
_HAS_CLAUSE = re.compile(r"[;:]|,\s(?:but|and)\b")
# A whole sentence in brackets is an aside to the GM.
_BRACKETED = re.compile(r"\([A-Z][^()]+\s[^()]+[.!?]\)\s*")
_CALLED_CORE = re.compile(
    r"(?:,|;|\s?[–—])\s?(?:and\s)?(?:this|which|that)\sis\s(?:an?|the|their)\s(?:\w+\s)?core\sclue(?:,\sand\b[^.]*)?",
    re.I,
)
# What is left of a label such as "Law > 2:" once the ability is taken out.
_RATING_NEEDED = re.compile(r"^[<>≤≥]=?\s?\d{1,2}\s?:")
_BRIEF = 16
_JOINING = re.compile(r"^(?:and|but|while|whereas|though|plus)\b,?\s", re.I)


def to_share(text: Text, vocabulary: Vocabulary) -> str:
    paragraph = Paragraph(Text(text.live, text.styles), vocabulary)
    parts: list[str] = []
    for sentence, anchors in paragraph.anchored():
        said = paragraph.plain[sentence.start : sentence.end]
        alternative = bool(parts and word_count(said) <= _BRIEF and words("likewise").search(said))
        anchored = any(anchor.kind != "tag" for anchor in anchors) and not alternative
        # After "She says she must have", "In fact…" is the clue. After "She is lying" it is the GM's secret.
        so_far = " ".join(parts)
        corrects = (
            word_count(so_far) <= _BRIEF
            and not re.search(r"\bl(?:ying|ies?|ied)\b|false|untru", so_far)
            and re.match(r"In fact|Actually", said)
        )
        if (corrects and parts) or (not parts and is_secret(said) and not GM_LABEL.match(said)):
            parts.append(_information(paragraph, sentence, anchors))
            continue
        if announces(said) and sentence.end < len(paragraph.plain):
            continue
        if _BRACKETED.fullmatch(said) and not anchored and len(paragraph.sentences) > 1:
            continue
        if is_secret(said) and not said.lstrip().startswith(("(", "[")) and not anchored:
            break
        remark = any(anchor.remark and anchor.start - sentence.start < 25 for anchor in anchors)
        tested = paragraph.has_rules(sentence)
        aside = is_secret(said) or (
            parts and (remark or tested or only_points_on(said) or is_instruction(GROUP.sub("", said)))
        )
        if anchored or not aside:
            parts.append(_information(paragraph, sentence, anchors))
    shared = " ".join(WIKI.sub(lambda link: link[2] or link[1], " ".join(parts)).split())
    return _ARROWED.sub("", _RATING_NEEDED.sub("", shared)).strip(" ,;–").lstrip(": ")


def _information(paragraph: Paragraph, sentence: Stretch, anchors: list[Anchor]) -> str:
    plain = paragraph.plain
    finder = next((anchor for anchor in anchors if anchor.kind == "phrase"), None)
    start = _after_lead_in(plain, sentence, finder) if finder else sentence.start
    said = plain[start : sentence.end]
    # From the end, so that the places before each change still hold.
    for anchor in reversed(anchors):
        if anchor.start >= start and anchor.kind == "phrase" and anchor.cost is not None:
            said = (
                said[: anchor.start - start]
                + _without_its_price(paragraph, anchor)
                + said[anchor.end - start :]
            )
    said = _CALLED_CORE.sub("", re.sub(r"(?i)\[(?:bonus|optional|extra)\]\s?", "", said))
    said = re.sub(r"\[([A-Z][\w ]{2,40})\]", r"\1", said)
    said = re.sub(rf"(?:,\s(?:also\s)?)?(?:{paragraph.vocabulary.core_sign.pattern})", "", said)
    said = GROUP.sub(lambda group: "" if _is_for_her(group[0], paragraph.vocabulary) else group[0], said)
    said = _without_tests(_WITHHELD.sub("", _SENT_ON.sub("", said)), paragraph.vocabulary)
    said = SAID_CORE.sub(
        lambda found: (
            f"{found['verb'] or ''}clue{found['colon'] or ''}"
            if " " in found[0] and not found["colon"]
            else ""
        ),
        said,
    )
    said = _JOINING.sub("", re.sub(r"\s+(?=[,.;:])", "", said).strip())
    cut = start > sentence.start or (
        finder and (finder.cost or said != plain[sentence.start : sentence.end].strip())
    )
    return said[:1].upper() + said[1:] if cut else said


def _without_its_price(paragraph: Paragraph, spend: Anchor) -> str:
    """ "A 1-point spend of Law" as "Law", and "spends a point of Law" as "uses Law"."""
    plain = paragraph.plain
    names = [plain[n.start : n.end] for n in paragraph.vocabulary.find(plain, spend.start, spend.end)]
    verb = re.match(r"(?:spend|push)(?:e?(s)|(ing))?\b", plain[spend.start : spend.end], re.I)
    using = "" if not verb else "uses " if verb[1] else "using " if verb[2] else "use "
    return using + (" or ".join(names) or "more effort")


def _after_lead_in(plain: str, sentence: Stretch, finder: Anchor) -> int:
    """Where the information starts, after words such as "An agent with Law sees that"."""
    before = plain[sentence.start : finder.start]
    if word_count(before) > 8 or _HAS_CLAUSE.search(before):
        return sentence.start
    end = (
        finder.end + len(tag[0])
        if (tag := re.match(r"\s\([^()]{1,40}\)", plain[finder.end : sentence.end]))
        else finder.end
    )
    if told := _TELLS.match(plain, end, sentence.end):
        return told.end()
    if _CONDITION.match(plain, sentence.start) and (
        main := _MAIN_CLAUSE.match(plain, finder.end, sentence.end)
    ):
        return main.end()
    return sentence.start


def _is_for_her(bracket: str, vocabulary: Vocabulary) -> bool:
    """Whether a bracket holds a reference, a rule or a secret."""
    inner = bracket[1:-1]
    rules = re.search(r"\b(?:core|spend|push|\d[\s-]?(?:points?|pts?))\b", inner, re.I) or vocabulary.exactly(
        inner.strip()
    )
    tested = DIFFICULTY.search(inner) or find_tests(inner, vocabulary)
    return bool(rules or tested or _REFERENCE.match(inner) or is_secret(inner) or is_table_talk(inner))


def _without_tests(said: str, vocabulary: Vocabulary) -> str:
    """Without the clauses that speak to the GM or call for a test. One that has the information loses its figures."""
    tests = find_tests(said, vocabulary)
    # A comma a few words before a test parts it from the information too.
    commas = [said.rfind(", ", 0, found.start) for found in tests]
    cuts = sorted(
        {
            0,
            *(found.start() for found in _CLAUSE.finditer(said)),
            *(at for at in commas if word_count(said[: max(at, 0)]) > 7),
            len(said),
        }
    )
    clauses = [Stretch(start, end) for start, end in pairwise(cuts)]
    clear = "".join(
        said[start:end]
        for start, end in clauses
        if not any(start <= t.start < end for t in tests) and not (start and is_table_talk(said[start:end]))
    )
    if clear != said and word_count(clear) >= 5:
        said = clear.lstrip(" ,;:–—") + (
            "." if said.rstrip().endswith(".") and not clear.rstrip().endswith(".") else ""
        )
    else:
        for found in reversed(tests):
            said = f"{said[: found.start]}test{said[found.end :]}"
    return re.sub(r"\d{1,2}[\s-]point\s(?=(?:\w+\s)?test)", "", DIFFICULTY.sub("the Difficulty", said))
