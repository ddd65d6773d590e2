"""A weapon's ability, what armor stops, and initiative by the ability being fought with."""

import pytest

from coreclue.content.rulesets import load_ruleset
from coreclue.model.character import Sheet
from coreclue.odds.fights.danger import danger
from coreclue.odds.fights.matchup import Matchup
from coreclue.odds.fights.tactics import try_attack
from coreclue.rules.fights import arms
from tests.rules.standard.playing import duel, hit, order, table

RULES = load_ruleset()


@pytest.mark.parametrize(
    ("weapon", "ability"),
    [
        *[
            (gun, "Shooting")
            for gun in ("Luger", ".45 automatic", ".38", "9mm", "12-gauge", "Tommy gun", "AK-47", "sawn-off")
        ],
        *[(gun, "Shooting") for gun in ("crossbow", "rifle with bayonet", "spear gun", "twin Colts")],
        *[(held, "Weapons") for held in ("sword", "cosh", "rifle butt", "boathook", "Old Betsy")],
        *[(body, "Scuffling") for body in ("fist", "claws", "bite")],
    ],
)
def test_a_weapons_name_gives_its_ability(weapon, ability):
    sheet = Sheet("Foe", {"Scuffling": 2, "Weapons": 18, "Shooting": 5}, weapons={weapon: 1})
    assert arms.ability_for(RULES, sheet, weapon) == ability


def test_a_sheets_own_names_for_the_abilities_are_used():
    sheet = Sheet("Spy", {"Weapons": 3, "Hand-to-Hand": 8, "Firearms": 5})
    used = [arms.ability_for(RULES, sheet, name) for name in ("fist", "knife", "light firearm")]
    assert used == ["Hand-to-Hand", "Weapons", "Firearms"]


def test_an_unknown_weapon_is_a_gun_for_someone_who_can_only_shoot_and_the_gm_is_asked():
    sheet = Sheet("Foe", {"Shooting": 5}, weapons={"Old Betsy": 1, "cosh": 0})
    assert [arms.ability_for(RULES, sheet, name) for name in sheet.weapons] == ["Shooting", "Scuffling"]
    assert [arms.is_unclear(RULES, sheet, name) for name in sheet.weapons] == [True, False]


def test_a_swordsman_pays_from_weapons_in_play_and_in_the_odds():
    game = duel()
    game.add_foe("Knight", {"Scuffling": 2, "Weapons": 18}, weapons={"sword": 1})
    assert Matchup(game.table.state, [game["Ada"]], [game["Knight"]]).fighters[game["Knight"].id].pool == 18
    hit(game, "sword", 1, 1, who="Knight", target="Ada", spend=5)
    assert (game.pool("Knight", "Weapons"), game.pool("Knight", "Scuffling")) == (13, 2)


def test_a_luger_is_as_dangerous_as_a_pistol():
    ada = Sheet("Ada", {"Health": 8, "Scuffling": 6})
    luger, pistol = (
        danger(
            duel().table.state,
            [ada],
            [Sheet("Gunman", {"Health": 6, "Shooting": 8, "Scuffling": 1}, weapons={gun: 1})],
        )
        for gun in ("Luger", "pistol")
    )
    assert repr(luger).replace("Luger", "pistol") == repr(pistol)


def test_the_gm_can_say_which_ability_a_weapon_uses():
    game = duel()
    game.do("edit_character", who="Ada", weapons={"Old Betsy": 1}, weapon_abilities={"old betsy": "firearms"})
    assert hit(game, "Old Betsy", 1)["rolls"][0]["ability"] == "Shooting"
    assert "no weapon called" in game.refused(
        "edit_character", who="Ada", weapon_abilities={"Bess": "Shooting"}
    )
    game.do("edit_character", who="Ada", weapons={})
    assert game["Ada"].weapon_abilities == {}


@pytest.mark.parametrize(
    ("weapon", "harm", "stopped"), [("light firearm", "bullet", 3), ("machete", "blade", 1)]
)
def test_armor_stops_the_same_in_play_and_in_the_odds(weapon, harm, stopped):
    game = duel()
    game.do("edit_character", who="Thug", armor=1, armor_against={"bullet": 3})
    hit(game, weapon, 6, 5)
    assert game.pool("Thug", "Health") == 20 - (5 - stopped)
    blow = try_attack(game.table.state, game["Ada"], game["Thug"], weapon)
    assert (blow.harm, blow.armor) == (harm, stopped)


@pytest.mark.parametrize(
    ("weapons", "ability", "first"),
    [
        ({}, None, "Brawler"),
        ({"revolver": 0}, None, "Ada"),
        ({"revolver": 0}, "Scuffling", "Brawler"),
        ({}, "Shooting", "Ada"),
    ],
)
def test_initiative_goes_by_the_ability_being_fought_with(weapons, ability, first):
    game = table()
    game.do(
        "add_character", name="Ada", abilities={"Health": 8, "Shooting": 10, "Scuffling": 2}, weapons=weapons
    )
    game.add_foe("Brawler", {"Scuffling": 8})
    game.do("start_fight", ability=ability)
    assert order(game)[0] == first
