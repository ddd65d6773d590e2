"""A GM's own ruleset: the example in the docs, the same changes made at the table, and her mistakes."""

import pytest
from typer.testing import CliRunner

from coreclue import BadInput
from coreclue.cli.main import app
from coreclue.content.rulesets import bundled_rulesets, load_ruleset
from coreclue.model.character import Sheet
from coreclue.model.mystery import SourceFile
from coreclue.mystery.check.report import check
from coreclue.mystery.load import parse_mystery
from coreclue.rules.building import tally
from tests.content.test_docs import DOCS, examples
from tests.rules.standard.playing import needs, result
from tests.sitting import Sitting

(FENS,) = examples("own-game.md")


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "fens.toml").write_text(text, encoding="utf-8")
        return load_ruleset(tmp_path / "fens.toml")

    return load


@pytest.fixture
def fens(load):
    game = Sitting(load(FENS))
    game.do("add_character", name="Ada", abilities={"Santé": 6, "Muskets": 6, "Faith": 4, "Riding": 3})
    game.do("add_character", name="Ben", abilities={"Health": 6, "Leechcraft": 2, "Preaching": 2})
    game.do("add_foe", name="Black Dog")
    return game


def test_added_abilities_join_the_games_list_and_dropped_ones_leave_it(load):
    ruleset = load(FENS)
    assert {"Folklore", "Riding", "Driving"} & set(ruleset.abilities) == {"Folklore", "Riding"}
    build = tally(ruleset, Sheet("Ada", {"Folklore": 2, "Witchcraft": 7, "Faith": 4}), 1)
    assert (build.investigative_budget, build.general_budget, build.general) == (40, 55, 3)
    assert build.faults == ("1 over the special budget.",)


def test_renamed_abilities_keep_their_roles(fens):
    fens.do("attack", who="Ada", target="Black Dog", weapon="musket", called="head", spend=2, dice=[4, 1])
    assert (fens.pool("Ada", "Muskets"), fens.pool("Black Dog", "Health")) == (4, 4)
    fens.do("damage", who="Ada", points=6)
    assert "Blessé" in fens.sent("Ada")
    fens.do("heal", who="Ben", target="Ada", ability="First Aid", points=1)
    assert fens.pool("Ada", "Santé") == 2
    fens.refused("attack", who="Ada", target="Black Dog", weapon="light firearm")


def test_a_game_chooses_what_refreshes_in_a_day(fens):
    for ability in ("Riding", "Muskets", "Faith"):
        fens.do("spend", who="Ada", ability=ability, points=2)
    fens.do("pass_time", hours=24)
    assert [fens.pool("Ada", ability) for ability in ("Riding", "Muskets", "Faith")] == [3, 6, 2]


def test_a_second_track_has_its_own_tests_conditions_and_healer(fens):
    incident = "A prayer answered by something else"
    reply = fens.do("stability_test", who="Ada", ability="Faith", incident=incident, spend=0, dice=[4])
    assert (result(reply), fens.pool("Ada", "Faith"), needs(fens, "Ada", "Riding")) == ((4, 5, False), -1, 5)
    fens.do("heal", who="Ben", target="Ada", ability="Preaching", points=1)
    assert fens.conditions("Ada") == set()


def test_a_clue_for_an_ability_that_the_game_lacks_is_flagged(load):
    notes = [
        SourceFile("notes.md", "# Case\n\n## Fen\nScene Type: Introduction\n\n- **Eel Lore** (Core): Wet.\n")
    ]
    own = load('extends = "standard"\n[catalogue]\n"Eel Lore" = { kind = "investigative" }')
    flagged = [
        "unknown-ability" in {each.code for each in check(parse_mystery(notes, rules), rules, []).findings}
        for rules in (load_ruleset(), own)
    ]
    assert flagged == [True, False]


def test_an_alias_can_split_off_or_be_the_games_name_and_a_bundled_deck_can_be_borrowed(load):
    ruleset = load(
        'extends = "standard"\ndecks = ["time-travel"]\nmore_abilities = ["Firearms", "Stealth"]\n'
        'fewer_abilities = ["shooting"]\n[catalogue]\nWeapons = {}\n"Chronal Stability".aliases = ["Tempus"]'
    )
    assert (ruleset.ability("Shooting").name, ruleset.same("Weapons", "Scuffling")) == ("Firearms", False)
    assert len(ruleset.abilities) == len(load_ruleset().abilities) + 1
    assert ruleset.deck.card("Unfeeling").deck == "power"


def test_abilities_can_be_added_renamed_and_made_daily_at_the_table(game):
    game.add("Ada", Mechanics=4)
    game.do("set_ability", ability="Gossip", kind="investigative")
    game.do("set_ability", ability="Mechanics", rename="Clockwork", refreshes="day")
    assert "means Medic already" in game.refused("set_ability", ability="Gossip", alias="First Aid")
    game.do("spend", who="Ada", ability="Mechanics", points=3)
    assert game.pool("Ada", "Clockwork") == 1
    game.do("pass_time", days=1)
    assert game.pool("Ada", "Clockwork") == 4
    assert "never rolled" in game.refused("test", who="Ada", ability="Gossip")


def test_a_new_ruleset_file_loads_as_it_is_written(tmp_path):
    CliRunner().invoke(app, ["new", str(tmp_path / "mine.toml")])
    assert set(load_ruleset(tmp_path / "mine.toml").abilities) > set(load_ruleset().abilities)


@pytest.mark.parametrize(
    ("text", "entry", "fix"),
    [
        ("[switches]\ncalled_shot = true", "switches", 'Did you mean "called_shots"'),
        ('[switches]\ninitiative = "random"', "switches.initiative", "pool, rating or sides"),
        ('[switches]\ncalled_shots = "yes"', "switches.called_shots", "true or false"),
        ("[switches]\nstitches = -1", "switches.stitches", "below 0"),
        ('fewer_abilities = ["Drivng"]', "fewer_abilities", 'Did you mean "Driving"'),
        ('more_abilities = ["Qqq"]', "abilities", "Add it under [catalogue]"),
        ('more_abilities = "Riding"', "more_abilities", "a list of names"),
        (
            '[catalogue]\n"Eel Lore" = { kind = "academic" }',
            'catalogue."Eel Lore".kind',
            "general or investigative",
        ),
        ('[catalogue]\nLaw = { aliases = "Statutes" }', "catalogue.Law.aliases", "a list"),
        ('[catalogue]\nLaw = { name = "History" }', "catalogue.History", "Choose another name"),
        ('[catalogue]\nLeech = { aliases = ["First Aid"] }', "catalogue.Leech", "means Medic already"),
        ("[catalogue]\nLaw = false", "catalogue.Law", "fewer_abilities"),
        ('[roles]\nmelee = "Scufling"', "roles.melee", 'Did you mean "Scuffling"'),
        ("[tracks.luck]\nheals = 1", "tracks.luck", 'needs "ability"'),
        (
            '[tracks.luck]\nability = "Gambling"\nbands = { jinxed = 0 }',
            "tracks.luck",
            "Add it under [conditions]",
        ),
        ('[tracks.luck]\nability = "Gambling"\nhealer = "Medic"', "tracks.luck", "another healer"),
        ('[tracks.luck]\nability = "Health"', "tracks.luck", "another ability"),
        ("[conditions]\nunconscious = false", "conditions", "keep it"),
        ("[weapons]\npike = 2", "weapons.pike", "a table"),
        ("[weapons]\npike = { damage = 2000 }", "weapons.pike.damage", "up to 1,000"),
        ('[stat_blocks.Knight]\narmor = "plate"', "stat_blocks.Knight", "light or military"),
        (
            '[cherries.Kata]\nability = "Scuffling"\ndescription = ""\ncard = "Marital Arts"',
            "cherries.Kata",
            "Martial Arts",
        ),
    ],
)
def test_a_mistake_names_the_file_the_entry_and_the_fix(load, text, entry, fix):
    with pytest.raises(BadInput) as mistake:
        load(f'extends = "standard"\n{text}')
    assert f"fens.toml, in {entry}: " in str(mistake.value)
    assert fix in str(mistake.value)


def test_the_mistake_in_the_docs_is_worded_as_shown(load):
    with pytest.raises(BadInput) as mistake:
        load(FENS.replace('healer = "Preaching"', 'healer = "Preching"'))
    shown = "fens.toml" + str(mistake.value).partition("fens.toml")[2]
    assert shown in (DOCS / "own-game.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", bundled_rulesets())
def test_every_bundled_ability_is_described_and_popular_names_work(name):
    ruleset = load_ruleset(name)
    assert [ability.name for ability in ruleset.catalogue if not ability.description] == []
    popular = {
        "Assess Honesty": "Bullshit Detector", "First Aid": "Medic", "Firearms": "Shooting",
        "Weapons": "Scuffling", "Hand-to-Hand": "Scuffling", "Psychoanalysis": "Shrink",
    }  # fmt: skip
    assert [
        alias for alias, usual in popular.items() if not ruleset.answering(Sheet("", {usual: 1}), alias)
    ] == []


@pytest.mark.parametrize("name", bundled_rulesets())
def test_a_bundled_template_asks_only_for_abilities_that_its_game_lists(name):
    ruleset = load_ruleset(name)
    asked = {ability for each in ruleset.templates.values() for ability in (*each.half_price, *each.minimums)}
    assert [ability for ability in asked if not ruleset.among(ability, ruleset.abilities)] == []
