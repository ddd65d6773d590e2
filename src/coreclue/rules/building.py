"""Making a character: what the ratings cost, what comes free, and which rules the build breaks. It only ever warns."""

from collections.abc import Iterable

from coreclue.model.character import Character, Sheet
from coreclue.model.effect import Card
from coreclue.model.names import find, listed
from coreclue.model.reuse import CHARACTERS, reused
from coreclue.model.ruleset import Ability, Cherry, Ruleset, Template
from coreclue.model.value import Value

EXOTIC_SURCHARGE = 4
CHERRY_AT = 8
# The most dice that a new detective has in one ability, and in those of their nerve together.
FIRST_DICE, FIRST_NERVE = 2, 3
BUDGETS = ("investigative", "general", "special")


class Build(Value):
    investigative: int
    investigative_budget: int
    general: int
    general_budget: int
    faults: tuple[str, ...]
    special: int = 0
    special_budget: int = 0


def investigative_budget(ruleset: Ruleset, players: int) -> int:
    shares = ruleset.budgets.investigative_share
    share = shares[min(max(ruleset.switches.regular_players or players, 1), len(shares)) - 1]
    count = sum(ruleset.ability(name).investigative for name in ruleset.abilities)
    # Whole numbers throughout: in floating point, 55% of 100 rounds up to 56.
    return ruleset.switches.investigative_points or -(-count * share // 100)


def template_names(ruleset: Ruleset, sheet: Sheet) -> tuple[str, ...]:
    return tuple(name for given in sheet.templates if (name := find(given, ruleset.templates)))


def templates(ruleset: Ruleset, sheet: Sheet) -> list[Template]:
    return [ruleset.templates[name] for name in template_names(ruleset, sheet)]


def starting_problems(ruleset: Ruleset) -> dict[str, Card]:
    """By title. The ruleset's alone: those in the GM's notes are secrets."""
    return {card.shown_title: card for card in ruleset.deck.cards.values() if "starting" in card.tags}


def cherries(ruleset: Ruleset, sheet: Sheet) -> dict[str, Cherry]:
    return {
        name: cherry
        for name, cherry in ruleset.cherries.items()
        if sheet.rating(ruleset, cherry.ability) >= CHERRY_AT
    }


def cards_due(ruleset: Ruleset, sheet: Sheet) -> list[str]:
    """The titles of the cards that come with their abilities and cherries."""
    titles = [ruleset.ability(name).card for name, rating in sheet.ratings.items() if rating]
    titles += [cherry.card for cherry in cherries(ruleset, sheet).values()]
    return list(dict.fromkeys(filter(None, titles)))


def _bought(ruleset: Ruleset, sheet: Sheet) -> dict[str, int]:
    """Their ratings without contacts and covers, whose points were paid for in the ability that they came from."""
    return {name: rating for name, rating in sheet.ratings.items() if not ruleset.is_store(name)}


def free_points(ruleset: Ruleset, sheet: Sheet) -> dict[str, int]:
    """The points that they get for nothing, by the ruleset's name for each ability that the game has."""
    tracks = {track.ability: 1 for track in ruleset.tracks.values() if track.bands}
    in_game = {ruleset.ability(name).name for name in ruleset.abilities}
    free: dict[str, int] = {}
    for grants in (
        tracks,
        ruleset.budgets.free,
        *(cherry.free for cherry in cherries(ruleset, sheet).values()),
    ):
        for name, points in ((ruleset.ability(name).name, points) for name, points in grants.items()):
            if name in in_game:
                free[name] = free.get(name, 0) + points
    return free


def with_free_points(ruleset: Ruleset, bought: Sheet) -> Sheet:
    """The sheet whose ratings are those bought, plus what comes free."""
    ratings = {ruleset.ability(name).name: points for name, points in bought.ratings.items() if points}

    def adding(free: dict[str, int]) -> Sheet:
        return bought.but(
            ratings=ratings | {name: ratings.get(name, 0) + points for name, points in free.items()}
        )

    # Free Health can be what reaches a cherry.
    return adding(free_points(ruleset, adding(free_points(ruleset, Sheet("")))))


def _half(points: int) -> int:
    return -(-points // 2)


def budget_of(ability: Ability) -> str:
    return "special" if ability.special else ability.kind


def half_price(ruleset: Ruleset, sheet: Sheet, ability: str) -> bool:
    cheap = tuple(name for each in templates(ruleset, sheet) for name in each.half_price)
    return bool(cheap) and ruleset.among(ability, cheap)


def _spent(ruleset: Ruleset, sheet: Sheet) -> dict[str, int]:
    free = free_points(ruleset, sheet)
    whole = dict.fromkeys(BUDGETS, 0)
    halved = dict(whole)
    for name, rating in _bought(ruleset, sheet).items():
        ability = ruleset.ability(name)
        points = max(rating - free.get(ability.name, 0), 0)
        budget = budget_of(ability)
        whole[budget] += EXOTIC_SURCHARGE if ability.exotic and points else 0
        if half_price(ruleset, sheet, name):
            halved[budget] += points
        elif ruleset.roles.fleeing and ruleset.same(name, ruleset.roles.fleeing):
            at_cost = min(points, 2 * sheet.rating(ruleset, ruleset.roles.dodge))
            whole[budget] += at_cost + _half(points - at_cost)
        else:
            whole[budget] += points
    return {budget: points + _half(halved[budget]) for budget, points in whole.items()}


def specialities_held(ability: Ability, rating: int) -> int:
    table = (0, *ability.specialities)
    if rating < len(table) or len(table) == 1:
        return table[min(rating, len(table) - 1)]
    # Two steps, so that "one more for every 2 points" carries on too.
    pair = table[-1] - table[-3] if len(table) > 2 else 2 * table[-1]
    beyond = rating - len(table) + 1
    return (table[-1] if beyond % 2 == 0 else table[-2]) + pair * _half(beyond)


@reused(CHARACTERS)
def tally(
    ruleset: Ruleset, sheet: Sheet, players: int, general_budget: int | None = None, earned: int = 0
) -> Build:
    """What the build costs, and the rules that it breaks. `earned` is what improvement has paid for since."""
    spent = _spent(ruleset, sheet)
    budget = {
        "investigative": investigative_budget(ruleset, players),
        "general": general_budget or ruleset.switches.general_points or ruleset.budgets.general,
        "special": ruleset.budgets.special,
    }
    over = {kind: points - budget[kind] for kind, points in spent.items() if points > budget[kind]}
    faults = [
        f"{points} over the {kind} budget." for kind, points in over.items() if sum(over.values()) > earned
    ]
    faults += _shape_faults(ruleset, sheet) if not earned or ruleset.system.second_highest_rule else []
    for template in templates(ruleset, sheet):
        short = [
            f"{name} {least}"
            for name, least in template.minimums.items()
            if sheet.rating(ruleset, name) < least
        ]
        faults += [f"That {template.kind} needs {listed(short)}."] if short else []
    for name, named in sheet.specialities.items():
        ability = ruleset.ability(name)
        if ability.specialities and len(named) > (
            room := specialities_held(ability, sheet.rating(ruleset, name))
        ):
            faults.append(f"{name} at that rating holds {room}, and {len(named)} are named.")
    return Build(
        spent["investigative"],
        budget["investigative"],
        spent["general"],
        budget["general"],
        tuple(faults),
        spent["special"],
        budget["special"],
    )


def is_skill(ability: Ability) -> bool:
    """Whether the limits on general ratings count it. A stock of covers or contacts is no measure of skill."""
    return not (ability.investigative or ability.never_refreshes)


def may_rise(ruleset: Ruleset, skills: dict[str, int], candidates: Iterable[str]) -> list[str]:
    """Those of the candidates that a new investigator with these general ratings could put a point into."""
    highest, second, *_ = [*sorted(skills.values(), reverse=True), 0, 0]
    allowed = list(candidates)
    if ruleset.system.dice_ratings:
        nerve = [ruleset.ability(name).name for name in ruleset.one_two_one.nerve]
        full = nerve if sum(skills.get(name, 0) for name in nerve) >= FIRST_NERVE else []
        return [name for name in allowed if skills.get(name, 0) < FIRST_DICE and name not in full]
    if not ruleset.system.second_highest_rule or not highest or highest < 2 * second:
        return allowed
    lower = [name for name in allowed if skills.get(name, 0) < highest]
    # Once the highest is more than twice the next, only a point in the next one helps.
    return sorted(lower, key=lambda name: skills.get(name, 0))[-1:] if highest > 2 * second else lower


def _shape_faults(ruleset: Ruleset, sheet: Sheet) -> list[str]:
    general = (rating for name, rating in sheet.ratings.items() if is_skill(ruleset.ability(name)))
    highest, second, *_ = [*sorted(general, reverse=True), 0, 0]
    faults, nerve = [], ruleset.one_two_one.nerve
    if ruleset.system.second_highest_rule and highest > 2 * second:
        faults.append("The highest general rating is more than twice the next.")
    if ruleset.system.dice_ratings:
        if highest > FIRST_DICE:
            faults.append(
                f"A new detective has at most {FIRST_DICE} dice in an ability, and this one has {highest}."
            )
        if sum(sheet.rating(ruleset, name) for name in nerve) > FIRST_NERVE:
            faults.append(f"{listed(nerve)} start with at most {FIRST_NERVE} dice between them.")
    return faults


def with_tracks(ruleset: Ruleset, sheet: Sheet) -> Sheet:
    """The sheet with any of this game's tracks that it lacks, as high as its Stability or else its Health."""
    tracks = {role: track.ability for role, track in ruleset.tracks.items() if track.bands}
    ratings = (sheet.rating(ruleset, tracks[role]) for role in ("stability", "health") if role in tracks)
    model = next(filter(None, ratings), 0)
    usual = ("health", "stability")
    lacking = [
        name for role, name in tracks.items() if model and role not in usual and not sheet.own(ruleset, name)
    ]
    return sheet.but(ratings=sheet.ratings | dict.fromkeys(lacking, model))


def replacement_budget(ruleset: Ruleset, earlier: Character) -> int | None:
    """The general budget of a replacement in Forgiving mode: the earlier one's, plus all that they had earned."""
    if not ruleset.switches.forgiving:
        return None
    earned = earlier.marks.get("improved", 0) + earlier.marks.get("improvement", 0)
    return earlier.marks.get("budget", ruleset.budgets.general) + earned
