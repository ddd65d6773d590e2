"""Commands for possessions and dedicated pools."""

from typing import Annotated

from msgspec import Meta

from coreclue.model.commands.base import AbilityName, Command, Name, Points, Positive, Who

ItemNotes = Annotated[str, Meta(max_length=2000, extra_json_schema={"long": True})]


class AddItem(Command, tag="add_item"):
    """Add a possession or a dedicated pool"""

    players = True
    who: Who
    name: Name
    count: Positive = 1
    notes: ItemNotes = ""
    # It is a dedicated pool of `count` points, and `name` says when they can be used.
    ability: AbilityName | None = None


class EditItem(Command, tag="edit_item"):
    """Change or remove a possession"""

    players = True
    who: Who
    item: Name
    name: Name | None = None
    # 0 removes it.
    count: Points | None = None
    notes: ItemNotes | None = None


class UseItem(Command, tag="use_item"):
    """Use up a possession"""

    players = True
    who: Who
    item: Name
    count: Positive = 1


class GiveItem(Command, tag="give_item"):
    """Hand over a possession"""

    players = True
    who: Who
    item: Name
    to: Who
    # Left out: all that they have.
    count: Positive | None = None
