"""A form for every command, made from its schema, so that the palette reaches them all."""

from functools import cache
from typing import Literal

from msgspec import inspect

from coreclue.model.commands import COMMANDS
from coreclue.model.commands.labels import label
from coreclue.model.ruleset import Ruleset
from coreclue.rules.available import commands_of
from coreclue.views.base import View

Control = Literal["text", "long", "number", "flag", "maybe", "choice", "several", "numbers"]


class FieldView(View):
    name: str
    label: str
    required: bool
    control: Control
    # Which of the game's names to offer, or the fixed choices.
    pick: str
    options: list[str]


class FormView(View):
    do: str
    title: str
    fields: list[FieldView]


def forms(ruleset: Ruleset) -> list[FormView]:
    """The forms of the commands that this game has."""
    return [form(do) for do in commands_of(ruleset)]


@cache
def form(do: str) -> FormView:
    command = COMMANDS[do]
    described = inspect.type_info(command)
    assert isinstance(described, inspect.StructType)
    fields = [
        FieldView(f.encode_name, label(do, f.encode_name), f.required, *_control(f.type))
        for f in described.fields
        if f.name not in ("id", "force", "dice", "ask")
    ]
    return FormView(do, command.__doc__ or do, [field for field in fields if field.pick != "internal"])


def _control(kind: inspect.Type, control: Control = "text", pick: str = "") -> tuple[Control, str, list[str]]:
    match kind:
        case inspect.Metadata():
            extra = kind.extra_json_schema or {}
            return _control(kind.type, "long" if extra.get("long") else control, extra.get("pick", pick))
        case inspect.UnionType():
            if isinstance(kind.types[0], inspect.BoolType) and len(kind.types) == 2:
                return "maybe", "", []
            # "One or several" is offered as several; otherwise the simplest form comes first.
            several = [each for each in kind.types if isinstance(each, inspect.VarTupleType)]
            return _control((*several, *kind.types)[0], control, pick)
        case inspect.VarTupleType() | inspect.DictType() if pick == "internal":
            pass
        case inspect.VarTupleType():
            return _control(kind.item_type, "several")
        case inspect.DictType():
            return _control(kind.key_type, "numbers")
        case inspect.LiteralType():
            return "choice", "", [str(value) for value in kind.values]
        case inspect.BoolType() | inspect.IntType():
            control = "flag" if isinstance(kind, inspect.BoolType) else "number"
    return control, pick, []
