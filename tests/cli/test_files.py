import json

import pytest

from tests.exchange.bringing import IMPORTS, read, sheets
from tests.hosting import coreclue


def test_import_shows_what_it_reads_with_the_derived_hit_threshold():
    done = coreclue("import", "-", IMPORTS / "blocks.md", "--json", input=b"Name;Athletics;Health\nAda;8;6/9")
    shown = json.loads(done.stdout)
    assert [(c["name"], c["kind"], c["hit_threshold"]) for c in shown["characters"]] == [
        ("Eel-Wife", "foe", 5),
        ("Wren Okafor", "pc", 4),
        ("Ada", "pc", 4),
    ]
    assert shown["characters"][2]["pools"] == {"Athletics": 8, "Health": 6}
    assert "Tidelore" in shown["warnings"][0]


def test_one_bad_file_stops_the_import_and_leaves_no_folder(tmp_path):
    done = coreclue("import", IMPORTS / "actor.json", "-", "--data", tmp_path / "data", input=b"{}")
    assert (done.returncode, done.stdout, (tmp_path / "data").exists()) == (2, b"", False)
    assert done.stderr.startswith(b"Standard input is not an INVESTIGATOR actor")


def test_a_running_game_can_be_exported_and_opened_elsewhere(host, tmp_path):
    assert coreclue("import", IMPORTS / "actor.json", "--data", host.data).returncode == 0
    host.start().do("damage", who="Wren Okafor", points=2)
    refused = coreclue("import", IMPORTS / "blocks.md", "--data", host.data)
    assert (refused.returncode, b"Drop the files on the GM screen" in refused.stderr) == (2, True)

    assert coreclue("export", "--data", host.data, "-o", tmp_path / "game.zip").returncode == 0
    assert coreclue("import", tmp_path / "game.zip", "--data", tmp_path / "elsewhere").returncode == 0
    roster = coreclue("export", "roster", "--data", tmp_path / "elsewhere", "-o", "-").stdout
    (wren,) = sheets(read({"roster.csv": roster}))
    assert (wren.pools["Health"], wren.notes) == (5, "")
    assert b"opened the sluice" in host.ask("/screen/export/cast?csv=1").content

    player = host.sit("Wren Okafor")
    for path in ("export/archive", "export/notes", "print", "print/sheets/a4"):
        assert host.ask(f"/screen/{path}", key=player).status_code == 403
    for path in ("import", "import/preview"):
        assert host.ask(f"/screen/{path}", {"pasted": "Name,Law\nEve,1"}, player).status_code == 403


def test_print_makes_a_pdf_from_notes_and_never_replaces_a_file_unasked(tmp_path):
    pytest.importorskip("typst")
    (tmp_path / "run-sheet.pdf").write_text("mine")
    done = coreclue(
        "print", "run-sheet", "--mystery", IMPORTS.parent / "notes" / "lock-keeper.md", "-o", tmp_path
    )
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "run-sheet.pdf").read_text() == "mine"
    assert (tmp_path / "run-sheet-2.pdf").read_bytes().startswith(b"%PDF")


def test_export_says_when_there_is_no_game(tmp_path):
    done = coreclue("export", "--data", tmp_path)
    assert (done.returncode, b"There is no game" in done.stderr, list(tmp_path.iterdir())) == (2, True, [])
