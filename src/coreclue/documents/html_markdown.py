"""HTML as Markdown. Word, OpenDocument and Foundry's pages all come this way."""

import base64
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote, unquote_to_bytes

import markdownify
from bs4 import ParserRejectedMarkup, Tag

from coreclue.documents import markup
from coreclue.documents.converted import Converted
from coreclue.documents.html_tree import HEADINGS, Tree, code_text, rows_in
from coreclue.documents.pictures import Pictures
from coreclue.documents.prose import BULLETS, is_header
from coreclue.model.errors import BadInput

# The bytes of the picture at an address, or None if it is not to be read.
Fetch = Callable[[str], bytes | None]

# Emphasis is first written as one of these before the text and _END after it.
_STARTS, _END = "\x11\x12\x13", "\x14"
_RUN = re.compile(f"([{_STARTS}])([^{_END}]*){_END}")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f]")
_NOTE = re.compile(r"#?((?:foot|end)note|comment)-(\d+)")
_Library: Any = markdownify.MarkdownConverter


def from_html(
    html: str,
    name: str = "This text",
    fetch: Fetch | None = None,
    pictures: Pictures | None = None,
    *,
    titled: bool = False,
) -> Converted:
    """Secret sections become `> [!secret]` callouts. `titled` adds the page's title if it has no top heading."""
    try:
        tree = Tree(html)
        writer = _Writer(tree, fetch, pictures or Pictures())
        markdown = _CONTROLS.sub("", _with_marks(writer.convert_soup(tree.soup))).strip()
    except (RecursionError, ParserRejectedMarkup):
        raise BadInput(
            f"{name} has markup too broken or too deeply nested to read. Paste its text instead."
        ) from None
    if titled and tree.title and markdown and not tree.soup.find("h1"):
        markdown = f"# {markup.escape(tree.title)}\n\n{markdown}"
    warnings = [f"{name} has {what}, which Coreclue left out." for what in tree.left_out]
    if lost := list(writer.lost):
        named = ", ".join(lost[:5]) + f" and {len(lost) - 5} more" * (len(lost) > 5)
        warnings.append(
            f"Pictures that are on the web, missing or in a form that cannot be shown were left out: {named}."
            " Save them in the mystery's folder as PNG or JPEG to use them."
        )
    return Converted(markdown + "\n", writer.pictures.files, tuple(warnings))


def _with_marks(text: str) -> str:
    def line_with_marks(found: re.Match[str]) -> str:
        pieces = _RUN.split(found[2])
        parts = [(pieces[0], "")]
        for start, words, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            mark = "*" * (_STARTS.index(start) + 1)
            parts += [(words, mark), (after, "" if after.strip() else mark)]
        return found[1] + markup.emphasised((part for part in parts if part[0]), str) + found[3]

    lines = (re.fullmatch(r"( *)(.*\S)( *)", line) if _END in line else None for line in text.split("\n"))
    return "\n".join(
        line_with_marks(found) if found else line for found, line in zip(lines, text.split("\n"), strict=True)
    )


def _plain(text: str) -> str:
    return " ".join(re.sub(f"[{_STARTS}{_END}]", "", text).split())


def _number(tag: Tag, attribute: str) -> int:
    written = str(tag.get(attribute, ""))
    return int(written) if re.fullmatch(r"[1-9][0-9]{0,3}", written) else 1


class _Writer(_Library):  # type: ignore[misc]
    def __init__(self, tree: Tree, fetch: Fetch | None, pictures: Pictures) -> None:
        super().__init__(heading_style="atx", bullets="-", wrap=True, wrap_width=None)
        self._tree, self._fetch, self.pictures = tree, fetch, pictures
        self.lost: dict[str, None] = {}
        headings = tree.soup.find_all(HEADINGS)
        # Somebody who uses no real headings may be typing Markdown, and means her marks.
        self._typed = not headings and bool(re.search(r"(?m)^#{1,6} \S|\*\*\w", tree.soup.get_text("\n")))
        self._targets = {
            str(anchor.get("id") or anchor.get("name")): " ".join(heading.get_text().split())
            for heading in headings
            for anchor in (heading, *heading.find_all(True))
        }
        self._cells: dict[int, str] = {}
        self._counts: dict[int, int] = {}

    def escape(self, text: str, parent_tags: set[str]) -> str:
        return text if self._typed else markup.escape(text)

    def process_text(self, el: Any, parent_tags: set[str]) -> str:
        text = _CONTROLS.sub("", super().process_text(el, parent_tags))
        mark = self._tree.marks.get(id(el))
        if not mark or not text.strip() or "_noformat" in parent_tags:
            return text
        return text.replace(text.strip(), _STARTS[mark - 1] + text.strip() + _END, 1)

    def _unmarked(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text

    convert_b = convert_strong = convert_i = convert_em = _unmarked

    def convert_p(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        text = re.sub(r"(?<=\n) +", "", text.strip())
        text = re.sub(f"(?m)^([{_STARTS}]?)[{BULLETS}] *(?=\\S)", r"- \1", text)
        if not self._typed:
            text = re.sub(r"(?m)^(?=#{1,6} |> ?[^[ ])", r"\\", text)
        return f"\n\n{text}\n\n" if text else ""

    convert_dt = convert_dd = convert_address = convert_center = convert_caption = convert_p

    def convert_div(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{text.strip()}\n\n" if text.strip() else ""

    convert_main = convert_header = convert_footer = convert_figure = convert_div

    def convert_br(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"  \n{text}"

    def convert_hN(self, level: int, el: Tag, text: str, parent_tags: set[str]) -> str:
        shown = re.findall(r"!\[[^\n]{0,300}?\]\(picture-\w+\.\w+\)", text)
        for picture in shown:
            text = text.replace(picture, "")
        title = _plain(text).rstrip("¶ ")
        if title and parent_tags & {"blockquote", "secret", "td", "th"}:
            title = f"{_STARTS[1]}{title}{_END}"
        elif title:
            title = f"{'#' * max(1, min(6, level))} {title}"
        return "".join(f"\n\n{block}\n\n" for block in (title, *shown) if block).replace("\n\n\n\n", "\n\n")

    def convert_summary(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return self.convert_hN(6, el, text, parent_tags)

    convert_legend = convert_summary

    def convert_blockquote(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        # A box that holds only another box is one box.
        wraps = all(line.startswith(">") for line in text.strip().split("\n")) and "[!secret]" not in text
        return self.convert_div(
            el,
            text if wraps or not text.strip() or "_inline" in parent_tags else markup.quoted(text.strip()),
            parent_tags,
        )

    def convert_secret(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if not text.strip() or "secret" in parent_tags:
            return self.convert_div(el, text, parent_tags)
        return "\n\n" + markup.quoted("[!secret]\n" + text.strip()) + "\n\n"

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        code = code_text(el).strip("\n")
        if re.fullmatch(r"(?s)```\w*\n.*\n```", code):
            return f"\n\n{code}\n\n"
        classes = " ".join(
            name for tag in (el, *el.find_all("code")) for name in tag.get_attribute_list("class")
        )
        language = re.search(r"(?:language-|sourceCode )(?!sourceCode)(\w+)", classes)
        fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", code)))
        return f"\n\n{fence}{language[1] if language else ''}\n{code}\n{fence}\n\n" if code.strip() else ""

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        address, words = str(el.get("href", "")), _plain(text)
        if note := _NOTE.fullmatch(address):
            return f"[^{note[1][0].strip('f')}{note[2]}]"
        if words in ("↑", "↩", "↩︎", "¶", "#") or not words:
            return text if not words else ""
        title = str(el.get("data-title", "")) or (
            address[:1] == "#" and self._targets.get(unquote(address[1:]))
        )
        if title and not re.search(r"[][|]", title + words) and not parent_tags.intersection(HEADINGS):
            link = f"[[{title}]]" if words.casefold() == title.casefold() else f"[[{title}|{words}]]"
        elif (
            re.fullmatch(r"https?://[^\s()<>]+", address)
            and words != address
            and not re.search(r"[][]", words)
        ):
            link = f"[{words}]({address})"
        else:
            return text
        return text.replace(text.strip(), link, 1)

    def convert_li(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        text, parent = text.strip(), el.parent
        if note := _NOTE.fullmatch(str(el.get("id", ""))):
            return f"[^{note[1][0].strip('f')}{note[2]}]: {' '.join(text.split())}\n\n"
        marker = "- "
        if parent and parent.name == "ol":
            self._counts[id(parent)] = self._counts.get(id(parent), _number(parent, "start") - 1) + 1
            marker = f"{self._counts[id(parent)]}. "
        text = re.sub(r"\n\n(?=- |\d+\. )", "\n", text)
        return marker + re.sub(r"\n(?=.)", "\n" + " " * len(marker), text) + "\n" if text else ""

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        address = str(el.get("src") or el.get("data-src") or "").strip()
        figure = el.find_parent("figure")
        caption = figure.find("figcaption") if figure else None
        words = " ".join((caption.get_text() if caption else str(el.get("alt", ""))).split())
        embedded = address[:5].lower() == "data:"
        content = _data(address) if embedded else self._fetch(address) if self._fetch else None
        if name := content and self.pictures.keep(content):
            return markup.picture(words, name)
        self.lost[f'"{words[:60] or ("a picture" if embedded else address[-60:]) or "a picture"}"'] = None
        return markup.escape(words) if caption else ""

    def convert_figcaption(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        figure = el.find_parent("figure")
        return "" if figure and figure.find("img") else self.convert_p(el, text, parent_tags)

    def convert_td(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "table" not in parent_tags:
            return self.convert_div(el, text, parent_tags)
        self._cells[id(el)] = "<br>".join(
            line.strip() for line in _with_marks(text).split("\n") if line.strip()
        )
        return ""

    convert_th = convert_td
    convert_tr = _unmarked

    def convert_table(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """`text` is the caption. A row that spans the table becomes a line, with the rows after it a new table."""
        blocks = [text.strip()]
        rows: list[list[str]] = []
        header: list[str] | None = None
        first, above = True, dict[int, tuple[int, str]]()
        for cells in [*rows_in(el), []]:
            if len(cells) > 1 or (cells and _number(cells[0], "colspan") == 1 and not first):
                row = self._row(cells, above)
                rows.append(row)
                if first and (
                    all(cell.name == "th" for cell in cells)
                    or is_header(
                        [row, *([self._cells[id(cell)] for cell in other] for other in rows_in(el)[-2:])]
                    )
                ):
                    header = rows.pop()
                first = False
                continue
            if rows or (header and not cells and len(blocks) < 3):
                blocks.append(markup.table([header, *rows] if header else rows, bool(header)))
            blocks += [self._cells[id(cell)].replace("<br>", "  \n") for cell in cells]
            rows = []
        return "\n\n" + "\n\n".join(filter(None, blocks)) + "\n\n"

    def _row(self, cells: list[Tag], above: dict[int, tuple[int, str]]) -> list[str]:
        """`above` holds, by column, the rows left to a cell that spans several, and its text, which each repeats."""
        row: list[str] = []
        for cell in [*cells, None]:
            while len(row) in above:
                left, text = above.pop(len(row))
                if left > 1:
                    above[len(row)] = left - 1, text
                row.append(text)
            if cell:
                if _number(cell, "rowspan") > 1:
                    above[len(row)] = min(50, _number(cell, "rowspan")) - 1, self._cells[id(cell)]
                row += [self._cells[id(cell)], *[""] * (min(20, _number(cell, "colspan")) - 1)]
        return row


def _data(address: str) -> bytes | None:
    kind, _, payload = address.partition(",")
    try:
        return (
            base64.b64decode(unquote_to_bytes(payload) + b"==")
            if kind.endswith("base64")
            else unquote_to_bytes(payload)
        )
    except ValueError:
        return None
