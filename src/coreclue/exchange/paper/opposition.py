"""Foes, hazards and Challenges, each as a panel: a kind, a name, and labelled lines."""

from collections.abc import Iterable

from coreclue.exchange.facts import facts, signed
from coreclue.exchange.paper.sheets import arms, rated
from coreclue.exchange.paper.typeset import Data
from coreclue.model.character import Sheet
from coreclue.model.deck import Foe, Hazard
from coreclue.model.effect import Outcome
from coreclue.model.mystery import WrittenChallenge
from coreclue.model.names import fold
from coreclue.model.ruleset import Ruleset
from coreclue.rules.effects.text import hazard_text


def panel(kind: str, name: str, lines: Iterable[tuple[str, object]], aside: str = "") -> Data:
    kept = [(label, str(value)) for label, value in lines if value]
    return {"kind": kind, "name": name, "aside": aside, "lines": kept}


def stat_block(ruleset: Ruleset, sheet: Sheet, kind: str) -> Data:
    abilities = (
        name + f" {n}" * rated(ruleset, name) + f" ({', '.join(within)})" * bool(within)
        for name, n in sheet.ratings.items()
        for within in [sheet.specialities.get(name, ())]
    )
    lines = [
        ("Abilities", ", ".join(abilities)),
        *(arms(ruleset, sheet) if kind == "Foe" else ()),
        *((label, value) for label, value in facts(sheet) if not _opens_a_line(label, sheet.notes)),
        ("", sheet.description),
        ("", sheet.notes),
    ]
    return panel(kind, sheet.name, lines, "minor" * sheet.minor)


def _opens_a_line(label: str, notes: str) -> bool:
    return any(fold(line).startswith(fold(label)) for line in notes.splitlines())


def quick_foe(foe: Foe) -> Data:
    lines = [
        ("Difficulty", f"Escape {foe.escape}, Other {foe.other}, Kill {foe.kill}"),
        ("Toll", str(foe.toll)),
        ("Numbers", foe.numbers),
        ("Cards", f"Minor: {foe.minor}. Major: {foe.major}."),
        *(
            (signed(each.by) + (" to rolls" if each.roll else " Difficulty"), each.when)
            for each in foe.adjustments
        ),
        ("", foe.notes),
    ]
    return panel("Foe", foe.name, lines, foe.rank)


def hazard(danger: Hazard) -> Data:
    cards = f"Minor: {danger.minor}. Major: {danger.major}."
    lines = [("", hazard_text(danger))] if danger.do else [("Cards", cards), ("", danger.notes)]
    return panel(
        "Hazard", danger.name, lines, "" if danger.do else f"{danger.ability}, Difficulty {danger.difficulty}"
    )


def challenge(written: WrittenChallenge) -> Data:
    return panel("Challenge", written.name, challenge_lines(written), written.ability)


def challenge_lines(written: WrittenChallenge) -> list[tuple[str, object]]:
    return [
        ("Bonus" if written.modifier > 0 else "Penalty", written.modifier and _modifier(written)),
        ("Edges", ", ".join(written.edges)),
        *((label, _outcome(written, outcome)) for outcome, label in _bands(written).items()),
        ("Extra Problem", written.extra_problem),
    ]


def _modifier(written: WrittenChallenge) -> str:
    return signed(written.modifier) + f" if {written.modifier_if}" * bool(written.modifier_if)


def _outcome(written: WrittenChallenge, outcome: Outcome) -> str:
    text = written.outcomes.get(outcome, "")
    unsaid = [f"Gain “{title}”." for title in written.gains.get(outcome, ()) if fold(title) not in fold(text)]
    return " ".join([text, *unsaid]).strip() or "—"


def _bands(written: WrittenChallenge) -> dict[Outcome, str]:
    advance, hold = written.advance, written.hold
    if advance is None:
        return {outcome: outcome.title() for outcome in written.outcomes}
    bands: dict[Outcome, str] = {"advance": f"Advance {advance}+"}
    if hold is not None and hold < advance:
        bands["hold"] = f"Hold {hold}" + f"–{advance - 1}" * (hold < advance - 1)
    bands["setback"] = f"Setback {(advance if hold is None else hold) - 1} or less"
    return bands
