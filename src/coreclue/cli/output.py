"""Printing. Whatever came from a user's file stays text, even in a terminal."""

import json
import re
import sys

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str = "", *, error: bool = False) -> None:
    print(_CONTROLS.sub("\ufffd", text), file=sys.stderr if error else sys.stdout, flush=True)


def say_json(value: object) -> None:
    # ASCII only, so that it reads the same whatever the terminal's encoding.
    print(json.dumps(value), flush=True)
