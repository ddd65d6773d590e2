"""The rulesets for published games: their abilities, their notes, their own kinds of attack, and saving one."""

import ast
import json
from pathlib import Path

import pytest

import coreclue
from coreclue import BadInput
from coreclue.campaigns.exports import Stored, export
from coreclue.content.ruleset_writing import ruleset_file
from coreclue.content.rulesets import bundled_rulesets, load_ruleset, suited_games
from coreclue.model.character import Sheet
from coreclue.model.mystery import SourceFile
from coreclue.mystery.check.report import check
from coreclue.mystery.game_named import declared_in, suggested_by
from coreclue.mystery.load import parse_mystery
from tests.content.test_docs import examples
from tests.exchange.bringing import read, sheets
from tests.rules.standard.playing import result
from tests.sitting import FIXTURES, Sitting

PUBLISHED = json.loads((FIXTURES / "published-abilities.json").read_text(encoding="utf-8"))
RULESETS = {game: name for name, games in suited_games().items() for game in games}


def kinds(game):
    return {name: group.partition("/")[0] for group, names in PUBLISHED[game].items() for name in names}


def scenario(abilities):
    clues = "".join(
        f"- **{name}** (Core): The ledger is a fake, page {n}.\n" for n, name in enumerate(abilities)
    )
    return f"# Case\n\n## Dock\nScene Type: Introduction\n\n{clues}"


@pytest.mark.parametrize("game", PUBLISHED)
def test_a_ruleset_lists_exactly_its_games_abilities_with_their_kinds(game):
    ruleset = load_ruleset(RULESETS[game])
    assert {each.name: each.kind for each in map(ruleset.ability, ruleset.abilities)} == kinds(game)


@pytest.mark.parametrize("game", [*PUBLISHED, "Swords of the Serpentine"])
def test_a_scenario_for_the_game_is_recognised_and_its_abilities_are_read(game):
    ruleset = load_ruleset(RULESETS[game])
    names = [name for name in ruleset.abilities if ruleset.ability(name).investigative]
    notes = scenario(names)
    assert suggested_by(notes) == declared_in([f"Game: {game}"]) == ruleset.name
    mystery = parse_mystery([SourceFile("notes.md", notes)], ruleset)
    assert [clue.abilities for clue in mystery.clues] == [(name,) for name in names]
    block = f"Ada\nAbilities: {', '.join(f'{name} 2' for name in ruleset.abilities)}\nHit Threshold 3"
    assert sheets(read({"ada.txt": block}, ruleset))[0].ratings == dict.fromkeys(ruleset.abilities, 2)


def test_other_names_for_standard_abilities_suggest_no_setting():
    assert suggested_by(scenario(["Accounting", "Occult", "Bargain", "Art", "Class", "Science"])) is None


@pytest.mark.parametrize(
    ("ruleset", "old", "new"),
    [
        ("mythos", "Scuffling", "Weapons"),
        ("mythos", "Mechanics", "Electrical Repair"),
        ("spy", "Hand-to-Hand", "Weapons"),
        ("spy", "Explosives", "Explosive Devices"),
        ("space-opera", "Piloting", "Shuttle Craft"),
    ],
)
def test_a_sheet_that_lacks_a_split_ability_answers_with_the_old_one_until_it_learns_it(ruleset, old, new):
    game = Sitting(ruleset)
    game.add("Ada", **{old: 6})
    game.add("Ben", **{old: 6, new: 4})
    game.do("test", who=["Ada", "Ben"], ability=new, spend=1, dice=[3, 3])
    assert (game.pool("Ada", old), game.pool("Ben", old), game.pool("Ben", new)) == (5, 6, 3)
    game.do("improve", who="Ada", ability=new, force=True)
    assert (game["Ada"].ratings[old], game["Ada"].ratings[new]) == (6, 1)


def test_falling_back_outlasts_a_renaming():
    game = Sitting("mythos")
    game.add("Ada", Scuffling=6)
    game.do("set_ability", ability="Scuffling", rename="Brawl")
    game.do("spend", who="Ada", ability="Weapons", points=1)
    assert game.pool("Ada", "Brawl") == 5


def test_a_clue_for_a_split_ability_is_found_with_the_old_one():
    game = Sitting("space-opera", notes=scenario(["History, Combine"]))
    game.add("Ada", History=1)
    game.do("give_clue", clue=game.clue("ledger"))
    state = game.table.state
    assert [found.ability for found in state.case.found.values()] == ["History"]

    def lacking(ability):
        findings = check(state.mystery, state.ruleset, [Sheet("Ada", {ability: 1})]).findings
        return "ability-not-in-party" in {each.code for each in findings}

    assert (lacking("History"), lacking("History, Balla")) == (False, True)


@pytest.mark.parametrize(
    ("ruleset", "old"),
    [("mythos", "Forbidden Lore"), ("mythos", "Outdoor Survival"), ("spy", "Data Retrieval"), ("spy", "Pathology"),
     ("spy", "Military Tactics"), ("space-opera", "Driving"), ("space-opera", "Pathway Amplification")],
)  # fmt: skip
def test_an_earlier_name_still_means_one_of_the_games_abilities(ruleset, old):
    rules = load_ruleset(ruleset)
    assert rules.ability(old).name in rules.abilities


def test_sway_is_rolled_against_the_morale_threshold_lessened_by_grit_and_takes_morale():
    game = Sitting("swords")
    game.add("Ada", Sway=6, Warfare=6, Morale=8)
    game.add_foe(
        "Bully",
        {"Morale": 5, "Grit": 2},
        armor=4,
        hit_threshold=2,
        defenses={"morale threshold": 5},
        minor=True,
    )
    taunt = {"who": "Ada", "target": "Bully", "ability": "Sway"}
    assert result(game.do("attack", **taunt, spend=0, dice=[4])) == (4, 5, False)
    game.do("attack", **taunt, spend=1, dice=[4, 5])
    assert (game.pool("Bully", "Morale"), game.pool("Bully", "Health")) == (2, 6)
    assert "less 2 Grit" in game.sent()
    assert "less 2" not in game.sent("Ada")
    game.do("attack", **taunt, spend=1, dice=[4, 4])
    assert game.conditions("Bully") == {"routed"}
    game.add_foe("Statue")
    game.do("attack", who="Ada", target="Statue", weapon="words", spend=0, dice=[6, 6])
    assert game["Statue"].pools == game["Statue"].ratings
    assert result(game.do("attack", who="Statue", target="Ada", weapon="words", spend=0, dice=[3]))[1] == 4


def test_a_stat_block_gives_both_defenses_and_both_attacks():
    block = (
        "Bully\n- Defense — Health: Health Threshold 4, Armor 1, Health 7\n"
        "- Defense — Morale: Morale Threshold 5, Grit 1, Morale 5\n"
        "- Offense — Warfare: +1; Damage Modifier +1 (boathook)\n- Offense — Sway: +1; Damage Modifier +2 (jeers)\n"
    )
    [bully] = sheets(read({"bully.txt": block}, "swords"))
    assert (bully.defenses, bully.hit_threshold) == ({"Morale Threshold": 5, "Grit": 1}, 4)
    assert (bully.weapons, bully.weapon_abilities) == ({"boathook": 1, "jeers": 2}, {"jeers": "Sway"})


def loaded(tmp_path, text):
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    return load_ruleset(tmp_path / "mine.toml")


def comparable(ruleset):
    return ruleset.but(
        name="",
        catalogue={
            each.name: each.but(aliases=set(each.aliases) - {each.name}) for each in ruleset.catalogue
        },
    )


@pytest.mark.parametrize("name", ["mythos", "space-opera", "one-2-one"])
def test_a_game_changed_at_the_table_is_saved_and_loads_as_it_was(tmp_path, name):
    game = Sitting(name)
    game.do("set_switch", switch="test_unrated", value=name == "mythos")
    game.do("set_ability", ability='Eel "Lore"', kind="investigative", description="Wet.\nVery.")
    game.do("set_ability", ability="Medic", rename="Leechcraft", alias="Physic", refreshes="day")
    game.do("set_ability", ability="Law", remove=True)
    game.do("set_counter", counter="Dread", most=5, secret=True)
    game.do("set_counter", counter="Tide", of="case", to=3)
    game.do("set_counter", counter="Hull", most="none")
    game.do("set_counter", counter="Guns", to=1)
    game.do("set_counter", counter="Guns", remove=True)
    game.do(
        "write_card",
        title="Damp",
        deck="problem" if name == "one-2-one" else "Omens",
        text="-1 to Physical tests",
    )
    state = game.table.state
    saved = loaded(tmp_path, export(Stored(None, "", game.table), "ruleset").content.decode())
    assert comparable(saved.but(counters={})) == comparable(state.ruleset.but(counters={}))
    assert (saved.counters["Dread"].secret, saved.counters["Hull"].most) == (True, None)
    assert {"Tide", "Guns"}.isdisjoint(saved.counters)


@pytest.mark.parametrize(
    "text",
    [*examples("own-game.md"), f'extends = "quickshock"\n{examples("cards.md")[0]}'],
    ids=lambda text: text.split('"')[1],
)
def test_a_game_that_began_as_a_file_is_saved_whole(tmp_path, text):
    mine = loaded(tmp_path, text)
    assert comparable(loaded(tmp_path, ruleset_file(mine))) == comparable(mine)


@pytest.mark.parametrize(
    ("text", "entry", "fix"),
    [
        ("[counters.Doom]\nstart = 7\nmost = 6", "counters.Doom", "from least to most"),
        ('[counters.Doom]\nresets = "weekly"', "counters.Doom.resets", "scene or session"),
        ('[counters.Doom]\nspent_on = ["Driving"]', "counters.Doom", "Add pool = true"),
        ("[counters.Doom]\npool = true\nsecret = true", "counters.Doom", "Drop pool or secret"),
        ('[counters.Doom.test]\nabilities = ["Law"]', "counters.Doom.test", "Use a general ability"),
        ("[counters.Doom.test]\nfailure.counters.Dom = 1", "counters.Doom.test.failure", 'mean "Doom"'),
        ("[drives.soft]\nresist.pools.Stabilty = -1", "drives.soft.resist", 'mean "Stability"'),
        ('[lists.Friends]\nlose.condition = "zzz"', "lists.Friends.lose", "under [conditions]"),
        ('[lists.Friends]\nlose.card = "Revoltd"', "lists.Friends.lose", 'mean "Revolted"'),
        ("[lists.Friends]\npoints_each = 0", "lists.Friends", "at least 1"),
        ('[catalogue]\nBoxing = { falls_back_on = ["Scufling"] }', "catalogue.Boxing", 'mean "Scuffling"'),
        (
            '[defenses.zzz]\nabilities = []\nthreshold_name = "A"\narmor_name = "B"',
            "defenses.zzz",
            "under [tracks]",
        ),
    ],
)
def test_a_mistake_in_a_setting_names_the_file_the_entry_and_the_fix(tmp_path, text, entry, fix):
    with pytest.raises(BadInput) as mistake:
        loaded(tmp_path, f'extends = "standard"\n{text}')
    assert f"mine.toml, in {entry}: " in str(mistake.value)
    assert fix in str(mistake.value)


def test_no_setting_is_named_in_python():
    settings = [each for each in map(load_ruleset, bundled_rulesets()) if each.name != each.game]
    own = {name for each in settings for name in (each.name, *each.counters, *each.lists)}
    own |= {
        name
        for each in settings
        for it in each.defenses.values()
        for name in (it.threshold_name, it.armor_name)
    }
    named = []
    for file in Path(coreclue.__file__).parent.rglob("*.py"):
        source = file.read_text(encoding="utf-8")
        named += [(file.name, game) for game in RULESETS if game in source]
        if any(f'"{name}"' in source for name in own):
            strings = {node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant)}
            named += [(file.name, name) for name in own & strings]
    assert named == []
