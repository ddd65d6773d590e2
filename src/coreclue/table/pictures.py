"""Puts an uploaded picture to use. These are not commands, since a command could name a picture that is not its sender's."""

from coreclue.model.attempt import GM
from coreclue.model.book import Picture
from coreclue.model.corkboard import OnWall
from coreclue.model.errors import Refusal
from coreclue.model.events import EntrySet, PortraitSet, Posted, WallChanged
from coreclue.model.state import Shared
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


def show_picture(table: Table, content: bytes, title: str = "", to: str = "") -> None:
    """Puts it on everyone's case board, or on one investigator's."""

    def rule(play: Play, digest: str) -> None:
        reader, here = play.named(to) if to else None, play.state.case.here
        if reader and reader.foe:
            raise Refusal("malformed", f"{reader.name} is a foe, and has no case board.")
        id = play.number(f"item-{reader.id if reader else 'all'}")
        item = Shared(id, "handout", "", title.strip(), digest, scene=here[-1] if here else "")
        play.emit(Posted(item.but(to=reader.id if reader else None)))
        if reader is None:
            play.emit(WallChanged(OnWall(card=id)))

    table.add_picture(GM, content, rule, "Show a picture")
