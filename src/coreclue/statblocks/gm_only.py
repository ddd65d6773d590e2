"""Recognises the labels and headings that keep text for the GM alone."""

import re

from coreclue.content.word_lists import any_of, words
from coreclue.statblocks.words import LISTS, words_in

# "GM:", "Keeper's note –", "[Secret:", "For the Director:".
GM_LABEL = re.compile(
    rf"[\s(\[]*(?:(?:(?:notes?\s)?(?:for|to)\s(?:the\s)?)?{any_of('gm')}(?:['’]?s['’]?)?"
    r"(?:[\s-](?:eyes|only|notes?|info\w*|secrets?|background|advice|tips?|sidebar|aside)){0,3}"
    rf"|{any_of('secret_labels')})\s?(?::|[–—]|-\s|\]|\.\s|$)",
    re.I,
)
_SECRET_WORD = words("gm", "secret_labels")
# A short label that opens the text, a sentence or a bracket; or a callout's, as in "[!secret]".
_LABEL = re.compile(
    r"(?:^|(?<=[.!?;,\"”)] )|(?=[(\[]))[(\[]?!?([^\W\d][\w '’/-]{0,40}?(?: ?\([^()]{1,20}\))?)(?: ?[:\]–—]| [-|] )"
)
_MARK = re.compile(
    r"<[^<>]{0,200}class=[^<>]{0,100}(?:secret|spoiler|gm-?only)|\b(?:gm|keeper|director)(?:['’]s)?(?: eyes)?[ -]only\b|[(\[](?:secret|gm)[)\]]",
    re.I,
)
_MID_SENTENCE = re.compile(r"\b(?:Secrets?|SECRETS?|GM(?: [Nn]otes?)?):")
_PLAINLY = re.compile(r"(?:secrets?|gm|keeper|hidden)\b", re.I)


def is_secret_heading(title: str) -> bool:
    """Whether a heading such as "GM notes" or "Her dark secret" says that what follows is secret."""
    if _MARK.search(title):
        return True
    rest, marks = _SECRET_WORD.subn("", title[:100].replace("-", " "))
    others = set(words_in(rest))
    return bool(marks or others & LISTS["secret"]) and others <= LISTS["secret"] | LISTS["secret_filler"]


def secret_start(text: str) -> int | None:
    """Where a secret begins in a line, as at "Secret:" or "(GM only –", or None if it holds none."""
    labels = (m for m in _LABEL.finditer(text) if is_secret_heading(m[1]) or _PLAINLY.match(m[1]))
    if starts := [m.start() for m in (next(labels, None), _MID_SENTENCE.search(text)) if m]:
        return min(starts)
    # A mark in any other place, such as "(GM only)" at the end, keeps back the whole line.
    return 0 if GM_LABEL.match(text) or is_secret_heading(text) else None
