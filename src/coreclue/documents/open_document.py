"""An OpenDocument text (.odt) as Markdown, by way of HTML."""

import re
from collections.abc import Iterable
from html import escape
from itertools import groupby
from xml.etree.ElementTree import Element, ParseError

from coreclue.documents import office
from coreclue.documents.converted import Converted
from coreclue.documents.html_markdown import from_html
from coreclue.model.errors import BadInput

_KIND = "an OpenDocument text"
_TAGS = {"list-item": "li", "table": "table", "table-row": "tr", "text-box": "aside"}
_SKIPPED = {
    "tracked-changes",
    "table-of-content",
    "covered-table-cell",
    "note-citation",
    "title",
    "desc",
    "forms",
    "creator",
    "date",
    "number",
}
_AROUND = {"quote": "blockquote", "box": "aside", "code": "pre"}


def from_open_document(content: bytes, name: str) -> Converted:
    package = office.open_package(content, name, _KIND)
    try:
        if b"encryption-data" in (
            package.read("META-INF/manifest.xml") if "META-INF/manifest.xml" in package.names else b""
        ):
            raise BadInput(f"{name} is locked with a password. Save a copy without one.")
        document, styles = (
            _plain_names(office.read_xml(package, part)) for part in ("content.xml", "styles.xml")
        )
        if (text := document.find("body/text")) is None:
            raise office.unreadable(name, _KIND)
        html = _Writer(text, [*styles.iter(), *document.iter()]).page()
    except (ParseError, RecursionError, LookupError, ValueError):
        raise office.unreadable(name, _KIND) from None
    return from_html(html, name, lambda address: package.read(address) if address in package.names else None)


def _plain_names(root: Element) -> Element:
    """Takes off the namespaces, which no two of the names used here need."""
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {key.rpartition("}")[2]: value for key, value in element.attrib.items()}
    return root


class _Writer:
    def __init__(self, text: Element, everything: Iterable[Element]) -> None:
        self._text = text
        self._styles = {
            (each.tag, each.get("name")): each for each in everything if each.tag in ("style", "list-style")
        }
        self._notes: list[str] = []
        paragraphs = [each for each in text.iter() if each.tag in ("p", "h")]
        self._roles = {each: self._role(each) for each in paragraphs}
        if not any(role.startswith("h") for role in self._roles.values()):
            sized = {each: ("".join(each.itertext()), self._size(each)) for each in paragraphs}
            by_size = office.levels_by_size(sized.values())
            self._roles = {each: role or by_size(*sized[each]) for each, role in self._roles.items()}
        self._titled = "title" in self._roles.values()

    def page(self) -> str:
        body = self._inside(self._text)
        notes = "".join(f'<li id="footnote-{at}">{note}</li>' for at, note in enumerate(self._notes, 1))
        return f"{body}<ol>{notes}</ol>"

    def _chain(self, element: Element) -> list[Element]:
        chain: list[Element] = []
        name = element.get("style-name")
        while name and len(chain) < 12:
            chain.append(self._styles.get(("style", name), Element("style", name=name)))
            name = chain[-1].get("parent-style-name")
        return chain

    def _properties(self, element: Element) -> dict[str, str]:
        return {
            key: value
            for style in self._chain(element)[::-1]
            for part in style
            for key, value in part.attrib.items()
        }

    def _size(self, paragraph: Element) -> float:
        whole = len(paragraph) == 1 and not paragraph.text and not paragraph[0].tail
        properties = self._properties(paragraph) | (self._properties(paragraph[0]) if whole else {})
        size = re.fullmatch(r"(\d+(?:\.\d+)?)pt", properties.get("font-size", ""))
        return float(size[1]) if size else 12

    def _role(self, paragraph: Element) -> str:
        role = office.role_of(style.get("name", "").replace("_20_", " ") for style in self._chain(paragraph))
        if paragraph.tag == "h" and role != "title":
            level = paragraph.get("outline-level", "")
            return f"h{level if re.fullmatch('[1-9]', level) else 1}"
        properties = self._properties(paragraph)
        shaded = properties.get("background-color", "transparent") not in ("transparent", "#ffffff")
        ruled = properties.get("border", properties.get("border-left", "none")) != "none"
        return role or ("box" if shaded or ruled else "")

    def _inside(self, element: Element) -> str:
        parts = [escape(element.text or "")]
        for around, run in groupby(element, lambda each: _AROUND.get(self._roles.get(each, ""))):
            html = "".join(
                self._element(each) + escape((each.tail or "") * (around != "pre")) for each in run
            )
            parts.append(f"<{around}>{html}</{around}>" if around else html)
        return "".join(parts)

    def _styled(self, element: Element, html: str) -> str:
        properties = self._properties(element)
        css = ";".join(
            f"{key}:{properties[key]}"
            for key in ("font-weight", "font-style", "font-variant")
            if key in properties
        )
        return f'<span style="{escape(css)}">{html}</span>' if css else html

    def _element(self, element: Element) -> str:
        tag = element.tag
        if tag in _SKIPPED:
            return ""
        if tag in ("p", "h"):
            return self._paragraph(element)
        if tag == "frame":
            return self._frame(element)
        inside = self._inside(element)
        if tag in ("note", "annotation"):
            self._notes.append(inside)
            return f'<a href="#footnote-{len(self._notes)}"></a>'
        if tag == "list":
            style = self._styles.get(("list-style", element.get("style-name")))
            kind = "ol" if style is not None and len(style) and style[0].tag.endswith("number") else "ul"
            return f"<{kind}>{inside}</{kind}>"
        if tag == "table-cell":
            spans = (escape(element.get(f"number-{way}-spanned", "1")) for way in ("columns", "rows"))
            return '<td colspan="{}" rowspan="{}">{}</td>'.format(*spans, inside)
        written = {
            "s": " ",
            "tab": " ",
            "line-break": "<br>",
            "span": self._styled(element, inside),
            "a": f'<a href="{escape(element.get("href", ""))}">{inside}</a>',
            "custom-shape": f"<aside>{inside}</aside>",
        }
        return f"<{_TAGS[tag]}>{inside}</{_TAGS[tag]}>" if tag in _TAGS else written.get(tag, inside)

    def _paragraph(self, paragraph: Element) -> str:
        role = self._roles[paragraph]
        # A frame is anchored somewhere in a paragraph, and goes after it so as not to cut a sentence.
        frames = [each for each in paragraph if each.tag in ("frame", "custom-shape")]
        after = "".join(f"<div>{self._element(frame)}</div>" for frame in frames)
        for frame in frames:
            frame.tag = "title"
        inside = self._inside(paragraph)
        if role in ("code", "contents"):
            return f"{inside}\n" * (role == "code")
        if role == "title" or role.startswith("h"):
            tag = office.heading_tag(role, self._titled)
            return f"<{tag}>{inside}</{tag}>{after}"
        return f"<p{' class=caption' * (role == 'caption')}>{self._styled(paragraph, inside)}</p>{after}"

    def _frame(self, frame: Element) -> str:
        if frame.find("object") is not None or frame.find("object-ole") is not None:
            return "<object></object>"
        # A drawing may be stored twice, the second time as an ordinary picture.
        images = frame.findall("image") or frame.findall("text-box/p/frame/image")
        if not images or len(frame.findall("text-box/*")) > 1:
            return self._inside(frame)
        caption = (
            "".join("".join(box.itertext()) for box in frame.findall("text-box"))
            or frame.findtext("title")
            or frame.findtext("desc")
            or ""
        )
        return f'<img src="{escape(images[-1].get("href", ""))}" alt="{escape(caption)}">'
