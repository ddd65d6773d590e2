"""A file is replaced whole or not at all, and never by output made from it."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from coreclue.content.writing import write_file
from coreclue.model.errors import BadInput
from tests.hosting import coreclue
from tests.sitting import FIXTURES

NOTES = FIXTURES / "notes" / "lock-keeper.md"
posix = pytest.mark.skipif(os.name == "nt", reason="needs links and file modes")


@pytest.mark.parametrize("earlier", [{"out.pdf": b"mine"}, {}])
def test_a_full_disk_leaves_the_folder_as_it_was(tmp_path, monkeypatch, earlier):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    for name, content in earlier.items():
        (tmp_path / name).write_bytes(content)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInput, match=r"Cannot write .*out.pdf: No space left"):
        write_file(tmp_path / "out.pdf", b"new", replace=bool(earlier))
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == earlier


@posix
def test_a_replaced_file_keeps_its_mode_and_the_links_to_it(tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.touch(0o600)
    link.symlink_to(file)
    write_file(link, b"new")
    assert (link.is_symlink(), file.read_bytes(), file.stat().st_mode & 0o777) == (True, b"new", 0o600)
    with pytest.raises(BadInput, match="made from"):
        write_file(link, b"newer", made_from=[file])
    file.chmod(0o400)
    with pytest.raises(BadInput, match="read-only"):
        write_file(file, b"newer")


@pytest.mark.parametrize("victim", ["case.md", "plan.png", "game.toml"])
@pytest.mark.parametrize("command", [("map", "--format", "svg"), ("print", "run-sheet", "--mystery")])
def test_output_never_replaces_the_notes_their_pictures_or_the_ruleset(tmp_path, command, victim):
    pytest.importorskip("typst")
    (tmp_path / "case.md").write_bytes(NOTES.read_bytes() + b"\n![Plan](plan.png)\n")
    (tmp_path / "plan.png").write_bytes(b"a picture")
    (tmp_path / "game.toml").write_text('extends = "standard"')
    before = (tmp_path / victim).read_bytes()
    done = coreclue(
        *command, tmp_path / "case.md", "--ruleset", tmp_path / "game.toml", "-o", tmp_path / victim
    )
    assert (done.returncode, b"made from" in done.stderr) == (2, True)
    assert (tmp_path / victim).read_bytes() == before


def test_an_export_never_replaces_the_notes_of_the_game(host):
    assert coreclue("import", FIXTURES / "notes" / "party.csv", "--data", host.data).returncode == 0
    (notes,) = host.data.rglob("*.md")
    before = notes.read_bytes()
    done = coreclue("export", "notes", "--data", host.data, "-o", notes)
    assert (done.returncode, b"made from" in done.stderr, notes.read_bytes()) == (2, True, before)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_standard_output_on_a_full_disk_gives_a_message(tmp_path):
    assert coreclue("import", FIXTURES / "notes" / "party.csv", "--data", tmp_path).returncode == 0
    with Path("/dev/full").open("wb") as full:
        command = [sys.executable, "-m", "coreclue", "export", "--data", tmp_path, "--output", "-"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, check=False)
    assert (done.returncode, done.stderr) == (
        2,
        b"Cannot write to standard output: No space left on device.\n",
    )
