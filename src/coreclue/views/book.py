"""The book as the GM sees it. Her live view has only `BookView`; the list and each entry are fetched."""

from collections.abc import Callable, Iterator

import msgspec

from coreclue.model.book import Book, BookEntry, Jotting, Kind, Picture
from coreclue.model.character import Sheet
from coreclue.model.mystery import Block, Mystery
from coreclue.model.names import fold, listed, shortened
from coreclue.model.reuse import reused
from coreclue.model.state import Case, State
from coreclue.model.value import digest_of
from coreclue.rules import timeline
from coreclue.rules.entries import all_entries, entry_called, entry_for, figures_of, listed_in
from coreclue.rules.known import alias_of, known_to
from coreclue.rules.timers import world_minute
from coreclue.table.dates import day_number, iso_date, moment_text, time_text
from coreclue.views.base import View
from coreclue.views.mentions import is_alike, mention_of, name_words


class JottingView(View):
    id: str
    scene: str
    time: str
    text: str


class BookView(View):
    # It changes whenever `book_rows` does.
    version: str
    # This case's.
    jottings: list[JottingView]
    # The session whose recap is drafted, and waiting for her.
    recap_due: int | None
    # Today, for her to change: "1934-11-06", or "" with no date, and "15:10".
    date: str
    time: str
    # Its number, where the first day of play is 1.
    day: int
    # The id and words of each event that she has put on this case's timeline.
    events: dict[str, str]


class Namesake(View):
    id: str
    name: str
    case: str


class EntryRow(View):
    id: str
    kind: Kind
    name: str
    picture: Picture | None
    summary: str
    # The names that this case's notes have for it.
    written: list[str]
    # It is in this case's notes, or was added or revealed in this case.
    in_this_case: bool
    # Each name that it is known by, with who knows it: "Everyone, as the lame man".
    known: list[str]
    # The other names that some player has for it, and whether any has its own.
    aliases: list[str]
    named: bool
    # The name that one tap reveals it under, if not its own.
    alias: str
    # Everyone has been shown it in this case.
    met: bool
    # An earlier entry that it may be.
    maybe: Namesake | None
    # For one made up in a scene of this case: that scene, and the start of her notes on it.
    scene: str = ""
    notes: str = ""


class Appearance(View):
    # Empty for the background, and for a scene of an earlier case.
    scene: str
    title: str
    played: bool
    text: str


class Learned(View):
    text: str
    # Players have it on their case board.
    shared: bool


class CaseHistory(View):
    id: str
    title: str
    # What that case's notes say of it, where they list it.
    written: str
    appearances: list[Appearance]
    learned: list[Learned]
    jottings: list[str]


class EntryView(View):
    id: str
    description: str
    notes: str
    figures: Sheet | None
    fights_as: str
    # The id of the foe that stands for it, if that is in play.
    foe: str
    # The id of the latest card that every player has for it in this case, which the wall can show.
    card: str
    # Newest first.
    history: list[CaseHistory]


def book_view(state: State) -> BookView:
    case = state.case
    minute = world_minute(case, state.clock)
    version = f"{_version(state.book)} {case.id} {state.notes.digest[:12]}"
    jottings = _jottings(state.desk.jottings, case)
    return BookView(
        version,
        jottings,
        timeline.recap_due(state),
        iso_date(case, minute),
        time_text(minute),
        day_number(case, minute),
        {id: each.text for id, each in case.timeline.items()},
    )


@reused(256)
def _jottings(jottings: dict[str, Jotting], case: Case) -> list[JottingView]:
    own = (each for each in jottings.values() if each.case == case.id)
    return [JottingView(each.id, each.at.scene, moment_text(case, each.at.clock), each.text) for each in own]


@reused(256)
def _version(book: Book) -> str:
    return digest_of(msgspec.json.encode(book))[:12]


def book_rows(state: State) -> list[EntryRow]:
    entries, case = all_entries(state), state.case.id
    written: dict[str, list[str]] = {}
    notes: dict[str, str] = {}
    for each in listed_in(state.mystery):
        written.setdefault(id := entry_for(state, case, each.name), []).append(each.name)
        notes.setdefault(id, each.notes)
    readers: dict[str, dict[str, list[str]]] = {}
    shown, met = set(), set()
    for reveal in state.book.reveals.values():
        reader = state.characters.get(reveal.to or "")
        name = reader.name if reader else "someone who has left" if reveal.to else ""
        readers.setdefault(reveal.entry, {}).setdefault(reveal.alias, []).append(name)
        if case in reveal.met:
            shown.add(reveal.entry)
            met |= set() if reveal.to else {reveal.entry}
    namesakes = _namesakes(state, entries)
    return [
        EntryRow(
            id,
            entry.kind,
            entry.name,
            entry.picture,
            shortened(entry.description or entry.notes or notes.get(id, ""), 90),
            written.get(id, []),
            in_this_case=entry.case == case or id in written or id in shown,
            known=[_who_knows(alias, names) for alias, names in readers.get(id, {}).items()],
            aliases=list(filter(None, readers.get(id, ()))),
            named="" in readers.get(id, ()),
            alias=alias_of(state.book, id) if any(readers.get(id, ())) else "",
            met=id in met,
            maybe=namesakes.get(id),
            scene=entry.scene if entry.case == case else "",
            notes=shortened(entry.notes, 160) if entry.scene and entry.description else "",
        )
        for id, entry in entries.items()
    ]


def _who_knows(alias: str, readers: list[str]) -> str:
    return f"{'Everyone' if '' in readers else listed(readers)}{f', as {alias}' if alias else ''}"


def _namesakes(state: State, entries: dict[str, BookEntry]) -> dict[str, Namesake]:
    """For each of this case's entries, the likeliest of the others that it may be.

    Those are the entries of earlier cases, and any that her notes have stopped naming since she used it.
    """
    case, titles = state.case.id, {each.id: case_title(state, each) for each in state.cases}
    named = {entry_for(state, case, each.name) for each in listed_in(state.mystery)}
    by_word: dict[str, list[BookEntry]] = {}
    for entry in entries.values():
        if entry.id not in named:
            for word in name_words(entry.name) or (entry.name,):
                by_word.setdefault(fold(word), []).append(entry)
    found = {}
    for entry in (each for each in entries.values() if each.case == case and not each.distinct):
        alike = [
            other
            for word in name_words(entry.name) or (entry.name,)
            for other in by_word.get(fold(word), ())
            if (other.case != case or entry.id in named)
            and other.kind == entry.kind
            and is_alike(entry.name, other.name, entry.kind)
        ]
        if alike:
            best = max(reversed(alike), key=lambda other: fold(other.name) == fold(entry.name))
            found[entry.id] = Namesake(best.id, best.name, titles.get(best.case, ""))
    return found


def names_in_use(state: State) -> set[str]:
    return {each.name for each in all_entries(state).values()} | {
        each.name for each in state.characters.values()
    }


def case_title(state: State, case: Case) -> str:
    return state.notes_of(case).value.title


def plain_text(block: Block) -> str:
    return " ".join("".join(span.text for span in spans) for spans in (block.spans, *block.cells)).strip()


def entry_view(state: State, id: str) -> EntryView:
    entry = entry_called(state, id)
    cards = [
        each for each in known_to(state.book, None) if each.entry.id == entry.id and state.case.id in each.met
    ]
    histories = (_history(state, case, entry) for case in reversed(state.cases))
    return EntryView(
        entry.id,
        entry.description,
        entry.notes,
        figures_of(state, entry),
        entry.fights_as,
        entry.foe if entry.foe in state.characters else "",
        max(cards, key=lambda each: each.order).id if cards else "",
        [each for each in histories if each.written or each.appearances or each.learned or each.jottings],
    )


def _history(state: State, case: Case, entry: BookEntry) -> CaseHistory:
    mystery = state.notes_of(case).value
    own = [each for each in listed_in(mystery) if entry_for(state, case.id, each.name) == entry.id]
    reveals = [each for each in state.book.reveals.values() if each.entry == entry.id and case.id in each.met]
    # A like name in a case that it had no part in is somebody else's.
    if not own and not reveals and entry.case != case.id:
        return CaseHistory(case.id, "", "", [], [], [])
    names = {entry.name, *(each.name for each in own), *(each.alias for each in reveals if each.alias)}
    patterns = [mention_of(name, entry.kind) for name in names]

    def mentions(text: str) -> bool:
        return any(pattern.search(text) for pattern in patterns)

    shared = [item for item in case.board.values() if mentions(f"{item.title}\n{item.text}")]
    on_board = {item.source for item in shared}
    found = [each.clue for id, each in case.found.items() if id not in on_board and not each.pending]
    met_in = {each.met[case.id].scene for each in reveals}
    met_in |= {entry.scene} if entry.scene and entry.case == case.id else set()
    written = "\n\n".join(each.notes for each in own if each.notes)
    people = {each.name for each in own} & {person.name for person in mystery.people}
    return CaseHistory(
        case.id,
        mystery.title,
        written,
        [
            Appearance(
                id if case is state.case else "", title, id in case.entered, shortened(text or "", 240)
            )
            for id, title, blocks in texts_of(mystery, case)
            for text in [next((plain_text(b) for b in blocks if _names(b, people, mentions)), None)]
            # The background is where it is listed, which `written` has already.
            if (text or id in met_in) and (id or (text and not written))
        ],
        [Learned(item.text or item.title, True) for item in shared]
        + [Learned(clue.text, False) for clue in found if mentions(clue.text)],
        [each.text for each in state.desk.jottings.values() if each.case == case.id and mentions(each.text)],
    )


def _names(block: Block, people: set[str], mentions: Callable[[str], bool]) -> bool:
    """Whether a block names the entry. For a person, the reader of notes has told apart those who share a surname."""
    if block.kind == "heading":
        return False
    if people:
        return any(span.person in people for spans in (block.spans, *block.cells) for span in spans)
    return mentions(plain_text(block))


def texts_of(mystery: Mystery, case: Case) -> Iterator[tuple[str, str, tuple[Block, ...]]]:
    yield "", "Background", mystery.background
    for scene in (*mystery.scenes, *case.improvised.values()):
        yield scene.id, scene.title, scene.notes
