import io
import os
import zipfile

import pytest
from PIL import Image

from coreclue.model.errors import BadInput
from coreclue.model.value import digest_of
from coreclue.mystery import images
from coreclue.mystery.load import fingerprint, load_mystery
from tests.mystery.notes import LOCK_KEEPER, RULES, read, titles

PNG = b"\x89PNG\r\n\x1a\n-picture"
SAVED = pytest.mark.parametrize(
    ("encoding", "ending"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\n"), ("cp1252", "\r")],
)


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


@SAVED
def test_notes_read_the_same_however_they_were_saved(tmp_path, encoding, ending):
    text = LOCK_KEEPER.replace("niece", "nièce")
    fill(tmp_path, {"notes.md": text.replace("\n", ending).encode(encoding)})
    assert load_mystery(tmp_path / "notes.md", RULES).mystery == read(text)


def test_a_folder_is_read_in_natural_order_without_its_hidden_parts(tmp_path):
    files = {"scene-10.md": "# Ten\nx", "scene-2.txt": "# Two\nx", "index.md": "# The Case\nx"}
    fill(tmp_path, files | {".obsidian/a.md": "# No", "~$lock.docx": "x", "data.json": "{}"})
    mystery = load_mystery(tmp_path, RULES).mystery
    assert (mystery.title, titles(mystery)) == ("The Case", ["Two", "Ten"])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("notes.md", b"", "is empty"),
        ("notes.md", b"\x81\x00\x8d" + b"binary" * 9, "not text"),
        ("notes.docx", b"not a zip", "not a Word document"),
        ("notes.pdf", b"%PDF", "damaged"),
        ("notes.rtf", b"{", "paste its text"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(tmp_path, name, content, cause):
    with pytest.raises(BadInput, match=cause):
        load_mystery(fill(tmp_path, {name: content}) / name, RULES)


def test_a_missing_file_or_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(BadInput, match="no file or folder"):
        load_mystery(tmp_path / "gone.md", RULES)
    with pytest.raises(BadInput, match="no notes"):
        load_mystery(tmp_path, RULES)


@pytest.mark.parametrize("written", ["![](assets/the%20map.png)", "![[the map.png]]", "![[the map.png|300]]"])
@pytest.mark.parametrize("target", ["", "notes.md"])
def test_a_picture_is_a_handout_that_does_not_show_its_files_name(tmp_path, written, target):
    fill(tmp_path, {"notes.md": f"## Mill\n{written}", "assets/the map.png": PNG})
    loaded = load_mystery(tmp_path / target, RULES)
    assert [(each.title, each.text, each.image) for each in loaded.mystery.handouts] == [
        ("Picture", "", digest_of(PNG))
    ]
    assert loaded.images == {digest_of(PNG): PNG}


@pytest.mark.parametrize(
    "written", ["../outside.png", "link.png", "drawing.png", "gone.png", ".git/a.png", "{outside}"]
)
def test_only_a_real_picture_inside_the_folder_is_loaded(tmp_path, written):
    outside = fill(tmp_path, {"outside.png": PNG}) / "outside.png"
    notes = f"## Mill\n![]({written.format(outside=outside)})"
    folder = fill(tmp_path / "case", {"notes.md": notes, "drawing.png": "<svg/>", ".git/a.png": PNG})
    (folder / "link.png").symlink_to(outside)
    loaded = load_mystery(folder, RULES)
    assert (loaded.images, loaded.mystery.handouts) == ({}, ())
    assert [(doubt.code, doubt.severity) for doubt in loaded.mystery.doubts] == [
        ("missing-picture", "advice")
    ]


def test_pictures_past_the_total_are_left_out(tmp_path, monkeypatch):
    monkeypatch.setattr(images, "MAX_PICTURES", len(PNG) + 5)
    loaded = load_mystery(
        fill(tmp_path, {"a.md": "![](a.png) ![](b.png)", "a.png": PNG, "b.png": PNG + b"2"}), RULES
    )
    assert (len(loaded.images), len(loaded.mystery.doubts)) == (1, 1)


def real_picture():
    content = io.BytesIO()
    Image.new("RGB", (80, 80), "teal").save(content, "PNG")
    return content.getvalue()


def word_document():
    def paragraph(*runs, properties=""):
        return f"<w:p><w:pPr>{properties}</w:pPr>{''.join(runs)}</w:p>"

    def run(text, bold=False):
        return f'<w:r><w:rPr>{"<w:b/>" * bold}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'

    rows = [("Ability", "Clue"), ("History", "a war")]
    table = "".join(
        f"<w:tr>{''.join(f'<w:tc>{paragraph(run(c))}</w:tc>' for c in row)}</w:tr>" for row in rows
    )
    heading = '<w:pStyle w:val="Heading2"/>'
    body = [
        paragraph(run("The Yard"), properties=heading),
        paragraph(run("Scene Type: ", bold=True), run("Introduction")),
        paragraph(run("Law ", bold=True), run("(Core, “The Mill”): a deed")),
        f"<w:tbl>{table}</w:tbl>",
        paragraph('<w:r><w:pict><v:shape><v:imagedata r:id="r1"/></v:shape></w:pict></w:r>'),
        paragraph(run("The Mill"), properties=heading),
    ]
    schemas = "http://schemas.openxmlformats.org"
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(
            "word/document.xml",
            f'<w:document xmlns:w="{schemas}/wordprocessingml/2006/main" xmlns:v="urn:schemas-microsoft-com:vml"'
            f' xmlns:r="{schemas}/officeDocument/2006/relationships"><w:body>{"".join(body)}</w:body></w:document>',
        )
        archive.writestr(
            "word/_rels/document.xml.rels",
            f'<Relationships xmlns="{schemas}/package/2006/relationships">'
            '<Relationship Id="r1" Type="image" Target="media/a.png"/></Relationships>',
        )
        archive.writestr("word/media/a.png", real_picture())
    return content.getvalue()


def test_a_word_document_has_its_scenes_clues_tables_and_pictures(tmp_path):
    loaded = load_mystery(fill(tmp_path, {"case.docx": word_document()}) / "case.docx", RULES)
    mystery = loaded.mystery
    assert [(scene.title, scene.types) for scene in mystery.scenes] == [
        ("The Yard", ("introduction",)),
        ("The Mill", ()),
    ]
    assert [(clue.abilities, clue.text) for clue in mystery.clues] == [
        (("Law",), "a deed"),
        (("History",), "a war"),
    ]
    assert [loaded.images[handout.image] for handout in mystery.handouts] == [real_picture()]


@pytest.mark.parametrize("target", ["", "notes.md"])
def test_the_fingerprint_follows_the_notes_and_their_pictures_and_nothing_else(tmp_path, target):
    prints = []
    for change in (
        {"notes.md": "![](a.png)"},
        {".git/x.md": "x", "b.json": "x"},
        {"a.png": PNG},
        {"notes.md": "x"},
    ):
        prints.append(fingerprint(fill(tmp_path, change) / target))
    (tmp_path / "notes.md").unlink()
    assert prints[0] == prints[1]
    assert len({*prints, fingerprint(tmp_path / target)}) == 4


def test_the_fingerprint_of_one_file_never_lists_its_folder(tmp_path, monkeypatch):
    fill(tmp_path, {"notes.md": "![[a.png]]"})
    monkeypatch.setattr(os, "scandir", None)
    assert fingerprint(tmp_path / "notes.md") != fingerprint(tmp_path / "other.md")
