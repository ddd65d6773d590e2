"""Loads the word lists that the reader of notes looks for."""

import re
import tomllib
from functools import cache
from importlib import resources


@cache
def _lists(file: str) -> dict[str, str]:
    return tomllib.loads(
        resources.files("coreclue.content").joinpath("words", f"{file}.toml").read_text("utf-8")
    )


def list_names(file: str) -> list[str]:
    return list(_lists(file))


def entries(name: str, file: str = "notes") -> list[str]:
    return [entry.replace("\n", "") for entry in re.split(r",\s+", _lists(file)[name].strip())]


def any_of(*names: str, file: str = "notes") -> str:
    """A regular expression that matches any entry of these lists."""
    choices = "|".join(entry for name in names for entry in entries(name, file))
    in_brackets = re.sub(r"\[ ", r"[\\s", choices)
    return "(?:" + in_brackets.replace(" ", r"\s").replace("'", "['’]") + ")"


@cache
def words(*names: str) -> re.Pattern[str]:
    """Finds any entry of these lists as whole words, whatever its case."""
    return re.compile(rf"(?<![\w-]){any_of(*names)}(?:(?<!\w)|(?![\w]))", re.I)


@cache
def ending_in(*names: str) -> re.Pattern[str]:
    """Finds an entry, and the white space after it, at the end of the text that is searched."""
    return re.compile(rf"(?<![\w-]){any_of(*names)}\s$", re.I)
