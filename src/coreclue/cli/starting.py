"""What a start by double click needs: finding a table that is running, and a failure told in words."""

import sys
import time
import traceback
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
import typer

from coreclue.campaigns import running_table
from coreclue.campaigns.library import FolderInUse, Library
from coreclue.cli.output import say
from coreclue.model.errors import BadInput
from coreclue.server import fault_log
from coreclue.store.log import StoreFailure

# Seconds to wait for another Coreclue that is still starting, or is stopping.
_PATIENCE = 30


def data_folder(chosen: Path | None = None) -> Path:
    return (chosen or platformdirs.user_data_path("coreclue", appauthor=False)).expanduser()


def open_library(folder: Path, or_show_the_running: bool) -> Library:
    """With `or_show_the_running`, a folder that is in use opens its table in the browser, and the command ends."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            return Library(folder)
        except FolderInUse:
            if not or_show_the_running or time.monotonic() > deadline:
                raise
        if url := running_table.gm_url(folder):
            say(f"Coreclue is running already. Your screen (keep this link secret):  {url}")
            webbrowser.open(url)
            raise typer.Exit
        time.sleep(0.2)


@contextmanager
def failures_logged(folder: Path) -> Iterator[None]:
    """Logs whatever ends the block. A fault of Coreclue's own is told in words, in place of its traceback."""
    try:
        yield
    except (typer.Exit, FolderInUse):
        raise
    except (BadInput, StoreFailure) as problem:
        fault_log.record(folder, f"Coreclue could not go on. {problem}")
        raise
    except Exception as error:
        words = f"Coreclue has stopped because of a fault ({type(error).__name__}: {error}). What was played is saved."
        log = fault_log.record(folder, f"{words}\n{traceback.format_exc()}")
        if log is None:
            traceback.print_exc()
        say(words, error=True)
        say(f"Start it again. If this comes back, send a report with {log or 'the text above'}.", error=True)
        sys.exit(1)
