"""HTML, Word, OpenDocument and Foundry journals."""

import base64
import json

import pytest
import yaml

from coreclue.documents.formats import convert
from coreclue.documents.foundry_journal import from_journal, is_journal
from coreclue.documents.html_markdown import from_html
from coreclue.documents.open_document import from_open_document
from coreclue.documents.word import from_word
from coreclue.model.errors import BadInput
from tests.documents.making import FIXTURES, blocks, png, zipped

DATA = f"data:image/png;base64,{base64.b64encode(png()).decode()}"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>One<p>Two<ul><li>a<ul><li>b</ul><li>c</ul>", ["One", "Two", "- a\n  - b\n- c"]),
        ("<p><b>Cop</b> <b>Ta</b><b>lk </b>and <i>so <b>on</b></i>", ["**Cop Talk** and *so* ***on***"]),
        ("<p><b>Kind:</b>Quiet<br>\n<b>Leads:</b> none", ["**Kind**:Quiet  \n**Leads:** none"]),
        (
            '<style>.c1{font-weight:700}</style><b style="font-weight:normal"><p>a <span class="c1">Law</span></p></b>',
            ["a **Law**"],
        ),
        ("<h2>A</h2><p># of 2*3 &lt;b&gt; a_b [Law] 4 * 5", ["## A", r"\# of 2\*3 \<b> a_b [Law] 4 * 5"]),
        ("<p># Typed</p><p>**Law** tells</p>", ["# Typed", "**Law** tells"]),
        (
            "<aside><h3>Rats</h3><p>Many.</aside><table><tr><td><p>a<p>b</table>",
            ["> **Rats**\n>\n> Many.", "> a\n>\n> b"],
        ),
        ('<p>Open <span class="secret">not this</span></p>', ["Open", "> [!secret]\n> not this"]),
        (
            "<table><tr><td>Law<td>A deed.<tr><td>Art<td>a|b</table>",
            ["|  |  |\n| --- | --- |\n| Law | A deed. |\n| Art | a\\|b |"],
        ),
        (
            "<table><tr><th>A<th>B<tr><td rowspan=2>x<td>1<tr><td>2</table>",
            ["| A | B |\n| --- | --- |\n| x | 1 |\n| x | 2 |"],
        ),
        (
            '<h2 id="m">The Mill</h2><p><a href="#m">there</a> <a href="javascript:x()">go</a>',
            ["## The Mill", "[[The Mill|there]] go"],
        ),
        (
            '<pre><code class="language-toml">a = "*"\n</code></pre><script>x</script><!-- y -->',
            ['```toml\na = "*"\n```'],
        ),
        (
            f'<figure><img src="{DATA}"><figcaption>The [weir]</figcaption></figure>',
            [r"![The \[weir\]](picture)"],
        ),
    ],
)
def test_html_becomes_the_markdown_that_a_person_would_write(html, expected):
    converted = from_html(html)
    assert (blocks(converted.markdown), converted.warnings) == (expected, ())


def test_a_saved_page_takes_pictures_only_from_its_own_folder_and_says_what_it_left_out(tmp_path):
    (tmp_path / "case" / "page_files").mkdir(parents=True)
    (tmp_path / "case" / "page_files" / "a b.png").write_bytes(png())
    (outside := tmp_path / "outside.png").write_bytes(png("red"))
    sources = (
        "./page_files/a%20b.png",
        "../outside.png",
        outside,
        outside.as_uri(),
        "https://pictures.invalid/a.png",
    )
    html = "<title>Lock</title><nav>Home</nav><p>Text<iframe></iframe>" + "".join(
        f'<img src="{each}">' for each in sources
    )
    (page := tmp_path / "case" / "page.html").write_text(html)
    converted = convert(page)
    assert (blocks(converted.markdown), list(converted.pictures.values())) == (
        ["# Lock", "Text![](picture)"],
        [png()],
    )
    said = " ".join(converted.warnings)
    assert all(words in said for words in ("menus", "embedded", "../outside.png", "pictures.invalid"))


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("documents/table-without-header.docx", "| --- | --- |\n| Chemistry | The mud is oily. |"),
        ("documents/table-with-title-row.docx", "Clues\n\n| Ability | Type | Clue | Points to |\n| --- |"),
        (
            "imports/foe-in-a-box.docx",
            "> Abilities: Athletics 6, Health 7, Scuffling 5\n>\n> Hit Threshold: 4",
        ),
        ("documents/toml-block.docx", '```toml\n[hazards."Cold Water"]\nability = "Athletics"\n'),
        (
            "documents/inn.odt",
            "# The Inn\n\nScene Type: Alternate\n\nLead-In: The Towpath\n\n- **Law**: The lease ran out.",
        ),
        ("documents/saved-as.html", "# The Lock\n\nRules: QuickShock\n\n## The Towpath"),
        (
            "documents/foundry-journal.json",
            "## Courtyard\n\n**Scene Type:** Introduction\n\n**Lead-Outs:** [[Winding Room]]",
        ),
    ],
)
def test_documents_as_people_save_them(name, part):
    assert part in convert(FIXTURES / name).markdown


def word(body, styles=""):
    names = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:v="urn:schemas-microsoft-com:vml"'
    return zipped(
        {
            "word/document.xml": f"<w:document {names}><w:body>{body}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {names}>{styles}</w:styles>",
        }
    )


def paragraph(text, properties="", run=""):
    return f"<w:p><w:pPr>{properties}</w:pPr><w:r><w:rPr>{run}</w:rPr><w:t>{text}</w:t></w:r></w:p>"


def test_word_is_read_by_how_it_looks_and_not_only_by_its_styles_names():
    styles = (
        '<w:style w:type="paragraph" w:styleId="Scene"><w:basedOn w:val="Heading2"/></w:style>'
        '<w:style w:type="character" w:styleId="Skill"><w:rPr><w:smallCaps/></w:rPr></w:style>'
    )
    body = (
        paragraph("The Mill", '<w:pStyle w:val="Scene"/>')
        + paragraph("Law", run='<w:rStyle w:val="Skill"/>')
        + paragraph("Shaded.", '<w:shd w:fill="DDDDDD"/>') * 2
        + f"<w:p><w:r><w:t>Main.</w:t><w:pict><v:shape><v:textbox><w:txbxContent>{paragraph('Floating.')}</w:txbxContent></v:textbox></v:shape></w:pict></w:r></w:p>"
        + paragraph("a = 1", '<w:pStyle w:val="SourceCode"/>') * 2
        + "<w:p><w:r><w:object><v:OLEObject/></w:object></w:r></w:p>"
    )
    converted = from_word(word(body, styles), "case.docx")
    assert blocks(converted.markdown) == [
        "## The Mill",
        "**Law**",
        "> Shaded.\n>\n> Shaded.",
        "Main.",
        "> Floating.",
        "```\na = 1\na = 1\n```",
    ]
    assert "embedded objects" in converted.warnings[0]


def test_large_type_makes_headings_where_there_are_no_heading_styles():
    body = (
        paragraph("Lock", run='<w:sz w:val="48"/>')
        + paragraph("Mill", run='<w:sz w:val="32"/>')
        + paragraph("It is quiet here.")
    )
    assert blocks(from_word(word(body), "case.docx").markdown) == ["# Lock", "## Mill", "It is quiet here."]


def test_an_open_document_keeps_its_styles_boxes_notes_and_pictures():
    content = (
        '<document-content><automatic-styles><style name="T1"><text-properties font-weight="bold"/></style>'
        '<list-style name="L1"><list-level-style-number/></list-style></automatic-styles><body><text>'
        '<p style-name="Title">Lock</p><h outline-level="1">Mill</h>'
        '<p>Use <frame><text-box><p>Rats.</p></text-box></frame><span style-name="T1">Law</span>'
        "<note><note-citation>1</note-citation><note-body><p>Or Art.</p></note-body></note></p>"
        '<list style-name="L1"><list-item><p>First</p></list-item></list>'
        '<p><frame><image href="Pictures/a.png"/><title>Weir</title></frame></p></text></body></document-content>'
    )
    converted = from_open_document(zipped({"content.xml": content, "Pictures/a.png": png()}), "case.odt")
    assert blocks(converted.markdown) == [
        "# Lock",
        "## Mill",
        "Use **Law**[^1]",
        "> Rats.",
        "1. First",
        "![Weir](picture)",
        "[^1]: Or Art.",
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.docx", b"plain", "not a Word document"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "password"),
        ("a.docx", zipped({"word/document.xml": " " * 31_000_000}), "too large once unpacked"),
        ("a.odt", zipped({"META-INF/manifest.xml": "<encryption-data/>"}), "password"),
        ("a.odt", zipped({"content.xml": "<a>"}), "not an OpenDocument"),
        ("a.html", b"<div>" * 5000, "too deeply nested"),
        ("a.html", b"<p></p>", "is empty"),
        ("a.json", b'{"name": "Ada", "type": "pc"}', "no Foundry journal"),
        ("a.json", b'{\n"pages": [', "line 2"),
        ("a.yml", b"a: &a [1]\npages: *a", "aliases"),
        ("a.rtf", b"{}", "Save it as"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_document_that_cannot_be_read_is_refused_with_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(BadInput, match=cause):
        convert(tmp_path / name)


@pytest.mark.parametrize("dump", [json.dumps, yaml.safe_dump])
def test_an_adventure_gives_its_journal_in_order_with_secrets_and_links(dump):
    def page(key, name, sort, content):
        return {"_id": key, "name": name, "sort": sort, "type": "text", "text": {"content": content}}

    pages = [
        page("p2", "Mill", 20, '<h1>Loft</h1><section class="secret"><p>She did it.</p></section>'),
        page(
            "p1",
            "Weir",
            10,
            "<p>@UUID[JournalEntry.j1.JournalEntryPage.p2]{Go on} to @UUID[Actor.a1] for [[/r 1d6]].</p>",
        ),
    ]
    text = dump(
        {
            "name": "Lock",
            "journal": [{"_id": "j1", "name": "Night", "pages": pages}],
            "actors": [{"_id": "a1", "name": "Ada"}],
        }
    )
    converted = from_journal(text, "lock.json")
    assert blocks(converted.markdown) == [
        "# Lock",
        "## Night",
        "### Weir",
        "[[Mill|Go on]] to Ada for 1d6.",
        "### Mill",
        "#### Loft",
        "> [!secret]\n> She did it.",
    ]
    assert "not its actors" in converted.warnings[0]
    assert (is_journal(text), is_journal(dump({"name": "Ada", "type": "pc"}))) == (True, False)
