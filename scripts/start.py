"""Installs Coreclue into .installed if this copy is new or has changed, then opens the table.

The two "Start Coreclue" files run this with whatever Python they found, so it uses the standard library only.
Arguments go to `coreclue play`.
"""

import hashlib
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INSTALLED = ROOT / ".installed"
VENV, STAMP, LOG = INSTALLED / "venv", INSTALLED / "stamp", INSTALLED / "setup.log"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# The line in docs/starting.md, which tests/test_launchers.py holds this to.
INSTALL = ["pip", "install", "-c", "requirements/play.txt", ".[pdf]"]
_MADE_BY_BUILDING = {"__pycache__", "static", "generated", "node_modules"}


def say(text: str) -> None:
    # Standard output belongs to the table: with --json it must be JSON alone.
    print(text, file=sys.stderr, flush=True)


def sources_digest() -> str:
    """Changes with this Python, and with any file that is installed."""
    files = [ROOT / "pyproject.toml", ROOT / "requirements" / "play.txt"]
    for top in ("src", "web"):
        for folder, inner, names in os.walk(ROOT / top):
            inner[:] = set(inner) - _MADE_BY_BUILDING
            files += [Path(folder, name) for name in names if not name.startswith(".")]
    stamps = [(str(f.relative_to(ROOT)), f.stat().st_size, f.stat().st_mtime_ns) for f in sorted(files)]
    return hashlib.sha256(ascii((python_used(), stamps)).encode()).hexdigest()


def python_used() -> str:
    return f"{sys.base_prefix} {sys.version}"


def install() -> None:
    say(
        "Setting Coreclue up. This fetches about 200 MB of libraries, so it needs the internet and a few minutes."
    )
    say("After this it starts in seconds, with no internet.")
    STAMP.unlink(missing_ok=True)
    LOG.write_text(f"{python_used()} on {sys.platform}\n", encoding="utf-8", errors="replace")
    made_with = VENV / "made-with"
    if not (made_with.exists() and made_with.read_text() == ascii(python_used())):
        run(sys.executable, "-m", "venv", "--clear", VENV)
        made_with.write_text(ascii(python_used()))
    run(PYTHON, "-m", *INSTALL, "--disable-pip-version-check")


def run(*command: "str | Path") -> None:
    """Logs what it prints, and shows a dot for each line."""
    with (
        LOG.open("ab") as log,
        subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as step,
    ):
        for line in step.stdout or ():
            log.write(line)
            print(".", end="", file=sys.stderr, flush=True)
    say("")
    if step.returncode:
        sys.exit(
            "Coreclue could not be set up. Check the internet connection and the room on the disk, quit Coreclue "
            f"if it is running, and start again.\nIf it still fails, send a report with {LOG}"
        )


def prepare() -> None:
    INSTALLED.mkdir(exist_ok=True)
    # SQLite's is the one file lock in the standard library that works on every system.
    with closing(sqlite3.connect(INSTALLED / "lock", timeout=1, isolation_level=None)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            say("Coreclue is being set up in another window. Waiting for that...")
            lock.execute("PRAGMA busy_timeout = 3600000")
            lock.execute("BEGIN EXCLUSIVE")
        digest = sources_digest()
        if not (PYTHON.exists() and STAMP.exists() and STAMP.read_text() == digest):
            install()
            STAMP.write_text(digest)


def main() -> None:
    try:
        prepare()
    except (OSError, sqlite3.Error) as error:
        sys.exit(
            f"Coreclue cannot set itself up in {ROOT} ({error}). Move that folder to Documents, and start again."
        )
    say("Starting Coreclue...")
    # -P keeps Python files in the current folder from being imported.
    command = [str(PYTHON), "-P", "-m", "coreclue", "play", *sys.argv[1:]]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Ctrl-C reaches both processes, and is for the table to deal with.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
