"""The danger chart on the GM screen."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE, button, dialog, group, look, tap

NOTES = """# The Yard Job

## The Yard
Scene Type: Introduction

Three Thugs wait by the gate.

### Thug
Abilities: Health 6, Scuffling 6
Hit Threshold: 3
Weapons: club +0
"""


def at_the_yard(host, screens, tmp_path):
    (tmp_path / "notes.md").write_text(NOTES)
    host.start(tmp_path / "notes.md")
    for name in ("Ada Lovelace", "Bo", "Cy"):
        host.do("add_character", name=name, abilities={"Health": 8, "Shooting": 6, "Law": 2, "Stability": 6})
    host.do("enter_scene", scene="The Yard")
    return screens.gm()


def chart(place):
    return place.get_by_role("figure", name="Danger to the party")


def test_the_chart_follows_the_party_and_asks_again_only_when_its_numbers_change(host, screens, tmp_path):
    gm, asked = at_the_yard(host, screens, tmp_path), []
    expect(chart(gm).locator(".odds-rows li")).to_contain_text([f"Against {n} foes" for n in (2, 3, 4)])
    expect(chart(gm).locator("[aria-current]")).to_contain_text("party wins")
    expect(chart(gm)).to_contain_text("exact")
    look(gm, "gm-danger")
    before = chart(gm).locator("figcaption b").inner_text()

    gm.on("request", lambda request: request.url.endswith("/danger") and asked.append(request))
    host.do("spend", who="Bo", ability="Law", points=1)
    host.do("adjust", who="Bo", ability="Stability", by=-1)
    expect(gm.locator(".log")).to_contain_text("Stability")
    host.do("damage", who="Bo", points=7)
    expect(chart(gm).locator("figcaption b")).not_to_have_text(before)
    assert len(asked) == 1

    chart(gm).get_by_text("Who gets hurt").click()
    expect(chart(gm)).to_contain_text("Bo: light firearm, Shooting 6, spending 2")
    expect(chart(gm)).to_contain_text("Left out: choosing targets")
    gm.evaluate("document.documentElement.dataset.theme = 'light'")
    look(gm, "gm-danger-workings")
    gm.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    chart(gm).scroll_into_view_if_needed()
    look(gm, "gm-danger-narrow")

    (tmp_path / "notes.md").write_text(NOTES.replace("Three", "40"))
    expect(chart(gm).locator("figcaption")).to_contain_text("simulated, 95% interval")


def test_the_chart_follows_her_choices_in_a_dialog_and_moves_no_button(host, screens, tmp_path):
    gm, held = at_the_yard(host, screens, tmp_path), []
    expect(chart(gm)).to_be_visible()
    gm.route("**/danger", lambda route: held.append(route), times=1)
    with gm.expect_request("**/danger"):
        tap(gm, "Bring on")
    expect(dialog(gm)).to_contain_text("Working out the odds")
    before = button(dialog(gm), "Bring on for a fight").bounding_box()
    held[0].continue_()
    expect(chart(dialog(gm))).to_be_visible()
    assert abs(button(dialog(gm), "Bring on for a fight").bounding_box()["y"] - before["y"]) < 8

    tap(group(dialog(gm), "How many?"), "2")
    expect(chart(dialog(gm)).locator("[aria-current]")).to_contain_text("2 foes")
    look(gm, "gm-danger-bring-on")
    tap(dialog(gm), "Bring on for a fight")
    expect(dialog(gm).get_by_role("checkbox", name="Thug 2")).to_be_visible()
    expect(chart(dialog(gm)).locator("tbody tr")).to_have_count(3)
    group(gm, "Who is in it").get_by_label("Cy").uncheck()
    expect(chart(dialog(gm)).locator("tbody tr")).to_have_count(2)
    for name in ("Thug 1", "Thug 2"):
        group(gm, "Who is in it").get_by_label(name).uncheck()
    expect(chart(dialog(gm))).to_have_count(0)
