"""Checks that everything a ruleset mentions exists, and that the rules will find what they ask it for."""

from collections.abc import Iterator

from coreclue.content.setting_faults import Faults, Mentions, abilities_named, cards_named, setting_faults
from coreclue.content.shapes import Place
from coreclue.model.names import did_you_mean, find, fold, listed
from coreclue.model.ruleset import Ruleset

_ENDS = ("dead", "insane")
# The procedures of a standard game give these by key.
_STANDARD = (
    "unconscious", "seriously_wounded", "stabilized", "surprised", "impaired", "disrupted", "empty", "lucid",
    "suppressed",
)  # fmt: skip


def ruleset_faults(ruleset: Ruleset) -> Faults:
    for place, name in _each(_abilities(ruleset)):
        if not ruleset.known(name):
            hint = did_you_mean(name, ruleset.spellings()) or " Add it under [catalogue]."
            yield place, f'no ability is called "{name}".{hint}'
    for place, title in _each(_cards(ruleset)):
        if not ruleset.deck.card(title):
            yield place, f'no card is called "{title}".{did_you_mean(title, ruleset.deck.titles())}'
    for key in (*_ENDS, *(_STANDARD if ruleset.system.turn_based_fights else ())):
        if key not in ruleset.conditions:
            yield ("conditions",), f'the rules need "{key}". Change its label if you like, but keep it.'
    yield from _not_offered(ruleset)
    yield from _names(ruleset)
    yield from _tracks(ruleset)
    yield from setting_faults(ruleset)
    for name, block in ruleset.stat_blocks.items():
        if isinstance(block.armor, str) and not find(block.armor, ruleset.armor):
            choices = listed(["a number", *ruleset.armor], "or")
            yield ("stat_blocks", name), f'no armor is called "{block.armor}". Give {choices}.'
    yield from _chase(ruleset)
    if not ruleset.budgets.investigative_share:
        yield ("budgets", "investigative_share"), "it needs at least one number."
    for name in ruleset.switches.__struct_fields__:
        if isinstance(value := getattr(ruleset.switches, name), int) and value < 0:
            yield ("switches", name), "it cannot be below 0."


def _not_offered(ruleset: Ruleset) -> Faults:
    for title in ruleset.not_offered:
        if not (ruleset.deck.card(title) or find(title, ruleset.deck.hazards)):
            hint = did_you_mean(title, [*ruleset.deck.titles(), *ruleset.deck.hazards])
            yield ("not_offered",), f'no card or hazard is called "{title}".{hint}'


def _chase(ruleset: Ruleset) -> Faults:
    if not 0 < ruleset.chase.lead < ruleset.chase.away <= 100:
        yield ("chase",), "lead must be above 0 and below away, and away can be 100 at most."
    if ruleset.chase.clear < 1 or ruleset.chase.narrow < 0:
        yield ("chase",), "clear must be 1 or more, and narrow 0 or more, or the Lead could never run out."


def _each(mentions: Mentions) -> Iterator[tuple[Place, str]]:
    return ((place, name) for place, names in mentions for name in names if name)


def _abilities(ruleset: Ruleset) -> Mentions:
    yield ("abilities",), ruleset.abilities
    yield from abilities_named(ruleset)
    yield from ((("catalogue", each.name), each.falls_back_on) for each in ruleset.catalogue)
    for role in ruleset.roles.__struct_fields__:
        named = getattr(ruleset.roles, role)
        yield ("roles", role), [named] if isinstance(named, str) else named
    yield ("budgets", "free"), ruleset.budgets.free
    yield from ((("challenges", key), [each.ability]) for key, each in ruleset.challenges.items())
    yield from ((("catalogue", each.name), [each.forages, *each.helped_by]) for each in ruleset.catalogue)
    yield from ((("tracks", key), (each.ability, each.healer)) for key, each in ruleset.tracks.items())
    yield from ((("cherries", key), (each.ability, *each.free)) for key, each in ruleset.cherries.items())
    yield from ((("weapons", key), [each.ability]) for key, each in ruleset.weapons.items())
    for key, template in ruleset.templates.items():
        yield ("templates", key), (*template.half_price, *template.minimums)


def _cards(ruleset: Ruleset) -> Mentions:
    yield ("issued",), ruleset.issued
    for name, challenge in ruleset.challenges.items():
        yield ("challenges", name), (*challenge.gains.values(), challenge.extra_problem)
    yield from cards_named(ruleset)
    yield ("mundane_illness",), [ruleset.mundane_illness]
    yield from ((("catalogue", each.name), [each.card]) for each in ruleset.catalogue)
    yield from ((("weapons", key), (each.fells, each.revolts)) for key, each in ruleset.weapons.items())
    yield from ((("tracks", key), [each.kit]) for key, each in ruleset.tracks.items())
    yield from ((("cherries", key), [each.card]) for key, each in ruleset.cherries.items())
    yield from ((("templates", key), each.cards) for key, each in ruleset.templates.items())
    yield from ((("stat_blocks", key), each.starting_cards) for key, each in ruleset.stat_blocks.items())


def _names(ruleset: Ruleset) -> Faults:
    """Finds a name, or an alias, that two abilities share. A name may equal an alias: that splits an ability in two."""
    names: dict[str, str] = {}
    aliases: dict[str, str] = {}
    for place, ability in enumerate(ruleset.catalogue):
        for taken, name in ((names, ability.name), *((aliases, alias) for alias in ability.aliases)):
            owner = taken.setdefault(fold(name), f"{place} {ability.name}")
            if owner != f"{place} {ability.name}" or not name.strip():
                meaning = f"means {owner.partition(' ')[2]} already" if name.strip() else "is blank"
                yield ("catalogue", ability.name), f'"{name}" {meaning}. Choose another name.'


def _tracks(ruleset: Ruleset) -> Faults:
    if "health" not in ruleset.tracks and ruleset.system.turn_based_fights:
        yield ("tracks",), 'there is no [tracks.health]. Start the file with extends = "standard".'
    healers: dict[str, str] = {}
    for role, track in ruleset.tracks.items():
        place = ("tracks", role)
        if ruleset.ability(track.ability).investigative:
            yield place, f"{track.ability} is investigative, and a track needs a general ability."
        if (first := ruleset.track_of(track.ability)) != role:
            yield place, f"{track.ability} is the {first} track already. Give this one another ability."
        if track.healer and (first := healers.setdefault(ruleset.ability(track.healer).name, role)) != role:
            yield place, f"{track.healer} heals the {first} track already. Choose another healer, or none."
        for key in (key for key in track.bands if key not in ruleset.conditions):
            hint = did_you_mean(key, ruleset.conditions) or " Add it under [conditions]."
            yield place, f'no condition is called "{key}".{hint}'
