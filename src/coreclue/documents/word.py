"""A Word document as Markdown, through mammoth.

mammoth goes by style names alone, so the document is first restyled by how its paragraphs and runs look.
"""

import io
import re
import zipfile
from itertools import groupby
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import mammoth

from coreclue.documents import office
from coreclue.documents.converted import Converted
from coreclue.documents.html_markdown import from_html
from coreclue.documents.zips import Zip
from coreclue.model.errors import BadInput

_KIND = "a Word document"
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_STYLE_MAP = "\n".join(
    [
        *(f"p.as-h{level} => h{level}:fresh" for level in range(1, 7)),
        "p.as-quote => blockquote > p:fresh",
        "p.as-code => pre:separator('\\n')",
        "p.as-caption => p.caption:fresh",
        "p.as-contents => !",
        "comment-reference => sup",
    ]
)
_OBJECTS = re.compile(r"\}(?:OLEObject|chart|relIds|oMath|altChunk)$")


def from_word(content: bytes, name: str) -> Converted:
    package = office.open_package(content, name, _KIND)
    images: dict[str, bytes] = {}

    def keep(image: Any) -> dict[str, str]:
        address = f"picture {len(images) + 1}"
        with image.open() as file:
            images[address] = file.read()
        return {"src": address}

    try:
        member = next((each for each in package.names if re.fullmatch(r"word/document\d*\.xml", each)), "")
        document = office.read_xml(package, member)
        _restyle(document, _Styles(office.read_xml(package, "word/styles.xml")))
        result = mammoth.convert_to_html(
            _repacked(package, member, document),
            style_map=_STYLE_MAP,
            include_embedded_style_map=False,
            convert_image=mammoth.images.img_element(keep),
        )
    except BadInput:
        raise
    except Exception:
        # A damaged document can fail in the XML parser, or anywhere in mammoth.
        raise office.unreadable(name, _KIND) from None
    converted = from_html(result.value, name, images.get)
    lost = {
        "charts, diagrams, formulas or embedded objects": any(
            _OBJECTS.search(each.tag) for each in document.iter()
        ),
        "pictures that are linked to and not inside it": any(
            re.search("external image|image file", each.message) for each in result.messages
        ),
    }
    return converted.but(
        warnings=(
            *converted.warnings,
            *(f"{name} has {what}, which Coreclue left out." for what, found in lost.items() if found),
        )
    )


def _repacked(package: Zip, member: str, document: Element) -> io.BytesIO:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for each in package.names:
            archive.writestr(each, ElementTree.tostring(document) if each == member else package.read(each))
    return out


class _Styles:
    def __init__(self, styles: Element) -> None:
        self._by_id = {style.get(f"{_W}styleId"): style for style in styles.iter(f"{_W}style")}
        self.size = _value([styles], "docDefaults/rPrDefault/rPr/sz") or "22"

    def chain(self, element: Element, reference: str) -> list[Element]:
        """The element, its style, and the styles that that is based on."""
        chain, key = [element], _value([element], reference)
        while key and len(chain) < 12:
            # A style that is used but not defined is known by its id.
            chain.append(self._by_id.get(key, Element("style", {f"{_W}styleId": key})))
            key = _value(chain[-1:], "basedOn")
        return chain


def _find(chain: list[Element], path: str) -> Element | None:
    found = (each.find(_W + path.replace("/", f"/{_W}")) for each in chain)
    return next((each for each in found if each is not None), None)


def _value(chain: list[Element], path: str, attribute: str = "val") -> str | None:
    found = _find(chain, path)
    return None if found is None else found.get(_W + attribute, "true")


def _set(element: Element, holder: str, name: str, value: str) -> None:
    properties = element.find(_W + holder)
    if properties is None:
        element.insert(0, properties := Element(_W + holder))
    properties[:] = [
        Element(_W + name, {f"{_W}val": value}),
        *(each for each in properties if each.tag != _W + name),
    ]


def _text(paragraph: Element) -> str:
    return "".join(each.text or "" for each in paragraph.iter(f"{_W}t"))


def _role(chain: list[Element]) -> str:
    role = office.role_of(_value([style], "name") or style.get(f"{_W}styleId", "") for style in chain[1:])
    level = _value(chain, "pPr/outlineLvl") or ""
    if not role and re.fullmatch("[0-8]", level):
        return f"h{int(level) + 1}"
    shaded = (_value(chain, "pPr/shd", "fill") or "auto").lower() not in ("auto", "ffffff", "true")
    ruled = _value(chain, "pPr/pBdr/left") not in (None, "nil", "none")
    return role or (
        "box"
        if shaded
        or ruled
        or (
            _find(chain, "pPr/framePr") is not None
            and _value(chain, "pPr/framePr", "dropCap") not in ("drop", "margin")
        )
        else ""
    )


def _restyle(document: Element, styles: _Styles) -> None:
    chains = {each: styles.chain(each, "pPr/pStyle") for each in document.iter(f"{_W}p")}
    roles = {each: _role(chain) for each, chain in chains.items()}
    if not any(role.startswith("h") for role in roles.values()):
        sizes = {each: _size(each, chain, styles) for each, chain in chains.items()}
        by_size = office.levels_by_size((_text(each), size) for each, size in sizes.items())
        roles = {each: role or by_size(_text(each), sizes[each]) for each, role in roles.items()}
    titled = "title" in roles.values()
    for paragraph, role in roles.items():
        if role == "title" or role.startswith("h"):
            _set(paragraph, "pPr", "pStyle", f"as-{office.heading_tag(role, titled)}")
        elif role and role != "box":
            _set(paragraph, "pPr", "pStyle", f"as-{role}")
        for run in paragraph.findall(f"{_W}r"):
            chain = styles.chain(run, "rPr/rStyle") + chains[paragraph][1:]
            on = {
                name
                for name in ("b", "i", "smallCaps")
                if _value(chain, f"rPr/{name}") in ("true", "1", "on")
            }
            for name in {"b" if name == "smallCaps" else name for name in on}:
                _set(run, "rPr", name, "true")
    for parent in list(document.iter()):
        if parent.tag == f"{_W}txbxContent":
            parent[:] = [_box(list(parent))]
        elif parent.tag == f"{_W}body":
            runs = groupby(list(parent), lambda each: roles.get(each) == "box")
            parent[:] = [each for boxed, run in runs for each in ([_box(list(run))] if boxed else run)]


def _size(paragraph: Element, chain: list[Element], styles: _Styles) -> float:
    runs = [run for run in paragraph.findall(f"{_W}r") if _text(run).strip()]
    sizes = (_value([run, *chain[1:]], "rPr/sz") or styles.size for run in runs)
    return min((float(size) for size in sizes if size.isdecimal()), default=0)


def _box(content: list[Element]) -> Element:
    """A table of one cell, which is read as a box."""
    table = Element(f"{_W}tbl")
    ElementTree.SubElement(ElementTree.SubElement(table, f"{_W}tr"), f"{_W}tc").extend(content)
    return table
