"""Every command, and how JSON becomes one. Defining a `Command` in these modules is what lists it."""

from collections.abc import Mapping

import msgspec

from coreclue.model.commands import (
    book,
    cards,
    characters,
    chases,
    corkboard,
    fights,
    items,
    made_up,
    rolls,
    setting,
    standard,
    story,
)
from coreclue.model.commands.base import Command
from coreclue.model.commands.wording import fault_in
from coreclue.model.errors import Refusal
from coreclue.model.names import did_you_mean, shortened

__all__ = [
    "COMMANDS",
    "Command",
    "book",
    "cards",
    "characters",
    "chases",
    "corkboard",
    "decode",
    "fights",
    "items",
    "made_up",
    "parse_json",
    "rolls",
    "setting",
    "standard",
    "story",
]

COMMANDS: dict[str, type[Command]] = {
    str(kind.__struct_config__.tag): kind for kind in Command.__subclasses__()
}
_FIELDS = {name: dict.fromkeys(("do", *kind.__struct_encode_fields__)) for name, kind in COMMANDS.items()}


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
            "unknown_command",
            f'No command is called "{shortened(name)}".{did_you_mean(name[:200], COMMANDS)}',
        )
    kind = COMMANDS[name]
    fields = _FIELDS[name]
    for field in data:
        if field not in fields:
            # Only a program can send this, and its author needs the names as they are spelled.
            field = shortened(str(field))
            raise Refusal("malformed", f'{name} has no field "{field}".{did_you_mean(field, fields)}')
    try:
        command = msgspec.convert(data, kind)
        # Half a surrogate pair is valid in Python and could never be stored.
        msgspec.json.encode(command)
    except msgspec.ValidationError as error:
        raise Refusal("malformed", fault_in(kind, str(error))) from None
    except UnicodeError:
        raise Refusal("malformed", f"{kind.__doc__}: some of its text is not valid Unicode.") from None
    return command
