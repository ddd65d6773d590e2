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


def tally(ruleset: Ruleset, sheet: Sheet, players: int, general_budget: int | None = None) -> Build:
    general = {
        name: rating for name, rating in sheet.ratings.items() if not ruleset.ability(name).investigative
    }
    free = sum(1 for name, rating in general.items() if rating and ruleset.goes_below_zero(name))
    spent = {
        "investigative": sum(sheet.ratings.values()) - sum(general.values()),
        "general": sum(general.values()) - free,
    }
    budget = {
        "investigative": investigative_budget(ruleset, players),
        "general": general_budget or ruleset.budgets.general,
    }
    faults = [
        f"{spent[kind] - budget[kind]} over the {kind} budget."
        for kind in spent
        if spent[kind] > budget[kind]
    ]
    highest, second, *_ = [*sorted(general.values(), reverse=True), 0, 0]
    if ruleset.game == "one-2-one":
        nerve = ruleset.one_two_one.nerve
        faults += (
            [f"A new detective has at most 2 dice in an ability, and this one has {highest}."]
            if highest > 2
            else []
        )
        faults += (
            [f"{' and '.join(nerve)} start with at most 3 dice between them."]
            if sum(sheet.rating(ruleset, name) for name in nerve) > 3
            else []
        )
    elif highest > 2 * second and ruleset.game == "standard":
        faults.append("The highest general rating is more than twice the next.")
    return Build(
        spent["investigative"], budget["investigative"], spent["general"], budget["general"], tuple(faults)
    )
