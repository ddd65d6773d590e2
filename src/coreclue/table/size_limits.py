"""How large one game may grow, so that no table can take the server's memory from the others."""

from coreclue.model.errors import Refusal
from coreclue.model.state import State
from coreclue.table import limits


def check_growth(before: State, after: State) -> None:
    """Refuses a command that grows the game past a limit. One that is over a limit may still shrink."""
    _within(len(before.characters), len(after.characters), limits.CHARACTERS, "characters")
    _within(len(before.prompts), len(after.prompts), limits.PROMPTS, "open questions")
    _within(len(before.book.reveals), len(after.book.reveals), limits.NOTES_AND_SHARED, "reveals")
    if any(one is not other for one, other in zip(_her_parts(before), _her_parts(after), strict=True)):
        was, now = _her_writing(before), _her_writing(after)
        _within(len(was), len(now), limits.NOTES_AND_SHARED, "entries, jottings and events")
        _within(sum(was), sum(now), limits.LETTERS_WRITTEN, "letters in its book")
    if after.desk.notes is not before.desk.notes or after.case.board is not before.case.board:
        was, now = _written(before), _written(after)
        _within(len(was), len(now), limits.NOTES_AND_SHARED, "notes and shared items")
        _within(sum(was), sum(now), limits.LETTERS_WRITTEN, "letters of notes and shared text")
    if after.desk.boards is not before.desk.boards:
        _within(_strings(before), _strings(after), limits.NOTES_AND_SHARED, "strings on its boards")


def _strings(state: State) -> int:
    return sum(len(board.strings) for board in state.desk.boards.values())


def _written(state: State) -> list[int]:
    notes = [len(note.text) for note in state.desk.notes.values()]
    return notes + [len(item.text) for item in state.case.board.values()]


def _her_parts(state: State) -> tuple[object, ...]:
    return state.book.entries, state.book.recaps, state.desk.jottings, state.case.timeline


def _her_writing(state: State) -> list[int]:
    book = state.book
    texts = [
        each.text
        for part in (book.recaps, state.desk.jottings, state.case.timeline)
        for each in part.values()
    ]
    return [*map(len, texts), *(len(each.description) + len(each.notes) for each in book.entries.values())]


def _within(was: int, now: int, most: int, what: str) -> None:
    if now > max(was, most):
        raise Refusal("table_full", f"A game holds at most {most:,} {what}. Remove some first.")
