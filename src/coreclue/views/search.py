"""The GM's search of what her screen does not hold: the book, her jottings, the recaps and every earlier case."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice

from coreclue.model.state import Case, State
from coreclue.rules.entries import all_entries
from coreclue.views.base import View
from coreclue.views.book import case_title, plain_text, texts_of

MOST = 100
_LONGEST = 600


class Hit(View):
    where: str
    text: str
    # The id of the entry that it is, if it is one.
    entry: str = ""


def _plain(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower()
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.casefold())).replace("’", "'")


def search(state: State, query: str) -> list[Hit]:
    wanted = _plain(query).split()
    hits = (hit for hit in _everything(state) if all(map(_plain(hit.text).__contains__, wanted)))
    return [_excerpt(hit, wanted[0]) for hit in islice(hits, MOST)] if wanted else []


def _excerpt(hit: Hit, word: str) -> Hit:
    start = max(_plain(hit.text).find(word) - _LONGEST // 3, 0) if len(hit.text) > _LONGEST else 0
    end = start + _LONGEST
    return Hit(hit.where, f"{'…' * bool(start)}{hit.text[start:end]}{'…' * (len(hit.text) > end)}", hit.entry)


def _everything(state: State) -> Iterator[Hit]:
    aliases: dict[str, list[str]] = {}
    for reveal in state.book.reveals.values():
        aliases.setdefault(reveal.entry, []).append(reveal.alias)
    for entry in all_entries(state).values():
        parts = dict.fromkeys((entry.name, *aliases.get(entry.id, ()), entry.description, entry.notes))
        yield Hit("The book", " · ".join(filter(None, parts)), entry.id)
    titles = {case.id: case_title(state, case) for case in state.cases}
    for jotting in state.desk.jottings.values():
        yield Hit(f"{titles.get(jotting.case, 'An earlier case')} · your note", jotting.text)
    for recap in state.book.recaps.values():
        yield Hit(f"Recap of session {recap.session}", recap.text)
    for case in reversed(state.cases):
        for where, text in _at_the_table(state, case):
            yield Hit(f"{titles[case.id]} · {where}", text)
        for where, text in _written(state, case) if case is not state.case else ():
            yield Hit(f"{titles[case.id]} · {where}", text)


def _at_the_table(state: State, case: Case) -> Iterator[tuple[str, str]]:
    yield from (("timeline", event.text) for event in case.timeline.values())
    yield from (("shared", f"{item.title} {item.text}".strip()) for item in case.board.values())
    yield from (
        (f"{note.name}’s note", note.text) for note in state.desk.notes.values() if note.case == case.id
    )


def _written(state: State, case: Case) -> Iterator[tuple[str, str]]:
    mystery = state.notes_of(case).value
    for id, title, blocks in texts_of(mystery, case):
        texts = [title] * bool(id) + [plain_text(block) for block in blocks]
        yield from ((title, text) for text in texts)
    marked = {
        span.clue
        for _, _, blocks in texts_of(mystery, case)
        for b in blocks
        for s in (b.spans, *b.cells)
        for span in s
    }
    clues = {id: found.clue for id, found in case.found.items()} | mystery.clue_by_id
    yield from (("a clue", clue.text) for id, clue in clues.items() if id not in marked)
    yield from (("a foe", f"{foe.sheet.name} {foe.sheet.notes}".strip()) for foe in mystery.foes)
