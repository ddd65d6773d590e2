"""Windows Python under Wine. Wine is not Windows, but it has its sockets, file locks and registry."""

import os
import subprocess
import sys

from tests.other_systems.evening import ROOT, Program, did, play_an_evening

# Saves her notes as Word does, keeping everyone else out for a while.
LOCKED_SAVE = """
import _winapi, os, sys, time
file = _winapi.CreateFile(sys.argv[1], _winapi.GENERIC_WRITE, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
_winapi.WriteFile(file, sys.stdin.buffer.read())
time.sleep(5)
"""
# Some programs leave this in the registry.
WRONG_TYPE = ["reg", "add", r"HKCR\.js", "/v", "Content Type", "/d", "text/plain", "/f"]
# Wine 8 claims to be Windows 7 but has newer pipes, on which Python's process pools then hang.
WINDOWS_10 = ["reg", "add", r"HKCU\Software\Wine", "/v", "Version", "/d", "win10", "/f"]
MARK_AS_INSTALLED = "import start; start.STAMP.write_text(start.sources_digest())"


def run(*command, **options):
    # Under Wine, Python starts only if its three streams are pipes or a terminal.
    done = subprocess.run(command, capture_output=True, check=False, **{"input": b""} | options)
    assert done.returncode == 0, (command, done.stderr.decode(errors="replace"))


class OnWindows(Program):
    def stand_in_browser(self):
        (self.folder / "browser.bat").write_bytes(b"@echo %1 > opened\r\n")
        return "browser.bat"

    def line(self, *arguments):
        return [
            "wine",
            "cmd",
            "/c",
            "call",
            *self.command,
            "--data",
            r"\\nas\games\data",
            "--host",
            "127.0.0.1",
            *arguments,
        ]

    def save(self, notes, text):
        run("wine", "python", "-c", LOCKED_SAVE, notes, input=text.encode("cp1252"), env=self.environment)


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


def set_up(work):
    """Returns the environment in which `wine python` runs."""
    python, prefix = work / "windows-python", work / "wine"
    environment = os.environ | {
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b",
        "WINEPATH": f"{on_windows(python)};{on_windows(python / 'Library/bin')}",
        "LC_ALL": "C.UTF-8",
        # uv compiles nothing as it installs.
        "PYTHONDONTWRITEBYTECODE": "",
    }
    if not (python / "bcryptprimitives.dll").exists():
        run(
            "micromamba",
            "create",
            "-qy",
            "-p",
            python,
            "--platform",
            "win-64",
            "-c",
            "conda-forge",
            "python=3.12",
        )
        # Wine's WMI hangs it.
        (python / "DLLs/_wmi.pyd").unlink()
        # Wine would show it Linux's list, which hides the registry's.
        (python / "Lib/sitecustomize.py").write_text("import mimetypes\nmimetypes.knownfiles.clear()\n")
        # Rust's libraries need this function, which Wine 8 has under an older name.
        (exports := work / "bcryptprimitives.def").write_text(
            "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
        )
        run("x86_64-w64-mingw32-ld", "--shared", "--entry=0", "-o", python / "bcryptprimitives.dll", exports)
    for setting in (WRONG_TYPE, WINDOWS_10):
        run("wine", *setting, env=environment)
    return environment


def install(work, copy, environment):
    """Does from Linux what scripts/start.py would do, since Node, which builds the screens, crashes under Wine."""
    packages, lock = work / "windows-python/Lib/site-packages", ROOT / "requirements/play.txt"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", "--target"]
    if not (work / "uv").exists():
        run(*pip, work / "uv", "uv")
    for_windows = [
        "--python-platform",
        "x86_64-pc-windows-msvc",
        "--python-version",
        "3.12",
        "--only-binary",
        ":all:",
    ]
    run(sys.executable, "-m", "hatchling", "build", "--clean", "-t", "wheel", "-d", work / "wheel", cwd=copy)
    wheel = next((work / "wheel").glob("*.whl"))
    wanted = ["--constraints", lock, "--reinstall-package", "coreclue", f"coreclue[pdf] @ {wheel.as_uri()}"]
    uv = [work / "uv/bin/uv", "pip", "install", "--quiet", "--system-certs", "--python", sys.executable]
    run(*uv, "--target", packages, *for_windows, *wanted)

    venv = ["-m", "venv", "--without-pip", "--system-site-packages", ".installed/venv"]
    run("wine", "python", *venv, cwd=copy, env=environment)
    run("wine", "python", "-c", MARK_AS_INSTALLED, cwd=copy / "scripts", env=environment)
    return copy / "Start Coreclue.bat"


def play(work, copy, folder):
    environment = set_up(work)
    start = install(work, copy, environment)
    share = work / "wine/dosdevices/unc/nas/games"
    share.parent.mkdir(parents=True, exist_ok=True)
    share.unlink(missing_ok=True)
    share.symlink_to(folder)
    did(
        "with her data on a network share, .js as text in the registry, and her notes locked as they are saved"
    )
    play_an_evening(OnWindows([on_windows(start)], folder, environment))
