"""Counters, lists and second defenses through rosters, Foundry, write-ups and paper; and the order of names."""

import pypdfium2
import pytest

from coreclue.campaigns import imports
from coreclue.campaigns.exports import Stored, export, printed
from tests.exchange.bringing import read, sheets
from tests.sitting import Sitting


def roster(game, kind="roster"):
    return export(Stored(None, "", game.table), kind, csv=True).content


def paper(game):
    pdf = pypdfium2.PdfDocument(printed(game.table, "sheets", "a4").content)
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pdf).split())


@pytest.fixture
def hero():
    game = Sitting("swords")
    abilities, allies = {"Health": 8, "Morale": 8, "Sway": 4}, ["The ferrymen, mostly", "The Watch"]
    game.do("add_character", name="Ada", abilities=abilities, defenses={"Grit": 2}, lists={"Allies": allies})
    game.do("edit_list", who="Ada", list="Allies", entry="The Watch", action="lose")
    game.do("set_counter", counter="Old debts", who="Ada", to=3)
    game.do("set_counter", counter="Taint", who="Ada", to=2, secret=True)
    game.do("set_counter", counter="Alarm", to=1, most=4)
    return game


def test_a_roster_carries_them_all_and_only_the_cast_has_a_secret_counter(hero):
    assert b"Taint" not in roster(hero)
    again = Sitting("swords")
    imports.bring_in(again.table, read({"cast.csv": roster(hero, "cast")}, "swords"))
    fields = ("ratings", "defenses", "lists", "lost", "counters", "notes")
    assert [getattr(again["Ada"], each) for each in fields] == [getattr(hero["Ada"], each) for each in fields]
    assert "Taint" not in again.sent("Ada")


def test_a_printed_sheet_has_them_all_but_the_secret_counter(hero):
    text = paper(hero)
    wanted = ["The ferrymen, mostly", "The Watch (lost)", "Old debts 3", "Alarm 1 of 4"]
    assert [words for words in wanted if words not in text] == []
    assert "GRIT2" in text.upper().replace(" ", "")
    assert "Taint" not in text


def test_a_column_or_a_line_named_for_a_list_or_a_counter_fills_it():
    [ada] = sheets(read({"a.csv": "Name,Health,Law,Stress,Powers\nAda,8,1,2,Flight; Fangs"}, "mutant-police"))
    assert (ada.counters, ada.lists, ada.notes) == ({"Stress": 2}, {"Powers": ("Flight", "Fangs")}, "")
    writeup = "# Ada\n\nDrive: Duty\n\nPillars of Sanity: Progress; England\n\nAbilities: Health 8, Law 2, Sanity 6\n"
    assert sheets(read({"a.md": writeup}, "mythos"))[0].lists == {
        "Pillars of Sanity": ("Progress", "England")
    }


def actor(**system):
    health = {"name": "Health", "type": "generalAbility", "system": {"rating": 8, "pool": 8}}
    return {"name": "Ada", "type": "pc", "system": system, "items": [health]}


def test_foundry_notes_become_lists_without_their_secrets_and_stats_become_defenses():
    sources = (
        '<ul><li>May, her aunt</li><li>Tom</li></ul><section class="secret"><p>Tom is dead</p></section>'
    )
    [ada] = sheets(
        read({"a.json": actor(longNotes=["A reporter", None, "<p>Progress</p>", sources])}, "mythos")
    )
    assert ada.lists == {"Pillars of Sanity": ("Progress",), "Sources of Stability": ("May, her aunt", "Tom")}
    assert (ada.description, ada.notes) == ("A reporter", "Sources of Stability: Tom is dead")
    [ada] = sheets(read({"a.json": actor(stats={"moraleThreshold": 4, "grit": 1})}, "swords"))
    assert ada.defenses == {"Morale Threshold": 4, "Grit": 1}


def test_a_misspelt_ability_in_a_pack_is_questioned():
    pack = {"name": "Data Retrival", "type": "investigativeAbility", "system": {"categoryId": "Technical"}}
    assert 'Did you mean "Data Retrieval"?' in " ".join(read({"abilities.db": pack}).warnings)


def test_after_the_hit_threshold_is_set_to_5_no_line_on_the_sheet_says_4(game):
    game.add("Ada", Athletics=8)
    assert "Threshold is 4" in game.sent("Ada")
    game.do("edit_character", who="Ada", hit_threshold=5)
    sheet = game.view("Ada")["sheet"]
    assert (sheet["hit_threshold"], "4" in str(sheet["traits"])) == (5, False)
    assert "HITTHRESHOLD5" in paper(game).upper().replace(" ", "")


def test_accented_names_sort_with_their_plain_letters(game):
    names = ["Driving", "Équitation", "Health", "Łucznictwo", "Medic", "Ökonomie", "Zither"]
    game.do("add_character", name="Ada", abilities=dict.fromkeys(reversed(names), 2))
    assert [each["name"] for each in game.view("Ada")["sheet"]["abilities"]] == names
    assert sorted(names, key=roster(game).decode().index) == names
    assert paper(game).index("Équitation") < paper(game).index("Medic")
