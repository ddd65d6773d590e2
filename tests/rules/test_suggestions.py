"""Building from a concept, in every bundled game and in a GM's own."""

import random

import pytest

from coreclue.content.concepts import load_concepts
from coreclue.content.rulesets import bundled_rulesets, load_ruleset
from coreclue.rules import building, concepts, group
from coreclue.rules.suggesting import suggest

KNOWN = load_concepts()
OWN_GAME = """
extends = "standard"
abilities = ["Eel Lore", "Tides", "Omens", "Gossip", "Haggling", "Knots", "Punting", "Health", "Stability", "Scuffling"]
[catalogue]
"Eel Lore" = { kind = "investigative", category = "Fen" }
Tides = { kind = "investigative", category = "Fen" }
Omens = { kind = "investigative", exotic = true }
Gossip = { kind = "investigative", category = "Village" }
Haggling = { kind = "investigative", category = "Village" }
Knots = { kind = "investigative" }
Punting = {}
[templates]
"Private Investigator" = false
Champion = { kind = "package", minimums = { Scuffling = 70 } }
Gossiper = { kind = "occupation", half_price = ["Gossip", "Haggling"] }
"""


def built(ruleset, concept, others=()):
    bought = suggest(ruleset, KNOWN, concepts.offered(ruleset, KNOWN)[concept], others)
    return building.with_free_points(ruleset, bought)


def tally(ruleset, sheet):
    return building.tally(ruleset, sheet, group.head_count(ruleset))


def uncovered(ruleset, party):
    """Worked out without `group.gaps`, which the suggestions rely on."""
    abilities = map(ruleset.ability, ruleset.abilities)
    wanted = (
        a for a in abilities if a.investigative and not (a.exotic or a.special or a.rare or a.needs_training)
    )
    return [
        a.name for a in wanted if a.category != "Exotic" and not any(s.rating(ruleset, a.name) for s in party)
    ]


def party_of(ruleset, picks):
    party = []
    for concept in picks:
        party.append(built(ruleset, concept, party))
    return party


@pytest.mark.parametrize("name", bundled_rulesets())
def test_every_concept_is_legal_spends_its_points_and_is_good_at_its_calling(name):
    ruleset = load_ruleset(name)
    offered = concepts.offered(ruleset, KNOWN)
    assert len(offered) >= 5
    for title, concept in offered.items():
        sheet = built(ruleset, title)
        build = tally(ruleset, sheet)
        assert build.faults == (), title
        assert (build.general, build.investigative) == (build.general_budget, build.investigative_budget), (
            title
        )
        assert not concept.template or concept.template in sheet.templates, title
        assert all(sheet.rating(ruleset, ability) for ability in concept.abilities[:2]), title
        assert all(sheet.rating(ruleset, t.ability) >= 4 for t in ruleset.tracks.values() if t.bands), title


@pytest.mark.parametrize("name", [name for name in bundled_rulesets() if not load_ruleset(name).system.solo])
def test_four_suggestions_cover_every_ordinary_ability_even_if_someone_changes_their_mind(name):
    ruleset, pick = load_ruleset(name), random.Random(name)
    offered = list(concepts.offered(ruleset, KNOWN))
    for picks in ([pick.choice(offered)] * 4, pick.sample(offered, 4), pick.sample(offered, 4)):
        party = party_of(ruleset, picks)
        assert uncovered(ruleset, party) == [], picks
        del party[pick.randrange(4)]
        party.append(built(ruleset, pick.choice(offered), party))
        assert (uncovered(ruleset, party), [tally(ruleset, each).faults for each in party]) == (
            [],
            [()] * 4,
        ), picks


@pytest.mark.parametrize("players", [1, 2, 3, 6])
def test_a_group_of_any_size_covers_the_game(players):
    ruleset = load_ruleset()
    ruleset = ruleset.but(switches=ruleset.switches.but(regular_players=players, general_points=9 * players))
    party = party_of(ruleset, ["Thief"] * players)
    assert (uncovered(ruleset, party), {tally(ruleset, each).faults for each in party}) == ([], {()})


def test_a_game_is_offered_only_concepts_that_suit_it():
    def offered(name):
        return concepts.offered(load_ruleset(name), KNOWN)

    assert ("Hacker" in offered("standard"), "Hacker" in offered("one-2-one")) == (True, False)
    assert list(offered("quickshock")) == list(load_ruleset("quickshock").templates)
    assert "Medium" not in group.gaps(load_ruleset("survival-horror"), [])
    assert "Field Agent" in built(load_ruleset("time-travel"), "Scholar").templates


def test_a_game_of_the_gms_own_gets_concepts_from_its_own_abilities(tmp_path):
    (tmp_path / "fens.toml").write_text(OWN_GAME)
    ruleset = load_ruleset(tmp_path / "fens.toml")
    picks = ["Fen expert", "Gossiper", "Champion", "All-rounder"]
    party = party_of(ruleset, picks)
    assert (uncovered(ruleset, party), {tally(ruleset, each).faults for each in party}) == ([], {()})
    assert party[0].ratings["Eel Lore"]
    assert [each.templates for each in party] == [(), ("Gossiper",), (), ()]
    assert not any("Omens" in each.ratings for each in party)
