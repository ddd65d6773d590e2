"""Undoing a removal, sharing again, and ending a case, on the screens."""

from playwright.sync_api import expect

from tests.browser.screens import button, dialog, finish, group, look, tap, visit

IMOGEN, TOMASZ = "Imogen Vale", "Tomasz Reyl"


def test_one_undo_brings_back_everyone_removed_and_seats_their_phones_again(host, screens):
    host.start()
    gm, phone = screens.gm(), screens.phone(IMOGEN)
    tap(gm, "Remove investigators", "Tick those with no phone")
    dialog(gm).get_by_label(IMOGEN).check()
    finish(gm, "Remove 5")
    expect(phone.locator("h1")).to_have_text("Who will you play?")
    phone.reload()
    expect(phone.locator("h1")).to_have_text("Who will you play?")
    tap(gm, f"↶ Undo: Remove {IMOGEN}")
    expect(phone.locator("h1")).to_have_text(IMOGEN)
    assert len(host.view()["party"]) == 5


def test_sharing_again_says_who_will_lose_it(host, screens, tmp_path):
    (tmp_path / "mine.md").write_text("# A case\n\n## Attic\n\n- **Law** (Core): The deed is forged.\n")
    host.start(tmp_path / "mine.md")
    for name in ("Ada", "Ben"):
        host.do("add_character", name=name, abilities={"Law": 1})
    clue = host.view()["notes"]["clues"][0]["clue"]["id"]
    host.do("enter_scene", scene="Attic")
    host.do("give_clue", who="Ada", clue=clue)
    host.do("share", clue=clue)
    gm, phone = screens.gm(), screens.phone("Ada")
    tap(phone, "Case")
    for reader, said in (("Ada", "only Ada will keep it"), ("Ben", "Take it back from Ada")):
        gm.locator("main").get_by_role("button", name="share").first.click()
        tap(group(gm, "Who sees it?"), reader)
        expect(dialog(gm)).to_contain_text(said)
        look(gm, f"gm-share-again-{reader}")
        finish(gm, f"Share with {reader}")
        expect(phone.locator("main article")).to_have_count(int(reader == "Ada"))


def test_an_unended_case_is_warned_of_and_a_closed_one_says_what_it_did(host, screens):
    host.start()
    host.do("enter_scene", scene="The Causeway")
    host.do(
        "adjust", who=IMOGEN, ability="Health", by=-9 - host.view()["characters"][IMOGEN]["pools"]["Health"]
    )
    host.do("set_condition", who="Wren Okafor", condition="dead")
    host.do("attend", who=TOMASZ, away=True)
    gm = screens.gm()
    visit(gm, "Campaigns and mysteries", "The Salt Ledger", "As this campaign’s next case")
    expect(dialog(gm)).to_contain_text("pools stay spent")
    look(gm, "gm-unended-case")
    finish(gm, "End this case first", "End the case")
    visit(gm, "Play")
    expect(gm.get_by_label(f"{IMOGEN}, after")).to_contain_text(
        "Earned 2 Improvement points. Not refilled: Health −9"
    )
    expect(gm.get_by_label(f"{TOMASZ}, after")).to_contain_text("earned nothing")
    expect(gm.locator("main")).not_to_contain_text("pools are full")
    look(gm, "gm-closed-case")
    visit(gm, "End the session or case")
    tap(dialog(gm), "End the case")
    expect(button(gm, "Do it anyway")).to_be_visible()
    tap(dialog(gm), "Close")
    tap(gm, "Load the next mystery", "The Salt Ledger", "As a new campaign, with these investigators")
    tap(dialog(gm), "Open it")
    expect(gm.locator("main h2").first).to_have_text("Before you begin")
    expect(gm.get_by_role("region", name=IMOGEN, exact=True)).to_contain_text("Seriously wounded")
    expect(gm.get_by_role("region", name="Wren Okafor", exact=True)).to_have_count(0)
