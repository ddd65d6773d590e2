"""A Word document as Markdown, so that one reader serves both."""

import io
import re
import zipfile
from html.parser import HTMLParser
from typing import Any

from coreclue.model.errors import BadInput
from coreclue.model.value import digest_of
from coreclue.mystery.images import MAX_PICTURE, MAX_PICTURES

# Word spends many bytes of markup on each one of text.
_MAX_MARKUP = 30_000_000
_QUOTES = ("Quote", "Intense Quote", "Block Text", "Quotations", "Block Quotation")
_STYLES = "\n".join(
    [
        "p[style-name='Title'] => h0:fresh",
        *(f"p[style-name='{name}'] => blockquote > p:fresh" for name in _QUOTES),
    ]
)
_WRAPS = {"strong": "**", "em": "*", "s": "~~"}


def read_docx(content: bytes, name: str, pictures: dict[str, bytes]) -> str:
    """Its pictures are added to `pictures`, under the names that the text gives them."""
    import mammoth

    def keep(image: Any) -> dict[str, str]:
        with image.open() as file:
            picture = file.read(MAX_PICTURE + 1)
        key = f"picture-{digest_of(picture)[:12]}.docx-image"
        pictures[key] = picture
        return {"src": key}

    try:
        _check_size(content, name)
        html = mammoth.convert_to_html(
            io.BytesIO(content), style_map=_STYLES, convert_image=mammoth.images.img_element(keep)
        ).value
    except BadInput:
        raise
    except Exception:
        # A damaged document can fail in the zip reader, the XML parser or anywhere in between.
        raise BadInput(
            f"{name} is not a Word document that Coreclue can read. Save it again as .docx."
        ) from None
    writer = _Writer(titled="<h0" in html, styled=bool(re.search(r"<h[1-6]", html)))
    writer.feed(html)
    writer.close()
    return "\n".join(writer.lines).strip() + "\n"


def _check_size(content: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        sizes = [(entry.filename, entry.file_size) for entry in archive.infolist()]
    markup = sum(size for entry, size in sizes if "/media/" not in entry)
    if markup > _MAX_MARKUP or sum(size for _, size in sizes) > _MAX_MARKUP + MAX_PICTURES:
        raise BadInput(f"{name} is too large once unpacked. Split it into several documents.")


class _Writer(HTMLParser):
    def __init__(self, titled: bool, styled: bool) -> None:
        super().__init__()
        # Under a Title, Heading 1 is the second level.
        self._titled = titled
        # Somebody who uses Word's headings is not typing Markdown, and means her asterisks.
        self._styled = styled
        self.lines: list[str] = []
        self._words: list[str] = []
        self._prefix = ""
        self._lists: list[str] = []
        self._quoted = False
        self._tables = 0
        self._rows = 0
        self._cells: list[str] = []
        self._opened: list[int] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {key: value or "" for key, value in attrs}
        note = re.fullmatch(r"#?(?:foot|end)note-(\d+)", values.get("href") or values.get("id", ""))
        if tag in _WRAPS:
            self._opened.append(len(self._words))
        elif tag == "br":
            self._words.append("<br>")
        elif tag == "img":
            self._words.append(f"![{re.sub(r'[][]', '', values.get('alt', ''))}]({values.get('src', '')})")
        elif tag == "a" and note:
            self._words.append(f"[^{note[1]}]")
        elif tag == "table":
            self._tables, self._rows = self._tables + 1, self._rows if self._tables else 0
        elif not self._tables:
            self._open_block(tag, note[1] if note else "")

    def _open_block(self, tag: str, note: str) -> None:
        # A floating picture comes between paragraphs, in none of them.
        if self._words and re.fullmatch(r"[uo]l|p|h[0-6]", tag):
            self._flush()
        if tag in ("ul", "ol"):
            self._lists.append("1." if tag == "ol" else "-")
        elif tag == "li":
            indent = "    " * (len(self._lists) - 1)
            self._prefix = f"[^{note}]: " if note else f"{indent}{(self._lists or ['-'])[-1]} "
        elif re.fullmatch(r"h[0-6]", tag):
            self._prefix = "#" * min(6, int(tag[1]) + self._titled) + " "
        elif tag == "blockquote":
            self._quoted = True

    def handle_endtag(self, tag: str) -> None:
        if tag in _WRAPS and self._opened:
            start = self._opened.pop()
            words = "".join(self._words[start:])
            # Markdown wants no space just inside its marks.
            mark, core = _WRAPS[tag], words.strip()
            self._words[start:] = [words.replace(core, mark + core + mark, 1) if core else words]
        elif self._tables:
            self._close_in_table(tag)
        elif tag in ("ul", "ol") and self._lists:
            self._lists.pop()
        elif tag == "blockquote":
            self._quoted = False
            self.lines[-1:] = [""]
        elif tag in ("p", "li") or re.fullmatch(r"h[0-6]", tag):
            self._flush()

    def _close_in_table(self, tag: str) -> None:
        if tag == "table":
            self._tables -= 1
            self.lines += [] if self._tables else [""]
        elif tag in ("td", "th") and self._tables == 1:
            self._cells.append(self._take().replace("|", "\\|"))
        elif tag == "tr" and self._tables == 1:
            self.lines.append(f"| {' | '.join(self._cells)} |")
            self.lines += [] if self._rows else ["|" + "---|" * len(self._cells)]
            self._rows, self._cells = self._rows + 1, []
        elif tag in ("p", "li"):
            self._words.append(" ")

    def handle_data(self, data: str) -> None:
        # Word's own marks for a footnote and the way back from it.
        cited = self._words[-1:] and self._words[-1].startswith("[^") and re.fullmatch(r"\[\d+\]", data)
        if not cited and data != "↑":
            self._words.append(re.sub(r"[\\`]|(?<!^)\*|\*(?! )", r"\\\g<0>", data) if self._styled else data)

    def _take(self) -> str:
        words, self._words = " ".join("".join(self._words).split()), []
        return words

    def _flush(self) -> None:
        if words := self._take():
            words = re.sub(r"^#(?=#* )", r"\\#", words) if self._styled else words
            quote = "> " if self._quoted else ""
            self.lines += [quote + self._prefix + words, quote.strip()]
        self._prefix = ""
