"""A crowded table, an empty one, the light theme, and the keyboard alone."""

from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, PHONE, TABLET, button, dialog, finish, look, palette, tap, visit

LONG = "Wilhelmina Featherstonehaugh-Cholmondeley of Llanfairpwllgwyngyll"


def crowd(host):
    host.start()
    abilities = {
        "Health": 14,
        "Stability": 9,
        "Athletics": 16,
        "Scuffling": 9,
        "Medic": 8,
        "Chemistry": 2,
        "Cop Talk": 1,
    }
    for name in (LONG, "Maximilian Alexander Oyelaran-Whitlock III"):
        host.do("add_character", name=name, abilities=abilities, description="Talks at length. " * 6)
    host.do("enter_scene", scene="The Causeway")
    host.do(
        "add_foe",
        name="Company Night Watchman",
        abilities={"Health": 5, "Scuffling": 4},
        minor=True,
        count=12,
    )
    host.do("start_fight")
    host.do("damage", who=LONG, points=15)
    host.do("answer", who=LONG, strain=0, dice=[6])


def test_seven_players_and_twelve_foes_fit_every_screen_in_both_themes(host, screens):
    crowd(host)
    gm, phone = screens.gm(), screens.phone("Wilhelmina")
    look(gm, "crowded-gm")
    look(phone, "crowded-sheet")
    expect(button(gm, "Next turn")).to_be_in_viewport()
    tap(gm, "Attack with Company Night Watchman 3")
    dialog(gm).get_by_label("All 12 of them attack").check()
    look(gm, "crowded-attack")
    finish(gm, "Imogen Vale", "0")
    expect(gm.locator(".told")).to_contain_text("Company Night Watchman 2")
    tap(phone, "Attack")
    look(phone, "crowded-phone-attack")
    finish(phone, "Close")
    tap(phone, "Table")
    look(phone, "crowded-table")
    tap(phone, "More", "Switch between dark and light", "Table", "Log")
    look(phone, "crowded-log")
    tap(phone, "Sheet")
    look(phone, "crowded-light-sheet")
    palette(gm, "Switch between dark and light")
    look(gm, "crowded-light")
    visit(gm, "Prepare", "Ability matrix")
    look(gm, "crowded-matrix")
    tap(gm, "Call a test", "Athletics")
    look(gm, "crowded-call")
    finish(gm, "Everyone")
    look(screens.gm(TABLET), "crowded-tablet")
    look(screens.gm(PHONE), "crowded-gm-on-a-phone")


def test_an_empty_table_and_dead_links_say_what_to_do(host, screens, tmp_path):
    (tmp_path / "bare.md").write_text("Something about a lighthouse.\n")
    host.start(tmp_path / "bare.md")
    gm = screens.gm()
    expect(gm.locator("aside")).to_contain_text("Nobody yet")
    look(gm, "empty-gm")
    for place in (["Prepare"], ["Prepare", "Map"], ["Board"], ["Prepare", "Ability matrix"]):
        visit(gm, *place)
        look(gm, f"empty-{place[-1].split()[-1]}")
    phone = screens.open(host.links["join_url"], PHONE)
    expect(phone.locator("main")).to_contain_text("There are no investigators yet")
    look(phone, "empty-join")
    for name, link, size in (("phone", "join_url", PHONE), ("gm", "gm_url", LAPTOP)):
        lost = screens.open(host.links[link] + "x", size)
        expect(lost.locator("main")).to_contain_text("does not open")
        look(lost, f"dead-link-{name}")


def reach(page, name):
    """Tabs to a button and presses it."""
    wanted = button(page, name).first
    expect(wanted).to_be_visible()
    for _ in range(150):
        page.keyboard.press("Tab")
        if wanted.evaluate("button => button === document.activeElement"):
            return page.keyboard.press("Enter")
    raise AssertionError(f"Tab never reaches {name}")


def test_the_keyboard_alone_gives_a_clue_and_rolls_a_test_and_each_is_announced(host, screens):
    host.start()
    gm, phone = screens.gm(), screens.open(host.links["join_url"], PHONE)
    reach(phone, "Imogen Vale")
    reach(gm, "Begin")
    expect(gm.locator("main")).to_be_focused()
    reach(gm, "Call a test")
    for name in ("Athletics", "5", "Imogen Vale 6"):
        reach(gm, name)
    expect(button(gm, "Call a test")).to_be_focused()
    expect(phone.get_by_role("dialog", name="Athletics")).to_be_visible()
    reach(phone, "Just roll")
    for page in (gm, phone):
        expect(page.get_by_role("status").filter(has_text="Athletics: ")).to_have_count(1)
    gm.locator("main").focus()
    reach(gm, "Imogen")
    expect(gm.locator(".found")).to_have_count(1)
    expect(gm.locator(".outcome button")).to_be_focused()
    gm.keyboard.press("Control+z")
    expect(gm.locator(".found")).to_have_count(0)
