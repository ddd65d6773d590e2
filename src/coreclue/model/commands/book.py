"""Commands for the book, the GM's jottings, the date, the timeline and the recap."""

from typing import Annotated

from msgspec import Meta, field

from coreclue.model.book import Kind
from coreclue.model.commands.base import Command, Name, Number, Positive, Several, Text, Who, pick
from coreclue.model.commands.story import SceneTitle

EntryName = Annotated[Name, pick("entry")]
Internal = Annotated[Name | None, pick("internal")]
PerCent = Annotated[int, Meta(ge=0, le=100)]
# The point of a picture that stays in sight: across, then down.
Frame = Annotated[Annotated[tuple[PerCent, ...], Meta(min_length=2, max_length=2)] | None, pick("internal")]


class AddEntry(Command, tag="add_entry"):
    """Add a person, place, group or thing to the book"""

    kind: Kind
    name: Name
    description: Text = ""
    notes: Text = ""
    # The scene on whose page it is listed.
    scene: SceneTitle | None = None


class EditEntry(Command, tag="edit_entry"):
    """Change an entry in the book"""

    entry: EntryName
    kind: Kind | None = None
    name: Name | None = None
    description: Text | None = None
    notes: Text | None = None
    fights_as: Annotated[Name, pick("foe")] | None = None
    frame: Frame = None
    remove_picture: bool = False


class RemoveEntry(Command, tag="remove_entry"):
    """Remove an entry from the book"""

    entry: EntryName


class MatchEntry(Command, tag="match_entry"):
    """Say whether two entries are the same"""

    entry: EntryName
    # Left out: it is nobody whom the book had before.
    same_as: EntryName | None = None


class RevealEntry(Command, tag="reveal"):
    """Reveal an entry to the players"""

    entry: EntryName
    to: Who | Several | None = None
    alias: Name | None = field(default=None, name="as")
    name_only: bool = False
    # With its own name: whether they learn that its aliases are the same. Left out: yes, if the name is new to them.
    unmask: bool | None = None


class Conceal(Command, tag="conceal"):
    """Take an entry back from the players"""

    entry: EntryName


class Jot(Command, tag="jot"):
    """Jot a private note"""

    aside = True

    text: Text
    # An earlier one to rewrite, or with no text to erase.
    note: Internal = None


class EditPortrait(Command, tag="edit_portrait"):
    """Move or remove a portrait"""

    players = True
    aside = True

    who: Who
    frame: Frame = None
    remove: bool = False


class EditScene(Command, tag="edit_scene"):
    """Change an improvised scene"""

    scene: SceneTitle
    title: Name | None = None
    notes: Text | None = None
    after: SceneTitle | None = None
    leads_to: Annotated[tuple[SceneTitle, ...], Meta(max_length=100)] | None = None


class SetDate(Command, tag="set_date"):
    """Set the date"""

    date: Name
    time: Name | None = None


class SetEvent(Command, tag="set_event"):
    """Put an event on the timeline"""

    text: Text | None = None
    # With none of the three, a new one happens now.
    date: Name | None = None
    day: Number | None = None
    time: Name | None = None
    told: bool | None = None
    # An earlier one to change.
    event: Internal = None


class RemoveEvent(Command, tag="remove_event"):
    """Take an event off the timeline"""

    event: Annotated[Name, pick("event")]


class ShareRecap(Command, tag="share_recap"):
    """Share a recap"""

    # Left out: the draft. Blank: the recap is taken back.
    text: Text | None = None
    session: Positive | None = None
