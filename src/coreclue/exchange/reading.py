"""Tells what each file is from its content, and reads them all into one result."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from coreclue.content.text import MAX_TEXT, decode, read_bytes
from coreclue.documents.foundry_journal import is_journal
from coreclue.documents.zips import Zip, is_zip
from coreclue.exchange.documents import as_markdown, document_suffix, is_mystery, is_web_page
from coreclue.exchange.foundry.documents import Node, documents_in
from coreclue.exchange.foundry.world import read_world
from coreclue.exchange.import_result import ImportResult
from coreclue.exchange.roster import Roster, no_abilities
from coreclue.exchange.stat_blocks import read_stat_blocks
from coreclue.exchange.workbook import MAX_WORKBOOK, is_workbook, read_workbook
from coreclue.model.character import Sheet
from coreclue.model.errors import BadInput
from coreclue.model.ruleset import Ruleset

MAX_FILE, MAX_FILES = 200_000_000, 1000

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_IN_A_PACK = (".json", ".yml", ".yaml", ".db")


def read_paths(paths: Sequence[Path]) -> dict[str, bytes]:
    """Each file's content by its name. A folder stands for the Foundry documents in it."""
    files: dict[str, bytes] = {}
    for path in paths:
        if path.is_dir() and (path / "CURRENT").exists():
            raise _level_db(str(path))
        inside = (
            sorted(p for p in path.glob("*") if p.suffix.lower() in _IN_A_PACK) if path.is_dir() else [path]
        )
        if not inside:
            raise BadInput(f"{path} is a folder with no Foundry documents in it. Name the files to import.")
        for each in inside:
            # A name that is not valid Unicode could not be stored.
            files[str(each).encode(errors="replace").decode()] = read_bytes(each, MAX_FILE)
            if len(files) > MAX_FILES or sum(map(len, files.values())) > MAX_FILE:
                raise BadInput(f"With {each} there is too much to import at once. Import fewer files.")
    return files


def read_roster(path: Path, ruleset: Ruleset) -> list[Sheet]:
    """The investigators in any file that can be imported."""
    party = [each.sheet for each in read_files(read_paths([path]), ruleset).characters if not each.foe]
    if not party:
        raise BadInput(f"{path} has no investigators in it.")
    return party


def _level_db(name: str) -> BadInput:
    return BadInput(
        f"{name} is from a binary Foundry pack. In Foundry, use Export Data on each actor instead."
    )


def read_files(files: Mapping[str, bytes], ruleset: Ruleset) -> ImportResult:
    """Reads every file, or raises BadInput."""
    if not files:
        raise BadInput("No file was chosen.")
    result, documents = ImportResult(ruleset), []
    for name, content in files.items():
        documents += _read_file(name, content, result)
    # Together, since a settings file holds the labels that the actors lack.
    read_world(documents, result)
    return result


def _read_file(name: str, content: bytes, result: ImportResult) -> list[Node]:
    """Adds what the file holds to `result`, except for Foundry documents, which it returns."""
    if content.startswith(_OLD_OFFICE):
        raise BadInput(f"{name} is an old or password-locked Office file. Save it as XLSX, ODS, CSV or DOCX.")
    if suffix := document_suffix(name, content):
        _read_text(as_markdown(name, content, suffix), name, result)
        return []
    if name.lower().endswith(".ldb"):
        raise _level_db(name)
    limit = MAX_WORKBOOK if is_zip(content) else MAX_TEXT
    if len(content) > limit:
        raise BadInput(f"{name} is larger than the limit of {limit // 1_000_000} MB.")
    if is_zip(content):
        _read_workbook(name, content, result)
        return []
    text = decode(content, name)
    if not text.strip():
        raise BadInput(f"{name} is empty.")
    if (documents := documents_in(text, name)) is None:
        _read_text(as_markdown(name, content, ".html") if is_web_page(name, text) else text, name, result)
        return []
    if is_journal(text):
        result.found_mystery(name)
        return [node for node in documents if node.has("actors") or node.type in ("pc", "npc")]
    return documents


def _read_workbook(name: str, content: bytes, result: ImportResult) -> None:
    packed = Zip(content, name)
    packed.limit(MAX_WORKBOOK)
    if not is_workbook(packed):
        raise BadInput(f"{name} is a zip, but neither a workbook nor a Coreclue archive. Unpack it first.")
    sheets = {title: rows for title, rows in read_workbook(content, name).items() if any(map(any, rows))}
    places = {f'{name}, sheet "{title}"' if len(sheets) > 1 else name: rows for title, rows in sheets.items()}
    rosters = {place: Roster.in_rows(rows, place, result) for place, rows in places.items()}
    if not any(rosters.values()):
        raise no_abilities(name)
    rated = any(roster and roster.numbers() for roster in rosters.values())
    for place, roster in rosters.items():
        if roster and (roster.numbers() or not rated):
            roster.read()
        else:
            result.warn(place, "it has no ratings, and is left out.")


def _read_mystery(text: str, name: str, result: ImportResult) -> None:
    """Takes a mystery's characters if all of them can be read. It is offered as a mystery either way."""
    result.found_mystery(name)
    try:
        read_stat_blocks(text, name, ImportResult(result.ruleset))
    except BadInput as problem:
        result.warn(name, f"its characters are left out. {problem}")
    else:
        read_stat_blocks(text, name, result)


def _read_text(text: str, name: str, result: ImportResult) -> None:
    spreadsheet = name.lower().endswith((".csv", ".tsv"))
    if not spreadsheet and is_mystery(text, result.ruleset):
        _read_mystery(text, name, result)
        return
    try:
        roster = Roster.in_text(text, name, result)
    except BadInput:
        if spreadsheet:
            raise
        roster = None
    # A wiki page may have a table among its stat blocks, and then the blocks come first.
    has_blocks = re.search(
        r"(?im)^\W{0,8}(?:hit threshold|toll|abilities|weapon|armou?r)\W{0,4}:[ *]*\w|^##+ ", text
    )
    if roster and (spreadsheet or (roster.numbers() and roster.has_names() and not has_blocks)):
        roster.read()
    elif read_stat_blocks(text, name, result):
        return
    elif roster and (roster.numbers() or "Hit Threshold" in text.partition("\n")[0]):
        roster.read()
    elif spreadsheet:
        raise no_abilities(name)
    else:
        raise BadInput(
            f"{name} has no roster, stat block or Foundry document that Coreclue can find."
            ' A stat block is a name, then lines such as "Abilities: Athletics 6, Health 8" and "Hit Threshold: 3".'
        )
