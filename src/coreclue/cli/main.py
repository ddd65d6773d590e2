"""The `coreclue` command. Exit status: 0 fine, 1 a refused command or a checker error, 2 unusable input."""

import io
import multiprocessing
import sys

import typer

from coreclue.cli import convert, files, listing, odds, play, rehearse, rule, run, serve, workbench
from coreclue.cli.output import say
from coreclue.documents.pdf.process import work_if_asked
from coreclue.model.errors import BadInput
from coreclue.store.log import StoreFailure

app = typer.Typer(
    help="Run GUMSHOE mysteries: your laptop holds the secrets, the players' phones hold their characters.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(play.play)
app.command()(serve.serve)
app.command()(workbench.check)
app.command()(rehearse.rehearse)
app.command("map")(workbench.map_)
app.command()(workbench.new)
app.command()(convert.convert)
app.command()(run.run)
app.command()(rule.rule)
app.command("list")(listing.list_)
files.register(app)
app.add_typer(odds.app, name="odds")


def main() -> None:
    # In a frozen app, a rehearsal's workers are this very program.
    multiprocessing.freeze_support()
    work_if_asked()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # An old Windows console cannot show every character of every name.
            stream.reconfigure(errors="replace")
    try:
        app()
    except (BadInput, StoreFailure) as problem:
        say(str(problem), error=True)
        sys.exit(2)
