"""Says what is wrong with a command's values, in the words of its form and not by a field's name."""

import re

from coreclue.model.commands.base import Command
from coreclue.model.commands.labels import short_label
from coreclue.model.names import shortened

# msgspec's phrases and ours, replaced in this order.
_PLAINLY = {
    r"^Object missing required field.*": "this is needed",
    r"^Object contains unknown field `(.*)`": r"there is no such thing here as “\1”",
    r", got `[^`]*`$": "",
    r"`str` matching regex \S+": "text that is not blank",
    r"`str` of length <= (\d+)": r"text of at most \1 characters",
    r"`str` of length >= \d+": "text that is not blank",
    r"`array` of length <= (\d+)": r"at most \1 of them",
    r"`array` of length >= (\d+)": r"at least \1 of them",
    r"`array` of length (\d+)": r"\1 of them",
    r"`int` <= (\S+)": r"a whole number up to \1",
    r"`int` >= (\S+)": r"a whole number from \1",
    r" \| null": "",
    r"\bint\b": "a whole number",
    r"\bfloat\b": "a fraction",
    r"\bstr\b": "text",
    r"\bbool\b": "true or false",
    r"\barray\b": "a list",
    r"\bobject\b": "names with values",
    r" \| ": " or ",
    "`": "",
    "^Invalid enum value": "it cannot be",
    "^Expected": "give",
}


def fault_in(kind: type[Command], problem: str) -> str:
    """One sentence for msgspec's `problem`, such as "Pass time (hours): give a whole number from 0."."""
    what, _, place = problem.partition(" - at ")
    field = re.search(r"`\$\.(\w+)", place) or re.search(r"missing required field `(\w+)`", what)
    for jargon, plain in _PLAINLY.items():
        what = re.sub(jargon, plain, what)
    where = f" ({short_label(str(kind.__struct_config__.tag), field[1])})" if field else ""
    return f"{kind.__doc__}{where}: {shortened(what, 300)}."
