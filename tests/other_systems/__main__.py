"""Plays a short evening on the nearest things to other systems that Linux has. Every server is on 127.0.0.1.

  launcher   "Start Coreclue.command" installs a copy of this repository, and runs it
  browsers   the GM's screen, a phone and the wall in WebKitGTK and in Firefox
  windows    "Start Coreclue.bat" on Windows Python, under Wine
  app        the self-contained app, on a PATH with no Python

It needs micromamba, and on Debian:
  apt-get install wine wine64 binutils-mingw-w64-x86-64 webkit2gtk-driver firefox-esr xvfb xauth
What it fetches and builds is kept in the work folder, so a second run is quicker.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

from tests.other_systems import browsers, wine
from tests.other_systems.evening import ROOT, Program, play_an_evening


def copy_of_the_repository(copy):
    """As a GM downloads it. What was built in it before is kept."""
    listed = subprocess.check_output(["git", "ls-files", "-coz", "--exclude-standard"], cwd=ROOT, text=True)
    for folder in ("src", "web/src", "scripts"):
        shutil.rmtree(copy / folder, ignore_errors=True)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, copy / name)
    return copy


def launcher(work, folder):
    start = copy_of_the_repository(work / "Zoë's games (new) & old") / "Start Coreclue.command"
    play_an_evening(Program([start], folder))


def in_browsers(work, folder):
    subprocess.run([sys.executable, "scripts/frontend.py", "build"], cwd=ROOT, check=True)
    browsers.play_in_each(work, folder)


def windows(work, folder):
    wine.play(work, copy_of_the_repository(work / "Zoë's games (Windows)"), folder)


def app(work, folder):
    build = [sys.executable, copy_of_the_repository(work / "source") / "scripts/build-app", work / "app"]
    archive = subprocess.check_output(build, text=True).splitlines()[-1]
    shutil.unpack_archive(archive, folder)
    bare = {"PATH": str(folder / "nothing"), "HOME": str(folder), "LANG": os.environ.get("LANG", "C.UTF-8")}
    program = Program([folder / "Coreclue/Coreclue", "play"], folder, bare)
    # With no arguments at all, as a double click gives, it finds her games in the usual place.
    program.data, program.double_click = folder / ".local/share/coreclue", program.command[:1]
    play_an_evening(program)


PARTS = {"launcher": launcher, "browsers": in_browsers, "windows": windows, "app": app}

parser = argparse.ArgumentParser(
    "scripts/try-other-systems", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
)
parser.add_argument("parts", nargs="*", help="left out: all four")
parser.add_argument("--work", type=Path, default=ROOT / "build/other-systems")
asked = parser.parse_args()
if unknown := set(asked.parts) - PARTS.keys():
    parser.error(f"there is no part called {unknown.pop()}")
asked.work.mkdir(parents=True, exist_ok=True)
failed = []
for part in asked.parts or PARTS:
    print(part, flush=True)
    with tempfile.TemporaryDirectory(prefix="coreclue é ") as name:
        try:
            PARTS[part](asked.work.resolve(), Path(name))
        except Exception:
            traceback.print_exc()
            failed.append(part)
sys.exit(f"Failed: {', '.join(failed)}" if failed else print("All passed."))
