"""The things that each have an entry of their own, with their figures. This decides which of them a player may read of."""

from collections.abc import Iterator

from msgspec.structs import asdict

from coreclue.content.rule_texts import rule_texts
from coreclue.model.effect import Card
from coreclue.model.names import alphabetical, fold
from coreclue.model.ruleset import Ruleset
from coreclue.model.state import State
from coreclue.rules import counters, healing
from coreclue.rules.effects.text import card_text, hazard_text
from coreclue.rules.offered import left_out
from coreclue.rules.quickshock import opposition
from coreclue.table.figures import figure, signed
from coreclue.views.counters import player_counters, public_counters
from coreclue.views.guide import comes_back
from coreclue.views.listings import quick_foe_text, stat_block_text
from coreclue.views.rulebook.figures import Figures, bands, described, named, pairs
from coreclue.views.viewers import Gm, Viewer

_RULE_OF_A_DECK = {"injury": "treating", "shock": "treating", "problem": "problems", "edge": "edges"}
_LASTS = {"turn": "your next turn", "test": "your next test"}


def subjects(state: State, viewer: Viewer) -> dict[str, list[Figures]]:
    """By kind. A player gets no foe, hazard or secret counter, and only the cards that investigators hold."""
    ruleset, is_gm = state.ruleset, isinstance(viewer, Gm)
    sheets = [each for each in state.characters.values() if is_gm or each.id == viewer.seat]
    held = [card for each in (sheets if is_gm else state.party) for _, card in each.hand]
    abilities = {
        ability_name(ruleset, name)
        for name in (*ruleset.abilities, *(name for each in sheets for name in each.ratings))
    }
    foreign = left_out(ruleset)
    deck = [card for card in state.deck.cards.values() if is_gm and fold(card.title) not in foreign]
    hazards = [each for each in state.deck.hazards.values() if is_gm and fold(each.name) not in foreign]
    return {
        "abilities": [_ability(ruleset, name) for name in sorted(abilities, key=alphabetical)],
        "conditions": list(_conditions(ruleset)),
        "tracks": list(_tracks(ruleset)),
        "defenses": list(_defenses(ruleset)),
        "lists": list(_lists(state)),
        "templates": list(_templates(ruleset)),
        "counters": list(_counters(state, viewer)),
        "cards": [_card(card) for card in {card.key: card for card in (*deck, *held)}.values()],
        "hazards": [{"name": each.name, "text": hazard_text(each)} for each in hazards],
        "foes": list(_foes(state)) if is_gm else [],
    }


def ability_name(ruleset: Ruleset, name: str) -> str:
    """The game's name for an ability on a sheet. A contact or cover goes by the ability that it came from."""
    return ruleset.ability(name.partition(": ")[0] if ruleset.is_store(name) else name).name


def _ability(ruleset: Ruleset, name: str) -> Figures:
    ability, role = ruleset.ability(name), healing.heals(ruleset, name)
    mended = ruleset.tracks[role] if role else None
    spending = "pushes" if ruleset.switches.pushes else "spends"
    rolling = "challenges" if ruleset.system.dice_ratings else "tests"
    is_health = ruleset.track_of(name) == "health"
    if ruleset.system.harm_cards:
        healing_rule = "treating" if role or ruleset.track_of(name) else ""
    else:
        own_track = f"track:{named(ruleset, [mended.ability])}" if mended else ""
        healing_rule = "healing" if role == "health" or is_health else own_track
    return {
        "name": name,
        "description": ability.description,
        "aliases": ", ".join(ability.aliases),
        "investigative": ability.investigative,
        "needs_rating": ability.needs_rating,
        "comes_back": comes_back(ruleset, name),
        "falls_back_on": named(ruleset, ability.falls_back_on[:1]),
        "mends": mended and mended.heals and f"{mended.heals} {named(ruleset, [mended.ability])}",
        "cherry": " ".join(
            it.description for it in ruleset.cherries.values() if ruleset.same(it.ability, name)
        ),
        "main_rule": spending if ability.investigative else "wounds" if is_health else rolling,
        "healing_rule": healing_rule,
    }


def _conditions(ruleset: Ruleset) -> Iterator[Figures]:
    for key, condition in ruleset.conditions.items():
        role = next((role for role, track in ruleset.tracks.items() if key in track.bands), "")
        track = named(ruleset, [ruleset.tracks[role].ability]) if role else ""
        line = ruleset.tracks[role].bands[key] if role else 0
        yield asdict(condition) | {
            "name": condition.label,
            "note": rule_texts().conditions.get(key, ""),
            "track": track,
            "line": figure(line),
            "harder": max(condition.difficulty, 0),
            "easier": max(-condition.difficulty, 0),
            "threshold": condition.threshold and signed(condition.threshold),
            "no_acting": "act" in condition.forbids,
            "no_fighting": "fight" in condition.forbids,
            "no_spending": "investigative_spend" in condition.forbids,
            "for_good": condition.final,
            "passes": not (condition.final or condition.lasting),
            "ends_above": figure(line if condition.ends_above is None else condition.ends_above),
            "until": condition.until and _LASTS.get(condition.until, f"the {condition.until}"),
            "main_rule": "healing" if role == "health" else f"track:{track}",
        }


def _tracks(ruleset: Ruleset) -> Iterator[Figures]:
    for role, track in ruleset.tracks.items():
        if track.bands and role != "health":
            yield asdict(track) | {
                "name": named(ruleset, [track.ability]),
                "words": rule_texts().track_words.get(role, ""),
                "bands": bands(ruleset, track),
                "healer": named(ruleset, [track.healer]),
                "capped": role == "stability" and ruleset.switches.stability_scene_cap,
                "fee": role == "chronal" and named(ruleset, [ruleset.roles.paradox_fee]),
                "gated": track.spend_roll == "gated",
                "cosmetic": track.spend_roll == "cosmetic",
                "incidents": pairs({f"{name},": row.loss for name, row in track.incidents.items()}, "; "),
            }


def _defenses(ruleset: Ruleset) -> Iterator[Figures]:
    for role, defense in ruleset.defenses.items():
        yield asdict(defense) | {
            "name": named(ruleset, [ruleset.tracks[role].ability]),
            "abilities": named(ruleset, defense.abilities, "or"),
            "nimble": named(ruleset, [defense.dodge]),
        }


def _lists(state: State) -> Iterator[Figures]:
    for name, rules in state.ruleset.lists.items():
        yield asdict(rules) | {
            "name": name,
            "use": rules.use and described(state, rules.use),
            "lose": described(state, rules.lose),
            "lose_all": described(state, rules.lose_all),
        }


def _templates(ruleset: Ruleset) -> Iterator[Figures]:
    for name, template in ruleset.templates.items():
        yield {
            "name": name,
            "kind": template.kind.title(),
            "description": template.description,
            "half_price": named(ruleset, template.half_price),
            "minimums": pairs(template.minimums),
            "main_rule": "drives" if template.kind == "drive" else "building",
        }


def _counters(state: State, viewer: Viewer) -> Iterator[Figures]:
    me = state.characters.get(viewer.seat)
    seen = {each.name for each in (player_counters(state, me) if me else public_counters(state))}
    for name, counter in counters.defined(state).items():
        if isinstance(viewer, Gm) or name in seen:
            yield asdict(counter) | {
                "name": name,
                "resets": counter.resets != "never" and counter.resets,
                "spent_on": named(state.ruleset, counter.spent_on, "or"),
                "tested": counter.test and counter.test.each,
                "steps": pairs({step: signed(by) for step, by in counter.steps.items()}, "; "),
            }


def _card(card: Card) -> Figures:
    return {
        "name": card.shown_title,
        "kind": card.kind.capitalize() + ", Continuity" * card.continuity,
        "text": card_text(card),
        "main_rule": _RULE_OF_A_DECK.get(card.deck, ""),
    }


def _foes(state: State) -> Iterator[Figures]:
    for foe in opposition.foes(state).values():
        yield {"name": foe.name, "text": quick_foe_text(foe)}
    for name, sheet in state.ruleset.stat_blocks.items():
        yield {"name": name, "text": stat_block_text(state.ruleset, sheet)}
