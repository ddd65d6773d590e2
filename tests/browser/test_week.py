"""A GM's week in each of the three games, from rough notes to paper."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, credit, dialog, finish, go_to, look, member, real_roll, tap, visit

ROUGH = """# The Ferry Bell
Rules: {}

## The Landing
Scene Type: Introduction

The bell rang at midnight, and the ferry came back empty.

- **Research** (Core, "The Boathose"): The mooring was let to a Mr Sole.

## The Boathouse
Scene Type: Conclusion

Sole is packing.
"""


@pytest.mark.parametrize("game", ["standard", "QuickShock", "One-2-One"])
def test_a_week(host, screens, tmp_path, game):
    notes = tmp_path / "ferry.md"
    notes.write_text(ROUGH.format(game))
    host.start(notes)
    gm, ada = screens.gm(), screens.open(host.links["join_url"], PHONE)
    tap(gm, "? Check the mystery")
    tap(gm.locator(".finding", has_text="Boathose").first, "Change")
    expect(gm.locator("nav")).to_contain_text("Still solvable")
    assert "Boathose" not in notes.read_text()

    tap(ada, "+ Make my own")
    ada.get_by_label("Name").fill("Ada")
    tap(ada, "Next", "More Research", "General", "More Athletics", "More Athletics")
    look(ada, f"week-{game}-build")
    tap(ada, "Finish", "Ada joins the case")
    expect(ada.get_by_text("● connected")).to_be_visible()

    tap(gm, "Before the first scene", "Begin")
    credit(gm, "Mr Sole", "Ada")
    tap(gm, "↶ Undo")
    credit(gm, "Mr Sole", "Ada")
    tap(gm, "Share…")
    finish(gm, "Share with everyone")
    tap(gm, "+ Improvise a scene")
    dialog(gm).get_by_label("Title").fill("The Weir")
    finish(gm, "Go there")
    (a_lone_roll if game == "One-2-One" else two_rolls)(gm, ada)
    look(gm, f"week-{game}-gm")

    visit(gm, "End the session or case")
    finish(gm, "End the session")
    host.kill()
    expect(ada.locator("header")).to_contain_text("reconnecting")
    look(ada, f"week-{game}-cut-off")
    host.start(notes)
    expect(ada.get_by_text("● connected")).to_be_visible()
    tap(ada, "Case")
    expect(ada.locator("main")).to_contain_text("Mr Sole")
    go_to(gm, "The Boathouse")
    visit(gm, "Import, export and print")
    with gm.expect_download() as download:
        tap(dialog(gm), "Character sheets")
    assert download.value.path().read_bytes().startswith(b"%PDF")


def two_rolls(gm, ada):
    """Ada rolls a real die, and the GM answers for Bo, who has no phone."""
    tap(gm, "Add an investigator")
    dialog(gm).get_by_label("Name").fill("Bo")
    finish(gm, "Add the investigator")
    gm.locator(".top").get_by_role("button", name="test").first.click()
    finish(gm, "Athletics", "Everyone")
    real_roll(ada, 1, 3)
    tap(member(gm, "Bo"), "Answer for them")
    finish(gm, "3", "Spend 3 and roll")
    for line in ("Ada passes Athletics: 3 on a real die + 1 spent", "Bo passes Athletics"):
        expect(gm.locator(".told")).to_contain_text(line)


def a_lone_roll(gm, ada):
    tap(gm, "Challenge", "Athletics")
    dialog(gm).locator(".choices button").first.click()
    dialog(ada).get_by_label("I am rolling a real die").check()
    tap(dialog(ada), "Roll a die", "6")
    expect(dialog(ada)).to_contain_text("You rolled 6")
    finish(ada, "Roll a die", "6")
    expect(gm.locator(".told")).to_contain_text("Ada Advances on Athletics: 6 + 6 on real dice")
