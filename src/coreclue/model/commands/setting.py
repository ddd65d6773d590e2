"""Commands for counters, Drives and the named lists on a sheet."""

from typing import Literal

from coreclue.model.commands.base import AbilityName, Command, Name, Number, Points, Positive, Text, Who
from coreclue.model.setting import Owner, Reset


class SetCounter(Command, tag="set_counter"):
    """Move or make a counter"""

    counter: Name
    to: Number | None = None
    by: Number | None = None
    who: Who | None = None
    # These change its rules.
    of: Owner | None = None
    secret: bool | None = None
    start: Number | None = None
    least: Number | None = None
    most: Number | Literal["none"] | None = None
    resets: Reset | None = None
    pool: bool | None = None
    when_empty: Text | None = None
    when_full: Text | None = None
    remove: bool = False


class SpendCounter(Command, tag="spend_counter"):
    """Spend from a counter that is a pool"""

    players = True

    who: Who
    counter: Name
    points: Positive = 1


class TestCounter(Command, tag="test_counter"):
    """Call for a test against a counter"""

    counter: Name
    # Left out, the test that is due is waived.
    who: Who | None = None
    ability: AbilityName | None = None
    spend: Points | None = None


class CallDrive(Command, tag="call_drive"):
    """Call on a Drive"""

    who: Who
    # One of the ruleset's `drives`; left out, the first.
    strength: Name | None = None
    text: Text = ""
    # Left out, the player is asked.
    follows: bool | None = None


class EditList(Command, tag="edit_list"):
    """Add to, draw on or lose from a list on a sheet"""

    players = True

    who: Who
    list: Name
    entry: Name
    action: Literal["add", "use", "lose", "restore", "erase"] = "add"
