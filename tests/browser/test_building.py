"""From scanning the code to a finished investigator, and changing one afterwards."""

from playwright.sync_api import expect

from coreclue.content.rulesets import load_ruleset
from tests.browser.screens import PHONE, button, dialog, finish, group, look, look_large, member, tap

MOST_TAPS = 8
COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => window.taps++, true)"
PICKS = {"Ada": "Doctor", "Ben": "Thief", "Cy": "Thief", "Dee": "Reporter"}


def test_four_phones_build_at_once_in_a_few_taps_and_cover_the_game(host, screens):
    host.start()
    phones = {name: screens.open(host.links["join_url"], PHONE) for name in PICKS}
    ada, ben, *_ = phones.values()
    for phone in phones.values():
        phone.evaluate(COUNT_TAPS)
        button(phone, "+ Make my own").tap()
        expect(phone.locator(".gaps")).to_contain_text("40 gaps")
    look(ada, "build-concepts")
    look_large(ada, "build-concepts")
    for name, phone in phones.items():
        button(phone, PICKS[name]).tap()
    # Nobody has joined yet, and the first to pick already sees what the last has taken.
    expect(ada.locator(".gaps")).to_contain_text("every investigative ability")
    look(ada, "build-suggested")
    look_large(ada, "build-suggested")

    lose_first_reply(ben, "**/screen/builder")
    lose_first_reply(ben, "**/screen/seats/take")
    for name, phone in phones.items():
        phone.get_by_label("Name").tap()
        phone.keyboard.type(name)
        expect(button(phone, f"{name} joins the case")).to_be_in_viewport(ratio=1)
        for _ in range(2 * (phone is ben)):
            tap(phone, "Ben joins the case", "Dismiss")
        button(phone, f"{name} joins the case").tap()
        expect(phone.get_by_role("heading", level=1)).to_have_text(name)
    assert 0 < ada.evaluate("taps") <= MOST_TAPS

    ruleset, view = load_ruleset(), host.view()
    held = {ability for name in PICKS for ability in view["characters"][name]["ratings"]}
    assert [
        name for name in ruleset.abilities if ruleset.ability(name).investigative and name not in held
    ] == []
    assert [each["build"]["faults"] for each in view["party"][5:]] == [[]] * 4
    correcting(host, screens.gm(), ada)


def lose_first_reply(page, address):
    def lose(route):
        if route.request.method != "POST":
            return route.continue_()
        # The request is made from outside the browser, which alone knows the page's host name.
        route.fetch(url=route.request.url.replace(page.url.split("/")[2].split(":")[0], "127.0.0.1"))
        route.abort()
        return page.unroute(address)

    page.route(address, lose)


def correcting(host, gm, ada):
    tap(ada, "More", "Change my build")
    dialog(ada).get_by_role("combobox", name="Drive").select_option("Thrills")
    look(ada, "build-own")
    tap(dialog(ada), "Investigative", *["Less Pathology"] * 2)
    look(ada, "build-own-ratings")
    look_large(ada, "build-own-ratings")
    before = host.view()["characters"]["Ada"]["ratings"]
    finish(ada, "Save the changes")
    assert host.view()["characters"]["Ada"]["ratings"] == before | {"Pathology": before["Pathology"] - 2}

    tap(member(gm, "Ada"), "Ada")
    tap(dialog(gm), "Edit")
    expect(dialog(gm).get_by_role("combobox", name="Drive")).to_have_value("Thrills")
    dialog(gm).get_by_role("combobox", name="Drive").select_option("Duty")
    dialog(gm).get_by_role("combobox", name="Occupation").select_option("Private Investigator")
    finish(gm, "Save")
    assert sorted(host.view()["party"][5]["templates"]) == ["Duty", "Private Investigator"]

    host.do("remove_character", who=["Ben", "Cy"])
    tap(gm, "Invite")
    tap(group(gm, "How many players?"), "3")
    expect(button(group(gm, "How many players?"), "3")).to_have_attribute("aria-pressed", "true")
    gm.get_by_label("Lock the builds").click()
    expect(ada.locator("main")).to_contain_text("The GM has locked the builds")
    look(gm, "build-invite")
    tap(ada, "Switch between dark and light", "Sheet")
    ada.locator(".gaps summary").click()
    expect(ada.locator(".gaps")).to_contain_text("1 more player to come")
    look(ada, "build-gaps-after")
