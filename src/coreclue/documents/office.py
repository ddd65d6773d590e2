"""What Word and OpenDocument files share: a zip of XML, and styles that say what a paragraph is."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from xml.etree import ElementTree

from coreclue.documents.pictures import MAX_PICTURES
from coreclue.documents.prose import ends_sentence
from coreclue.documents.zips import Zip, is_zip
from coreclue.model.errors import BadInput

# A word processor spends many bytes of markup on each one of text.
_MAX_MARKUP = 30_000_000
_ROLES = {
    "title": r"title",
    "contents": r"(?:toc|contents) ?(?:\d|heading)",
    "quote": r".*(?:quot|block ?text|read.?aloud).*",
    "box": r".*(?:sidebar|boxed|callout|\bbox\b).*",
    "code": r".*(?:\bcode\b|sourcecode|preformatted|verbatim).*",
    "caption": r"(?:image ?)?caption|figure|illustration",
}


def open_package(content: bytes, name: str, kind: str) -> Zip:
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(
            f"{name} is locked with a password, or in Word's old format. Save it again as .docx with no password."
        )
    if not is_zip(content):
        raise unreadable(name, kind)
    package = Zip(content, name)
    package.limit(_MAX_MARKUP + 3 * MAX_PICTURES)
    if (
        sum(package.size(member) for member in package.names if member.endswith((".xml", ".rels")))
        > _MAX_MARKUP
    ):
        raise BadInput(f"{name} is too large once unpacked. Split it into several documents.")
    return package


def unreadable(name: str, kind: str) -> BadInput:
    return BadInput(f"{name} is not {kind} that Coreclue can read. Save it again, or paste its text.")


def read_xml(package: Zip, member: str) -> ElementTree.Element:
    """An empty element if there is no such member."""
    return ElementTree.fromstring(package.read(member) if member in package.names else b"<none/>")


def role_of(style_names: Iterable[str]) -> str:
    """Such as "h2" or "quote", from the names of a style and of those that it is based on."""
    for name in map(str.lower, style_names):
        if name == "subtitle":
            break
        if level := re.fullmatch(r"heading ?([1-9])", name):
            return f"h{level[1]}"
        if role := next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, name)), None):
            return role
    return ""


def levels_by_size(paragraphs: Iterable[tuple[str, float]]) -> Callable[[str, float], str]:
    """For a document with no heading styles: gives short lines in large type the role of headings."""
    listed = list(paragraphs)
    amounts: Counter[float] = Counter()
    for text, size in listed:
        amounts[size] += len(text)
    body = max(amounts, key=amounts.__getitem__, default=0)

    def is_heading(text: str, size: float) -> bool:
        return (
            size > 1.12 * body and 0 < len(text.strip()) < 90 and not (ends_sentence(text) and len(text) > 40)
        )

    sizes = sorted({size for text, size in listed if is_heading(text, size)}, reverse=True)
    return lambda text, size: f"h{sizes.index(size) + 1}" if is_heading(text, size) else ""


def heading_tag(role: str, titled: bool) -> str:
    """Under a title, the first level of heading is the second."""
    return "h1" if role == "title" else f"h{min(6, int(role[1:]) + titled)}"
