"""Printing. Whatever came from a user's file stays text, even in a terminal."""

import json
import os
import re
import sys

from coreclue.model.errors import BadInput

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
