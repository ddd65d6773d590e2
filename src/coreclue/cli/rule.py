"""`coreclue rule`: looks a rule up."""

import shutil
import textwrap
from typing import Annotated

import typer

from coreclue.cli.output import say, say_json
from coreclue.model.names import shortened

_LONGEST = 200


def rule(
    words: Annotated[list[str], typer.Argument(help="A name or a question, such as: how do I heal")],
    ruleset: Annotated[str, typer.Option(help="A bundled ruleset, or a TOML file.")] = "standard",
    as_json: Annotated[bool, typer.Option("--json", help="Print every match as a JSON array.")] = False,
) -> None:
    """Look up a rule, an ability, a condition or a card, with the figures of one ruleset."""
    from coreclue.content.rulesets import load_ruleset
    from coreclue.model.state import new_game
    from coreclue.model.value import Document
    from coreclue.views.rulebook.entries import search_rules
    from coreclue.views.viewers import Gm

    rules, question = load_ruleset(ruleset), shortened(" ".join(words), _LONGEST)
    found = search_rules(new_game(Document(rules)), Gm(), question)
    if as_json:
        say_json([{"title": each.title, "text": "\n\n".join(each.paragraphs)} for each in found])
    elif found:
        best, width = found[0], min(shutil.get_terminal_size().columns, 100)
        others = dict.fromkeys(each.title for each in (*found[1:], *best.see) if each.title != best.title)
        also = [f"See also: {'; '.join(others)}."] if others else []
        say("\n\n".join(textwrap.fill(each, width) for each in (best.title, *best.paragraphs, *also)))
    if not found:
        say(
            f'The {rules.name} rules have nothing on "{question}". Try other words, or --ruleset.', error=True
        )
        raise typer.Exit(1)
