import pytest

from coreclue.content.rulesets import load_ruleset
from coreclue.exchange.reading import read_roster
from coreclue.exchange.roster_out import as_csv, roster_rows
from coreclue.model.character import Character, Sheet
from coreclue.model.errors import BadInput
from tests.exchange.bringing import read, sheets
from tests.mystery.notes import FIXTURES, RULES

PARTY = [Sheet("Ada", {"Law": 2, "Firearms": 8}), Sheet("Bo", {"Firearms": 4})]


def parse(text):
    return sheets(read({"party.csv": text}))


@pytest.mark.parametrize(
    "text",
    [
        "Ability,Ada,Bo\nLaw,2,0\nFirearms,8,4",
        "Ada,Ability,Bo\n2,**Law**,0\n8,Firearms,4",
        "Name,Law,Firearms\nAda,2,8\nBo,,4",
        "sep=;\r\nAbility;Ada;Bo\r\nlaw;2,0;-\r\nFIREARMS;8;4\r\n",
        "\tAda\tBo\nLaw\t2\t\nFirearms\t 8 \t4",
        "Our party, spring,,\n,,\n,Ada,Bo\nPlayer,Kim,Lee\nAcademic,,\nLaw,2,0\n\nFirearms,8,4\nTotal,10,4",
        "Category,Ability,Ada,Bo,Total,Notes\nAcademic,Law,2,0,2,\nGeneral,Firearms,8,4,12,loud",
        "Our party\nName,Player,Law,Firearms,Total\nAda,Kim,2,8,10\nBo,Lee,0,4,4\nTotal,,2,12,14",
        "Player,Character,Law,Firearms\nKim,Ada,2,8\nLee,Bo,0,4\nTotal,,2,12",
        "Ability,Ada,Bo,Remarks\nLaw,2,0,checked\nFirearms,8,4,checked",
        "Character,Ability,Rating\nAda,Law,2\n,Firearms,8\nBo,Firearms,4",
        "Player,Character,Law,Firearms\nKim,Ada,2,8\nLee,Bo,0,4\n\nSaved on Tuesday",
        ",,,\n,Ability,Ada,Bo,\n,Law,2,0,\n,Ability,Ada,Bo,\n,Firearms,8,4,\n,,10,4,",
    ],
)
def test_a_roster_reads_the_same_however_it_was_laid_out(text):
    assert [sheet.but(notes="") for sheet in parse(text)] == PARTY


@pytest.mark.parametrize(
    "text",
    [
        "Ability;Ada rating;Ada pool;Bo rating;Bo pool\nLaw;2;2;;\nHealth;9;−2;8;",
        "Ability,Ada,Ada (current),Bo,Bo (current)\nLaw,2,2,0,0\nHealth,9,-2,8,8",
        ",Ada,,Bo,\nAbility,Rating,Pool,Rating,Pool\nLaw,2,2,0,0\nHealth,9,-2,8,8",
        ",Ada,,Bo,\n,Current,Max,Current,Max\nLaw,2,2,0,0\nHealth,-2,9,8,8",
        "Name,Law,Health,Health Pool\nAda,2,9,-2\nBo,,8,",
        "Name,Current Health,Law,Max Health\nAda,-2,2,9\nBo,8,,8",
        "Character,Ability,Rating,Pool\nAda,Law,2,2\nBo,Health,8,8\nAda,Health,9,-2",
    ],
)
def test_a_pool_may_have_a_cell_of_its_own(text):
    assert parse(text) == [Sheet("Ada", {"Law": 2, "Health": 9}, {"Health": -2}), Sheet("Bo", {"Health": 8})]


@pytest.mark.parametrize(
    "text", ["Ability,Ada,Notes\nLaw,2,rusty\nHealth,8,", "Name,Ability,Rating,Notes\nAda,Law,2,rusty"]
)
def test_a_column_that_is_left_out_is_named(text):
    (warning,) = read({"party.csv": text}).warnings
    assert '"Notes"' in warning


def test_other_words_for_a_foe_are_understood():
    result = read({"cast.csv": "Name,Kind,Law,Health\nGhoul,Monster,0,9\nThug,enemy,0,4\nAda,Player,1,3"})
    assert [each.foe for each in result.characters] == [True, True, False]


def test_columns_that_are_not_ratings_are_kept_as_words():
    (ada,) = parse('Name,Player,Drive,Languages,Health,Weapons\nAda,Kim,Duty,"2 (Latin, Urdu)",8,Knife −1')
    assert (ada.notes, ada.drive, ada.weapons) == ("Player: Kim", "Duty", {"Knife": -1})
    assert ada.specialities == {"Languages": ("Latin", "Urdu")}


def test_max_is_a_character_unless_the_column_is_the_best_of_the_others():
    table = "Ability,Ada,George Best,Max\nLaw,2,0,{}\nHealth,6,8,8"
    assert [sheet.name for sheet in parse(table.format(1))] == ["Ada", "George Best", "Max"]
    assert [sheet.name for sheet in parse(table.format(2))] == ["Ada", "George Best"]


def test_the_sample_party_is_the_same_turned_round_and_saved_as_utf_16(tmp_path):
    rows = [line.split(",") for line in (FIXTURES / "party.csv").read_text().splitlines()]
    (tmp_path / "turned.txt").write_text(
        "\n".join(map("\t".join, zip(*rows, strict=True))), encoding="utf-16"
    )
    party = read_roster(FIXTURES / "party.csv", RULES)
    assert [(sheet.name, sheet.ratings["Athletics"]) for sheet in party][1] == ("Tomasz Reyl", 8)
    assert (len(party), read_roster(tmp_path / "turned.txt", RULES)) == (3, party)


def test_pools_armor_hit_threshold_and_unknown_abilities_are_kept():
    assert parse("Name,Ada\nFolklore,1\nHealth,6/8\nHit Threshold,4\nArmor,Light") == [
        Sheet("Ada", {"Folklore": 1, "Health": 8}, {"Health": 6}, hit_threshold=4, armor="light")
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ability,Ada\nLaw,2\nHealth,08-Jun", "line 3, column 2: Ada's Health .* into a date"),
        ("Name,Law,Health\nAda,2,1.5", 'line 2, column 3: Ada\'s Health is "1.5"'),
        ("Ability,Ada,Bo\nLaw,x,1\nHealth,,1", 'Ada\'s Law is "x"'),
        ("Ability,Ada\nLaw,2\nHealth,8/6", "pool first: 6/8"),
        ("Ability,Ada\nLaw,2\nHealth,1001", "from 0 to 1,000"),
        ("Ability,Ada\nLaw,2\nHealth,8\nlaw,3", "already has Law 2"),
        ("Ability,Ada,ada\nLaw,2,1\nHealth,8,8", "here twice"),
        ("Ability,Ada,\nLaw,2,1\nHealth,8,8", "line 1, column 3: these ratings have no character's name"),
        ("Law,2,1\nHealth,8,8", "no characters' names"),
        ("Item,Price\nRope,2", "names no ability"),
        ("", "is empty"),
        ("Ability,Rating,Pool\nLaw,2,1\nHealth,8,8", "no characters' names"),
        ("Ability,Rating\nLaw,2\nHealth,8", "no characters' names"),
        (
            "Name,Ability,Rating\nAda,Law,2\nAda,Health,8\nAda,Law,3",
            "line 4, column 3: Ada already has Law 2",
        ),
        ("Name,Law,Health,Health Pool\nAda,2,8,most", 'line 2, column 4: Ada\'s Health is "8 most"'),
        ("Name,Law,Health,Minor\nAda,2,8,maybe", "Write yes or no"),
    ],
)
def test_what_is_ambiguous_is_refused_by_file_and_place(text, message):
    with pytest.raises(BadInput, match=f"party.csv.*{message}"):
        parse(text)


def test_a_template_that_the_rules_lack_is_kept_in_words():
    result = read({"party.csv": "Name,Law,Health,Templates\nAda,2,8,Eel Catcher"})
    assert (sheets(result)[0].templates, sheets(result)[0].notes) == ((), "Templates: Eel Catcher")
    assert "no template called Eel Catcher" in result.warnings[0]


def test_a_card_that_every_newcomer_is_dealt_is_not_brought_in_as_well():
    rules = load_ruleset("quickshock").but(issued=("Nicked",))
    (ada,) = sheets(read({"party.csv": "Name,Law,Health,Cards\nAda,1,8,injury: Nicked; Dread"}, rules))
    assert ada.starting_cards == ("Dread",)


def test_credit_rating_is_an_abilitys_whole_name():
    (ada,) = parse("Name,Law Rating,Credit Rating,Credit Rating Pool\nAda,1,4,2")
    assert ada == Sheet("Ada", {"Law": 1, "Credit Rating": 4}, {"Credit Rating": 2})
    assert parse("Name,Law,Credit Rating\nAda,1,4")[0].ratings == {"Law": 1, "Credit Rating": 4}


@pytest.mark.parametrize("text", ["Name,Law\nAda,1", "Ability,Ada\nLaw,1"])
def test_one_ability_is_enough(text):
    assert parse(text) == [Sheet("Ada", {"Law": 1})]


def test_rows_above_the_headings_are_titles():
    result = read({"party.csv": (FIXTURES.parent / "imports" / "title-row.csv").read_bytes()})
    assert ([each.name for each in sheets(result)], result.warnings) == (["Ada Quill", "Ben Moss"], [])


@pytest.mark.parametrize("armor", [0, 1, "light"])
def test_a_weapons_ability_and_what_armor_stops_go_out_and_come_back(armor):
    arms = {
        "weapons": {"Old Bess": 1, "knife": -1},
        "weapon_abilities": {"Old Bess": "Shooting"},
        "armor": armor,
        "armor_against": {"bullet": 3, "blunt": 0},
    }
    ada = Character("Ada", {"Shooting": 4, "Health": 8}, id="c1", **arms)
    (back,) = sheets(read({"party.csv": as_csv(roster_rows([ada], RULES, secrets=False))}))
    assert {key: getattr(back, key) for key in arms} == arms
