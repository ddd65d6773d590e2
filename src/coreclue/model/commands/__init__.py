"""Every command, and how JSON becomes one. Defining a `Command` in these modules is what lists it."""

import re
from collections.abc import Mapping

import msgspec

from coreclue.model.commands import cards, characters, fights, rolls, standard, story
from coreclue.model.commands.base import Command
from coreclue.model.errors import Refusal
from coreclue.model.names import did_you_mean

__all__ = [
    "COMMANDS",
    "Command",
    "cards",
    "characters",
    "decode",
    "fights",
    "parse_json",
    "rolls",
    "standard",
    "story",
]

COMMANDS: dict[str, type[Command]] = {
    str(kind.__struct_config__.tag): kind for kind in Command.__subclasses__()
}
_FIELDS = {name: dict.fromkeys(("do", *kind.__struct_encode_fields__)) for name, kind in COMMANDS.items()}

_PLAINLY = {
    r"`str` matching regex \S+": "text that is not blank",
    r"`str` of length <= (\d+)": r"text of at most \1 characters",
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
    "Invalid enum value": "it cannot be",
    "Expected": "expected",
}


def parse_json(text: str | bytes) -> object:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal("malformed", f"That is not a command in JSON ({error}).") from None


def decode(data: object) -> Command:
    if not isinstance(data, (dict, Mapping)) or not isinstance(data.get("do"), str):
        raise Refusal("malformed", 'A command is an object with "do", such as {"do": "end_session"}.')
    name = data["do"]
    if name not in COMMANDS:
        raise Refusal(
            "unknown_command", f'No command is called "{name[:200]}".{did_you_mean(name[:200], COMMANDS)}'
        )
    kind = COMMANDS[name]
    fields = _FIELDS[name]
    for field in data:
        if field not in fields:
            field = str(field)[:200]
            raise Refusal("malformed", f'{name} has no field "{field}".{did_you_mean(field, fields)}')
    try:
        command = msgspec.convert(data, kind)
        # Half a surrogate pair is valid in Python and could never be stored.
        msgspec.json.encode(command)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal("malformed", _plainly(name, str(error))) from None
    return command


def _plainly(command: str, problem: str) -> str:
    if missing := re.match(r"Object missing required field `(\w+)`", problem):
        return f'{command} needs "{missing[1]}".'
    place = re.search(r" - at .*?`\$\.(\w+)", problem)
    problem = problem.partition(" - at ")[0]
    for jargon, plain in _PLAINLY.items():
        problem = re.sub(jargon, plain, problem)
    return f'{command}, in "{place[1]}": {problem[:300]}.' if place else f"{command}: {problem[:300]}."
