"""Possessions, and cards of a game's own decks, through rosters, Foundry and paper."""

import pypdfium2
import pytest

from coreclue.campaigns.imports import bring_in, with_roles
from coreclue.content.ruleset_writing import ruleset_file
from coreclue.content.rulesets import load_ruleset
from coreclue.exchange.paper import render
from coreclue.exchange.roster_out import as_csv, as_xlsx, roster_rows
from coreclue.model.item import Item
from coreclue.views.listings import cards
from tests.exchange.bringing import fixture, read, sheets
from tests.sitting import Sitting


def printed(game, kind):
    pages = pypdfium2.PdfDocument(render(kind, game.table.state, "a4", game.log.image).pdf)
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())


@pytest.mark.parametrize(("name", "write"), [("party.csv", as_csv), ("party.xlsx", as_xlsx)])
def test_a_roster_carries_possessions_and_a_card_of_another_deck(game, name, write):
    game.add("Ada", Athletics=2)
    game.do("add_item", who="Ada", name="Flare, red", count=3, notes="damp - two may fail")
    game.do("add_item", who="Ada", name="=Lantern (brass)")
    game.do("add_item", who="Ada", name="on the sands, by day", count=3, ability="Athletics")
    game.do("write_card", title="Paperwork", deck="Stress")
    game.do("give_card", who="Ada", card="Paperwork")
    state, other = game.table.state, Sitting()
    bring_in(other.table, read({name: write(roster_rows(state.party, state.ruleset, secrets=False))}))
    assert other["Ada"].items == game["Ada"].items
    assert [(card.kind, card.title) for _, card in other["Ada"].hand] == [("stress", "Paperwork")]


def test_a_roster_written_by_hand_has_equipment():
    text = 'Name,Health,Law,Equipment\nAda,8,1,"Rope (hemp, 50 ft), 3 x Candle, Flare x2, .38 shells (12)"\n'
    assert sheets(read({"party.csv": text}))[0].items == (
        Item("Rope (hemp, 50 ft)"),
        Item("Candle", 3),
        Item("Flare", 2),
        Item(".38 shells", 12),
    )


def test_foundry_equipment_becomes_possessions_and_its_secrets_stay_with_the_gm():
    notes = '<p>Brass.</p><section class="secret">Cursed.</section>'
    lantern = {"name": "Lantern", "type": "equipment", "system": {"notes": notes}}
    (ada,) = sheets(read({"ada.json": {"name": "Ada", "type": "pc", "system": {}, "items": [lantern] * 2}}))
    assert ada.items == (Item("Lantern", 2, "Brass."),)
    assert "Lantern: Cursed." in ada.notes


def test_a_foundry_card_of_an_unknown_category_goes_in_a_deck_of_that_name_and_runs():
    game, result = Sitting("quickshock"), read(fixture("foundry-card-category.yml"), "quickshock")
    assert "read as: −1 to Driving tests." in " ".join(result.warnings)
    bring_in(game.table, result)
    assert cards(game.table.state.ruleset)[-1]["deck"] == "stress"
    game.add("Ada", Driving=1)
    game.do("give_card", who="Ada", card="Stress: Paperwork Mountain")
    assert game.do("test", who="Ada", ability="Driving", spend=0, dice=[4])["rolls"][0]["total"] == 3


def test_possessions_and_what_was_made_up_are_printed():
    game = Sitting("quickshock", "# Case\n\n## Marsh\nScene Type: Introduction\n\nMud.\n")
    game.add("Ada")
    game.add("Ben")
    game.do("add_item", seat="Ada", who="Ada", name="Lantern", notes="#brass")
    game.do("give_item", seat="Ada", who="Ada", item="Lantern", to="Ben")
    ada, _, ben = printed(game, "sheets").partition("Ben")
    assert ("Lantern" in ada, "Lantern #brass" in ben) == (False, True)
    game.do("write_card", title="Salt Lung", deck="injury", text="-1 to Physical tests.")
    game.do("write_foe", name="Marsh Eels", escape=2, other=3, kill=6, major="Salt Lung")
    assert "Escape 2, Other 3, Kill 6" in printed(game, "run-sheet")
    assert "Salt Lung" in printed(game, "cards")


def test_a_corrected_roster_corrects_possessions_and_leaves_the_rest(game):
    game.add("Ada", Law=1)
    for name in ("Flare", "Key"):
        game.do("add_item", who="Ada", name=name)
    bring_in(
        game.table,
        with_roles(read({"party.csv": "Name,Health,Law,Gear\nAda,8,1,Flare x2\n"}), {"Ada": "update"}),
    )
    assert game["Ada"].items == (Item("Flare", 2), Item("Key"))


@pytest.mark.parametrize(
    ("ruleset", "more"),
    [
        ("quickshock", {"do": "write_foe", "escape": 2, "other": 3, "kill": 4, "minor": "Gloom"}),
        ("mythos", {"do": "write_hazard", "ability": "Athletics", "damage": -1, "card": "Gloom"}),
        ("one-2-one", {"do": "write_challenge", "ability": "Cool", "advance": 5, "gains": {"hold": "Gloom"}}),
    ],
)
def test_what_was_made_up_goes_into_a_saved_ruleset(tmp_path, ruleset, more):
    game, file = Sitting(ruleset), tmp_path / "own.toml"
    game.do(
        "write_card",
        title="Gloom",
        deck="stress",
        text="Grey. -1 to your next test, then discard. Lose 1 Athletics.",
    )
    game.do(name="Own", **more)
    played = game.table.state.ruleset
    file.write_text(ruleset_file(played), encoding="utf-8")
    saved = load_ruleset(file)
    assert (saved.deck.made_up(), saved.challenges) == (played.deck.made_up(), played.challenges)
    assert len(saved.deck.card("Gloom").rules) == 3


@pytest.mark.parametrize("turn", [list, lambda rows: zip(*rows, strict=True)])
def test_possessions_that_come_before_the_names_are_kept(turn):
    rows = [["Gear", "Name", "Health", "Law"], ["Key", "Ada", "8", "1"], ["Flare x2", "Ben", "6", "2"]]
    ada, ben = sheets(read({"party.csv": "\n".join(map(",".join, turn(rows)))}))
    assert (ada.items, ben.items) == ((Item("Key"),), (Item("Flare", 2),))


def test_a_column_means_the_same_on_either_side_of_the_names():
    rows = [["Name", "Health", "Law", "Powers", "Home"], ["Ada", "8", "1", "Flight; Fangs", "The mill"]]
    usual, backwards = (
        sheets(read({"party.csv": "\n".join(",".join(row[::step]) for row in rows)}, "mutant-police"))
        for step in (1, -1)
    )
    assert backwards == usual
    assert usual[0].notes == "Home: The mill"
