"""`convert`: any readable document as Markdown."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from coreclue.cli.output import say
from coreclue.model.errors import BadInput
from coreclue.model.names import counted

Pages = Annotated[str | None, typer.Option("--pages", help="The pages of a PDF to read, such as 12-40.")]


@contextmanager
def progress_bar(doing: str = "Reading") -> Iterator[Callable[..., None]]:
    """Shows, on a terminal, how far a job has got. It is told what is done, the total, and perhaps new words."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(doing, total=None)
        yield lambda done, total, words=doing: bar.update(
            task, completed=done, total=total, description=words
        )


def convert(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A PDF, or another document.")],
    pages: Pages = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", metavar="CASE.md", help="Where to write. By default, beside the document."),
    ] = None,
) -> None:
    """Write a document as Markdown, with its pictures beside it."""
    from coreclue.documents import formats
    from coreclue.documents.saving import save

    target = output or file.parent / f"{file.stem}.md"
    if not output and target.exists():
        raise BadInput(
            f"{target} is already there, and may hold your edits. Say where to write with --output."
        )
    with progress_bar() as progress:
        converted = formats.convert(file, pages, progress)
    save(converted, target, file)
    for warning in converted.warnings:
        say(warning, error=True)
    pictures = f", with {counted(len(converted.pictures), 'picture')} beside it" if converted.pictures else ""
    say(f"Wrote {target}{pictures}.")
