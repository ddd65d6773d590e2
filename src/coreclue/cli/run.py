"""`coreclue run`: a script of commands."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from coreclue.cli.output import say, say_json
from coreclue.content.text import MAX_TEXT, decode, read_text
from coreclue.model.attempt import GM
from coreclue.model.commands import parse_json
from coreclue.model.errors import BadInput, Refusal
from coreclue.table.game import table_in_memory
from coreclue.table.replies import refused


def run(
    script: Annotated[
        str, typer.Argument(help="A file with one JSON command on each line, or - for standard input.")
    ],
    ruleset: Annotated[str | None, typer.Option(help="A bundled ruleset, or a TOML file.")] = None,
    mystery: Annotated[Path | None, typer.Option(help="A file or folder of notes.")] = None,
    seed: Annotated[int | None, typer.Option(help="Makes the dice repeatable.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print each reply as JSON.")] = False,
) -> None:
    """Play a script of commands as the GM, in an empty game that is not stored."""
    table, all_well = table_in_memory(ruleset, mystery, seed), True
    for number, line in _lines(script):
        before = table.history.last
        try:
            reply = table.do(GM, parse_json(line))
        except Refusal as refusal:
            reply = refused(table.state, GM, refusal)
        all_well &= reply["ok"]
        if as_json:
            say_json(reply)
        elif not reply["ok"]:
            say(f"{'input' if script == '-' else script}:{number}: {reply['message']}", error=True)
        elif table.history.last is not before:
            for told in table.history.last.lines:
                if told.audience == GM:
                    say(told.text)
    raise typer.Exit(0 if all_well else 1)


def _lines(script: str) -> Iterator[tuple[int, str]]:
    lines = _typed() if script == "-" else read_text(Path(script)).split("\n")
    return ((number, line.strip()) for number, line in enumerate(lines, 1) if line.strip())


def _typed() -> Iterator[str]:
    """A line at a time, so that a program can read each reply before it sends the next command."""
    while line := sys.stdin.buffer.readline(MAX_TEXT + 1):
        if b"\0" in line:
            # UTF-16, which cannot be split at a byte.
            line += sys.stdin.buffer.read(MAX_TEXT)
        if len(line) > MAX_TEXT:
            raise BadInput(f"Standard input has a line longer than {MAX_TEXT // 1_000_000} MB.")
        yield from decode(line, "Standard input").removesuffix("\n").split("\n")
