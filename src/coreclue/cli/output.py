"""Printing. Whatever came from a user's file stays text, even in a terminal."""

import json
import os
import re
import sys
from collections.abc import Iterable

from coreclue.model.errors import BadInput
from coreclue.model.names import tidy

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str = "", *, error: bool = False) -> None:
    print(_CONTROLS.sub("\ufffd", text), file=sys.stderr if error else sys.stdout, flush=True)


def say_json(value: object) -> None:
    # ASCII only, so that it reads the same whatever the terminal's encoding.
    print(json.dumps(value), flush=True)


def write_standard_output(content: bytes) -> None:
    """Writes a file's content to standard output, which may be a full disk or a closed pipe."""
    try:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    except OSError as error:
        # Python flushes once more as it exits, which would fail with a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise BadInput(f"Cannot write to standard output: {error.strerror}.") from None


def say_table(headings: tuple[str, ...], rows: Iterable[tuple[object, ...]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column, heading in enumerate(headings):
        table.add_column(heading, justify="right" if column else "left", overflow="fold", no_wrap=column > 0)
    for row in rows:
        # As Text, a name is never read as markup; nor may it carry a terminal's control codes.
        cells = ("".join(c if c.isprintable() else "\ufffd" for c in tidy(str(cell))) for cell in row)
        table.add_row(*map(Text, cells))
    Console().print(table)
