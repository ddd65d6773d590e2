"""What every command has, and the field types. `pick` tells the palette's forms which names to offer."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from coreclue.model.system import Game
from coreclue.model.value import Value

Points = Annotated[int, Meta(ge=0, le=1000)]
Positive = Annotated[int, Meta(ge=1, le=1000)]
Number = Annotated[int, Meta(ge=-1000, le=1000)]
Face = Annotated[int, Meta(ge=1, le=6)]
Name = Annotated[str, Meta(pattern=r"\S", max_length=200)]
Text = Annotated[str, Meta(max_length=20_000, extra_json_schema={"long": True})]


def pick(kind: str) -> Meta:
    return Meta(extra_json_schema={"pick": kind})


Who = Annotated[Name, pick("character")]
Several = Annotated[tuple[Who, ...], Meta(max_length=1000)]
AbilityName = Annotated[Name, pick("ability")]
# Points to add to a roll, by dedicated pool.
Draw = Annotated[dict[Name, Points], pick("internal")]


class Command(Value, tag_field="do", kw_only=True):
    # Whether a player may send it, for their own character.
    players: ClassVar[bool] = False
    # Whether undo leaves it alone.
    aside: ClassVar[bool] = False
    # The one kind of game that it makes sense in.
    game_needed: ClassVar[Game | Literal[""]] = ""

    id: Annotated[str, Meta(min_length=1, max_length=200)] | None = None
    force: bool = False
    # Players are asked for every roll and consent of theirs, even with no points to choose among. The screens send it.
    ask: bool = False
    dice: Annotated[tuple[Face, ...], Meta(max_length=1000)] = ()

    def given(self, *fields: str) -> dict[str, object]:
        """Those of these fields that it has, and that were not left out."""
        return {field: value for field in fields if (value := getattr(self, field, None)) is not None}
