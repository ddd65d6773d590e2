"""Build budgets. They only ever warn."""

from coreclue.model.character import Sheet
from coreclue.model.ruleset import Ruleset
from coreclue.model.value import Value


class Build(Value):
    investigative: int
    investigative_budget: int
    general: int
    general_budget: int
    faults: tuple[str, ...]


def investigative_budget(ruleset: Ruleset, players: int) -> int:
    shares = ruleset.budgets.investigative_share
    share = shares[min(max(players, 1), len(shares)) - 1]
    count = sum(ruleset.ability(name).investigative for name in ruleset.abilities)
    # Whole numbers throughout: in floating point, 55% of 100 rounds up to 56.
    return -(-count * share // 100)


def tally(ruleset: Ruleset, sheet: Sheet, players: int) -> Build:
    general = {
        name: rating for name, rating in sheet.ratings.items() if not ruleset.ability(name).investigative
    }
    free = sum(1 for name, rating in general.items() if rating and ruleset.track_of(name))
    spent = {
        "investigative": sum(sheet.ratings.values()) - sum(general.values()),
        "general": sum(general.values()) - free,
    }
    budget = {"investigative": investigative_budget(ruleset, players), "general": ruleset.budgets.general}
    faults = [
        f"{spent[kind] - budget[kind]} over the {kind} budget."
        for kind in spent
        if spent[kind] > budget[kind]
    ]
    highest, second, *_ = [*sorted(general.values(), reverse=True), 0, 0]
    if highest > 2 * second:
        faults.append("The highest general rating is more than twice the next.")
    return Build(
        spent["investigative"], budget["investigative"], spent["general"], budget["general"], tuple(faults)
    )
