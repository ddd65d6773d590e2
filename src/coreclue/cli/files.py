"""`coreclue import`, `export` and `print`."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from coreclue.cli.convert import Pages
from coreclue.cli.output import say, say_json, write_standard_output
from coreclue.content.writing import write_file
from coreclue.model.errors import BadInput

if TYPE_CHECKING:
    from coreclue.campaigns.exports import Download
    from coreclue.campaigns.imports import ImportPreview
    from coreclue.campaigns.library import Library
    from coreclue.exchange.import_result import ImportResult

Data = Annotated[Path | None, typer.Option(help="Where games are kept. Left out: your data folder.")]
Which = Annotated[str | None, typer.Option(help="A campaign's title or id. Left out: the one opened last.")]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="The file to write, or - for standard output.")
]
Rules = Annotated[str | None, typer.Option(help="A bundled ruleset, or a TOML file.")]


def import_(
    files: Annotated[
        list[Path],
        typer.Argument(help="Rosters, stat blocks, Foundry files or an archive; - is standard input."),
    ],
    ruleset: Rules = None,
    data: Annotated[
        Path | None, typer.Option(help="Add it to the game in this folder. Left out: only show it.")
    ] = None,
    campaign: Which = None,
    role: Annotated[
        Literal["pc", "foe"] | None, typer.Option("--as", help="Take every character as this kind.")
    ] = None,
    update: Annotated[
        bool, typer.Option("--update", help="Correct those who are in the game already.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print what was read as JSON.")] = False,
) -> None:
    """Show what is in your files and, with --data, add it to a game."""
    import msgspec

    from coreclue.campaigns import archive, exports, imports
    from coreclue.content.rulesets import load_ruleset
    from coreclue.content.text import MAX_TEXT
    from coreclue.exchange.reading import read_files, read_paths
    from coreclue.model.ruleset import Ruleset

    contents = read_paths([path for path in files if str(path) != "-"])
    if Path("-") in files:
        contents["Standard input"] = sys.stdin.buffer.read(MAX_TEXT + 1)

    def read(rules: Ruleset) -> "ImportResult":
        result = read_files(contents, rules)
        return imports.with_roles(result, {each.sheet.name: role for each in result.characters if role})

    done = "Nothing was changed. Add --data FOLDER to bring this into a game, or drop it on the GM screen."
    if whole := imports.lone_archive(contents):
        shown = imports.archive_preview(whole)
        if data:
            with _library(data) as library:
                archive.restore(library, whole)
            done = (
                f"It is now a campaign in {data}, with new links. Open it with: coreclue play --data {data}"
            )
    elif data is None:
        shown = imports.preview(read(load_ruleset(ruleset or "standard")))
    elif not (data.expanduser() / "coreclue.sqlite").exists():
        # Read first, so that a bad file leaves no folder behind.
        result = read(load_ruleset(ruleset or "standard"))
        imports.check(result)
        with _library(data) as library:
            _first_game(library, result)
        shown, done = imports.preview(result), f"Started a game in {data} with {imports.summary(result)}."
    else:
        with _library(data) as library:
            if id := exports.choose(library.database, campaign):
                table = library.open(id).table
                if ruleset and load_ruleset(ruleset).name != table.state.ruleset.name:
                    raise BadInput(
                        f"That game has the {table.state.ruleset.name} rules. Leave out --ruleset."
                    )
                result = read(table.state.ruleset)
                taken = (each.name for each in imports.preview(result, table.state).characters if each.taken)
                result = imports.with_roles(result, dict.fromkeys(taken if update else (), "update"))
                imports.bring_in(table, result)
            else:
                imports.check(result := read(load_ruleset(ruleset or "standard")))
                _first_game(library, result)
        shown, done = (
            imports.preview(result),
            f"Added {imports.summary(result)}. Undo on the GM screen takes it back.",
        )
    if as_json:
        say_json(msgspec.to_builtins(shown))
    else:
        hint = ["To play the mystery, name its file after: coreclue play"] if shown.mystery else []
        for line in (*_described(shown), done, *hint):
            say(line)


def _first_game(library: "Library", result: "ImportResult") -> None:
    """Starts a game on the bundled mystery, as `play` would, but with her investigators if she brings any."""
    from coreclue.campaigns.imports import bring_in
    from coreclue.content.mysteries import FIRST_MYSTERIES

    path = library.copy_of_bundled(FIRST_MYSTERIES[result.ruleset.game])
    party = None if all(each.foe for each in result.characters) else ()
    bring_in(library.create(path, result.ruleset, party).table, result)


@contextmanager
def _library(data: Path) -> Iterator["Library"]:
    import filelock

    from coreclue.campaigns.library import Library

    try:
        library = Library(data)
    except BadInput as problem:
        if isinstance(problem.__context__, filelock.Timeout):
            raise BadInput(
                f"Coreclue is running on {data}, so nothing was imported."
                " Drop the files on the GM screen instead, or stop the table first."
            ) from None
        raise
    with closing(library):
        yield library


def _described(shown: "ImportPreview") -> Iterator[str]:
    if shown.campaign:
        yield f"A whole game: {shown.campaign}\n"
    for each in shown.characters:
        armor = f", armor {each.armor}" if each.armor else ""
        yield f"{each.name} ({'foe' if each.kind == 'foe' else 'investigator'}; Hit Threshold {each.hit_threshold}{armor})"
        ratings = [
            f"{name} {f'{pool}/' * (pool != each.ratings.get(name))}{each.ratings.get(name, 0)}"
            + (f" ({', '.join(each.specialities[name])})" if name in each.specialities else "")
            for name, pool in each.pools.items()
        ]
        rows = {
            "Abilities": ", ".join(ratings),
            "Weapons": ", ".join(f"{name} {damage:+}" for name, damage in each.weapons.items()),
            "Cards": ", ".join(each.cards),
            **each.facts,
            "Players see": each.description,
            "GM only": each.notes,
        }
        yield from (f"  {label}: {text}".replace("\n", "\n    ") for label, text in rows.items() if text)
        yield ""
    for foe in shown.quickshock_foes:
        figures = f"Escape {foe.escape}, Other {foe.other}, Kill {foe.kill}; Toll {foe.toll}"
        yield f"{foe.name} (QuickShock foe): {figures}; {foe.minor}/{foe.major}"
    weapons = [f"{name} {damage:+}" for name, damage in shown.weapons.items()]
    for label, names in (
        ("New abilities", shown.abilities),
        ("Weapons", weapons),
        ("New cards", shown.cards),
    ):
        if names:
            yield f"{label}: {', '.join(names)}"
    yield from (f"Warning: {warning}" for warning in shown.warnings)


def export(
    kind: Annotated[
        str,
        typer.Argument(
            help="archive, roster, cast (with foes and GM notes), notes, log, book, ruleset or dossier."
        ),
    ] = "archive",
    output: Output = None,
    data: Data = None,
    campaign: Which = None,
    csv: Annotated[bool, typer.Option("--csv", help="A roster as CSV, not XLSX.")] = False,
    player: Annotated[
        str | None,
        typer.Option("--for", help="Whose dossier; or case notes with this investigator's private ones."),
    ] = None,
) -> None:
    """Save the whole game, its characters, the case notes, your log, the book or a dossier. The table may be running."""
    from coreclue.campaigns import exports

    suffix = output.suffix.lower() if output else ""
    kind = kind.lower()
    if kind == "archive" and suffix in (".csv", ".xlsx", ".md"):
        raise BadInput(
            f"An archive is a zip. For {output}, say which you want: roster, cast, notes, log or book."
        )
    if kind == "archive" and suffix in (".html", ".htm"):
        raise BadInput(f"An archive is a zip. For {output}, say that you want a dossier.")
    if kind == "archive" and suffix == ".toml":
        raise BadInput(f"An archive is a zip. For {output}, say that you want the ruleset.")
    if kind in ("roster", "cast") and suffix in (".ods", ".tsv", ".xls"):
        raise BadInput(f"A roster is saved as .xlsx or .csv, not as {suffix}.")
    with exports.stored(_folder(data), campaign) as source:
        download = exports.export(
            source, kind, csv or suffix == ".csv" or str(output) == "-", player, vault=suffix == ".zip"
        )
        _save(download, output, exports.campaign_files(source, _folder(data)))


def print_(
    kind: Annotated[str, typer.Argument(help="sheets, matrix, run-sheet, handouts or cards.")],
    size: Annotated[str, typer.Option(help="a4 or letter.")] = "a4",
    output: Output = None,
    data: Data = None,
    campaign: Which = None,
    mystery: Annotated[Path | None, typer.Option(help="Print from these notes, not from a game.")] = None,
    ruleset: Rules = None,
    pages: Pages = None,
) -> None:
    """Make a PDF for the table. The table may be running."""
    from coreclue.campaigns import exports

    if (mystery or ruleset) and (data or campaign):
        raise BadInput("Print either from a game (--data, --campaign) or from notes (--mystery, --ruleset).")
    if pages and not mystery:
        raise BadInput("--pages picks pages of the PDF that --mystery names.")
    if mystery or ruleset:
        download = exports.printed(exports.unplayed(mystery, ruleset, pages), kind, size)
        _save(download, output, exports.input_files(mystery, ruleset))
        return
    with exports.stored(_folder(data), campaign) as source:
        _save(
            exports.printed(source.table, kind, size), output, exports.campaign_files(source, _folder(data))
        )


def _folder(data: Path | None) -> Path:
    import platformdirs

    return data or platformdirs.user_data_path("coreclue", appauthor=False)


def _save(download: "Download", output: Path | None, made_from: list[Path]) -> None:
    for warning in download.warnings:
        say(f"Warning: {warning}", error=True)
    if str(output) == "-":
        write_standard_output(download.content)
        return
    if output is None or os.path.isdir(output):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        # A name that she did not choose never replaces a file.
        folder, (stem, _, suffixes) = output or Path(), download.name.partition(".")
        names = (folder / f"{stem}{f'-{n}' * (n > 1)}.{suffixes}" for n in count(1))
        output = next(name for name in names if not os.path.lexists(name))
    elif output.name.startswith("coreclue.sqlite"):
        raise BadInput(f"{output} is where games are kept. Choose another name.")
    write_file(output, download.content, made_from=made_from)
    say(f"Saved {output}.")


def register(app: typer.Typer) -> None:
    app.command("import")(import_)
    app.command()(export)
    app.command("print")(print_)
