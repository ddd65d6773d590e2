"""The log that a GM sends with a report of a fault. It is kept in her data folder, and holds no key."""

import logging
import platform
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from logging.handlers import RotatingFileHandler
from pathlib import Path

NAME = "coreclue.log"
_MOST_BYTES = 500_000


# One for each folder, since a logger that has a handler already does not take it twice.
@cache
def _handler(folder: Path) -> logging.Handler:
    handler = RotatingFileHandler(
        folder / NAME, "a", _MOST_BYTES, 1, encoding="utf-8", delay=True, errors="backslashreplace"
    )
    handler.setLevel(logging.WARNING)
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    return handler


def keep_in(folder: Path) -> None:
    """Copies warnings and errors there from now on. Call it each time that Litestar and uvicorn have set up their loggers."""
    handler = _handler(folder)
    for name in ("", "litestar", "uvicorn"):
        logging.getLogger(name).addHandler(handler)


def record(folder: Path, failure: str) -> Path | None:
    """Adds a failure that ends the program. Returns the log's path, or None if it cannot be written."""
    with suppress(OSError), (folder / NAME).open("a", encoding="utf-8", errors="backslashreplace") as log:
        log.write(f"\n{_about()}\n{failure}\n")
        return folder / NAME
    return None


def to_send(folder: Path) -> bytes:
    files = [file for file in (folder / f"{NAME}.1", folder / NAME) if file.is_file()]
    logged = b"".join(file.read_bytes() for file in files) or b"Nothing has been logged.\n"
    return f"{_about()}\n\n".encode() + logged


def _about() -> str:
    return f"Coreclue {version('coreclue')}, Python {platform.python_version()}, {platform.platform()}"
