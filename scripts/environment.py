"""Makes .venv from the pinned versions, and keeps it and the screens up to date. Standard library only."""

import hashlib
import os
import subprocess
import sys
import venv
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")


def run(*command: "str | Path") -> None:
    # Standard output belongs to the table: with --json it must be JSON alone.
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=False).returncode:
        sys.exit(f"Setting up failed at: {' '.join(map(str, command))}")


def pip(*arguments: "str | Path") -> None:
    run(BIN / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *arguments)


def when_changed(name: str, files: Iterable[Path], step: Callable[[], None], missing: bool = False) -> None:
    stamp = VENV / f"{name}.stamp"
    digest = hashlib.sha256(b"".join(bytes(file) + file.read_bytes() for file in sorted(files))).hexdigest()
    if missing or not stamp.exists() or stamp.read_text() != digest:
        print(f"Setting up Coreclue ({name})…", file=sys.stderr)
        step()
        stamp.write_text(digest)


def prepare(*locks: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Coreclue needs Python 3.11 or later.")
    if not (BIN / "pip").exists() and not (BIN / "pip.exe").exists():
        venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
    for lock in (ROOT / "requirements" / f"{name}.txt" for name in locks):
        when_changed(lock.stem, [lock], lambda lock=lock: pip("--no-deps", "-r", lock))
    when_changed(
        "package", [ROOT / "pyproject.toml"], lambda: pip("--no-deps", "--no-build-isolation", "-e", ".")
    )
    web = ROOT / "web"
    sources = [file for file in (*web.glob("*.*"), *web.glob("src/**/*.*")) if "generated" not in file.parts]
    unbuilt = not (ROOT / "src/coreclue/server/static/gm.html").exists()
    when_changed("screens", sources, lambda: run(BIN / "python", "scripts/frontend.py", "build"), unbuilt)
