"""`coreclue odds`: questions from options or a TOML file, answers as tables."""

import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import Annotated, Any

import msgspec
import typer

from coreclue import odds
from coreclue.cli.output import say, say_json, say_table
from coreclue.content.text import read_text
from coreclue.model.errors import BadInput
from coreclue.model.names import listed
from coreclue.odds.fights.solve import ASSUMED, read_fight, work_out
from coreclue.odds.fights.values import FightOdds

app = typer.Typer(
    help="Work out the odds of a test, a contest, a chase, a fight or a Challenge.", no_args_is_help=True
)

QUIET_SECONDS = 0.5

AsJson = Annotated[bool, typer.Option("--json", help="Print the answer as JSON.")]
File = Annotated[Path, typer.Argument(help="A TOML file that describes it.")]
MaybeFile = Annotated[Path | None, typer.Argument(help="A TOML file with the same keys as the options.")]
Difficulty = Annotated[int | None, typer.Option(help="4 if left out.")]
Modifier = Annotated[int | None, typer.Option(help="Added to the roll: -1 for someone Hurt.")]
Pool = Annotated[int | None, typer.Option(help="The points that they have to spend.")]
Spend = Annotated[str | None, typer.Option(help='Points on each roll, or "best".')]


@app.command("test")
def test_(
    file: MaybeFile = None,
    difficulty: Difficulty = None,
    spend: Annotated[int | None, typer.Option(help="A spend to include.")] = None,
    pool: Pool = None,
    modifier: Modifier = None,
    loss: Annotated[int | None, typer.Option(help="Makes it a Stability test that risks this many.")] = None,
    already_lost: Annotated[int | None, typer.Option(help="The scene's worst Stability loss so far.")] = None,
    as_json: AsJson = False,
) -> None:
    """A test, by spend. With --loss, the Stability spend that loses least."""
    asked = _toml(file) | _given(
        difficulty=difficulty, spend=spend, pool=pool, modifier=modifier, loss=loss, already_lost=already_lost
    )
    if "loss" in asked:
        if "spend" in asked:
            raise BadInput("A Stability test is shown for every spend, so leave the spend out.")
        risk = odds.stability(asked)
        if not _as_json(risk, as_json):
            rows = ((r.spend, _percent(r.success), f"{r.expected_loss:.2f}") for r in risk.by_spend)
            say_table(("Spend", "Success", "Expected loss, with the spend"), rows)
            say(f"Spending {risk.best_spend} loses least.")
    elif not _as_json(roll := odds.test(asked), as_json):
        say_table(("Spend", "Success"), ((row.spend, _percent(row.success)) for row in roll.by_spend))


@app.command()
def contest(
    file: Annotated[Path | None, typer.Argument(help='A TOML file with "first" and "second" tables.')] = None,
    first_pool: Pool = None,
    first_spend: Spend = None,
    first_difficulty: Difficulty = None,
    second_pool: Pool = None,
    second_spend: Spend = None,
    second_difficulty: Difficulty = None,
    as_json: AsJson = False,
) -> None:
    """A contest, in which the first to fail loses."""
    asked = _toml(file)
    for key, pool, spend, difficulty in (
        ("first", first_pool, first_spend, first_difficulty),
        ("second", second_pool, second_spend, second_difficulty),
    ):
        if isinstance(side := asked.get(key, {}), dict):
            asked[key] = side | _given(pool=pool, spend=_number(spend), difficulty=difficulty)
    if _as_json(answer := odds.contest(asked), as_json):
        return
    rows = (
        (side.name, _percent(side.wins), f"{side.points_spent:.1f}", _first_few(side.spends))
        for side in (answer.first, answer.second)
    )
    say_table(("Side", "Wins", "Points spent", "Spends, roll by roll"), rows)
    say(f"Expect {answer.rounds:.1f} rounds.")


@app.command()
def chase(file: File, as_json: AsJson = False) -> None:
    """A chase with a Lead."""
    asked = _toml(file)
    with _from(file):
        answer = odds.chase(asked)
    if not _as_json(answer, as_json):
        say(f"The runner gets away {_percent(answer.escapes)} of the time (exact).")
        say(f"Expect {answer.exchanges:.1f} exchanges, if each spends the same while their pool lasts.")


@app.command()
def fight(
    file: File,
    simulate: Annotated[
        bool, typer.Option("--simulate", help="Simulate it even if it can be solved.")
    ] = False,
    trials: Annotated[int | None, typer.Option(help="How many fights to simulate, at most.")] = None,
    seed: Annotated[int | None, typer.Option(help="Gives a simulation other dice.")] = None,
    as_json: AsJson = False,
) -> None:
    """A standard fight, with any number on each side."""
    asked = {"advise": True} | _toml(file) | _given(simulate=simulate or None, trials=trials, seed=seed)
    with _from(file), _progress(shown=not as_json) as progress:
        answer = work_out(read_fight(asked, {}), progress=progress)
    if not _as_json(answer, as_json):
        _show_fight(answer)


def _show_fight(answer: FightOdds) -> None:
    how = "exact"
    if answer.interval:
        low, high = answer.interval.low, answer.interval.high
        how = f"simulated: {answer.trials:,} fights, 95% interval {low:.2%} to {high:.2%}"
    say(f"The party wins {_percent(answer.party_wins)} of the time ({how}).")
    say(f"It wins with everyone standing {_percent(answer.clean_win)} of the time.")
    if answer.rounds is None:
        say(f"Nobody can win {_percent(answer.stalemate)} of the time: those left cannot harm each other.")
    else:
        say(f"Expect {answer.rounds:.1f} rounds.")
    rows = (
        (
            each.name,
            *map(_percent, (each.down, each.hurt, each.seriously_wounded, each.dead)),
            f"{each.points_spent:.1f}",
            "" if each.best_spend is None else each.best_spend,
        )
        for each in (*answer.party, *answer.foes)
    )
    say_table(("Fighter", "Down", "Hurt", "Seriously\nwounded", "Dead", "Points\nspent", "Best\nspend"), rows)
    say(ASSUMED)
    say(f"Left out: {listed(answer.left_out)}.")


@app.command("quick-fight")
def quick_fight(file: File, as_json: AsJson = False) -> None:
    """A QuickShock fight."""
    asked = _toml(file)
    with _from(file):
        answer = odds.quick_fight(asked)
    if not _as_json(answer, as_json):
        say(f"Victory: {_percent(answer.victory)} (exact).")
        rows = (
            (f.name, *map(_percent, (f.success, f.minor, f.major, f.end, f.benefit))) for f in answer.party
        )
        say_table(("Fighter", "Success", "Minor card", "Major card", "The end", "Fight Benefit"), rows)


@app.command()
def challenge(
    file: MaybeFile = None,
    dice: Annotated[int | None, typer.Option(help="The ability's dice.")] = None,
    advance: Annotated[int | None, typer.Option(help="The lowest total that is an Advance.")] = None,
    hold: Annotated[int | None, typer.Option(help="The lowest total that is a Hold.")] = None,
    modifier: Annotated[int | None, typer.Option(help="Bonuses less penalties.")] = None,
    as_json: AsJson = False,
) -> None:
    """A One-2-One Challenge, with and without an Edge or an Extra Problem."""
    answer = odds.challenge(_toml(file) | _given(dice=dice, advance=advance, hold=hold, modifier=modifier))
    if _as_json(answer, as_json):
        return
    ways = {
        "None": answer.plain,
        "Edge": answer.with_edge,
        "Extra Problem": answer.with_extra_problem,
        "Both": answer.with_both,
    }
    rows = (
        (way, *map(_percent, (o.advance, o.hold, o.setback, o.push, o.extra_problem)))
        for way, o in ways.items()
    )
    say_table(("Extra dice", "Advance", "Hold", "Setback", "Push", "Takes the Problem"), rows)


def _toml(file: Path | None) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(file)) if file else {}
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{file} is not valid TOML: {error}.") from None


def _given(**options: object) -> dict[str, Any]:
    return {key: value for key, value in options.items() if value is not None}


def _number(text: str | None) -> int | str | None:
    try:
        return int(text or "")
    except ValueError:
        return text


@contextmanager
def _from(file: Path) -> Iterator[None]:
    try:
        yield
    except BadInput as problem:
        raise BadInput(f"{file}: {problem}") from None


@contextmanager
def _progress(shown: bool) -> Iterator[Callable[[float], None]]:
    """Appears only once the wait is long enough to notice, and only in a terminal."""
    from rich.console import Console
    from rich.progress import Progress

    console, began = Console(stderr=True), monotonic()
    bar = Progress(console=console, transient=True)
    task = bar.add_task("Working it out", total=1)

    def update(done: float) -> None:
        if shown and console.is_terminal and monotonic() - began >= QUIET_SECONDS:
            bar.update(task, completed=done)
            bar.start()

    try:
        yield update
    finally:
        if bar.live.is_started:
            bar.stop()


def _as_json(answer: object, wanted: bool) -> bool:
    if wanted:
        say_json(msgspec.to_builtins(answer))
    return wanted


def _percent(chance: float) -> str:
    """Never rounds a chance away, nor up to a certainty."""
    if 1e-12 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{chance:.1%}"


def _first_few(spends: tuple[int, ...]) -> str:
    return ", ".join(map(str, spends[:8])) + ", …" * (len(spends) > 8) or "nothing"
