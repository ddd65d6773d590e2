"""Writes a user's file whole or not at all, and never over a file that it was made from."""

import os
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path

from coreclue.model.errors import BadInput


def write_file(path: Path, content: bytes, *, made_from: Iterable[Path] = (), replace: bool = True) -> None:
    """Saves `content` at `path`, making its folder if need be. On BadInput an earlier file is untouched.

    `made_from` names the files that the content came from. With `replace=False`, no file may be there yet.
    """
    try:
        if path.exists():
            _check_replaceable(path, made_from, replace)
            if not path.is_file():
                # A pipe or a device, such as /dev/stdout, is written to and never replaced.
                path.write_bytes(content)
                return
        elif not path.parent.exists():
            path.parent.mkdir(parents=True)
        # Resolved, so that a symbolic link keeps pointing at the new content.
        _write_and_rename(path.resolve(), content, replace)
    except FileExistsError:
        raise _exists(path) from None
    except (OSError, ValueError, RuntimeError) as error:
        raise BadInput(f"Cannot write {path}: {getattr(error, 'strerror', None) or error}.") from None


def is_writable(path: Path) -> bool:
    return bool(path.stat().st_mode & 0o222) and os.access(path, os.W_OK)


def _exists(path: Path) -> BadInput:
    return BadInput(f"{path} already exists, and was left as it is. Choose another name.")


def _check_replaceable(path: Path, made_from: Iterable[Path], replace: bool) -> None:
    if any(source.exists() and path.samefile(source) for source in made_from):
        raise BadInput(f"{path} is one of the files that this is made from. Choose another name.")
    if not replace:
        raise _exists(path)
    # Renaming over a read-only file would succeed.
    if not is_writable(path):
        raise BadInput(f"{path} is read-only. Make it writable and try again.")


def _write_and_rename(path: Path, content: bytes, replace: bool) -> None:
    draft = path.with_name(f".coreclue-{secrets.token_hex(8)}")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if not replace:
            path.touch(exist_ok=False)
        elif path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
