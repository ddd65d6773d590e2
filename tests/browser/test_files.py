import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import TABLET, button, dialog, finish, group, look, tap, visit
from tests.exchange.bringing import IMPORTS

DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""
PASTE = """text => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""


def test_what_is_pasted_or_dropped_is_previewed_before_it_is_added(host, screens):
    host.start()
    gm, before = screens.gm(), set(host.view()["characters"])
    gm.evaluate(PASTE, (IMPORTS / "blocks.md").read_text(encoding="utf-8").replace("Wren", "Nell"))
    expect(dialog(gm)).to_contain_text("Cannot cross salt")
    expect(dialog(gm).locator(".import-facts").first).to_contain_text("Stealth−2")
    look(gm, "files-preview")
    assert set(host.view()["characters"]) == before
    tap(group(dialog(gm), "Bring in Eel-Wife as"), "Leave out")
    finish(gm, "Add to this game")
    assert set(host.view()["characters"]) - before == {"Nell Okafor"}

    gm.evaluate(DROP, ["party.csv", "Name,Law,Cash,Knitting\nImogen Vale,3,40,2"])
    tap(group(dialog(gm), "Cash is"), "Leave out")
    tap(group(dialog(gm), "Knitting is"), "Investigative")
    expect(dialog(gm).locator(".import-facts").first).to_have_text("ChangesLaw 0 to 3, Knitting 0 to 2")
    look(gm, "files-update")
    finish(gm, "Add to this game")
    held = {each["name"]: each["investigative"] for each in host.view()["party"][0]["sheet"]["abilities"]}
    assert (held["Law"], held["Knitting"], "Cash" in held) == (True, True, False)

    gm.evaluate(DROP, ["actor.json", (IMPORTS / "actor.json").read_text()])
    expect(dialog(gm)).to_contain_text("this name is taken")
    gm.evaluate(DROP, ["party.csv", "Name,Law,Health\nAda,2,08-Jun"])
    expect(dialog(gm).get_by_role("alert")).to_contain_text("party.csv, line 2, column 3")
    look(gm, "files-refused")
    gm.set_viewport_size({"width": TABLET[0], "height": TABLET[1]})
    tap(dialog(gm), "Try something else")
    expect(button(dialog(gm), "Read it")).to_be_disabled()
    look(gm, "files-tablet")


def test_a_downloaded_archive_opens_as_a_new_campaign(host, screens, tmp_path):
    host.start()
    gm = screens.gm()
    visit(gm, "Import, export and print")
    expect(group(dialog(gm), "Save a PDF").get_by_role("button")).to_have_count(5)
    look(gm, "files")
    tap(dialog(gm), "Cards")
    expect(dialog(gm).get_by_role("status")).to_contain_text(
        re.compile("no cards to print|need the .pdf. extra")
    )
    look(gm, "files-no-cards")
    with gm.expect_download() as download:
        tap(dialog(gm), "The whole game")
    assert download.value.suggested_filename.endswith(".coreclue.zip")
    download.value.save_as(tmp_path / "game.zip")
    dialog(gm).locator("input[type=file]").set_input_files(tmp_path / "game.zip")
    with gm.expect_navigation():
        tap(dialog(gm), "Open as a new campaign")
    expect(button(gm, "Invite")).to_be_visible()
    assert host.links["gm_key"] not in gm.url
    assert len(host.ask("/screen/campaigns").json()["campaigns"]) == 2


def test_a_warning_about_a_pdf_reaches_the_screen(host, screens, tmp_path):
    pytest.importorskip("typst")
    (tmp_path / "map.png").write_bytes(b"\x89PNG\r\n\x1a\n cut short")
    (tmp_path / "café.md").write_text("## Mill\n\n![](map.png)\n")
    host.start(tmp_path / "café.md")
    gm = screens.gm()
    visit(gm, "Import, export and print")
    tap(dialog(gm), "Handouts")
    expect(dialog(gm).get_by_role("status")).to_contain_text("Saved handouts.pdf. café.md:3: this picture is")


def test_the_preview_says_how_a_foe_attacks_and_what_its_armor_stops(host, screens):
    host.start()
    gm = screens.gm()
    gm.evaluate(PASTE, "Gunman\nHealth 7, Shooting 6\nWeapon: +1 (Luger)\nArmor: 3 (firearms)")
    expect(dialog(gm)).to_contain_text("Shooting (Luger)")
    expect(dialog(gm)).to_contain_text("3 against bullets")
    look(gm, "files-arms")
