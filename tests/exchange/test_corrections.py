"""A corrected file updates those who are at the table, and the GM has her say over its columns."""

import pytest

from coreclue.campaigns import imports
from coreclue.campaigns.import_columns import with_columns
from coreclue.model.errors import BadInput
from tests.exchange.bringing import read, sheets
from tests.sitting import Sitting


def test_a_corrected_roster_changes_what_it_says_and_nothing_else():
    game = Sitting()
    game.add("Ada", Law=3, Trivia=1, Firearms=4, Athletics=6)
    game.do("edit_character", who="Ada", notes="Owes Ben.", description="Tall.")
    game.do("spend", who="Ada", ability="Law", points=2)
    before = game["Ada"]
    roster = "Name,Law,Trivia,Shooting,Health,Drive,GM Notes\nada,4,,6,2/3,Spite,A spy.\nBen,1,,,5,,"
    result = read({"party.csv": roster})
    ada, ben = imports.preview(result, game.table.state).characters
    assert (ada.changes[:4], ben.changes) == (
        ["Law 3 to 4", "Trivia 1 to 0", "Firearms 4 to 6", "Health 8 to 3"],
        [],
    )
    imports.bring_in(game.table, imports.with_roles(result, {"ada": "update"}))
    after = game["Ada"]
    assert after.ratings == {"Health": 3, "Law": 4, "Firearms": 6, "Athletics": 6}
    assert (after.id, after.pools["Law"], after.pools["Health"], after.effects) == (before.id, 2, 2, ())
    assert (after.drive, after.description, after.notes) == ("Spite", "Tall.", "Owes Ben.\nA spy.")
    assert imports.preview(result, game.table.state).characters[0].changes == []
    assert game.view()["undo"]["label"] == "Import 1 investigator and 1 corrected sheet"
    game.do("undo")
    assert game.table.state.party == [before]


def test_a_column_can_be_left_out_or_change_its_kind():
    game = Sitting()
    result = read({"party.csv": "Name,Health,Cash,Knitting,Disguise\nAda,8,40,2,3"})
    chosen = {"Cash": "skip", "Knitting": "investigative", "Disguise": "investigative"}
    shown = imports.preview(result, game.table.state, chosen)
    assert ([each.name for each in shown.columns if each.new], shown.warnings) == (["Cash", "Knitting"], [])
    imports.bring_in(game.table, with_columns(result, chosen))
    held = {each["name"]: each["investigative"] for each in game.view("Ada")["sheet"]["abilities"]}
    assert held == {"Disguise": True, "Health": False, "Knitting": True}
    with pytest.raises(BadInput, match="must stay a general"):
        with_columns(result, {"Health": "investigative"})


@pytest.mark.parametrize("cash", ["2500", '"2,500"', "$40", "12.50"])
def test_a_column_of_money_does_not_stop_the_import(cash):
    result = read({"party.csv": f"Name,Health,Law,Cash\nAda,8,1,{cash}\nBen,7,2,15"})
    assert [(each.ratings.get("Cash"), each.notes[:6]) for each in sheets(result)] == [(None, "Cash: ")] * 2
    assert "GM notes" in result.warnings[0]
