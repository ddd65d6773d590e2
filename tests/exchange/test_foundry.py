import json

import pytest
import yaml

from coreclue.campaigns.imports import bring_in
from coreclue.model.errors import BadInput
from tests.exchange.bringing import IMPORTS, fixture, read, sheets
from tests.sitting import Sitting

ACTOR = json.loads((IMPORTS / "actor.json").read_text())


def item(name, type, **fields):
    return {"name": name, "type": type, "data": fields}


def test_a_player_character_keeps_her_numbers_and_every_language():
    result = read(fixture("actor.json"))
    (wren,) = sheets(result)
    assert wren.ratings == {"Languages": 2, "Tidelore": 1, "Firearms": 4, "Health": 10}
    assert (wren.pools, wren.hit_threshold, wren.drive) == ({"Languages": 1, "Health": 7}, 5, "Duty")
    assert wren.specialities == {"Languages": ("Dutch", "Igbo", "Latin", "Welsh", "Urdu")}
    assert wren.description == "Occupation: Ferrywoman\nRows & sings."
    (warning,) = result.warnings
    assert '"Tidelore"; it is kept as investigative' in warning


def test_hidden_notes_and_secret_blocks_reach_the_gm_and_no_player(game):
    bring_in(game.table, read(fixture("actor.json")))
    for secret in ("opened the sluice", "changeling", "Born drowned"):
        assert secret in game.sent()
        assert secret not in game.sent("Wren Okafor")


def test_a_gun_gains_two_at_point_blank_and_not_four(game):
    bring_in(game.table, read(fixture("actor.json")))
    game.add_foe("Poacher", {"Health": 20})
    shot = {"ability": "Shooting", "weapon": "Webley", "point_blank": True, "spend": 0, "dice": [6, 3]}
    game.do("attack", who="Wren Okafor", target="Poacher", **shot)
    assert game.pool("Poacher", "Health") == 15


def test_one_undo_takes_back_the_characters_and_the_new_abilities(game):
    before = game.table.state
    bring_in(game.table, read(fixture("actor.json")))
    assert game.table.state.ruleset.ability("Tidelore").investigative
    game.do("undo")
    assert game.table.state.but(desk=before.desk) == before


def test_an_import_that_is_refused_half_way_changes_nothing(game):
    game.add("Wren Okafor")
    before = game.table.history.last
    with pytest.raises(BadInput, match=r"actor\.json.*Somebody is called Wren Okafor"):
        bring_in(game.table, read({"party.csv": "Name,Law,Health\nAda,1,8"} | fixture("actor.json")))
    assert game.table.history.last is before


def test_an_old_foe_is_read_from_its_stats_not_its_stale_fields():
    data = {
        "stats": {"alertness": 1, "armor": -2},
        "alertness": 0,
        "stealth": 4,
        "hitThreshold": 4,
        "notes": "Bribed.",
    }
    rifle = item("Rifle", "weapon", ability="Scuffling", damage=1)
    result = read({"old.json": {"name": "Keeper", "type": "npc", "data": data, "items": [rifle]}})
    (keeper,) = sheets(result)
    assert (keeper.alertness, keeper.stealth, keeper.armor, keeper.hit_threshold) == (1, 0, 2, 4)
    assert (result.characters[0].foe, keeper.notes, keeper.description) == (True, "Bribed.", "")
    assert "looks like a gun but uses Scuffling" in result.warnings[0]


@pytest.mark.parametrize(
    "files",
    [
        {"wren.yml": yaml.safe_dump(ACTOR)},
        {"Pasted text": json.dumps([ACTOR])},
        {"wren.json": json.dumps(ACTOR).encode("utf-16")},
        {"adventure.json": {"name": "Marsh", "actors": [ACTOR]}},
        {
            "pack.db": "\n".join(
                map(
                    json.dumps,
                    [
                        ACTOR | {"_id": "a", "name": "Old"},
                        ACTOR | {"_id": "b"},
                        ACTOR | {"_id": "a"},
                        {"_id": "b", "$$deleted": True},
                    ],
                )
            )
        },
    ],
)
def test_an_actor_is_the_same_in_any_container(files):
    assert sheets(read(files)) == sheets(read(fixture("actor.json")))


def test_settings_label_an_actor_and_sort_her_cards_into_decks():
    game = Sitting("quickshock")
    settings = {
        "occupationLabel": "Trade",
        "longNotes": ["", "Pastimes"],
        "cardCategories": [{"id": "x9", "singleName": "Shock"}],
    }
    card = item(
        "Marsh Dread", "card", effects="<p>No singing.</p>", cardCategoryMemberships=[{"categoryId": "x9"}]
    )
    pushes = item("Pushes", "generalAbility", rating=2, pool=1, isPushPool=True)
    actor = ACTOR | {"items": [*ACTOR["items"], card, pushes]}
    bring_in(game.table, read({"wren.json": actor, "settings.json": settings}, "quickshock"))
    wren = game["Wren Okafor"]
    assert wren.description == "Trade: Ferrywoman\nPastimes: Rows & sings."
    assert ([(card.deck, card.story) for _, card in wren.hand], wren.pushes) == (
        [("shock", "No singing.")],
        1,
    )


def test_a_pack_of_items_joins_the_rules(game):
    pack = [
        item("Punt gun", "weapon", ability="Shooting", damage=3, pointBlankDamage=2, isPointBlank=True),
        item("Eel Lore", "investigativeAbility"),
    ]
    bring_in(game.table, read({"pack.db": "\n".join(map(json.dumps, pack))}))
    rules = game.table.state.ruleset
    assert (rules.weapons["Punt gun"].damage, rules.weapons["Punt gun"].harm) == (3, "bullet")
    assert "Eel Lore" in rules.abilities


def test_a_compendium_export_says_that_its_actors_have_no_abilities():
    result = read({"x.json": {"name": "x", "entity": "Actor", "contents": [{"name": "Wren", "type": "pc"}]}})
    assert "use Export Data" in result.warnings[0]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", '{"name": "Wren",\n "type": }', "a.json, line 2, column 10"),
        ("a.json", {"name": "Grog", "type": "character"}, 'its type is "character"'),
        ("a.json", ACTOR | {"items": [item("Law", "generalAbility", rating=1.5)]}, '"Law": rating is "1.5"'),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.yml", "a: &a [1, 1]\nb: [*a, *a]", "aliases"),
        ("000005.ldb", b"\x01\x02", "Export Data"),
    ],
    ids=range(6),
)
def test_what_cannot_be_read_is_refused_with_its_place_and_cause(name, content, message):
    with pytest.raises(BadInput, match=message):
        read({name: content})


@pytest.mark.parametrize(
    ("used", "damage", "warned"), [(True, 4, None), (False, 1, "is left out"), (None, 4, "is counted")]
)
def test_an_abilitys_damage_bonus_counts_where_the_world_uses_such_bonuses(used, damage, warned):
    settings = {} if used is None else {"settings.json": {"npcStats": {}, "useNpcCombatBonuses": used}}
    result = read(fixture("foundry-damage-bonus.json") | settings)
    (vampire,) = sheets(result)
    assert (vampire.weapons, vampire.weapon_abilities) == ({"Claws": damage}, {"Claws": "Scuffling"})
    about_it = [warning for warning in result.warnings if "damage bonus of +3" in warning]
    assert [warned in warning for warning in about_it] == ([True] if warned else [])


def test_a_card_of_another_category_comes_in_with_a_warning():
    result = read(fixture("foundry-card-category.yml"))
    assert [(card.title, card.kind) for card in result.cards.values()] == [("Paperwork Mountain", "stress")]
    assert "into the deck Stress" in result.warnings[0]
