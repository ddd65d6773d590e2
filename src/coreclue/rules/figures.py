"""Turns a person from the book into a foe, and stores that foe's ratings in their entry."""

from itertools import chain, count
from string import digits
from typing import TypeVar

from coreclue.model.book import BookEntry
from coreclue.model.character import Sheet
from coreclue.model.commands.characters import AddFoe
from coreclue.model.errors import Refusal
from coreclue.model.events import CharacterSet, EntrySet, Remark
from coreclue.model.names import find, fold, tidy
from coreclue.model.state import State
from coreclue.rules.entries import entry_called, entry_for, figures_of, namesake
from coreclue.rules.known import alias_of
from coreclue.rules.play import Play

S = TypeVar("S", bound=Sheet)


def entry_behind(play: Play, command: AddFoe) -> BookEntry | None:
    """The entry that a new foe stands for."""
    return entry_called(play.state, command.entry) if command.entry else _entry_of(play.state, command.name)


def _entry_of(state: State, name: str) -> BookEntry | None:
    """The entry with this name, or the one that she has said this case's notes mean by it."""
    return namesake(state, name) or state.book.entries.get(entry_for(state, state.case.id, name))


def _unnumbered(state: State, name: str) -> str:
    return name if _entry_of(state, name) else name.rstrip(digits).strip()


def as_known(play: Play, sheet: S) -> S:
    """A foe's sheet under the alias that the players have for it, if any, since they see a foe's name.

    A script goes on calling a foe by the name that it gave, so it is only warned.
    """
    name = _unnumbered(play.state, sheet.name)
    entry = _entry_of(play.state, name)
    alias = alias_of(play.state.book, entry.id) if entry else ""
    if not alias or fold(alias) == fold(name):
        return sheet
    if not play.asks:
        warning = f"The players know {name} only as {alias}, and would see this name in a fight."
        play.emit(Remark("warning", warning))
        return sheet
    # Players can read a foe's description, which may hold its true name.
    notes = "\n\n".join(filter(None, (sheet.description, sheet.notes)))
    return sheet.but(name=alias[0].upper() + alias[1:] + sheet.name[len(name) :], description="", notes=notes)


def rename_unseen(play: Play, entry: str) -> None:
    """Gives an entry's alias to any foe that was readied under its true name."""
    for foe in play.state.foes:
        behind = _entry_of(play.state, _unnumbered(play.state, foe.name))
        if foe.hidden and behind and behind.id == entry and (known := as_known(play, foe)) is not foe:
            taken = [each.name for each in play.state.characters.values()]
            names = chain([known.name], (f"{known.name} {number}" for number in count(2)))
            play.emit(CharacterSet(known.but(name=next(name for name in names if not find(name, taken)))))


def sheet_for(play: Play, command: AddFoe, entry: BookEntry | None) -> Sheet | None:
    """The entry's figures under the foe's name, unless the command picks a stat block."""
    if entry is None or command.stat_block:
        return None
    sheet = figures_of(play.state, entry)
    if sheet is None and command.entry:
        raise Refusal("no_figures", f"{entry.name} has no figures yet. Give them some abilities.")
    if sheet is None or fold(command.name) == fold(entry.name):
        return sheet and sheet.but(name=entry.name)
    # Players can read a foe's description, which may hold its true name.
    return sheet.but(name=tidy(command.name), description="")


def link(play: Play, entry: BookEntry | None, foe: str) -> None:
    if entry:
        play.emit(EntrySet(entry.but(foe=foe), quiet=True))


def keep(play: Play, leaving: str) -> None:
    """Writes a foe's figures into its entry as it leaves the game."""
    for entry in [each for each in play.state.book.entries.values() if each.foe == leaving]:
        play.emit(EntrySet(entry.but(foe="", figures=figures_of(play.state, entry)), quiet=True))
