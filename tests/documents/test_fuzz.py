"""Whatever the input, a converter gives Markdown or a BadInput."""

import io
import json
import os
import random
import re
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from coreclue.documents import markup
from coreclue.documents.foundry_journal import from_journal
from coreclue.documents.html_markdown import from_html
from coreclue.documents.open_document import from_open_document
from coreclue.documents.pasted import from_pasted
from coreclue.documents.word import from_word
from coreclue.model.errors import BadInput
from tests.documents.making import FIXTURES, drawn, prose, read_pdf, shown, zipped

# Set FUZZ to a larger number for a longer search.
ROUNDS = int(os.environ.get("FUZZ", "1"))
ODD_LINES = ("", "-", "•", "T", "7", "0", "Contents", "A B", "Ability Cost Clue", "Law", "Law 0 The deed", "Core", "1 2 3", "a\tb", "\t", "\f", "\xad", "Scene 1:", "Act One", "Q: Why?", "→ Mill", "|", "and", "“", "Mill . . . . 3", "2 The Hook", "of", "Law, 1", "point", "x-", "(", "the weir")  # fmt: skip


def test_pasted_lines_in_any_order():
    lines = (FIXTURES / "documents" / "salt-bell.txt").read_text(encoding="utf-8").split("\n")
    for seed in range(150 * ROUNDS):
        chance = random.Random(seed)
        start = chance.randrange(len(lines))
        mixed = lines[start : start + chance.choice((2, 6, 40))]
        for _ in range(chance.randrange(8)):
            at = chance.choice((0, len(mixed), chance.randint(0, len(mixed))))
            mixed[at:at] = chance.choices(ODD_LINES, k=chance.randint(1, 5))
        assert "\0" not in from_pasted("\n".join(mixed)), seed


def test_pages_of_text_and_shapes_in_any_places(tmp_path):
    texts = [
        *prose(0).split(". "),
        "T",
        "7",
        "-",
        "Contents",
        "Kind: Quiet",
        "Mill . . . . 3",
        "1.",
        "The Mill",
        "a b c d",
        "x-",
        " ",
    ]
    for seed in range(60 * ROUNDS):
        chance = random.Random(seed)

        def mark(chance=chance):
            x, y = chance.choice((72, 90, 200, 320, chance.uniform(-50, 650))), 12 * chance.randint(50, 64)
            if chance.random() < 0.25:
                width, height = chance.choices((0, 1, 4, 30, 250, 900), k=2)
                return f"q 0.8 g {x:.1f} {y - 4} {width} {height} re {chance.choice('fS')} Q\n"
            return shown(
                f"{x:.1f}",
                y,
                chance.choice(texts),
                chance.choice("RRBM"),
                chance.choice((10, 10, 10, 0, 7, 14, 36)),
            )

        pages = [
            "".join(mark() for _ in range(chance.choice((0, 3, 40)))) for _ in range(chance.randint(1, 4))
        ]
        with suppress(BadInput):
            assert read_pdf(drawn(tmp_path, *pages)).markdown.endswith("\n"), seed


def test_a_pdf_with_bytes_changed(tmp_path):
    content = drawn(
        tmp_path, shown(72, 700, prose(0, 1)) + "70 690 300 30 re S", shown(72, 700, "The Mill", "B", 20)
    ).read_bytes()
    for seed in range(60 * ROUNDS):
        chance, damaged = random.Random(seed), bytearray(content)
        for _ in range(chance.randint(1, 6)):
            damaged[chance.randrange(len(damaged))] = chance.choice(b"0189 -./<>[]()\xff")
        (path := tmp_path / f"{seed}.pdf").write_bytes(damaged)
        with suppress(BadInput):
            assert read_pdf(path).markdown.endswith("\n"), seed


@pytest.mark.parametrize(
    ("name", "read"), [("imports/wet-ledger.docx", from_word), ("documents/inn.odt", from_open_document)]
)
def test_a_word_processors_file_with_its_markup_changed(name, read):
    with zipfile.ZipFile(io.BytesIO((FIXTURES / name).read_bytes())) as archive:
        members = {each: archive.read(each) for each in archive.namelist() if "styles" not in each.lower()}
    part = "content.xml" if "content.xml" in members else "word/document.xml"
    for seed in range(15 * ROUNDS):
        chance = random.Random(seed)

        def changed(found, chance=chance):
            return (
                chance.choice((b'=""', b'="-1"', b'="99999999999"', b'="\xc2\xb2"'))
                if chance.random() < 0.1
                else found[0]
            )

        content = re.sub(rb'="(?!http|urn|1\.0|UTF)[^"]*"', changed, members[part])
        with suppress(BadInput):
            assert read(zipped(members | {part: content}), name).markdown.endswith("\n"), seed


TAGS = ("p", "b", "i", "table", "tr", "td", "th", "td colspan=3", "td rowspan=2", "ul", "ol start=²", "li", "h1", "h2", "aside", "pre", "br", "a href=#x", "img src=data:;base64,x", "figure", "figcaption", "p class=caption", "title", "style", "nav", "li id=footnote-1")  # fmt: skip
PIECES = st.sampled_from(
    [
        *(f"<{tag}>" for tag in TAGS),
        *(f"</{tag.split()[0]}>" for tag in TAGS),
        "word ",
        "```",
        "*",
        "&#17;",
        "<!x>",
        "{",
    ]
)


@settings(max_examples=150 * ROUNDS)
@given(
    st.lists(PIECES, max_size=25),
    st.lists(PIECES, max_size=5),
    st.sampled_from(["section", "span", "td", "li"]),
)
def test_html_in_any_order_never_shows_a_secret(before, after, tag):
    html = "".join((*before, f'<{tag} class="secret">hidden</{tag}>', *after))
    with suppress(BadInput):
        markdown = from_html(html).markdown
        assert not re.search("[\x00-\x08\x11-\x14]", markdown)
        assert "hidden" not in markdown or "secret" in markdown.partition("hidden")[0]


KEYS = st.sampled_from(
    [
        "name",
        "pages",
        "journal",
        "text",
        "content",
        "sort",
        "title",
        "level",
        "type",
        "src",
        "_id",
        "actors",
        "markdown",
    ]
)
VALUES = st.none() | st.integers() | st.sampled_from(["image", "<h1>x", "@UUID[.a]", "\ud800", "2", ""])


@settings(max_examples=100 * ROUNDS)
@given(
    st.recursive(
        VALUES,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=5),
        max_leaves=20,
    )
)
def test_a_journal_of_any_shape(value):
    with suppress(BadInput):
        assert from_journal(
            json.dumps({"name": "x", "pages": [value], "journal": value}), "a.json"
        ).markdown.encode()


@settings(max_examples=200 * ROUNDS)
@given(st.text("ab1 *_`\\<>&#;[]()!-+.=~:", min_size=1, max_size=12))
def test_escaped_text_reads_back_as_itself(text):
    text = " ".join(text.split())
    tokens = MarkdownIt().parse(markup.escape_opening(markup.escape(text)))
    assert (
        "".join(child.content for token in tokens for child in token.children or () if child.type == "text")
        == text
    )
