"""The worker process, chapters, refusals, and saving."""

import io
import sys
from threading import Event

import pypdfium2 as pdfium
import pytest
from PIL import Image
from typer.testing import CliRunner

from coreclue.cli.main import app
from coreclue.documents import formats
from coreclue.documents.converted import Cancelled, Chapter, Converted
from coreclue.documents.page_ranges import name_pages, parse_pages
from coreclue.documents.pdf import book, process
from coreclue.documents.saving import save
from coreclue.model.errors import BadInput
from tests.documents.making import HARBOUR, drawn, png, prose, read_pdf, shown, typeset


def test_progress_rises_to_the_number_of_pages_chosen():
    steps = []
    converted = formats.convert(HARBOUR, "3-4", lambda *step: steps.append(step))
    assert converted == read_pdf(HARBOUR, "3-4")
    assert (steps, steps[-1]) == (sorted(steps), (2, 2))


def test_a_conversion_can_be_cancelled_part_way():
    cancel = Event()
    with pytest.raises(Cancelled):
        formats.convert(HARBOUR, progress=lambda done, total: cancel.set(), cancel=cancel)


@pytest.mark.parametrize(
    ("code", "cause"), [("import os; os._exit(139)", "crashed"), ("import time; time.sleep(60)", "got stuck")]
)
def test_a_worker_that_dies_or_hangs_is_a_refusal(monkeypatch, code, cause):
    monkeypatch.setattr(process, "worker_command", lambda: [sys.executable, "-c", code])
    monkeypatch.setattr(process, "PATIENCE", 0.3 if "sleep" in code else 60)
    with pytest.raises(BadInput, match=cause):
        formats.convert(HARBOUR)


def test_the_command_itself_can_be_the_worker_as_in_a_frozen_app(monkeypatch):
    monkeypatch.setattr(
        process, "worker_command", lambda: [sys.executable, "-m", "coreclue", process.WORKER_FLAG]
    )
    picture = Image.open(io.BytesIO(formats.page_picture(HARBOUR, 3)))
    assert (picture.format, picture.height) == ("JPEG", 2000)


def test_a_scan_a_password_damage_and_size_are_each_named(tmp_path):
    def refusal(path, pages=None):
        with pytest.raises(BadInput) as raised:
            read_pdf(path, pages)
        return str(raised.value)

    assert "may be a scan" in refusal(typeset(tmp_path, '#image("plate.png")'))
    key = b"<%s>" % (b"ab" * 32)
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O%s/U%s>>/ID[<00><00>]" % (key, key)
    assert "password" in refusal(drawn(tmp_path, shown(9, 9, "x"), extra=lock))
    (tmp_path / "cut.pdf").write_bytes(HARBOUR.read_bytes()[:3000])
    assert "damaged" in refusal(tmp_path / "cut.pdf")
    long = drawn(tmp_path, *[shown(72, 400, f"Day {at}.") for at in range(601)])
    assert "601 pages, and the limit is 600" in refusal(long)
    assert "Day 600." in read_pdf(long, "601").markdown
    with (tmp_path / "huge.pdf").open("wb") as file:
        file.truncate(formats.MAX_DOCUMENT + 1)
    with pytest.raises(BadInput, match="limit of 300 MB"):
        formats.convert(tmp_path / "huge.pdf")


@pytest.mark.parametrize("bookmarked", ["true", "false"])
def test_chapters_come_from_bookmarks_or_else_from_the_largest_headings(tmp_path, bookmarked):
    chapters = "#pagebreak()\n".join(
        f"= {title}\n{prose(0)}\n#pagebreak()\n== Dusk {title}\n{prose(1)}\n" for title in ("Weir", "Mill")
    )
    path = typeset(tmp_path, f"#set heading(bookmarked: {bookmarked})\n{chapters}")
    assert book.contents(path, lambda done, total: None).chapters == (
        Chapter("Weir", 1, 2),
        Chapter("Dusk Weir", 2, 2, 2),
        Chapter("Mill", 3, 4),
        Chapter("Dusk Mill", 4, 4, 2),
    )


def test_the_first_scenario_of_a_book_is_a_chapter_like_the_others(tmp_path):
    bound = pdfium.PdfDocument.new()
    for _ in range(2):
        bound.import_pages(pdfium.PdfDocument(HARBOUR))
    bound.save(tmp_path / "bound.pdf")
    chapters = book.contents(tmp_path / "bound.pdf", lambda done, total: None).chapters
    assert [(each.first, each.last) for each in chapters if each.depth == 1] == [(1, 6), (7, 12)]


@pytest.mark.parametrize(
    ("text", "pages"),
    [("3", [3]), ("7-9, 3", [3, 7, 8, 9]), (" 2 – 3 ", [2, 3]), ("8-", [8, 9]), ("1 to 2", [1, 2])],
)
def test_pages_are_read_as_people_write_them(text, pages):
    assert parse_pages(text, 9) == pages
    assert parse_pages(name_pages(pages).partition(" ")[2], 9) == pages


@pytest.mark.parametrize(
    ("text", "cause"),
    [("x", "does not name pages"), ("5-2", "backwards"), ("0", "no page 0"), ("3-99", "no page 99")],
)
def test_pages_that_are_not_there_are_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_pages(text, 9)


def test_saved_markdown_names_its_pdf_only_if_that_is_in_its_folder(tmp_path):
    converted = Converted("![](a.png)\n", {"a.png": png()})
    save(converted, tmp_path / "case.md", tmp_path / "books" / "big book.pdf")
    save(converted, tmp_path / "other" / "case.md", tmp_path / "books" / "big book.pdf")
    assert (tmp_path / "case.md").read_text() == "<!-- from books/big book.pdf -->\n![](a.png)\n"
    assert (tmp_path / "other" / "case.md").read_text() == "![](a.png)\n"
    assert (tmp_path / "other" / "a.png").read_bytes() == png()


def test_saving_over_the_source_is_refused_and_leaves_nothing_behind(tmp_path):
    (source := tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(BadInput):
        save(Converted("x", {"a.png": png()}), source, source)
    assert {each.name: each.read_text() for each in tmp_path.iterdir()} == {"notes.txt": "mine"}


def test_convert_writes_beside_the_document_but_never_over_earlier_notes(tmp_path):
    (source := tmp_path / "harbour.pdf").write_bytes(HARBOUR.read_bytes())
    result = CliRunner().invoke(app, ["convert", str(source), "--pages", "4"])
    assert "with 1 picture beside it" in result.output
    assert (
        (tmp_path / "harbour.md")
        .read_text(encoding="utf-8")
        .startswith("<!-- from harbour.pdf -->\n<!-- page 4 -->")
    )
    assert "may hold your edits" in str(CliRunner().invoke(app, ["convert", str(source)]).exception)
