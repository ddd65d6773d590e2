"""Saving notes from a screen, on her own computer and on a host."""

import base64
import io
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image
from sqlalchemy import func, select

from coreclue.campaigns import mysteries, notes_files, uploads, versions
from coreclue.campaigns.archive import write_archive
from coreclue.campaigns.library import Library
from coreclue.campaigns.notes_files import Stale
from coreclue.campaigns.notes_text import texts_in
from coreclue.campaigns.resuming import resume
from coreclue.campaigns.versions import version_of
from coreclue.model.errors import BadInput
from coreclue.store import schema
from coreclue.table import limits
from tests.mystery.notes import FIXTURES
from tests.server.serving import encoded, eventually
from tests.table.test_reload import NOTES


def picture(**options):
    out = io.BytesIO()
    Image.effect_noise((40, 20), 50).save(out, "JPEG", **options)
    return out.getvalue()


@pytest.fixture
def library(tmp_path):
    with closing(Library(tmp_path / "data")) as library:
        yield library


def opened(library, path, content):
    path.write_bytes(content)
    campaign = resume(library, path, None)
    return campaign.notes.files(campaign.table)


def replace(notes, old, new):
    texts = texts_in(notes.read())
    notes.save(version_of(texts), {name: text.replace(old, new) for name, text in texts.items()})


def kept(notes):
    with notes.mysteries.database.reading() as connection:
        found = [versions.texts_of(connection, notes.record, each.id) for each in notes.record.versions]
    return ["".join(texts.values()) for texts in found]


@pytest.mark.parametrize(
    ("encoding", "mark", "endings", "end"),
    [
        ("utf-8", "", ["\n", "\n", "\n"], ""),
        ("utf-8", "\ufeff", ["\r\n", "\r\n", "\n"], "\x1a"),
        ("utf-16-le", "\ufeff", ["\r\n", "\r\n", "\r\n"], ""),
        ("utf-16-be", "\ufeff\ufeff", ["\n", "\n", "\r\n"], ""),
        ("utf-16-be", "", ["\n", "\n", "\n"], ""),
        ("cp1252", "", ["\r", "\r", "\r"], ""),
    ],
)
def test_a_save_changes_no_other_byte(library, tmp_path, encoding, mark, endings, end):
    one, two, three = endings
    before = f"{mark}# Case{one}## Café{two}Dust.  {three}End{end}"
    notes = opened(library, tmp_path / "case.md", before.encode(encoding))
    replace(notes, "Café", "Café\nScene Type: Conclusion")
    after = before.replace("Café", f"Café{two}Scene Type: Conclusion")
    assert (tmp_path / "case.md").read_bytes() == after.encode(encoding)


INLINE = f"# Case\n\n## Café\n\n![Plan](data:image/jpeg;base64,{base64.b64encode(picture()).decode()})\n"


@pytest.mark.parametrize(
    ("name", "content", "mode", "pictures"),
    [
        ("case.md", "# Case\n\n## Café\n".encode("cp1252"), 0o644, 0),
        ("case.md", "# Case\n\n## Café\n".encode(), 0o444, 0),
        ("case.md", INLINE.encode(), 0o644, 1),
        ("case.html", "<meta charset=utf-8><h1>Case</h1><h2>Café</h2>".encode(), 0o644, 0),
    ],
    ids=["encoding", "read-only", "inline picture", "converted"],
)
def test_a_file_that_cannot_take_the_change_is_edited_as_a_copy(
    library, tmp_path, name, content, mode, pictures
):
    notes = opened(library, tmp_path / name, content)
    (tmp_path / name).chmod(mode)
    replace(notes, "Café", "喫茶店")
    replace(notes, "# Case", "# Plot")
    assert ((tmp_path / name).read_bytes(), Path(notes.record.original).name) == (content, name)
    campaign = resume(library, tmp_path / name, None)
    campaign.notes.take(campaign.table, campaign.notes.look(campaign.table.state, asked=True))
    mystery = campaign.table.state.mystery
    assert (mystery.title, mystery.scenes[0].title, len(mystery.handouts)) == ("Plot", "喫茶店", pictures)
    assert len(library.campaigns()) == 1


def test_a_save_of_several_files_is_whole_or_not_at_all(library, tmp_path, monkeypatch):
    (folder := tmp_path / "case").mkdir()
    for name in ("a.md", "b.md"):
        (folder / name).write_text(f"# {name}\n\nDust.\n")
    campaign, write_file = resume(library, folder, None), notes_files.write_file

    def full_at_b(path, content):
        if path.name == "b.md":
            raise BadInput("No space left on device.")
        write_file(path, content)

    monkeypatch.setattr(notes_files, "write_file", full_at_b)
    with pytest.raises(BadInput, match="No space"):
        replace(campaign.notes.files(campaign.table), "Dust", "Mud")
    assert [path.read_text().split()[-1] for path in folder.iterdir()] == ["Dust.", "Dust."]


def test_another_programs_edit_is_never_overwritten_and_never_costs_what_she_typed(library, tmp_path):
    notes = opened(library, path := tmp_path / "case.md", NOTES.encode())
    replace(notes, "lamp oil", "whale oil")
    version = version_of(texts_in(notes.read()))
    path.write_text(theirs := NOTES.replace("clumsy", "fine"))
    with pytest.raises(Stale):
        notes.save(version, {"case.md": "# Mine"})
    assert path.read_text() == theirs
    replace(notes, "Inn", "Pub")
    assert kept(notes) == [NOTES, NOTES.replace("lamp", "whale"), theirs, theirs.replace("Inn", "Pub")]


def test_typing_keeps_few_versions_but_one_before_a_large_cut(library, tmp_path, monkeypatch):
    notes, clock = opened(library, tmp_path / "case.md", NOTES.encode()), [mysteries.now()]
    monkeypatch.setattr(versions, "now", lambda: clock[0])
    monkeypatch.setattr(limits, "VERSIONS", 14)
    for _ in range(5):
        replace(notes, "oil", "oil, and a long tale that nobody would care to type again")
    long = kept(notes)[-1]
    replace(notes, long, NOTES + "Short.")
    assert kept(notes) == [NOTES, long, NOTES + "Short."]
    for _ in range(20):
        clock[0] += 6 * 60_000
        replace(notes, "Short", "Short!")
    with library.database.reading() as connection:
        stored = connection.scalar(
            select(func.count()).where(schema.documents.c.digest.startswith("version-"))
        )
    assert (len(kept(notes)), stored, kept(notes)[0]) == (14, 14, NOTES)


def test_a_campaigns_settings_are_its_own_and_in_no_archive(place):
    with closing(Library(place, hosted=True)) as library:
        one, other = (library.create({"a.md": NOTES.encode()}, None) for _ in range(2))
        one.remember("webhook", "an-address")
        assert (library.open(one.id).setting("webhook"), other.setting("webhook")) == ("an-address", None)
        with zipfile.ZipFile(io.BytesIO(write_archive(library.database, one.id))) as packed:
            assert not any(b"an-address" in packed.read(name) for name in packed.namelist())
        one.remember("webhook", None)
        assert one.setting("webhook") is None


class Writer:
    def __init__(self, table, address="case"):
        self.table = table
        self.notes = self.ask("open", notes=address)["notes"]

    def ask(self, route, **body):
        answer = self.table.ask(f"/screen/writing/{route}", body)
        assert answer.is_success, answer.text
        return answer.json()

    @property
    def text(self):
        return self.notes["files"][0]["text"]

    def type(self, old, new):
        files = {self.notes["files"][0]["name"]: self.text.replace(old, new)}
        reply = self.ask("save", notes=self.notes["id"], version=self.notes["version"], files=files)
        self.notes = reply["notes"]
        return reply["saved"]


def writes_and_follows(table, elsewhere):
    table.do("give_clue", who="Imogen Vale", clue=table.view()["notes"]["clues"][0]["clue"]["id"], force=True)
    mine, other, log = Writer(table), Writer(elsewhere), table.view()["log"]
    assert mine.ask("open", notes="case", unless=mine.notes["stamp"]) == {"notes": None}
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Her camera"})
    name = mine.ask("picture", notes="case", content=encoded({"p": picture(exif=exif)})["p"])["name"]
    shown = table.ask(f"/screen/writing/picture?written={name}").content
    assert (Image.open(io.BytesIO(shown)).size, b"Her camera" in shown) == ((20, 40), False)
    for old, new in [("a clumsy", "a"), ("a forg", "an obvious forg"), ("oil.", f"oil.\n\n![Plan]({name})")]:
        assert mine.type(old, new)
    assert not other.type("lamp", "whale")
    assert other.text == mine.text
    assert (table.view()["log"], bool(table.view()["room"]["notes_typed"])) == (log, True)

    other.ask("follow")
    view = table.view()
    assert (len(view["log"]), view["room"]["notes_typed"]) == (len(log) + 1, 0)
    lease = view["notes"]["clues"][0]["clue"]
    assert ("an obvious" in lease["text"], [*view["case"]["found"]]) == (True, [lease["id"]])
    assert table.ask(f"/handouts/{view['notes']['handouts'][0]['image']}").content == shown

    first = mine.ask("versions", notes="case")[-1]["id"]
    assert mine.ask("version", notes="case", version=first)[0]["text"] == NOTES
    mine.ask("restore", notes="case", version=first)
    assert Writer(table).text == NOTES

    made = Writer(table, mine.ask("create", text="# A/B: Con?\n")["id"])
    assert made.type("?", "!")
    assert (made.notes["title"], made.notes["notice"]) == ("A/B: Con!", "")
    assert table.ask(f"/screen/markdown?notes={made.notes['id']}").text == "# A/B: Con!\n"
    return made.notes["id"]


def test_writing_on_her_own_computer(host, tmp_path):
    (path := tmp_path / "case.md").write_text(NOTES)
    host.start().ask("/screen/case", {"path": str(path)}).raise_for_status()
    writes_and_follows(host, host)
    assert (Writer(host).notes["saved_to"], path.read_text()) == ("case.md", NOTES)

    host.ask("/screen/writing/follow", {})
    path.write_text(NOTES.replace("# Case", "# Elsewhere"))
    eventually(lambda: host.view()["notes"]["title"] == "Elsewhere")

    host.ask("/screen/case", {"files": encoded({"picked.md": NOTES})}).raise_for_status()
    edit = {"label": "", "file": "picked.md", "line": 1, "old": "# Case", "new": "# Plot"}
    assert "the copy that Coreclue keeps" in host.ask("/screen/edits", edit).json()["said"]
    assert "has changed" in host.ask("/screen/edits", edit).json()["message"]
    assert "your own copy" in Writer(host).notes["notice"]


def test_writing_on_a_host(serve, place):
    server = serve(place)
    table = server.table()
    table.ask("/screen/case", {"files": encoded({"case.md": NOTES})}).raise_for_status()
    id = writes_and_follows(table, table if isinstance(place, Path) else table.through(serve(place)))
    assert server.table().ask("/screen/writing/open", {"notes": id}).status_code == 404


def test_a_case_from_an_archive_is_edited_with_its_pictures(serve):
    server, plan = serve(), picture()
    first = server.table(files=encoded({"a.md": NOTES + "\n![Plan](plan.jpg)\n", "plan.jpg": plan}))
    table = server.table(files=encoded({"game.zip": first.ask("/screen/export/archive").content}))
    edit = {"label": "", "file": "a.md", "line": 1, "old": "# Case", "new": "# Plot"}
    table.ask("/screen/edits", edit).raise_for_status()
    notes = table.view()["notes"]
    assert (notes["title"], table.ask(f"/handouts/{notes['handouts'][0]['image']}").content) == ("Plot", plan)


@pytest.mark.parametrize("hosted", [False, True])
def test_a_folder_with_a_word_file_is_copied_only_when_that_file_is_changed(tmp_path, hosted):
    word = (FIXTURES / "table-without-header.docx").read_bytes()
    files = {
        "Vault/a.md": b"# A\n\nDust.\n\n![](art/p.jpg)\n",
        "Vault/b.docx": word,
        "Vault/art/p.jpg": picture(),
    }
    folder = uploads.unpack(files, tmp_path / "hers")
    with closing(Library(tmp_path / "data", hosted)) as library:
        campaign = library.create(files if hosted else folder, None)
        notes = campaign.notes.files(campaign.table)
        replace(notes, "Dust", "Mud")
        assert [file.own_name for file in notes.read()] == ["a.md", "b.docx"]
        texts = texts_in(notes.read())
        notes.save(version_of(texts), {"b.md": texts["b.md"] + "\nMore.\n"})
        mystery, before = notes.load(campaign.table.state.ruleset).mystery, campaign.table.state.mystery
        assert [(file.name, file.text) for file in mystery.files] == [
            *(texts | {"b.md": texts["b.md"] + "\nMore.\n"}).items()
        ]
        assert (mystery.title, mystery.handouts[0].image) == (before.title, before.handouts[0].image)
        assert [clue.text for clue in mystery.clues] == [clue.text for clue in before.clues] != []
        assert ("Mud" in texts["a.md"], (folder / "b.docx").read_bytes()) == (True, word)
