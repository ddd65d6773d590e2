"""`check`, `map` and `new`: the commands for working on a mystery away from the table."""

import json
import re
import sys
from collections.abc import Sized
from enum import StrEnum
from importlib import resources
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coreclue.cli.convert import Pages
from coreclue.cli.output import write_standard_output
from coreclue.content.writing import write_file
from coreclue.model.errors import BadInput
from coreclue.model.names import counted

if TYPE_CHECKING:
    from rich.console import Console

    from coreclue.model.mystery import Mystery
    from coreclue.mystery.check.report import Report

MysteryPath = Annotated[Path, typer.Argument(metavar="MYSTERY", help="A file or a folder of notes.")]
RulesetName = Annotated[
    str | None,
    typer.Option(
        "--ruleset",
        help="A bundled ruleset's name, or a TOML file. By default, what the notes name, or standard.",
    ),
]

_COLOURS = {"solvable": "green", "blocked": "red", "unknown": "yellow"}
_COLOURS |= {"error": "red", "warning": "yellow", "advice": "cyan"}
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_RULESET = """\
# Your own game. Use it with --ruleset and this file's name.
# Whatever you leave out comes from the ruleset that it extends.
extends = "standard"

# Abilities that your game adds. Aliases are other names that notes and sheets may use.
[catalogue]
Folklore = { kind = "investigative", category = "Academic", aliases = ["Legends"] }

[switches]
# Tell players the Difficulty before they spend.
show_difficulty = false

# Weapons, by damage modifier. Harm is blunt, blade or bullet.
[weapons]
boathook = { damage = 0, harm = "blunt" }
"""


class Format(StrEnum):
    svg = "svg"
    mermaid = "mermaid"


def check(
    path: MysteryPath,
    party: Annotated[
        list[Path] | None,
        typer.Option("--party", help="A roster or other file of investigators. May be repeated."),
    ] = None,
    ruleset: RulesetName = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")] = False,
    pages: Pages = None,
) -> None:
    """Say whether a mystery can be solved, and what to mend."""
    from coreclue.exchange.reading import read_roster
    from coreclue.mystery.check.as_json import as_json as report_as_json
    from coreclue.mystery.check.report import check as check_mystery
    from coreclue.mystery.load import load_mystery, rules_for

    rules = rules_for(path, ruleset, pages)
    sheets = [sheet for file in party or () for sheet in read_roster(file, rules)]
    mystery = load_mystery(path, rules, pages).mystery
    report = check_mystery(mystery, rules, sheets)
    if as_json:
        print(json.dumps(report_as_json(mystery, report)))
    else:
        _print_report(mystery, report, pushes=bool(rules.switches.pushes))
    if any(finding.severity == "error" for finding in report.findings):
        raise typer.Exit(1)


def _plain(text: str) -> str:
    """Her text must not steer the terminal, nor fail in one that lacks its letters."""
    encoding = sys.stdout.encoding or "utf-8"
    return _CONTROLS.sub(" ", text).encode(encoding, "replace").decode(encoding)


def _print_report(mystery: "Mystery", report: "Report", pushes: bool) -> None:
    from rich.console import Console
    from rich.text import Text

    console = Console(markup=False, emoji=False, highlight=False)

    def say(*parts: tuple[str, str]) -> None:
        console.print(Text.assemble(*((_plain(text), style) for text, style in parts)), soft_wrap=True)

    def titles(ids: tuple[str, ...], between: str) -> str:
        return between.join(mystery.scene_by_id[id].title for id in ids)

    counts = [
        counted(len(mystery.scenes), "scene"),
        counted(sum(len(scene.leads_to) for scene in mystery.scenes), "link"),
        f"{counted(len(mystery.clues), 'clue')} ({sum(clue.core for clue in mystery.clues)} core)",
        counted(len(mystery.handouts), "handout"),
        counted(len(mystery.foes) + len(mystery.deck.foes), "foe"),
    ]
    others: dict[str, Sized] = {
        "hazard": mystery.deck.hazards,
        "card": mystery.deck.cards,
        "Challenge": mystery.challenges,
        "Source": mystery.sources,
        "reaction": mystery.reactions,
    }
    counts += [counted(len(things), noun) for noun, things in others.items() if things]
    say((mystery.title, "bold"), (f": {', '.join(counts)}", ""))
    say((report.summary, f"bold {_COLOURS[report.verdict]}"))
    if report.with_every_ability != report.verdict:
        say(("With every ability: ", "bold"), (report.with_every_ability, ""))
    if report.route:
        say(("Route: ", "bold"), (titles(report.route, " > "), ""))
        say(("Routes: ", "bold"), (f"{'at least ' * report.routes_capped}{report.routes:,}", ""))
        say(("Chokepoints: ", "bold"), (titles(report.chokepoints, "; ") or "no scene", ""))
    _print_tables(console, report, pushes)
    say()
    for finding in report.findings:
        where = f"{finding.file}:{finding.line}: "
        kind = (f"{finding.severity}: ", _COLOURS[finding.severity])
        say((where, "bold"), kind, (finding.message, ""), (f" [{finding.code}]", "dim"))
    errors, warnings = (sum(f.severity == kind for f in report.findings) for kind in ("error", "warning"))
    say((f"{counted(errors, 'error')}, {counted(warnings, 'warning')}.", "bold"))


def _print_tables(console: "Console", report: "Report", pushes: bool) -> None:
    from rich.table import Table

    unit, pool = ("Pushes", "Party's Pushes") if pushes else ("Points", "Party's pool")
    tables: dict[tuple[str, ...], list[tuple[object, ...]]] = {
        ("Character", "Clues", "Core", "Theirs alone", "Spends", unit, "If absent"): [
            (c.name, len(c.clues), c.core, len(c.only), c.spends, c.pool, c.verdict_without)
            for c in report.characters
        ],
        ("Spends on offer", "Clues", unit, pool): [
            (s.ability, s.clues, s.points, "-" if s.pool is None else s.pool) for s in report.spends
        ],
    }
    for headings, rows in tables.items():
        if rows:
            table = Table(*headings, box=None, pad_edge=False)
            for row in rows:
                table.add_row(*(_plain(str(cell)) for cell in row))
            console.print("", table)


def map_(
    path: MysteryPath,
    format_: Annotated[
        Format | None, typer.Option("--format", help="By default, what the output's name says, or SVG.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file to write, instead of standard output.")
    ] = None,
    ruleset: RulesetName = None,
    pages: Pages = None,
) -> None:
    """Draw a mystery's scenes and links, as SVG or Mermaid."""
    from coreclue.campaigns.exports import input_files
    from coreclue.mystery.load import load_mystery, rules_for
    from coreclue.mystery.map.diagram import to_mermaid, to_svg

    mystery = load_mystery(path, rules_for(path, ruleset, pages), pages).mystery
    suffix = output.suffix.lower() if output and str(output) != "-" else ".svg"
    if not format_ and suffix not in (".svg", ".mmd", ".mermaid"):
        raise BadInput(f"Cannot tell the format of {output}. End its name in .svg or .mmd, or give --format.")
    as_svg = format_ == Format.svg if format_ else suffix == ".svg"
    drawing = (to_svg(mystery) if as_svg else to_mermaid(mystery)).encode()
    if not output or str(output) == "-":
        write_standard_output(drawing)
    else:
        write_file(output, drawing, made_from=input_files(path, ruleset))


def new(
    path: Annotated[Path, typer.Argument(help="A new .md file for a mystery, or .toml for a ruleset.")],
) -> None:
    """Start a mystery or a ruleset from a commented example."""
    path = path if path.suffix or path.is_dir() else path.with_name(f"{path.name}.md")
    if path.is_dir():
        raise BadInput(f"{path} is a folder. Name the new file, such as {path / 'mystery.md'}.")
    if path.suffix.lower() == ".toml":
        write_file(path, _RULESET.encode(), replace=False)
        print(_plain(f"Wrote {path}. Use it with: --ruleset {path}"))
    elif path.suffix.lower() in (".md", ".markdown", ".txt"):
        starter = resources.files("coreclue.content").joinpath("starter.md")
        write_file(path, starter.read_bytes(), replace=False)
        print(_plain(f"Wrote {path}. Make it your own, then run: coreclue check {path}"))
    else:
        raise BadInput(f"Cannot start {path}. End its name in .md for a mystery, or .toml for a ruleset.")
