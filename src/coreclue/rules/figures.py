"""Turns a person from the book into a foe, and stores that foe's ratings in their entry."""

from coreclue.model.book import BookEntry
from coreclue.model.character import Sheet
from coreclue.model.commands.characters import AddFoe
from coreclue.model.errors import Refusal
from coreclue.model.events import EntrySet, Remark
from coreclue.model.names import fold, tidy
from coreclue.rules.entries import entry_called, figures_of, namesake
from coreclue.rules.known import alias_of
from coreclue.rules.play import Play


def entry_behind(play: Play, command: AddFoe) -> BookEntry | None:
    """The entry that a new foe stands for. Bringing it on under a name that the players lack takes her say-so."""
    entry = entry_called(play.state, command.entry) if command.entry else namesake(play.state, command.name)
    if entry and fold(command.name) == fold(entry.name) and (alias := alias_of(play.state.book, entry.id)):
        warning = f"The players know {entry.name} only as {alias}, and would see this name in a fight."
        if play.asks:
            play.object("true_name", f"{warning} To keep it from them, start the fight from the book.")
        else:
            play.emit(Remark("warning", warning))
    return entry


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
