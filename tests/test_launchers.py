"""The files that start Coreclue with a double click. `scripts/try-other-systems` runs them for real."""

import os
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
COMMAND, BAT = "Start Coreclue.command", "Start Coreclue.bat"


def program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o700)


def test_each_has_the_line_endings_and_mode_that_its_system_needs():
    bat = (ROOT / BAT).read_bytes()
    assert (bat.count(b"\r\n"), bat.isascii()) == (bat.count(b"\n"), True)
    assert (b"\r" in (ROOT / COMMAND).read_bytes(), os.access(ROOT / COMMAND, os.X_OK)) == (False, True)


def test_with_no_python_uv_is_fetched_once_and_a_failure_is_told(tmp_path):
    copy, tools = tmp_path / "my games", tmp_path / "bin"
    program(copy / "scripts/start.py", "")
    shutil.copy(ROOT / COMMAND, copy)
    program(tmp_path / "uv", 'printf "%s|" "$@"')
    program(tools / "curl", "exit 6")
    for tool in ("sh", "dirname", "mkdir", "cp"):
        (tools / tool).symlink_to(shutil.which(tool))

    def start():
        command = [copy / COMMAND, "a b.md"]
        return subprocess.run(command, env={"PATH": str(tools)}, input="", capture_output=True, text=True)

    assert ((offline := start()).returncode, "Check the internet" in offline.stderr) == (1, True)
    installer = f'mkdir -p "$UV_UNMANAGED_INSTALL"; cp "{tmp_path}/uv" "$UV_UNMANAGED_INSTALL"'
    program(tools / "curl", f"echo {shlex.quote(installer)}")
    first, second = start(), start()
    assert ("Fetching" in first.stderr, second.stderr) == (True, "")
    assert second.stdout.endswith(f"|{copy}/scripts/start.py|a b.md|")


def test_it_installs_as_the_manual_says_when_new_changed_or_left_unfinished(tmp_path):
    for name in ("pyproject.toml", "requirements/play.txt", "src/rules.py", "src/static/built.js"):
        program(tmp_path / name, "")
    (tmp_path / "scripts").mkdir()
    start = runpy.run_path(shutil.copy(ROOT / "scripts/start.py", tmp_path / "scripts"))
    assert shlex.join(start["INSTALL"]).replace("'", '"') in (ROOT / "docs/starting.md").read_text("utf-8")
    start["VENV"].mkdir(parents=True)
    (start["VENV"] / "made-with").write_text(ascii(f"{sys.base_prefix} {sys.version}"))

    def installs():
        start["LOG"].unlink(missing_ok=True)
        start["prepare"]()
        return start["LOG"].exists()

    program(start["PYTHON"], "echo No route to host; exit 1")
    with pytest.raises(SystemExit, match=r"send a report with .*setup\.log"):
        installs()
    assert "No route to host" in start["LOG"].read_text()
    program(start["PYTHON"], "exit 0")
    assert (installs(), installs()) == (True, False)
    program(tmp_path / "src/static/built.js", "rebuilt")
    assert not installs()
    program(tmp_path / "src/rules.py", "newer")
    assert installs()
