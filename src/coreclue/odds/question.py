"""Reads a question from a plain mapping, or says what is wrong with it."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

import msgspec

from coreclue.model.errors import BadInput
from coreclue.model.names import did_you_mean, listed, shortened
from coreclue.model.value import Value

Q = TypeVar("Q", bound=Value)

Given = Mapping[str, Any] | None
Number = Annotated[int, msgspec.Meta(ge=-1000, le=1000)]
Points = Annotated[int, msgspec.Meta(ge=0, le=1000)]
Spend = Points | Literal["best"]
Name = Annotated[str, msgspec.Meta(max_length=200)]

_PLAIN_WORDS = {
    "Object missing required field": "missing",
    "Invalid enum value": "cannot be",
    "`int` >=": "at least",
    "`int` <=": "at most",
    "`array` of length >=": "a list of at least",
    "`array` of length <=": "a list of at most",
    "`int | str`": "a whole number or a word",
    "`int | null`": "a whole number",
    "`int`": "a whole number",
    "`float`": "a decimal",
    "`bool`": "true or false",
    "`str`": "text",
    "`array`": "a list",
    "`object`": "a table",
    "Expected": "expected",
    "`": '"',
}


def read(kind: type[Q], given: Given, keywords: Mapping[str, Any], **parts: type[Value]) -> Q:
    """`parts` gives the type under each key that holds tables, for suggesting a misspelt key."""
    if given is not None and not isinstance(given, Mapping):
        raise BadInput(f"A question is a table of keys and values, not {type(given).__name__}.")
    try:
        return msgspec.convert({**(given or {}), **keywords}, kind)
    except msgspec.ValidationError as error:
        raise BadInput(_explain(str(error), kind, parts)) from None
    except UnicodeError:
        raise BadInput("A name or key is not valid text.") from None


def _explain(error: str, kind: type[Value], parts: Mapping[str, type[Value]]) -> str:
    what, _, path = error.partition(" - at ")
    path = path.rpartition("$")[2].strip(".`")
    place = re.sub(r"\[(\d+)]", lambda index: f" {int(index[1]) + 1}", path).replace(".", ", ")
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", what, re.DOTALL):
        keys, key = parts.get(re.split(r"\W", path)[0], kind).__struct_fields__, unknown[1][:60]
        hint = did_you_mean(key, keys) or f" The keys are {listed(keys)}."
        return f'{place or "The question"} has an unknown key, "{key}".{hint}'
    for theirs, ours in _PLAIN_WORDS.items():
        what = what.replace(theirs, ours)
    hint = ' Give a number of points, or "best".' if path.endswith("spend") and "cannot be" in what else ""
    return f"{place or 'The question'}: {shortened(what)}.{hint}"
