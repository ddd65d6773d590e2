"""What can be taken out of a campaign, for the command line and the screen alike."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import select

from coreclue.campaigns import book_export
from coreclue.campaigns.archive import write_archive
from coreclue.campaigns.managing import is_deleted
from coreclue.campaigns.markdown_text import escaped
from coreclue.campaigns.mysteries import Mysteries
from coreclue.content.ruleset_writing import ruleset_file
from coreclue.exchange.roster_out import as_csv, as_xlsx, roster_rows
from coreclue.model.attempt import GM
from coreclue.model.errors import BadInput, Refusal
from coreclue.model.events import CaseOpened
from coreclue.model.names import alphabetical, did_you_mean, find, fold, listed
from coreclue.model.state import Note, State
from coreclue.mystery.load import files_of, load_mystery, rules_for
from coreclue.rules import counters
from coreclue.store import schema
from coreclue.store.database import Database
from coreclue.store.log import MemoryLog
from coreclue.store.sql_log import SqlLog
from coreclue.table.table import Table, begin
from coreclue.views.viewers import Player, Wall

KINDS = {
    "archive": "The whole game",
    "roster": "The investigators, without GM notes",
    "cast": "Investigators and foes, with GM notes",
    "notes": "The players’ case notes",
    "ruleset": "The rules as they have been changed at the table",
    "log": "The GM’s log",
    "book": "The campaign book, with the GM’s secrets",
    "dossier": "One player’s page to take home, without their journal",
}
_WITHOUT_SOURCES = (
    "The detective’s Sources are not in this file. They come along if you play the next mystery as a new"
    " campaign with these investigators."
)


class Download(NamedTuple):
    name: str
    content: bytes
    warnings: tuple[str, ...] = ()


class Stored(NamedTuple):
    database: Database
    campaign: str
    table: Table


@contextmanager
def stored(folder: Path, wanted: str | None = None) -> Iterator[Stored]:
    """A campaign to read, without the folder's lock, so that the table may be running."""
    store = folder.expanduser() / "coreclue.sqlite"
    if not store.is_file():
        raise BadInput(f"There is no game in {folder}. Name the folder that holds it with --data.")
    with closing(Database(store)) as database:
        id = choose(database, wanted)
        if id is None:
            raise BadInput(f"There is no game in {folder} yet.")
        yield Stored(database, id, Table(SqlLog(database, id)))


def input_files(mystery: Path | None, ruleset: str | None = None) -> list[Path]:
    """The notes, pictures and ruleset file that output is made from, and so must not replace."""
    return [*(files_of(mystery) if mystery else ()), *([Path(ruleset)] if ruleset else ())]


def campaign_files(source: Stored, folder: Path) -> list[Path]:
    """The store in `folder`, and the notes and pictures of each of the campaign's cases."""
    with source.database.reading() as connection:
        paths = connection.scalars(select(schema.sources.c.path).filter_by(campaign=source.campaign)).all()
    mysteries = Mysteries(source.database, source.campaign, folder)
    paths = [*paths, *(record.path for record in mysteries.played_in(source.campaign))]
    notes = [file for path in paths if path for file in files_of(Path(path))]
    return [*folder.expanduser().glob("coreclue.sqlite*"), *notes]


def unplayed(mystery: Path | None, ruleset: str | None, pages: str | None = None) -> Table:
    """A game in memory as it would begin, with the mystery's ready-made investigators."""
    rules, log = rules_for(mystery, ruleset, pages), MemoryLog()
    if mystery is None:
        begin(log, rules)
        return Table(log)
    loaded = load_mystery(mystery, rules, pages)
    try:
        begin(
            log, rules, loaded.mystery, [each.sheet for each in loaded.mystery.investigators], loaded.images
        )
    except Refusal as refusal:
        raise BadInput(f"{mystery}, among its investigators: {refusal.message}") from None
    return Table(log)


def choose(database: Database, wanted: str | None) -> str | None:
    """The id of the campaign with this title or id, or else of the one opened last."""
    campaigns = schema.campaigns.c
    with database.reading() as connection:
        rows = connection.execute(
            select(campaigns.id, campaigns.title).where(~is_deleted()).order_by(campaigns.opened.desc())
        ).all()
    found = [str(id) for id, title in rows if not wanted or fold(wanted) in (id, fold(title))]
    if wanted and not found:
        known = listed([f'"{title}" ({id})' for id, title in rows]) or "none"
        raise BadInput(f'No campaign is called "{wanted}". There is {known}.')
    if wanted and len(found) > 1:
        raise BadInput(
            f'{len(found)} campaigns are called "{wanted}". Name one by its id ({listed(found, "or")}, the one opened'
            " last coming first), or rename them in Campaigns and mysteries."
        )
    return next(iter(found), None)


def export(
    source: Stored, kind: str, csv: bool = False, player: str | None = None, vault: bool = False
) -> Download:
    state = source.table.state
    if kind == "archive":
        return Download(f"{_slug(state)}.coreclue.zip", write_archive(source.database, source.campaign))
    if kind in ("roster", "cast"):
        everyone = kind == "cast"
        cast = [
            each.but(counters=counters.levels(counters.held_by(state, each, secrets=everyone)))
            for each in (state.characters.values() if everyone else state.party)
        ]
        rows = roster_rows(cast, state.ruleset, everyone)
        name, content = (f"{kind}.csv", as_csv(rows)) if csv else (f"{kind}.xlsx", as_xlsx(rows))
        return Download(name, content, (_WITHOUT_SOURCES,) if state.sources else ())
    if kind == "notes":
        # The mystery's title may give it away, so it is in neither the text nor the name.
        return Download("case-notes.md", case_notes(source.table, player).encode())
    if kind == "dossier":
        return dossier(state, _seat_of(state, player), {}, source.table.log.image)
    if kind == "book" and player:
        raise BadInput(
            "The book holds your secrets. For what one investigator knows, export notes --for them."
        )
    if kind == "book" and vault:
        return Download("campaign-book.zip", book_export.as_vault(state, source.table.log.image))
    if kind == "book":
        return Download("campaign-book.md", book_export.as_one_file(state).encode())
    if kind == "ruleset":
        lasting = {name: each for name, each in counters.defined(state).items() if each.of != "case"}
        declared = {name: counters.defined(state)[name] for name in state.ruleset.counters}
        return Download("my-game.toml", ruleset_file(state.ruleset.but(counters=declared | lasting)).encode())
    if kind == "log":
        return Download(f"{_slug(state)}-log.md", gm_log(source.table).encode())
    raise BadInput(f'There is no export called "{kind}". Choose {listed(list(KINDS), "or")}.')


def _seat_of(state: State, player: str | None) -> str:
    seats = {character.name: character.id for character in state.party}
    if not player:
        raise BadInput(
            f"Say whose it is, with --for: {listed(list(seats), 'or') or 'nobody has joined yet'}."
        )
    if not (name := find(player, seats)):
        raise BadInput(f'No investigator is called "{player}".{did_you_mean(player, seats)}')
    return seats[name]


def dossier(
    state: State, seat: str, journal: Mapping[int, str], read_picture: Callable[[str], bytes | None]
) -> Download:
    from coreclue.campaigns.dossier import dossier

    name = _slug_of(f"dossier {alphabetical(state.characters[seat].name)[0]}")
    return Download(f"{name}.html", dossier(state, seat, journal, read_picture))


def markdown(title: str, files: Mapping[str, bytes]) -> Download:
    """Notes as one Markdown file, or as a zip if they have several or any pictures."""
    if len(files) == 1:
        return Download(f"{_slug_of(title)}.md", next(iter(files.values())))
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return Download(f"{_slug_of(title)}-notes.zip", out.getvalue())


def paper_kinds() -> dict[str, str]:
    from coreclue.exchange import paper

    return paper.KINDS


def printed(table: Table, kind: str, size: str) -> Download:
    from coreclue.exchange import paper

    made = paper.render(kind, table.state, size, table.log.image)
    return Download(f"{made.kind}.pdf", made.pdf, tuple(made.warnings))


def _slug(state: State) -> str:
    return _slug_of(state.mystery.title)


def _slug_of(title: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", title.lower()))[:60] or "game"


def _cases(table: Table) -> list[State]:
    """The game as each case left it, oldest first."""
    entries = {entry.seq: entry for entry in table.log.entries(after=0)}
    states, entry = [table.state], entries[table.history.last.head]
    while entry.kind == "action":
        if any(isinstance(event, CaseOpened) for event in entry.events):
            states.append(table.history.state_at(entry.parent))
        entry = entries[entry.parent]
    return states[::-1]


def case_notes(table: Table, player: str | None = None) -> str:
    """The case notes as Markdown: what every player can see and, with `player`, also what only that character can."""
    readers = (None, _seat_of(table.state, player) if player else None)
    out, cases = ["# Case notes"], _cases(table)
    for number, state in enumerate(cases, 1):
        notes = [n for n in state.desk.notes.values() if n.case == state.case.id and n.to in readers]
        board = [item for item in state.case.board.values() if item.to in readers]
        out += [f"## Case {number}"] if len(cases) > 1 else []
        level = "###" if len(cases) > 1 else "##"
        for kind, heading in (("clue", "Clues"), ("handout", "Handouts"), ("note", "From the GM")):
            lines = []
            for item in (item for item in board if item.kind == kind):
                parts = [f"**{escaped(item.title, '  ')}**" * bool(item.title), escaped(item.text, "  ")]
                parts += ["(a picture)" * bool(item.image), f"*({escaped(item.credit)})*" * bool(item.credit)]
                lines.append("- " + " ".join(filter(None, parts)))
                lines += [_note(note, "  ") for note in notes if note.on == item.id]
            out += [f"{level} {heading}", "\n".join(lines)] if lines else []
        if loose := [_note(note, "") for note in notes if note.on is None]:
            out += [f"{level} Our own notes", "\n".join(loose)]
    out += book_export.players_part(table.state, Player(readers[1]) if readers[1] else Wall())
    return "\n\n".join(out if len(out) > 1 else [*out, "Nothing has been found yet."]) + "\n"


def _note(note: Note, indent: str) -> str:
    return f"{indent}- **{escaped(note.name)}:** {escaped(note.text, indent + '  ')}"


def gm_log(table: Table) -> str:
    """The GM's log as Markdown, without what has been undone."""
    entries, undone = list(table.log.entries(after=0)), set[int]()
    for entry in entries:
        undone ^= {entry.target}
    out, day = [f"# {escaped(table.state.mystery.title)}: the GM’s log"], None
    for entry in (entry for entry in entries if entry.seq not in undone):
        when = datetime.fromtimestamp(entry.at)
        for line in (line for line in entry.lines if line.audience == GM):
            if day != when.date():
                day = when.date()
                out += ["", f"## {day}", ""]
            out.append(f"- {when:%H:%M} {escaped(line.text, '  ')}{' *(GM only)*' * line.secret}")
    return "\n".join(out) + "\n"
