"""Puts an uploaded picture to use. These are not commands, since a command could name a picture that is not its sender's."""

from collections.abc import Sequence

from coreclue.model.attempt import GM
from coreclue.model.book import Picture
from coreclue.model.corkboard import OnWall
from coreclue.model.errors import Refusal
from coreclue.model.events import EntrySet, PortraitSet, Posted, WallChanged
from coreclue.model.state import Shared
from coreclue.rules import cases
from coreclue.rules.entries import entry_called
from coreclue.rules.play import Play
from coreclue.table.table import Table


def set_portrait(table: Table, seat: str, who: str, content: bytes) -> None:
    def rule(play: Play, digest: str) -> None:
        owner = play.actor(who)
        if owner.foe:
            raise Refusal("malformed", f"{owner.name} is a foe. Give the picture to its entry in the book.")
        play.emit(PortraitSet(owner.id, Picture(digest)))

    table.add_picture(seat, content, rule)


def set_entry_picture(table: Table, entry: str, content: bytes) -> None:
    def rule(play: Play, digest: str) -> None:
        play.emit(EntrySet(entry_called(play.state, entry).but(picture=Picture(digest))))

    table.add_picture(GM, content, rule, f"A picture for {entry_called(table.state, entry).name}")


def show_picture(table: Table, content: bytes, title: str = "", to: Sequence[str] = ()) -> None:
    """Puts it on everyone's case board, or on those of the investigators in `to`."""

    def rule(play: Play, digest: str) -> None:
        case, readers = play.state.case, play.actors(to)
        if foe := next((reader for reader in readers if reader.foe), None):
            raise Refusal("malformed", f"{foe.name} is a foe, and has no case board.")
        item = Shared("", "handout", "", title.strip(), digest, scene=case.here[-1] if case.here else "")
        for reader in [each.id for each in readers] or [""]:
            id = play.number(f"item-{reader or 'all'}")
            play.emit(Posted(item.but(id=id, to=reader or None)))
            if not reader:
                play.emit(WallChanged(OnWall(card=id)))
        cases.note_play(play)

    table.add_picture(GM, content, rule, "Show a picture")
