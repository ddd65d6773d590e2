"""Made-up investigators, for a mystery that has no party yet."""

from collections.abc import Iterable

from coreclue.model.character import Sheet
from coreclue.model.mystery import Mystery
from coreclue.model.ruleset import Ruleset
from coreclue.mystery.in_context import links_in

PLAYERS = 4


def made_up_party(ruleset: Ruleset, mystery: Mystery) -> list[Sheet]:
    """Ordinary investigators who have, between them, every ability that the notes call for."""
    size = 1 if ruleset.system.solo else PLAYERS
    tested = [
        link.span.test.ability for scene in mystery.scenes for link in links_in(scene) if link.span.test
    ]
    tested += [each.ability for each in mystery.challenges if each.ability]
    healers = [track.healer for track in ruleset.tracks.values() if track.healer]
    sought = _distinct(ruleset, (ability for clue in mystery.clues for ability in clue.abilities))
    skills = _distinct(ruleset, [*healers, *tested])
    points, skill = 2 if ruleset.system.investigative_ratings else 1, 1 if ruleset.system.dice_ratings else 5
    party = []
    for seat in range(size):
        # Each ability goes to two of them.
        ours, neighbours = slice(seat, None, size), slice((seat + 1) % size, None, size)
        ratings = dict.fromkeys(sought[ours] + sought[neighbours], points)
        ratings |= dict.fromkeys(skills[ours] + skills[neighbours], skill)
        party.append(Sheet(f"Stand-in {seat + 1}", ratings | _ordinary(ruleset, tough=seat % 2 == 0)))
    return party


def _distinct(ruleset: Ruleset, names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(ruleset.ability(name).name for name in names))


def _ordinary(ruleset: Ruleset, tough: bool) -> dict[str, int]:
    """The general ratings of someone who expects trouble, or of someone who hopes to avoid it."""
    roles, system = ruleset.roles, ruleset.system
    track, strong, weak = (
        (1, 2, 1) if system.dice_ratings else (9, 8, 5) if system.turn_based_fights else (6, 6, 4)
    )
    ratings = {each.ability: track for each in ruleset.tracks.values()}
    ratings |= dict.fromkeys(roles.spotting[:1], weak) | dict.fromkeys(
        (roles.dodge, roles.melee), strong if tough else weak
    )
    if tough and system.turn_based_fights:
        ratings[roles.shooting] = strong
    return {ruleset.ability(name).name: rating for name, rating in ratings.items()}


def completed(ruleset: Ruleset, sheet: Sheet) -> Sheet:
    """The sheet with an ordinary rating in any harm track that it lacks; or in all the basics, if it has none."""
    has_general = any(not ruleset.ability(name).investigative for name in sheet.ratings)
    lacking = {
        name: rating
        for name, rating in _ordinary(ruleset, tough=False).items()
        if not sheet.own(ruleset, name) and (ruleset.goes_below_zero(name) or not has_general)
    }
    return sheet.but(ratings=sheet.ratings | lacking)
