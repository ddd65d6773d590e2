"""Turns Foundry's plain, Markdown and HTML notes into plain text, with the GM's secret blocks set apart."""

import html
import re
from html.parser import HTMLParser
from typing import NamedTuple

from coreclue.exchange.foundry.documents import Node, as_text

_SECRET_CLASSES = {"secret", "spoiler", "gm-only", "gmonly"}
_BREAKS = re.compile(r"p|div|br|li|tr|h[1-6]|section|blockquote|hr")


class Notes(NamedTuple):
    open: str
    secret: str


def read_notes(value: object, place: str) -> Notes:
    """`value` is text, or an object that holds both the source and its HTML."""
    if isinstance(value, dict):
        node = Node.of(value, place)
        source, marked_up = node.text("source"), node.text("html")
        # The rendered copy may have had its secrets taken out, or their marks escaped.
        text = (
            source
            if source and (node.text("format") == "plain" or "secret" in source)
            else marked_up or source
        )
    else:
        text = as_text(value, place)
    text = re.sub(r"@\w{1,20}\[[^\]]{0,200}\]\{([^}]{0,200})\}", r"\1", text)
    if not re.search(r"</?[A-Za-z][^<>]{0,2000}>", text):
        return Notes(html.unescape(text), "")
    splitter = _Splitter()
    try:
        splitter.feed(text)
        splitter.close()
    except AssertionError:
        # Markup too broken to parse may hold a secret anywhere.
        return Notes("", text)
    return Notes(_lines(splitter.open), _lines(splitter.secret))


def _lines(parts: list[str]) -> str:
    return "\n".join(filter(None, (" ".join(line.split()) for line in "".join(parts).split("\n"))))


class _Splitter(HTMLParser):
    """Collects the text inside secret elements apart from the rest."""

    def __init__(self) -> None:
        super().__init__()
        self.open: list[str] = []
        self.secret: list[str] = []
        # The tag that began the secret, and how many of its kind are open.
        self._tag, self._depth = "", 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        classes = " ".join(value or "" for name, value in attrs if name == "class").lower().split()
        if self._depth:
            self._depth += tag == self._tag
        elif not _SECRET_CLASSES.isdisjoint(classes) or tag in ("secret-block", "script", "style"):
            self._tag, self._depth = tag, 1
        self._part(tag)

    def handle_endtag(self, tag: str) -> None:
        self._part(tag)
        self._depth -= bool(self._depth) and tag == self._tag

    def _part(self, tag: str) -> None:
        self.handle_data("\n" if _BREAKS.fullmatch(tag) else " " if tag in ("td", "th") else "")

    def handle_data(self, data: str) -> None:
        (self.secret if self._depth else self.open).append(data)
