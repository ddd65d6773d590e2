"""Uploading a document, converting it, opening it, and seeing its pages."""

import io
import json
import zipfile
from pathlib import Path
from threading import Event
from urllib.parse import quote

import pypdfium2 as pdfium
import pytest

from coreclue.campaigns import converting
from coreclue.documents.converted import Cancelled
from tests.hosting import coreclue
from tests.server.serving import encoded, eventually

HARBOUR = Path(__file__).parents[1] / "fixtures" / "notes" / "harbour.pdf"


def book(copies):
    """The harbour scenario, several times over."""
    whole, out = pdfium.PdfDocument.new(), io.BytesIO()
    with pdfium.PdfDocument(HARBOUR) as harbour:
        for _ in range(copies):
            whole.import_pages(harbour)
    whole.save(out)
    return out.getvalue()


def send(table, files):
    parts = {quote(name, safe=""): ("file", content) for name, content in files.items()}
    return table.ask("/screen/uploads", content=None, files=parts)


def upload(table, files):
    return send(table, files).raise_for_status().json()["upload"]


def convert(table, id, pages=None):
    """The last news of each kind."""
    lines = table.ask("/screen/uploads/convert", {"upload": id, "pages": pages}).raise_for_status().text
    return {kind: news for line in lines.splitlines() for kind, news in json.loads(line).items()}


def titles(table):
    return [scene["title"] for scene in table.view()["notes"]["scenes"]]


def test_a_pdf_becomes_markdown_in_her_folder_and_only_she_sees_its_pages(host):
    host.start()
    player, id = host.sit("Imogen Vale"), upload(host, {"Slack Wätér.pdf": HARBOUR.read_bytes()})
    news = convert(host, id)
    assert news["progress"] == [news["contents"]["pages"]] * 2
    assert news["summary"]["title"] == "Slack Water"
    host.ask("/screen/case", {"upload": id}).raise_for_status()
    assert len(titles(host)) == news["summary"]["scenes"] > 5

    notes = Path(host.view()["room"]["notes_path"])
    assert (notes.name, notes.parents[1]) == ("Slack Wätér.md", host.data.resolve() / "mysteries")
    assert notes.with_suffix(".pdf").read_bytes() == HARBOUR.read_bytes()
    assert list((host.data / "incoming").iterdir()) == []
    with zipfile.ZipFile(io.BytesIO(host.ask("/screen/markdown").content)) as download:
        assert set(download.namelist()) == {path.name for path in notes.parent.iterdir()} - {
            "Slack Wätér.pdf"
        }
        assert download.read(notes.name) == notes.read_bytes()

    pages = host.ask("/screen/printed").json()["pages"]
    assert host.ask(f"/screen/printed/{pages}").content.startswith(b"\xff\xd8")
    assert f"from 1 to {pages}" in host.ask(f"/screen/printed/{pages + 1}").json()["message"]
    for key in (player, host.links["join_key"]):
        for path in ("/screen/printed", "/screen/printed/1", "/screen/markdown"):
            assert host.ask(path, key=key).status_code in (401, 403)
    notes.with_suffix(".pdf").unlink()
    assert host.ask("/screen/printed/1").status_code == 400


def test_a_book_waits_for_her_choice_and_a_refused_case_can_still_be_a_campaign(host):
    host.start()
    id = upload(host, {"book.pdf": book(6)})
    news = convert(host, id)
    assert "summary" not in news
    assert len(news["contents"]["chapters"]) > 1
    assert "no page 900" in convert(host, id, "1-900")["problem"]
    one = news["contents"]["pages"] // 6
    longer, shorter = (convert(host, id, f"1-{last}")["summary"]["clues"] for last in (one, 1))
    assert longer > shorter

    id = upload(host, {"pasted.txt": b"Rules: QuickShock\n\n## Mill\n\nDust.\n"})
    assert len(list((host.data / "incoming").iterdir())) == 1
    assert convert(host, id)["summary"]["ruleset"] == "quickshock"
    assert "as a new campaign" in host.ask("/screen/case", {"upload": id}).json()["message"]
    host.ask("/screen/campaigns", {"upload": id}).raise_for_status()
    assert "no longer here" in host.ask("/screen/campaigns", {"upload": id}).json()["message"]


def test_on_a_host_any_process_carries_on_and_newer_markdown_keeps_the_pdf(serve, place):
    first = serve(place)
    table = first.table()
    elsewhere = table if isinstance(place, Path) else table.through(serve(place))
    id = upload(table, {"harbour.pdf": HARBOUR.read_bytes()})
    assert "no longer here" in convert(first.table(), id)["problem"]
    assert convert(elsewhere, id)["summary"]["title"] == "Slack Water"
    table.ask("/screen/case", {"upload": id}).raise_for_status()
    pictures = [each["image"] for each in table.view()["notes"]["handouts"] if "image" in each]
    assert pictures

    with zipfile.ZipFile(io.BytesIO(table.ask("/screen/markdown").content)) as download:
        edited = download.read("harbour.md").replace(b"The Cold Room", b"The Ice House")
    elsewhere.ask("/screen/notes", {"upload": upload(table, {"harbour.md": edited})}).raise_for_status()
    assert "The Ice House" in titles(table)
    assert [each["image"] for each in table.view()["notes"]["handouts"] if "image" in each] == pictures
    assert table.ask("/screen/printed/1").content.startswith(b"\xff\xd8")


def test_the_host_can_send_a_pdf_in_base64(serve):
    assert "The Cold Room" in titles(serve().table(files=encoded({"harbour.pdf": HARBOUR.read_bytes()})))


def test_a_bad_upload_is_refused_by_its_cause_and_leaves_nothing(serve):
    table = serve(UPLOAD=200_000).table()
    blank, out = pdfium.PdfDocument.new(), io.BytesIO()
    blank.new_page(200, 200)
    blank.save(out)
    for content, cause in ((HARBOUR.read_bytes()[:9000], "damaged"), (out.getvalue(), "scan")):
        problem = convert(table, upload(table, {"case.pdf": content}))["problem"]
        assert problem.startswith("case.pdf ")
        assert cause in problem
    assert send(table, {"big.pdf": bytes(300_000)}).status_code in (400, 413)
    assert "name of a file" in send(table, {"../out.md": b"# A"}).json()["message"]
    assert "several PDFs" in send(table, {"a.pdf": b"a", "b.pdf": b"b"}).json()["message"]
    assert table.ask("/screen/uploads", content=b"not a form").status_code == 400
    assert "no longer here" in convert(table, "../..")["problem"]


def test_the_table_plays_on_during_a_conversion_and_hanging_up_cancels_it(host):
    host.start()
    id, headers = upload(host, {"book.pdf": book(100)}), {"Authorization": f"Bearer {host.links['gm_key']}"}
    url, wanted = f"{host.links['api']}/screen/uploads/convert", {"upload": id, "pages": "1-300"}
    with host.http.stream("POST", url, json=wanted, headers=headers) as answer:
        lines = answer.iter_lines()
        assert "progress" in next(lines)
        host.do("add_character", name="Ada", abilities={})
        assert [path.name for path in (host.data / "incoming").rglob("*.*")] == ["book.pdf"]
    host.ask("/screen/uploads/discard", {"upload": id}).raise_for_status()
    eventually(lambda: not list((host.data / "incoming").iterdir()))


def test_a_cancelled_conversion_leaves_the_upload_as_it_was(tmp_path):
    (tmp_path / "book.pdf").write_bytes(book(20))
    cancel = Event()
    with pytest.raises(Cancelled):
        converting.convert_upload(tmp_path, "", lambda done, total: cancel.set(), cancel)
    assert [path.name for path in tmp_path.iterdir()] == ["book.pdf"]


def test_play_converts_once_and_resumes_that_game_with_her_edits(host, tmp_path):
    (tmp_path / "book.pdf").write_bytes(book(2))
    first = host.start(tmp_path / "book.pdf", "--pages", "1-5").links
    notes = Path(host.view()["room"]["notes_path"])
    host.kill()
    notes.write_text(notes.read_text("utf-8").replace("The Cold Room", "The Ice House"), "utf-8")
    moved = (tmp_path / "book.pdf").rename(tmp_path / "moved.pdf")
    assert host.start(moved, "--pages", "1–5").links == first
    eventually(lambda: "The Ice House" in titles(host))
    host.kill()
    assert host.start(moved, "--pages", "1").links["id"] != first["id"]
    host.kill()
    refused = coreclue(
        "play", notes, "--pages", "1", "--data", host.data, "--host", "127.0.0.1", "--no-browser"
    )
    assert b"is not a PDF" in refused.stderr
