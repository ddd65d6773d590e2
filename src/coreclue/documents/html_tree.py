"""Parses HTML, and reduces it to what the page shows, in the few kinds of element that Markdown has."""

import re
import warnings
from typing import Any

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = ("p", "div", "ul", "ol", "dl", "table", "blockquote", "pre", "section", "aside", "hr", *HEADINGS)
# For a start tag, the open elements that it closes and those that it does not look past.
_CLOSES = {
    "li": (("li",), ("ul", "ol")),
    **dict.fromkeys(("dt", "dd"), (("dt", "dd"), ("dl",))),
    **dict.fromkeys(("td", "th"), (("td", "th"), ("tr", "table"))),
    "tr": (("tr",), ("table",)),
    "body": (("head",), ()),
    **dict.fromkeys(_BLOCKS, (("p", "head"), ("td", "th", "li", "div", "blockquote", "aside", "section"))),
}
_NO_TEXT = ("script", "style", "template", "noscript", "title", "nav", "button", "select", "textarea")
_EMBEDDED = ("iframe", "object", "embed", "video", "audio", "canvas", "svg")
_BOX_CLASS = re.compile(r"\b(?:sidebar|callout|admonition|box(?:ed)?(?:text)?|read-?aloud|inset|note)\b")
_SECRET_CLASS = re.compile(r"\b(?:secret|spoiler|gm-?only)\b")
_BOX_STYLE = re.compile(r"border(?:-left)?:[^;]*(?:solid|double|dashed|dotted)")
_MARKS = {
    "b": (True, None),
    "strong": (True, None),
    "dt": (True, None),
    "i": (None, True),
    "em": (None, True),
    "cite": (None, True),
}


class _Soup(BeautifulSoup):
    """Closes a paragraph, item or cell where a browser would. Python's parser nests them instead."""

    def handle_starttag(self, name: str, *args: Any, **kwargs: Any) -> Tag | None:
        closed, fences = _CLOSES.get(name, ((), ()))
        for tag in reversed(self.tagStack) if closed else ():
            if tag.name in closed:
                self.handle_endtag(tag.name)
            if tag.name in closed or tag.name in fences:
                break
        if len(self.tagStack) > 150:
            raise RecursionError
        return super().handle_starttag(name, *args, **kwargs)


class Tree:
    def __init__(self, html: str) -> None:
        with warnings.catch_warnings(action="ignore"):
            self.soup = _Soup(
                re.sub(r"[\x00-\x08\x0b-\x1f\xad\u200b\ufeff]", "", html).replace("\xa0", " "), "html.parser"
            )
        self.title = " ".join(self.soup.title.get_text().split()) if self.soup.title else ""
        # What was left out, as nouns.
        self.left_out: dict[str, None] = {}
        # The emphasis of each piece of text, by its `id`: 1 for italic, 2 for bold, 3 for both.
        self.marks: dict[int, int] = {}
        self._rules = _class_rules("".join(style.get_text() for style in self.soup.find_all("style")))
        self._prune()
        for table in self.soup.find_all("table"):
            _read_layout_table(table)
        for tag in self.soup.find_all(True):
            self._name_box(tag)
        self._read_typed_fences()
        self._read_captions()
        # A page may show its title, and then the same again as its first heading.
        if (
            len(tops := self.soup.find_all("h1", limit=2)) > 1
            and self.title == tops[0].get_text().strip()
            and self.title in tops[1].get_text()
        ):
            tops[0].decompose()
        self._mark(self.soup, False, False)

    def _style(self, tag: Tag) -> str:
        named = (self._rules.get(name, "") for name in tag.get_attribute_list("class"))
        return ";".join((*named, re.sub(r"\s+", "", str(tag.get("style", ""))).lower()))

    def _prune(self) -> None:
        for odd in self.soup.find_all(string=lambda text: type(text) is not NavigableString):
            odd.extract()
        content = self.soup.find(("main", "article"))
        for tag in self.soup.find_all(True):
            if tag.decomposed:
                continue
            around = (
                content
                and tag.name in ("header", "footer")
                and not tag.find_parent(("main", "article"))
                and not tag.find("h1")
            )
            hidden = (tag.has_attr("hidden") or "display:none" in self._style(tag)) and not _is_secret(tag)
            if tag.name in _EMBEDDED:
                self.left_out["embedded drawings, video or other objects"] = None
            elif (around or hidden or tag.name == "nav") and tag.get_text().strip():
                self.left_out["hidden text" if hidden else "menus, headers or footers"] = None
            elif tag.name not in _NO_TEXT:
                continue
            tag.decompose()

    def _name_box(self, tag: Tag) -> None:
        """Renames whatever is set apart from the text as `blockquote`, or as `secret`."""
        if _is_secret(tag):
            # A callout cannot stand inside a line or a table, so it goes after it.
            holders = tag.find_parents(
                ("table", "p", "pre", "code", "a", "dt", "figure", "summary", *HEADINGS)
            )
            if tag.name in ("td", "th", "tr"):
                holders, tag = holders, _contents_of(tag, self.soup)
            if holders:
                holders[-1].insert_after(tag)
            tag.name = "secret"
        elif tag.name in ("aside", "details", "fieldset") or (
            tag.name in ("div", "section", "p")
            and (_BOX_CLASS.search(_classes(tag)) or _BOX_STYLE.search(self._style(tag)))
            and len(tag.find_all(HEADINGS, limit=2)) < 2
        ):
            tag.name = "blockquote"

    def _read_typed_fences(self) -> None:
        """Makes one block of code from paragraphs that were typed between two lines of backticks."""
        opening = None
        for paragraph in self.soup.find_all("p"):
            text = paragraph.get_text().strip()
            if opening and text == "```" and paragraph.parent is opening.parent:
                lines = []
                while (line := opening.find_next_sibling("p")) and line is not paragraph:
                    lines.append(code_text(line.extract()))
                paragraph.name, paragraph.string = "pre", "\n".join(lines)
                paragraph["class"] = "language-" + opening.extract().get_text().strip()[3:]
                opening = None
            elif re.fullmatch(r"```\w*", text):
                opening = paragraph

    def _read_captions(self) -> None:
        """Gives a picture the caption that is the paragraph after it."""
        for caption in self.soup.find_all("p", class_="caption"):
            before = caption.find_previous_sibling()
            if before and not before.get_text().strip() and (picture := before.find("img")):
                picture["alt"] = caption.extract().get_text()

    def _mark(self, tag: Tag, bold: bool, italic: bool) -> None:
        own_bold, own_italic = _MARKS.get(tag.name, (None, None))
        bold, italic = own_bold or bold, own_italic or italic
        if tag.attrs and tag.name not in ("html", "body"):
            style = self._style(tag)
            if weights := re.findall(r"font-weight:(\w+)", style):
                bold = bool(re.match(r"bold|[6-9]00", weights[-1]))
            if slants := re.findall(r"font-style:(\w+)", style):
                italic = slants[-1] != "normal"
            bold = bold or "small-caps" in style or "smallcaps" in _classes(tag)
        for child in tag.children:
            if isinstance(child, Tag):
                self._mark(child, bold, italic)
            else:
                self.marks[id(child)] = 2 * bold + italic


def code_text(tag: Tag) -> str:
    return "".join(
        str(each) if isinstance(each, NavigableString) else "\n" * (each.name == "br")
        for each in tag.descendants
        if isinstance(each, NavigableString | Tag)
    )


def rows_in(table: Tag) -> list[list[Tag]]:
    rows = [row for row in table.find_all("tr") if row.find_parent("table") is table]
    return [cells for row in rows if (cells := list(row.find_all(("td", "th"), recursive=False)))]


def _classes(tag: Tag) -> str:
    return " ".join(tag.get_attribute_list("class")).lower().replace("_", "-")


def _is_secret(tag: Tag) -> bool:
    return tag.name in ("secret-block", "secret") or bool(_SECRET_CLASS.search(_classes(tag)))


def _contents_of(part: Tag, soup: BeautifulSoup) -> Tag:
    """The text of a row or cell, taken out of its table."""
    holder = soup.new_tag("div", string=part.get_text(" "))
    part.clear()
    return holder


def _class_rules(css: str) -> dict[str, str]:
    """The declarations for each plain class selector, which is how word processors export bold and italics."""
    rules: dict[str, str] = {}
    # Rules inside @media are for other screens, or for print.
    depth, start, selectors = 0, 0, ""
    css = re.sub(r"(?s)/\*.*?(?:\*/|$)|\s+", "", css)
    for brace in re.finditer(r"[{}]", css):
        text, start = css[start : brace.start()], brace.end()
        if brace[0] == "{":
            depth, selectors = depth + 1, text if not depth else ""
            continue
        for selector in selectors.rpartition(";")[2].split(","):
            if found := re.fullmatch(r"(?:span|p|div)?\.([\w-]+)", selector):
                rules[found[1]] = f"{rules.get(found[1], '')[-1000:]};{text.lower()}"
        depth, selectors = max(0, depth - 1), ""
    return rules


def _read_layout_table(table: Tag) -> None:
    """A table of one column is a box, and one that holds whole sections only lays out the page."""
    rows = rows_in(table)
    single = all(len(row) == 1 for row in rows)
    sections = len(table.find_all(HEADINGS[:3], limit=2)) > 1 and any(
        cell.find(HEADINGS) and cell.find(("p", "ul", "br")) for row in rows for cell in row
    )
    if single or sections or table.find("table"):
        for cell in (cell for row in rows for cell in row):
            cell.name = "h6" if cell.name == "th" and single and not sections else "div"
        for part in table.find_all(("tr", "thead", "tbody", "tfoot")):
            if part.find_parent("table") is table:
                part.name = "div"
        table.name = "blockquote" if single and not sections else "div"
