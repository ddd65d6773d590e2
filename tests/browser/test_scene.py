"""The scene page: her text in its own order, with its buttons beside it."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.screens import (
    LAPTOP,
    PHONE,
    button,
    clue,
    credit,
    dialog,
    finish,
    look,
    palette,
    press,
    real_roll,
    tap,
    visit,
)
from tests.server.serving import encoded

NOTES = """# The Lock-Keeper

## The Cottage

Scene Type: Core
Lead-Outs: The Boatyard

> Smoke still rises from the chimney, though nobody has lived here since Friday.

She says that she knows nothing. **Reassurance** (core) gets her to admit that her uncle rowed to the boatyard every night. She will not say why. **Bullshit Detector** shows that she is more ashamed than afraid. On a 1-point **Flattery** spend she lends them his keys.

| Ability | Clue |
|---|---|
| Forensic Accounting | Forty barges paid the toll, and thirty-nine came out. |
| Chemistry | The last entry was written in river water. |

Anyone who goes upstairs must make a 3-point Stability test.

> **GM only:** If they threaten her, she runs to the sergeant.

## The Boatyard

Scene Type: Conclusion

Tar and silence.
"""
PLACES = """() => [...document.querySelectorAll("main :is(.passage, .clue, .offer button, mark)")]
  .map(each => each.getBoundingClientRect()).map(({x, y, width, height}) => [x, y, width, height])"""


def cottage(host, screens, tmp_path):
    (tmp_path / "case.md").write_text(NOTES)
    host.start(tmp_path / "case.md")
    abilities = {"Reassurance": 1, "Flattery": 1, "Bullshit Detector": 1, "Chemistry": 1, "Stability": 6}
    for name in ("Ada", "Tom"):
        host.do("add_character", name=name, abilities=abilities, force=True)
    gm = screens.gm()
    tap(gm, "Begin")
    expect(gm.locator(".tally")).to_have_text("0 of 5 clues found · 1 core left")
    return gm


def test_a_clue_is_one_tap_that_moves_nothing_and_sharing_offers_it_alone(host, screens, tmp_path):
    gm, phone = cottage(host, screens, tmp_path), screens.phone("Ada")
    expect(gm.locator(".passage").first).to_contain_text("Smoke still rises")
    expect(gm.locator(".passage", has_text="sergeant")).to_contain_text("only you")
    expect(gm.locator(".passage", has_text="sergeant").get_by_role("button")).to_have_count(0)
    look(gm, "scene")

    button(clue(gm, "ashamed"), "Tom").focus()
    expect(gm.locator("mark.lit")).to_contain_text("ashamed")
    gm.locator("mark", has_text="river water").click()
    expect(gm.locator("article.lit")).to_contain_text("Chemistry")

    before = gm.evaluate(PLACES)
    credit(gm, "his keys", "Ada")
    credit(gm, "rowed", "Tom")
    expect(gm.locator(".tally")).to_have_text("2 of 5 clues found")
    assert gm.evaluate(PLACES) == before

    tap(clue(gm, "rowed"), "Share…")
    offered = dialog(gm).get_by_label("Exactly what they will read")
    expect(offered).to_have_value("Her uncle rowed to the boatyard every night.")
    look(gm, "share-with-more")
    tap(dialog(gm), "Add this")
    expect(offered).to_have_value("Her uncle rowed to the boatyard every night. She will not say why.")
    finish(gm, "Share with everyone")
    tap(gm.locator(".passage", has_text="Smoke"), "Show")
    finish(gm, "Share with everyone")
    tap(phone, "Case")
    expect(phone.locator("article")).to_contain_text(["Smoke still rises", "rowed to the boatyard"])
    assert not any(secret in str(phone.heard) for secret in ("(core)", "ashamed", "his keys", "sergeant"))
    assert not any(
        "literata" in name for name in phone.evaluate("performance.getEntries().map(it => it.name)")
    )

    tap(gm, "Call it: Stability, loss 3")
    finish(gm, "Ada")
    expect(dialog(phone)).to_contain_text("Stability")
    gm.evaluate("document.documentElement.dataset.theme = 'light'")
    look(gm, "scene-light")
    gm.set_viewport_size({"width": PHONE[0], "height": 1400})
    look(gm, "scene-narrow")
    words, row = gm.locator(".words", has_text="rowed").bounding_box(), clue(gm, "rowed").bounding_box()
    assert row["y"] >= words["y"] + words["height"]


def test_a_moved_clue_says_where_it_went_and_search_finds_each_clue_once(host, screens, tmp_path):
    gm = cottage(host, screens, tmp_path)
    tap(clue(gm, "ashamed"), "Other")
    dialog(gm).get_by_label("Or move this clue").select_option(label="The Boatyard")
    expect(clue(gm, "ashamed")).to_contain_text("Moved to The Boatyard")
    expect(gm.locator(".tally")).to_contain_text("0 of 4 clues")
    tap(gm, "Read The Boatyard", "Go here")
    expect(gm.locator(".words")).to_contain_text(["Tar and silence", "ashamed"])
    credit(gm, "ashamed", "Ada")

    visit(gm, "Search your notes")
    for words in ("ashamed", "river water", "chimney"):
        gm.get_by_label("Words to find").fill(words)
        expect(gm.locator(".hit")).to_contain_text([words])
        expect(gm.locator(".hit")).to_have_count(1)
    press(gm.locator(".hit"))
    expect(gm.locator("main h2")).to_have_text("The Cottage")


def test_a_game_stored_without_marks_shows_its_clues_after_the_text(host, screens):
    archive = Path(__file__).parents[1] / "fixtures" / "format-1" / "first-games-38e742123e.zip"
    opened = host.start().ask("/screen/import", {"files": encoded({"game.zip": archive.read_bytes()})})
    gm = screens.open(host.links["gm_url"].partition("/gm/")[0] + opened.json()["link"], LAPTOP)
    expect(button(gm, "Invite")).to_be_visible()
    palette(gm, "The Causeway")
    expect(gm.locator(".words")).to_contain_text(["A mile of wet road", "white with crystals"])
    expect(gm.locator("article.clue")).to_have_count(5)
    look(gm, "scene-stored")


def test_a_quickshock_test_deals_the_cards_that_the_notes_name(host, screens, tmp_path):
    test = "Everyone makes a Difficulty 4 Composure test. Minor: *Unease*; Major: *Dread*."
    (tmp_path / "case.md").write_text(f"Rules: QuickShock\n\n## Studio\n\n{test}\n")
    host.start(tmp_path / "case.md")
    host.do("add_character", name="Ada", abilities={"Composure": 4}, force=True)
    gm, phone = screens.gm(), screens.phone("Ada")
    tap(gm, "Begin", "Call it")
    finish(gm, "Ada")
    real_roll(phone, 0, 1)
    expect(gm.locator(".log")).to_contain_text("Dread")
