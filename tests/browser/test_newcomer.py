"""A player who has never seen the game, on a small phone."""

from playwright.sync_api import expect

from tests.browser.screens import button, dialog, finish, look, look_large, tap

IMOGEN = "Imogen Vale"
FIRST_LOAD = 200_000


def region(page, name):
    return page.get_by_role("region", name=name)


def test_the_sheet_shows_the_two_kinds_of_ability_and_explains_each_thing_once(host, screens):
    host.start()
    phone = screens.phone(IMOGEN)
    look(phone, "newcomer-sheet")
    loaded = phone.evaluate("performance.getEntries().map(each => each.transferSize ?? 0)")
    assert 50_000 < sum(loaded) < FIRST_LOAD
    expect(button(region(phone, "Find clues with these, free"), "Pathology")).to_be_visible()
    expect(button(region(phone, "Roll these"), "Athletics")).to_be_visible()
    expect(button(region(phone, "Roll these"), "Pathology")).to_have_count(0)

    tap(phone, "Pathology")
    expect(dialog(phone).locator(".tip")).to_contain_text("buy something extra")
    look(phone, "newcomer-spend")
    finish(phone, "Spend 1")
    for tips in (1, 0):
        host.do("stability_test", who=IMOGEN, loss=1)
        tap(dialog(phone), "2")
        expect(dialog(phone)).to_contain_text("Your total will be 3 to 8")
        expect(dialog(phone).locator(".tip")).to_have_count(tips)
        expect(button(phone, "Spend 2 and roll")).to_be_in_viewport(ratio=1)
        if tips:
            look(phone, "newcomer-prompt")
            look_large(phone, "newcomer-prompt")
        host.do("answer", who=IMOGEN, spend=0, dice=[6])
        phone.reload()
    expect(region(phone, "Most used").get_by_role("button")).to_have_text(["Again: Pathology 3/4 of 4"])

    host.do("damage", who=IMOGEN, points=2)
    expect(region(phone, "Tip")).to_contain_text("when you are Hurt")
    look(phone, "newcomer-wound")
    look_large(phone, "newcomer-wound")
    tap(phone, "Got it")
    phone.reload()
    host.do("give_card", who=IMOGEN, card="Old Hand at Tailing")
    expect(region(phone, "Tip")).to_contain_text("Cards.")
    tap(phone, "Got it")
    for tab in ("Case", "Cards", "Table", "More"):
        tap(phone.locator("nav"), tab)
        look_large(phone, f"newcomer-{tab}")
    assert min(each.bounding_box()["width"] for each in phone.locator("nav button").all()) >= 64

    attacking_fits(host, phone)


def attacking_fits(host, phone):
    host.do("set_switch", switch="called_shots", value=True)
    host.do("set_switch", switch="shots", value=6)
    host.do("edit_character", who=IMOGEN, abilities={"Shooting": 14}, weapons={"revolver": 0})
    host.do("add_foe", name="Company Night Watchman", abilities={"Health": 5}, count=3)
    host.do("start_fight")
    tap(phone, "Sheet", "Attack", "Company Night Watchman 2")
    dialog(phone).get_by_label("Weapon").select_option("revolver")
    expect(dialog(phone)).to_contain_text("14 points of Shooting")
    look(phone, "newcomer-attack")
    assert dialog(phone).evaluate("each => each.scrollHeight - each.clientHeight") == 0
    look_large(phone, "newcomer-attack")
