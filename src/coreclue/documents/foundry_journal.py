"""A Foundry VTT journal entry, or an Adventure's journal, as Markdown."""

import json
import re
from collections.abc import Callable, Iterator
from html import escape, unescape
from typing import Any

import yaml
from markdown_it import MarkdownIt

from coreclue.documents.converted import Converted
from coreclue.documents.prose import bare
from coreclue.model.errors import BadInput

_Document = dict[str, Any]

_LINK = re.compile(r"@(\w{1,20})\[([^\][<>]{1,300})\](?:\{([^{}]{0,200})\})?")
_ROLL = re.compile(r"\[\[(?:/\w{1,12} )?([^\][<>]{0,8}\d?d\d[^\][<>]{0,100})\]\](?:\{([^{}]{0,200})\})?")
_NEXT = re.compile(r"\S")
_HEADING = re.compile(r"(?i)(</?h)([1-6])")
_OPENING_HEADING = re.compile(r"(?is)\s*<h[1-6][^<>]{0,300}>(.{0,400}?)</h[1-6]>")
_NOT_JOURNAL = {
    "actors": "actors",
    "items": "items",
    "scenes": "maps",
    "tables": "roll tables",
    "cards": "cards",
}


def is_journal(text: str) -> bool:
    """Whether JSON or YAML holds a journal, and not only characters or settings."""
    try:
        return any(_entries(document) for document in _documents(text, ""))
    except BadInput:
        return False


def from_journal(text: str, name: str, fetch: Callable[[str], bytes | None] | None = None) -> Converted:
    # Imported here, since `is_journal` is loaded at every start and needs no HTML library.
    from coreclue.documents.html_markdown import from_html

    documents = _documents(text, name)
    entries = [entry for document in documents for entry in _entries(document)]
    if not entries:
        raise BadInput(
            f"{name} holds no Foundry journal. In Foundry, right-click the journal entry and choose Export Data."
        )
    whole = documents[0] if len(documents) == 1 else {}
    title = _text(whole, "label") or _text(whole, "name") or name.rpartition(".")[0]
    sections = [(1, title, "" if whole in entries else _text(whole, "description"), "")]
    for entry in entries:
        sections += _sections(entry, 1 if entry is whole else 2)
    names = {_text(each, "_id"): _text(each, "name") for kind in _NOT_JOURNAL for each in _list(whole, kind)}
    titles = {key: title for _, title, _, keys in sections for key in keys.split() if title}
    html = "".join(
        f"<h{level}>{escape(title)}</h{level}><div>{_under(content, level)}</div>"
        for level, title, content, _ in sections
    )
    converted = from_html(_with_links(html, titles, names), name, fetch)
    others = [words for kind, words in _NOT_JOURNAL.items() if _list(whole, kind)]
    advice = " Bring its characters in with Import." * ("actors" in others)
    warnings = [f"Only the journal of {name} was read, and not its {', '.join(others)}.{advice}"] * bool(
        others
    )
    return converted.but(warnings=(*converted.warnings, *warnings))


def _documents(text: str, name: str) -> list[_Document]:
    try:
        if text.lstrip().startswith(("{", "[")):
            values = list(_json_values(text))
        elif any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(text, yaml.BaseLoader)):
            # An alias can multiply a few bytes into millions.
            raise BadInput(f"{name} uses YAML aliases, which Foundry's documents do not.")
        else:
            values = list(yaml.load_all(text, yaml.BaseLoader))
    except (ValueError, yaml.YAMLError, RecursionError) as error:
        line = getattr(error, "lineno", None) or getattr(getattr(error, "problem_mark", None), "line", 0) + 1
        raise BadInput(f"{name} is damaged or cut short (see line {line}). Export it again.") from None
    return [
        each
        for value in values
        for each in (value if isinstance(value, list) else [value])
        if isinstance(each, dict)
    ]


def _json_values(text: str) -> Iterator[object]:
    """One value, or one to a line as in an old compendium pack."""
    decoder, at = json.JSONDecoder(strict=False), 0
    while start := _NEXT.search(text, at):
        value, at = decoder.raw_decode(text, start.start())
        yield value


def _text(document: object, *path: str) -> str:
    for key in path:
        document = document.get(key) if isinstance(document, dict) else None
    # YAML is read with every value as text.
    return (
        ""
        if document in (None, "null") or isinstance(document, dict | list)
        else str(document).encode(errors="replace").decode()
    )


def _list(document: _Document, key: str) -> list[_Document]:
    value = document.get(key)
    found = [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []
    return sorted(
        found,
        key=lambda each: int(sort) if re.fullmatch(r"-?[0-9]{1,15}", sort := _text(each, "sort")) else 0,
    )


def _entries(document: _Document) -> list[_Document]:
    candidates = [document, *_list(document, "journal"), *_list(document, "contents")]
    return [
        each for each in candidates if _list(each, "pages") or (_text(each, "content") and "name" in each)
    ]


def _sections(entry: _Document, level: int) -> list[tuple[int, str, str, str]]:
    """The level, title, HTML and ids of the entry and each page. At level 1 the entry's name is already written."""
    pages, name, key = _list(entry, "pages"), _text(entry, "name"), _text(entry, "_id")
    if len(pages) == 1 and level > 1:
        return [(level, *_titled(name, _content(pages[0])), f"{key} {_text(pages[0], '_id')}")]
    picture = f'<img src="{escape(_text(entry, "img"))}">' * bool(_text(entry, "img") and not pages)
    title, content = _titled(name, _text(entry, "content") + picture)
    sections = [(level, title * (level > 1), content, key)]
    for page in pages:
        depth = int(own) if (own := _text(page, "title", "level")) in ("2", "3") else 1
        sections.append((level + depth, *_titled(_text(page, "name"), _content(page)), _text(page, "_id")))
    return sections


def _content(page: _Document) -> str:
    if _text(page, "type") == "image":
        return f'<img src="{escape(_text(page, "src"))}" alt="{escape(_text(page, "image", "caption") or _text(page, "name"))}">'
    if _text(page, "src"):
        return "<object></object>"
    return _text(page, "text", "content") or MarkdownIt("commonmark").enable("table").render(
        _text(page, "text", "markdown")
    )


def _titled(name: str, content: str) -> tuple[str, str]:
    """A page that opens by repeating its name has that heading once."""
    if opening := _OPENING_HEADING.match(content):
        heading = unescape(re.sub(r"<[^<>]*>", "", opening[1])).strip()
        if bare(heading) and (bare(heading) in bare(name) or bare(name) in bare(heading)):
            return heading, content[opening.end() :]
    return name, content


def _under(content: str, level: int) -> str:
    """The page's own headings, moved to below `level`."""
    highest = min((int(found[2]) for found in _HEADING.finditer(content)), default=1)
    return _HEADING.sub(lambda found: f"{found[1]}{min(6, int(found[2]) - highest + level + 1)}", content)


def _with_links(html: str, titles: dict[str, str], names: dict[str, str]) -> str:
    def link(found: re.Match[str]) -> str:
        target = (
            found[2].split(" ")[0].partition("#")[0] if found[1] == "Embed" else found[2].partition("#")[0]
        )
        key = target.rpartition(".")[2]
        words = found[3] or escape(titles.get(key) or names.get(key) or key)
        if key in titles or "Journal" in found[0] or target.startswith("."):
            title = escape(titles[key]) if key in titles and "#" not in found[2] else escape(unescape(words))
            return f'<a data-title="{title}">{words}</a>'
        return words

    return _LINK.sub(
        link, _ROLL.sub(lambda found: f"{found[2]} ({found[1]})" if found[2] else found[1], html)
    )
