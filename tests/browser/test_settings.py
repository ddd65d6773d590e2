"""An evening of each of two published settings, and the parts of a sheet that a setting adds."""

from playwright.sync_api import expect

from tests.browser.screens import (
    button,
    credit,
    dialog,
    finish,
    go_to,
    group,
    look,
    member,
    palette,
    press,
    real_roll,
    tap,
    unfold,
    visit,
)

NOTES = """# The Ferry

## Quay
Scene Type: Introduction
Lead-Outs: Warehouse

- **{ability}** (Core, "Warehouse"): The crates went to the warehouse.

## Warehouse
Scene Type: Conclusion

It ends here.
"""
USUAL = {"Athletics": 6, "Health": 8, "Stability": 6}


def on_the_quay(host, screens, tmp_path, ruleset, ability, abilities, **fields):
    (tmp_path / "notes.md").write_text(NOTES.format(ability=ability))
    host.start(tmp_path / "notes.md", "--ruleset", ruleset)
    host.do("add_character", name="Ada", abilities={ability: 1} | abilities, **fields)
    host.do("add_character", name="Ben", abilities=abilities)
    host.do("enter_scene", scene="Quay")
    host.do("roll_call", here=["Ada", "Ben"])
    return screens.gm(), screens.phone("Ada")


def region(place, name):
    return place.get_by_role("region", name=name, exact=True)


def hand_over(gm, ada, thing):
    unfold(ada, "Add a possession")
    region(ada, "Possessions").get_by_label("What").fill(thing)
    tap(ada, "Add it")
    unfold(ada, thing)
    tap(group(ada, "Hand it to"), "Ben")
    expect(region(ada, "Possessions").get_by_role("listitem")).to_have_count(0)
    tap(member(gm, "Ben"), "Ben")
    expect(region(dialog(gm), "Possessions")).to_contain_text(thing)
    gm.keyboard.press("Escape")


def outrun(host, gm, ada, pursuer):
    """Ada starts a step from safety, and gets away in one exchange."""
    host.do("add_foe", name=pursuer, abilities={"Health": 6, "Athletics": 2})
    palette(gm, "Start a chase")
    group(dialog(gm), "Investigators").get_by_label("Ben").uncheck()
    group(dialog(gm), "The other side").get_by_label(pursuer).check()
    press(group(dialog(gm), "The Lead").get_by_role("button").last)
    finish(gm, "Start the chase")
    real_roll(ada, 3, 6)
    tap(region(gm, "Chase"), f"{pursuer} spends 0")
    expect(ada.get_by_text("Ada gets away").first).to_be_visible()
    tap(gm, "Put it away")


def test_a_mythos_evening(host, screens, tmp_path):
    abilities = USUAL | {"Sanity": 6}
    gm, ada = on_the_quay(host, screens, tmp_path, "mythos", "Library Use", abilities, drive="Curiosity")
    pillars = region(ada, "Pillars of Sanity")
    unfold(pillars, "Add to")
    pillars.get_by_label("Who or what").fill("The march of science")
    tap(pillars, "Write it in")
    expect(pillars.get_by_role("listitem")).to_contain_text("The march of science")

    tap(gm, "+ Make a counter")
    dialog(gm).get_by_label("Name").fill("Hours to the tide")
    dialog(gm).get_by_label("Starts at").fill("2")
    dialog(gm).get_by_label("What happens at its lowest").fill("The cellar floods.")
    look(gm, "make-a-counter")
    finish(gm, "Make it")
    tap(gm, "Lower Hours to the tide")
    expect(region(ada, "Counters")).to_contain_text("Hours to the tide 1")

    tap(member(gm, "Ada"), "Ada")
    tap(dialog(gm), "Call on their Drive")
    tap(dialog(gm), "Hard")
    dialog(gm).get_by_label("What it urges").fill("The crate is not nailed shut.")
    look(gm, "call-a-drive")
    finish(gm, "Ask them")
    expect(dialog(ada)).to_contain_text("Lose 4 Stability.")
    look(ada, "drive-phone")
    finish(ada, "Resist it")
    expect(member(gm, "Ada")).to_contain_text("Stability 2/6")

    hand_over(gm, ada, "Lantern")
    credit(gm, "The crates", "Ada")
    go_to(gm, "Warehouse")
    outrun(host, gm, ada, "Deep thing")
    tap(member(gm, "Ada"), "Ada")
    unfold(dialog(gm), "The march of science")
    look(gm, "lists")
    tap(dialog(gm), "They lose it")
    gm.keyboard.press("Escape")
    expect(pillars).to_contain_text("lost")
    expect(member(gm, "Ada")).to_contain_text("Sanity 4/6")
    pillars.scroll_into_view_if_needed()
    look(ada, "lists-phone")

    tap(gm, "Lower Hours to the tide")
    expect(gm.get_by_role("alert").filter(has_text="The cellar floods.")).to_be_visible()
    assert "floods" not in "".join(map(str, ada.heard))
    visit(gm, "End the session or case")
    finish(gm, "End the case")
    expect(region(ada, "Counters")).to_have_count(0)


def test_a_spy_evening(host, screens, tmp_path):
    abilities = USUAL | {"Disguise": 4, "Shooting": 4, "Weapons": 4, "Équitation": 1, "Filch": 1}
    arms = {"revolver": 0, "knife": -1}
    gm, ada = on_the_quay(
        host,
        screens,
        tmp_path,
        "spy",
        "Tradecraft",
        abilities,
        drive="Revenge",
        weapons=arms,
        pools={"Shooting": 1},
    )
    tap(region(gm, "Counters"), "Heat")
    look(gm, "heat")
    finish(gm, "Gunfire in public")
    tap(gm, "Raise Heat")
    expect(region(ada, "Counters")).to_contain_text("Heat 3")
    look(gm, "heat-test-due")
    tap(gm, "This session’s Heat test")
    look(gm, "heat-test")
    finish(gm, "Ada")
    expect(dialog(ada)).to_contain_text("Difficulty 3")
    real_roll(ada, 1, 2)
    expect(button(gm, "This session’s Heat test")).to_have_count(0)

    palette(gm, "Call on a Drive")
    tap(dialog(gm), "Ada")
    finish(gm, "Ask them")
    finish(ada, "Follow it")
    expect(button(ada, "Shooting 2")).to_be_visible()
    hand_over(gm, ada, "Burner phone")
    outrun(host, gm, ada, "Watcher")

    host.do("set_switch", switch="shots", value=6)
    host.do("start_fight", who=["Ada", "Watcher"])
    tap(ada, "Attack")
    real_roll(ada, 0, 1, 1)
    tap(ada, "Attack")
    expect(dialog(ada)).to_contain_text("5 shots left")
    dialog(ada).get_by_label("Weapon").select_option("knife")
    expect(dialog(ada)).to_contain_text("points of Weapons")
    expect(dialog(ada)).not_to_contain_text("shots left")
    ada.keyboard.press("Escape")

    visit(gm, "End the session or case")
    finish(gm, "End the case")
    ada.reload()
    tap(region(ada, "Counters"), "Heat 3")
    look(ada, "heat-phone")
    tap(member(gm, "Ada"), "Ada")
    listed = dialog(gm).locator(".abilities .name")
    expect(listed).to_contain_text(["Disguise", "Équitation", "Filch"])


def test_a_ships_sheet_and_the_test_that_closes_a_case(host, screens, tmp_path):
    abilities = {"Health": 8, "Helm Control": 4, "Public Relations": 2}
    gm, ada = on_the_quay(host, screens, tmp_path, "space-opera", "Xenoculture", abilities)
    unfold(region(gm, "Counters"), "Ship")
    unfold(ada, "Ship")
    tap(ada, "Funds")
    tap(group(ada, "Spend Funds"), "2")
    expect(button(gm, "Funds 1")).to_be_visible()
    visit(gm, "Switch between dark and light")
    look(gm, "ship")
    look(ada, "ship-phone")
    visit(gm, "End the session or case")
    look(gm, "closing-test")
    tap(dialog(gm), "Call it")
    finish(gm, "Ada")
    real_roll(ada, 0, 1)
    expect(button(gm, "Funds 0")).to_be_visible()
