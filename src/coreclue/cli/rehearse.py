"""`coreclue rehearse`: the case played many times by stand-ins."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from coreclue.cli.convert import Pages, progress_bar
from coreclue.cli.output import say, say_json, say_table
from coreclue.cli.workbench import MysteryPath, RulesetName
from coreclue.model.names import tidy

if TYPE_CHECKING:
    from coreclue.rehearsal.report import Rehearsal

_MOST_CLUES = 10


def rehearse(
    path: MysteryPath,
    party: Annotated[
        list[Path] | None,
        typer.Option(
            "--party", help="A file of investigators. May be repeated. By default, the mystery's own."
        ),
    ] = None,
    ruleset: RulesetName = None,
    runs: Annotated[int, typer.Option(help="How many times to play it.")] = 300,
    seed: Annotated[int, typer.Option(help="Gives it other dice.")] = 0,
    without: Annotated[
        list[str] | None, typer.Option(help="An investigator to leave out. May be repeated.")
    ] = None,
    more_foes: Annotated[int, typer.Option(help="Added to each fight. Below 0, taken away.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")] = False,
    pages: Pages = None,
    no_fight: Annotated[
        list[str] | None, typer.Option(help="A scene whose fight is left out. May be repeated.")
    ] = None,
) -> None:
    """Play a mystery many times with stand-in players, and say how it goes."""
    from coreclue.content.rulesets import load_ruleset
    from coreclue.exchange.reading import read_roster
    from coreclue.mystery.load import likely_ruleset, load_mystery, rules_for
    from coreclue.rehearsal import workers
    from coreclue.rehearsal.plan import avoiding, from_notes

    workers.check_runs(runs)
    rules = rules_for(path, ruleset, pages)
    # Under another game's rules its foes could not be read, and every run would be a walkover.
    likely = rules if ruleset else load_ruleset(likely_ruleset(path, pages))
    if guessed := likely.system is not rules.system:
        rules = likely
    sheets = [sheet for file in party or () for sheet in read_roster(file, rules)]
    plan = from_notes(rules, load_mystery(path, rules, pages).mystery, sheets, without or (), more_foes)
    plan = avoiding(plan, no_fight or ())
    if guessed:
        said = (
            f"These notes name no rules, and read like {rules.system.title}. If they are not, give --ruleset."
        )
        plan = plan.but(made_up=(said, *plan.made_up))
    with progress_bar("Rehearsing") as progress, closing(workers.rehearse(plan, runs, seed)) as answers:
        for answer in answers:
            progress(answer.runs, runs, f"They finish {answer.finished:.0%} of the time so far")
    if as_json:
        say_json(msgspec.to_builtins(answer))
    else:
        _show(answer)


def _show(answer: "Rehearsal") -> None:
    from coreclue.rehearsal.report import percent

    names = [measure.name for measure in answer.measures]

    def figures(values: dict[str, float]) -> list[str]:
        return [f"{values[name]:.1f}" if name in values else "" for name in names]

    for line in answer.summary:
        say(line)
    say()
    styles = (
        (
            each.name.capitalize(),
            *map(percent, (each.clean + each.costly, each.someone_down, each.beaten, each.stuck)),
        )
        for each in answer.styles
    )
    say_table(("Style", "Finish", "Someone down", "Do not win", "Stuck"), styles)
    say()
    scenes = (
        (each.title, percent(each.reached), f"{each.harm:.1f}", *figures(each.left)) for each in answer.scenes
    )
    say_table(("After the scene", "Reached", "Harm", *names), scenes)
    say()
    party = (
        (
            each.name,
            f"{each.clues + each.tests + each.care:.1f}",
            percent(each.down),
            *figures(each.at_finale),
        )
        for each in answer.investigators
    )
    say_table(("At the finale", "Moments", "Down", *names), party)
    seldom = [f"{percent(each.found)}, as {each.why}: {each.text}" for each in answer.seldom_clues]
    if len(seldom) > _MOST_CLUES:
        seldom[_MOST_CLUES:] = [f"And {len(seldom) - _MOST_CLUES} more, which --json lists."]
    for heading, lines in (
        ("Seldom found", seldom),
        ("Fights", answer.fights),
        ("Not played as written", answer.not_played),
    ):
        if lines:
            say(f"\n{heading}:")
            for line in lines:
                say(f"  {tidy(line)}")
    say(f"\n{answer.caution}")
