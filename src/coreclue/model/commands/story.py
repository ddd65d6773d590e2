"""Commands for scenes, clues, the case board, time and undo."""

from typing import Annotated

from msgspec import Meta

from coreclue.model.commands.base import AbilityName, Command, Name, Points, Several, Text, Who, pick

SceneTitle = Annotated[Name, pick("scene")]
ClueId = Annotated[Name, pick("clue")]


class EnterScene(Command, tag="enter_scene"):
    """Go to a scene"""

    scene: SceneTitle
    improvise: bool = False
    # For a split party: the scenes already open stay open.
    alongside: bool = False
    # For a scene that is improvised.
    notes: Text = ""


class LeaveScene(Command, tag="leave_scene"):
    """Close one of the open scenes"""

    scene: SceneTitle


class SignalScene(Command, tag="signal_scene"):
    """Signal that the scene is over"""


class GiveClue(Command, tag="give_clue"):
    """Give a clue"""

    # Left out, for a written clue that nobody went looking for: whoever the rules choose.
    who: Who | None = None
    clue: ClueId | None = None
    text: Text | None = None
    core: bool = False
    ability: AbilityName | None = None
    # Left out: the clue's written cost.
    cost: Points | None = None
    # Where an improvised clue is found; left out, the scene entered last.
    scene: SceneTitle | None = None


class MoveClue(Command, tag="move_clue"):
    """Move a clue to another scene"""

    clue: ClueId
    scene: SceneTitle


class Share(Command, tag="share"):
    """Share something with the players"""

    text: Text | None = None
    clue: ClueId | None = None
    handout: Annotated[Name, pick("handout")] | None = None
    title: Text = ""
    to: Who | None = None
    # Whether others who were given it in private lose it.
    only: bool = False


class Recall(Command, tag="recall"):
    """Remind the players of a clue"""

    clue: ClueId


class Withdraw(Command, tag="withdraw"):
    """Take something off the case board"""

    item: Annotated[Name, pick("board")]


class WriteNote(Command, tag="write_note"):
    """Write a player's note"""

    players = True
    aside = True

    who: Who
    text: Text
    on: Annotated[Name, pick("board")] | None = None
    # An earlier note of theirs to rewrite.
    note: Annotated[Name, pick("note")] | None = None
    # Only they and the GM see it.
    private: bool = False


class EraseNote(Command, tag="erase_note"):
    """Erase a player's note"""

    players = True
    aside = True

    note: Annotated[Name, pick("note")]


class PassTime(Command, tag="pass_time"):
    """Pass time"""

    minutes: Points = 0
    hours: Points = 0
    days: Points = 0
    # No rest, so no Health comes back.
    strenuous: bool = False
    # Time at the table, which some cards count, rather than in the world.
    table: bool = False


class Refresh(Command, tag="refresh"):
    """Refresh pools"""

    # Left out: the whole party; every pool but the harm tracks; in full.
    who: Who | Several = ()
    abilities: tuple[AbilityName, ...] = ()
    points: Points | None = None


class EndSession(Command, tag="end_session"):
    """End the session"""


class EndCase(Command, tag="end_case"):
    """End the case"""

    # Those whose friends and family are no longer there to steady them.
    unsupported: Several = ()


class Whisper(Command, tag="whisper"):
    """Have a private word"""

    players = aside = True

    # The investigator whose player sends it to the GM, or gets it from her.
    who: Who
    text: Annotated[str, Meta(pattern=r"\S", max_length=1000, extra_json_schema={"long": True})]


class Undo(Command, tag="undo"):
    """Undo"""

    # The action that her screen showed; refused if someone has acted since.
    action: Annotated[int, pick("internal")] | None = None


class Redo(Command, tag="redo"):
    """Redo"""
