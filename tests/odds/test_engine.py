"""The odds against the rules engine itself, so that the two cannot drift."""

from collections import Counter
from itertools import product

import pytest
from pytest import approx

from coreclue import Game, odds
from coreclue.content.rulesets import load_ruleset
from coreclue.odds.fights.danger import danger
from coreclue.odds.fights.matchup import bands_of
from coreclue.odds.fights.values import Bands
from tests.sitting import Sitting

OUT = {"unconscious", "seriously_wounded", "dead"}


def done(game, command):
    reply = game.do(command)
    assert reply["ok"], reply
    return reply


def weighed(cast):
    table = Sitting()
    for command in cast:
        table.do(**command)
    state = table.table.state
    return table, danger(state, state.party, [c for c in state.characters.values() if c.foe])


@pytest.mark.parametrize(("health", "damage"), [(3, 1), (0, -1), (-2, 0), (1, 9)])
def test_one_blow_does_exactly_what_the_engine_does_with_every_roll(health, damage):
    # She has one sure hit, and after it neither can touch the other.
    foe = {"health": health, "hit_threshold": 12, "armor": 1, "damage": -6}
    answer = odds.fight(party=[{"health": 1, "pool": 11, "spend": 11, "damage": damage}], foes=[foe]).foes[0]
    game, seen = Game(), Counter()
    done(
        game,
        {
            "do": "add_character",
            "name": "Ada",
            "abilities": {"Health": 1, "Scuffling": 11},
            "weapons": {"axe": damage},
        },
    )
    done(
        game,
        {
            "do": "add_foe",
            "name": "It",
            "abilities": {"Health": 5},
            "pools": {"Health": health},
            "hit_threshold": 12,
            "armor": 1,
        },
    )
    for dice in product(range(1, 7), repeat=2):
        attack = {
            "do": "attack",
            "who": "Ada",
            "target": "It",
            "weapon": "axe",
            "spend": 11,
            "dice": [1, *dice],
        }
        held = set(done(game, attack)["characters"]["It"]["conditions"])
        seen["down"] += bool(held & OUT)
        seen[next((c for c in ("dead", "seriously_wounded", "hurt") if c in held), "well")] += 1
        done(game, {"do": "undo"})
    fates = ("hurt", "seriously_wounded", "dead", "down")
    assert [getattr(answer, fate) for fate in fates] == approx([seen[fate] / 36 for fate in fates])


@pytest.mark.parametrize(
    ("ability", "theirs", "count"), list(product(("Scuffling", "Shooting"), (4, 5, 6), (1, 2)))
)
def test_the_side_that_leads_is_the_one_the_engine_puts_first(ability, theirs, count):
    table, answer = weighed(
        [
            {"do": "add_character", "name": "Ada", "abilities": {"Health": 2, ability: 5}},
            {
                "do": "add_foe",
                "name": "Thug",
                "abilities": {"Health": 2, "Scuffling": theirs},
                "count": count,
            },
        ]
    )
    table.do("start_fight")
    assert answer.party_leads == (table.table.state.fight.order[0] == table["Ada"].id)


def test_a_contest_agrees_with_contests_played_through_the_engine():
    game, wins, played = Game(seed=3), 0, 500
    for name in ("Ada", "Bo"):
        done(game, {"do": "add_character", "name": name, "abilities": {"Athletics": 3}})
    spends = {"Ada": 2, "Bo": 1}
    for _ in range(played):
        reply = done(game, {"do": "contest", "between": ["Ada", "Bo"], "ability": "Athletics"})
        while not reply["outcome"]:
            who = reply["waiting"][0]["who"]
            spend = min(spends[who], reply["characters"][who]["pools"]["Athletics"])
            reply = done(game, {"do": "answer", "who": who, "spend": spend})
        wins += reply["outcome"]["winner"] == "Ada"
        for who, sheet in reply["characters"].items():
            if used := 3 - sheet["pools"]["Athletics"]:
                done(game, {"do": "adjust", "who": who, "ability": "Athletics", "by": used})
    expected = odds.contest(first={"pool": 3, "spend": 2}, second={"pool": 3, "spend": 1}).first_wins
    assert wins / played == approx(expected, abs=0.07)


def test_a_question_without_a_ruleset_uses_the_standard_health_bands():
    assert bands_of(load_ruleset()) == Bands()
