"""Every entry in the book: those that are stored, and those that each case's notes hold."""

from functools import lru_cache

from coreclue.model.book import BookEntry, Picture
from coreclue.model.character import Sheet
from coreclue.model.errors import Refusal
from coreclue.model.mystery import Listed, Mystery
from coreclue.model.names import did_you_mean, fold
from coreclue.model.reuse import reused
from coreclue.model.state import State
from coreclue.model.value import Document


def written_id(case: str, name: str) -> str:
    return f"{case}:{fold(name)[:150]}"


def listed_in(mystery: Mystery) -> list[Listed]:
    """What the notes list or name. Those stored in format 1 list nothing, and may still name people."""
    taken = {fold(each.name) for each in mystery.listed}
    named = (Listed(person.name, "person") for person in mystery.people if fold(person.name) not in taken)
    return [*mystery.listed, *named]


@lru_cache(maxsize=256)
def written_entries(case: str, notes: Document[Mystery]) -> dict[str, BookEntry]:
    entries = (
        BookEntry(
            written_id(case, each.name),
            each.kind,
            each.name,
            case,
            each.description,
            picture=Picture(each.image) if each.image else None,
        )
        for each in listed_in(notes.value)
    )
    return {entry.id: entry for entry in entries}


def all_entries(state: State) -> dict[str, BookEntry]:
    """By id. A stored entry takes the place of the one that it was read from."""
    written = (written_entries(case.id, state.notes_of(case)) for case in state.cases)
    return _entries(state.book.entries, state.book.same, *written)


@reused(256)
def _entries(
    stored: dict[str, BookEntry], same: dict[str, str], *written: dict[str, BookEntry]
) -> dict[str, BookEntry]:
    entries = {id: entry for case in written for id, entry in case.items()}
    # One that she added herself is the one that her notes name later in the same case.
    added = {written_id(entry.case, entry.name) for entry in stored.values()} - stored.keys()
    return {id: each for id, each in (entries | stored).items() if id not in same and id not in added}


def entry_for(state: State, case: str, name: str) -> str:
    """The id of the entry that a name in a case's notes stands for, or "" if she has removed it."""
    id, book = written_id(case, name), state.book
    if book.same.get(id) or id in book.entries:
        return book.same.get(id, id)
    added = (each.id for each in book.entries.values() if each.case == case and fold(each.name) == fold(name))
    return next(added, book.same.get(id, id))


def namesake(state: State, name: str) -> BookEntry | None:
    """The entry with this name. Of several, a stored one before one that is only written, and then the latest."""
    wanted = fold(name)
    found = [each for each in all_entries(state).values() if fold(each.name) == wanted]
    cases = {case.id: place for place, case in enumerate(state.cases)}
    found.sort(key=lambda each: (each.id in state.book.entries, cases.get(each.case, -1)))
    return found[-1] if found else None


def entry_called(state: State, name: str) -> BookEntry:
    """The entry with this id, name or alias."""
    book = state.book
    if name in book.entries:
        return book.entries[name]
    entries = all_entries(state)
    if entry := entries.get(book.same.get(name, name)) or namesake(state, name):
        return entry
    for reveal in reversed(book.reveals.values()):
        if fold(reveal.alias) == fold(name):
            return entries[reveal.entry]
    if entry := entries.get(entry_for(state, state.case.id, name)):
        return entry
    hint = did_you_mean(name, (each.name for each in entries.values())) or " You can add it."
    raise Refusal("unknown_entry", f'Nothing in the book is called "{name}".{hint}')


def figures_of(state: State, entry: BookEntry) -> Sheet | None:
    """Its foe's figures if that is in play, or else a stat block in this case's notes, those it was given, or an older block."""
    if foe := state.characters.get(entry.foe):
        written = {field: getattr(foe, field) for field in Sheet.__struct_fields__}
        return Sheet(**written).but(name=entry.name, pools={})
    blocks = [
        (case is state.case, block.sheet)
        for case in reversed(state.cases)
        for block in state.notes_of(case).value.foes
        if entry_for(state, case.id, block.sheet.name) == entry.id
    ]
    if entry.figures and not (blocks and blocks[0][0]):
        return entry.figures
    return blocks[0][1] if blocks else None
