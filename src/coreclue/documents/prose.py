"""What the words alone say about lines of English text: labels, bullets, sentence ends and split words."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

BULLETS = "•◦▪▫■□●○◆◇♦◊❖‣⁃∙·►▶▸➢➤✦✧✓✔❧☞»"
# Word keeps its bullets in Unicode's private area.
BULLET = re.compile(rf"[{BULLETS}\ue000-\uf8ff]\s*|[-–*+]\s+")
# A sign that starts a line of its own and, unlike a bullet, means something.
POINTER = re.compile(r"(?:[→⇒⟶★☆]|[-=]>) ")
NUMBER = re.compile(r"(\d{1,2})[.)]\s+")
LABEL = re.compile(r"[A-Z][\w’'/&-]*(?:,? [\w’'/&+–-]+){0,3}(?: \([^()]{1,30}\))?:(?=\s|$)")
PAGE_NUMBER = re.compile(r"\W{0,4}(?:(?i:page|p\.) ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|/) ?\d{1,4})?\W{0,4}")
# What a shop stamps on each page of a buyer's copy.
WATERMARK = re.compile(
    r"\border ?(?:#|no\.?|number|id)[ :#]*\d{3}|\b(?:purchased|licen[sc]ed|sold|prepared exclusively) (?:by|to|for)\b.*[@#]"
    r"|(?-i:^(?:Prepared exclusively for|Purchased by|Licensed (?:exclusively )?to) [A-Z])",
    re.I,
)
CONTENTS = re.compile(r"(?:table of )?contents", re.I)

SMALL_WORDS = frozenset(
    "a an and as at but by for from in into nor of on onto or over the to under upon vs with".split()  # noqa: SIM905
)

_PLAIN = str.maketrans(
    {
        chr(code): ""
        for code in (*range(9), 11, *range(13, 32), *range(0x7F, 0xA0), 0x200B, 0x2060, 0xFEFF, 0xFFFF)
    }
    | {"\x02": "-", "\ufffe": "-", "\u2010": "-", "\u2011": "-", "\xa0": " "}
    | dict(zip("ﬀﬁﬂﬃﬄﬅﬆ", ("ff", "fi", "fl", "ffi", "ffl", "st", "st"), strict=True))
)
# What follows the first letter in common words that start with A or I, which are also words by themselves.
_REST_OF_WORD = re.compile(
    r"(?i)[nstf]|ts|ll|nd|ny\w*|fter\w*|l(?:though|most|ready|one|so|ways)|bo(?:ut|ve)|gain|gainst|mong"
    r"|nother|rriv\w+|sk\w*|ccording|ss\w+|n[cdfhqstv]\w+"
)
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_SENTENCE_END = re.compile(r"(?<!\bMr)(?<!\bMrs)(?<!\bDr)(?<!\bSt)(?<!\bvs)[.!?…:][\"'”’)\]]{0,3}$")
_IN_BRACKETS = re.compile(r"(?<!\S)[(\[][\w ,-]+$|[\"”]\) [A-Z][a-z]+$")
_FIGURE = re.compile(r"[A-Za-z]:? [-+−–]?\d+(?=[,;./]| [(/|•·A-Z]|$)")
_ENDS_COMPOUND = re.compile(r"(?:hair|ey|fac|hand|head|mind|shap|siz|colou?r|finger|bas)ed|looking|year|old")
_OPENS_COMPOUND = re.compile(
    r"self|half|full|well|ill|non|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|one|two|three|four|five|seven|eight|nine"
)
_ENDING = re.compile(r"(?:e?s|e?d|ing|ly|e?rs?|e)$")


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-10:].rstrip()))


def ends_midway(text: str) -> bool:
    """Whether the text stops where nothing could end: at a comma, a hyphen, a word such as "the", or in brackets."""
    last = text.rpartition(" ")[2]
    return (
        last in SMALL_WORDS
        or last == "The"
        or last.endswith((",", "-", "/", "|", "(", " &", "\xad"))
        or bool(_IN_BRACKETS.search(text[-30:]))
    )


def is_figures(text: str) -> bool:
    """Whether the text is mostly names with numbers, such as "Speed 5, Size 8"."""
    found = len(_FIGURE.findall(text))
    return found > 0 and found * 5 >= len(text.split())


def wraps_figure(line: str, after: str) -> bool:
    """Whether a line of figures breaks between a name and its number, which then looks like a list's."""
    return bool(NUMBER.match(after) and re.search(r"\d[,;.] [A-Z][A-Za-z ]{1,20}$", line)) and is_figures(
        line
    )


def is_title_case(text: str) -> bool:
    words = [word for word in _WORD.findall(re.sub(r"[’']\w+", "", text)) if word not in SMALL_WORDS]
    return bool(words) and all(word[0].isupper() for word in words)


def is_header(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the first row of a table's Markdown cells names the columns. If unsure, it does not."""
    first, rest = [cell for cell in rows[0] if cell], [cell for row in rows[1:] for cell in row if cell]
    if len(first) < 2 or not rest:
        return False
    if all(cell.startswith("**") and cell.endswith("**") for cell in first):
        return not all(cell.startswith("**") for cell in rest)

    def is_name(cell: str) -> bool:
        return len(cell.split()) < 4 and cell[0].isupper() and not re.search(r"\d|[.:]$", cell)

    single = not any(" " in cell for cell in first) and any(" " in cell for cell in rest)
    return all(map(is_name, first)) and (single or not all(map(is_name, rest)))


def plain_letters(text: str) -> str:
    """Without ligatures and control characters, and with a soft hyphen only where it splits a word."""
    return re.sub("\xad(?! *$)", "", text.translate(_PLAIN), flags=re.M)


def bare(text: str) -> str:
    """For comparing titles: lower case, with only letters and digits."""
    return re.sub(r"[\W_]+", "", text.casefold())


class Vocabulary:
    """A document's own words, by which its split words and capitals are judged."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._written: Counter[str] = Counter()
        split = False
        for line in lines:
            words = _WORD.findall(line)
            # The halves of a split word are not words.
            first, split = int(split), line.endswith(("-", "\xad"))
            if not line.isupper():
                self._written.update(words[first : len(words) - split])
        self.counts: Counter[str] = Counter()
        for word, count in self._written.items():
            self.counts[word.lower()] += count
        self._stems = {_ENDING.sub("", word) for word in self.counts}
        self._compounds = [word.split("-") for word in self.counts if "-" in word]
        self._pairs = {pair for parts in self._compounds for pair in pairwise(parts)}
        self._tails = {tail for _, tail in self._pairs}
        # Whether a plain hyphen at a line's end is more often the typesetter's than the writer's.
        self.hyphenated = True

    def learn_hyphens(self, breaks: Iterable[tuple[str, str]]) -> None:
        """Looks at each pair of lines to see whether this document splits words with plain hyphens."""
        halves = [_halves(line, after) for line, after in breaks if line.endswith("-")]
        split = sum((head + tail).lower() in self.counts for head, tail in halves if head and tail)
        self.hyphenated = split > 0 and split * 10 >= len(halves)

    def join(self, line: str, after: str) -> tuple[int, str]:
        """How many characters to take off the end of `line`, and what to put between it and `after`."""
        if line.endswith("\xad"):
            return 1, ""
        if not line.endswith(("-", "\xad")):
            return 0, "" if re.search(r"\S[—–/]$", line[-2:]) or (
                after.startswith("—") and after[1:2] != " "
            ) else " "
        if line[-2:-1] in ("", " ") or (re.match(r"(?:and|or|to) ", after) and line[-2].isdigit()):
            return 1, "- "
        return 1, "-" if self._is_compound(*_halves(line, after)) else ""

    def joined(self, lines: Sequence[str]) -> str:
        parts = []
        for line, after in pairwise(lines):
            cut, between = self.join(line, after)
            parts.append(line[: len(line) - cut] + between)
        return "".join([*parts, *lines[-1:]]).replace("\xad", "")

    def is_common(self, word: str) -> bool:
        """Whether the document has the word in lower case, so that a capital on it may be only a sentence's."""
        return self._written[word.lower().rstrip(",")] > 0

    def is_word_before(self, capital: str, text: str) -> bool:
        """Whether a drop capital is a word by itself, and not the first letter of the text's first word."""
        rest = re.split(r"[^\w-]", text)[0]
        if (
            capital not in "AI"
            or not rest
            or _REST_OF_WORD.fullmatch(rest)
            or self.counts[(capital + rest).lower()]
        ):
            return False
        return capital == "A" or self.counts[rest.lower()] > 1

    def _is_compound(self, head: str, tail: str) -> bool:
        if not head or not tail or (tail[0].isupper() and not head.isupper()):
            return True
        head, tail = head.lower(), tail.lower()
        if (head, tail) in self._pairs:
            return True
        if head + tail in self.counts or _ENDING.sub("", head + tail) in self._stems:
            return False
        if (_OPENS_COMPOUND.fullmatch(head) and len(tail) > 3) or (
            _ENDS_COMPOUND.fullmatch(tail) and len(head) > 2
        ):
            return True
        known = [len(half) > 3 and (half in self.counts or half in self._tails) for half in (head, tail)]
        return all(known) or (any(known) and not self.hyphenated)

    def title_case(self, text: str) -> str:
        """Text set in capitals as it would be typed. Initials such as "GM" stay as the document has them."""

        def cased(found: re.Match[str]) -> str:
            word, before = found[0], text[: found.start()].rstrip()
            lower = word.lower()
            if found.start() > 1 and text[found.start() - 1] in "’'" and len(word) < 3:
                return lower
            if lower in SMALL_WORDS and before[-1:].isalpha() and text[found.end() :][:1] == " ":
                return lower
            initials = self._written[word] == self.counts[lower] > 0 and len(word) < 5
            return (
                word
                if initials or re.fullmatch(r"[IVX]+|[^AEIOUY\W]{2,}(?<!MR)(?<!MRS)(?<!DR)(?<!ST)", word)
                else word.capitalize()
            )

        return re.sub(r"(?<!\w)[^\W\d_]+", cased, text) if text.isupper() else text


def _halves(line: str, after: str) -> tuple[str, str]:
    head, tail = re.search(r"[^\W\d_]*$", line[-40:-1]), re.match(r"[^\W\d_]*", after)
    return head[0] if head else "", tail[0] if tail else ""
