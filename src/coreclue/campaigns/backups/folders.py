"""Her computer's folders, so that she can pick one by tapping. A browser's own chooser would not give its path."""

import os
import string
import sys
from pathlib import Path

import platformdirs

from coreclue.model.errors import BadInput
from coreclue.model.value import Value

_MOST_SHOWN = 500
# Where programs that sync put their folders, under her home folder.
_SYNCED = ("Dropbox*", "OneDrive*", "iCloudDrive", "Google Drive", "Nextcloud", "Library/CloudStorage/*")


class Folder(Value):
    name: str
    path: str


class FolderView(Value, omit_defaults=False):
    path: str
    parent: str | None
    inside: list[Folder]
    # Her home folder, her synced folders and her drives.
    places: list[Folder]


def _is_folder(path: Path) -> bool:
    """One whose name cannot be written on her screen does not count."""
    return str(path).isprintable() and os.path.isdir(path)  # noqa: PTH112 - Path's can raise


def _places() -> list[Folder]:
    home = Path.home()
    named = {home: "Home", platformdirs.user_documents_path(): "Documents"}
    named[home / "Library/Mobile Documents/com~apple~CloudDocs"] = "iCloud Drive"
    others = [path for pattern in _SYNCED for path in sorted(home.glob(pattern))]
    if sys.platform == "win32":
        others += [Path(f"{letter}:\\") for letter in string.ascii_uppercase[2:]]
    else:
        for drives in ("/Volumes", f"/media/{home.name}", f"/run/media/{home.name}"):
            others += sorted(Path(drives).glob("*"))
    named |= {path: path.name or str(path) for path in others}
    return [Folder(name, str(path)) for path, name in named.items() if _is_folder(path)]


def folder_view(path: Path) -> FolderView:
    try:
        inside = [
            each for each in path.iterdir() if not each.name.startswith((".", "$")) and _is_folder(each)
        ]
    except OSError as error:
        raise BadInput(f"{path} cannot be opened: {error.strerror}. Pick another folder.") from None
    inside.sort(key=lambda each: each.name.casefold())
    return FolderView(
        str(path),
        None if path.parent == path else str(path.parent),
        [Folder(each.name, str(each)) for each in inside[:_MOST_SHOWN]],
        _places(),
    )
