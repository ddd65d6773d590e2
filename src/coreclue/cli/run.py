"""`coreclue run`: a script of commands."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from coreclue.cli.output import say, say_json
from coreclue.content.text import MAX_TEXT, decode, plain_syntax, read_text
from coreclue.model.attempt import GM
from coreclue.model.commands import parse_json
from coreclue.model.errors import BadInput, Refusal
from coreclue.table.game import table_in_memory
from coreclue.table.replies import refused

_COMMENT = re.compile(r"^[ \t]*(?:#|//).*", re.M)
_NEXT = re.compile(r"[^\s\[\],]")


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
    text = "" if script == "-" else _COMMENT.sub("", read_text(Path(script)))
    if re.match(r"\s*(?:\[\s*\{|\{ *\n)", text):
        return iter(list(_laid_out(text, script)))
    lines = _typed() if script == "-" else text.split("\n")
    return ((number, line.strip()) for number, line in enumerate(lines, 1) if line.strip())


def _laid_out(text: str, name: str) -> Iterator[tuple[int, str]]:
    """Commands in an array, or spread over several lines as an editor formats them."""
    decoder, start, end, line = json.JSONDecoder(), 0, 0, 1
    while found := _NEXT.search(text, end):
        line, start = line + text.count("\n", start, found.start()), found.start()
        try:
            end = decoder.raw_decode(text, start)[1]
        except (ValueError, RecursionError) as error:
            place, cause = getattr(error, "lineno", line), getattr(error, "msg", "it is too large")
            raise BadInput(f"{name}, line {place}: this is not valid JSON ({cause}).") from None
        yield line, text[start:end]


def _typed() -> Iterator[str]:
    """A line at a time, so that a program can read each reply before it sends the next command."""
    while line := sys.stdin.buffer.readline(MAX_TEXT + 1):
        if b"\0" in line:
            # UTF-16, which cannot be split at a byte.
            line += sys.stdin.buffer.read(MAX_TEXT)
        if len(line) > MAX_TEXT:
            raise BadInput(f"Standard input has a line longer than {MAX_TEXT // 1_000_000} MB.")
        text = plain_syntax(decode(line, "Standard input"))
        yield from _COMMENT.sub("", text).removesuffix("\n").split("\n")
