"""Character sheets. They go to the players, so each field is picked by name, and `notes` never is."""

import msgspec

from coreclue.exchange.facts import facts, weapons
from coreclue.exchange.paper.cards import face, titled
from coreclue.exchange.paper.typeset import Data
from coreclue.model.character import Character, Effect, Sheet
from coreclue.model.errors import BadInput
from coreclue.model.names import alphabetical
from coreclue.model.ruleset import Ruleset, Track
from coreclue.model.state import State
from coreclue.rules import counters
from coreclue.rules.conditions import labels
from coreclue.rules.fights import defenses
from coreclue.rules.fights.arms import armor_text, hit_threshold
from coreclue.statblocks.named_lists import entries


def investigators(state: State) -> list[Character]:
    """The party, or the mystery's ready-made investigators until there is one."""
    return state.party or [
        Character(
            **msgspec.structs.asdict(block.sheet),
            id=block.id,
            pushes=state.ruleset.switches.pushes,
            effects=tuple(Effect("card", card=c) for c in titled(state.deck, block.sheet.starting_cards)),
        )
        for block in state.mystery.investigators
    ]


def sheets(state: State) -> Data:
    party = investigators(state)
    if not party:
        raise BadInput("There are no investigators to print. Add or import some first.")
    return {
        "dice": state.ruleset.system.dice_ratings,
        "sheets": [_sheet(state.ruleset, each) | {"counters": _counters(state, each)} for each in party],
    }


def _counters(state: State, character: Character) -> list[Data]:
    """Their own counters and then the table's, apart from secret ones."""
    readings = (*counters.held_by(state, character), *counters.shared(state))
    return [{"name": each.name, "level": each.level, "most": each.counter.most} for each in readings]


def rated(ruleset: Ruleset, ability: str) -> bool:
    """Whether an ability is printed with a number. Where Pushes replace spends, an investigative one is not."""
    return not (ruleset.switches.pushes and ruleset.ability(ability).investigative)


def arms(ruleset: Ruleset, sheet: Sheet) -> list[tuple[str, str]]:
    """Hit Threshold, armor and weapons, in a game that has them."""
    if not ruleset.system.turn_based_fights:
        return []
    facts = {
        "Hit Threshold": str(hit_threshold(ruleset, sheet)),
        "Armor": armor_text(sheet),
        **{name: str(points) for name, points in defenses.figures(ruleset, sheet).items()},
        "Weapons": ", ".join(weapons(sheet)),
    }
    return [(label, value) for label, value in facts.items() if value]


def _sheet(ruleset: Ruleset, character: Character) -> Data:
    tracks = [t for t in ruleset.tracks.values() if t.bands and character.own(ruleset, t.ability)]
    investigative: dict[str, list[Data]] = {}
    general = []
    for name in sorted(character.ratings, key=alphabetical):
        ability = ruleset.ability(name)
        if not (character.ratings[name] or character.pool(ruleset, name)):
            continue
        if ability.investigative:
            investigative.setdefault(ability.category, []).append(_ability(ruleset, character, name))
        elif not any(ruleset.same(track.ability, name) for track in tracks):
            general.append(_ability(ruleset, character, name))
    # Templates are in the masthead, and the rest have places of their own.
    story = [
        *facts(character.but(templates=(), items=(), lists={}, lost={}, defenses={})),
        ("Condition", ", ".join(labels(ruleset, character))),
    ]
    return {
        "name": character.name,
        "templates": character.templates,
        "description": character.description,
        "facts": [fact for fact in story if fact[1]] + arms(ruleset, character),
        "pushes": {"rating": ruleset.switches.pushes, "pool": character.pushes},
        "tracks": [_track(ruleset, character, track) for track in tracks],
        "investigative": sorted(investigative.items()),
        "general": general,
        "lists": list(({name: list[str]() for name in ruleset.lists} | entries(character)).items()),
        "possessions": [(item.label, item.notes) for item in character.items],
        "cards": [face(card) for _, card in character.hand],
    }


def _ability(ruleset: Ruleset, character: Character, name: str) -> Data:
    pips = "dice" if ruleset.system.dice_ratings else "boxes"
    specialities = (words for ability, words in character.specialities.items() if ruleset.same(ability, name))
    return {
        "name": name,
        "specialities": ", ".join(next(specialities, ())),
        "rating": character.ratings[name],
        "pool": character.pool(ruleset, name),
        "ticks": character.ticks.get(name, 0),
        "pips": pips if rated(ruleset, name) else None,
    }


def _track(ruleset: Ruleset, character: Character, track: Track) -> Data:
    return {
        "name": character.own(ruleset, track.ability),
        "rating": character.rating(ruleset, track.ability),
        "pool": character.pool(ruleset, track.ability),
        "bands": [
            {"label": ruleset.conditions[key].label, "top": top}
            for key, top in sorted(track.bands.items(), key=lambda band: -band[1])
        ],
    }
