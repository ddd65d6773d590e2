"""A party made on the phones and carried through two cases; and the variants' own procedures."""

from playwright.sync_api import expect

from tests.browser.screens import (
    PHONE,
    button,
    dialog,
    finish,
    group,
    look,
    member,
    palette,
    real_roll,
    tap,
    unfold,
    visit,
)

NOTES = """# {}

## The Drop
Scene Type: Introduction
Lead-Outs: The Roof

- **Tradecraft** (core): The chalk mark points to The Roof.

## The Roof
Scene Type: Conclusion
"""


def written(tmp_path, title):
    path = tmp_path / f"{title}.md"
    path.write_text(NOTES.format(title))
    return path


def buy(phone, **points):
    for ability, count in points.items():
        tap(phone, *[f"More {ability}"] * count)


def sheet(host, name):
    return host.view()["characters"][name]


def test_a_party_is_built_on_the_phones_and_carried_through_two_cases(host, screens, tmp_path):
    host.start(written(tmp_path, "First"), "--ruleset", "spy")
    gm, ada, bo = screens.gm(), *(screens.open(host.links["join_url"], PHONE) for _ in range(2))
    visit(gm, "Optional rules")
    dialog(gm).get_by_label("Investigative build points").fill("6")
    dialog(gm).get_by_label("General build points").fill("24")
    dialog(gm).get_by_label("Regular players").select_option("2")
    look(gm, "gm-optional-rules")
    finish(gm, "Close")
    expect(gm.locator(".told")).to_contain_text("regular players is now 2")
    build_ada(ada)
    build_bo_against_the_rules(gm, bo)
    the_first_case(host, gm, ada, bo)
    between_cases(host, gm, ada, bo, written(tmp_path, "Second"))
    the_second_case(host, gm, ada, bo)


def build_ada(ada):
    tap(ada, "+ Make my own")
    ada.get_by_label("Name").fill("Ada")
    ada.get_by_role("combobox", name="Drive").select_option("Patriotism")
    look(ada, "build-who")
    tap(ada, "Next")
    buy(ada, Languages=2, Law=2)
    ada.get_by_label("Languages: name up to 5").fill("Czech, Polish,Greek")
    expect(ada.locator(".budgets")).to_contain_text("Investigative: 2 left of 6")
    look(ada, "build-investigative")
    # A phone that sleeps halfway through has lost nothing.
    ada.reload()
    tap(ada, "General")
    buy(ada, Athletics=8, Health=5, Shooting=8)
    expect(ada.locator(".budgets")).to_contain_text("General: 3 left of 24")
    look(ada, "build-general")
    tap(ada, "Next")
    expect(ada.locator("main")).to_contain_text("This build keeps to the rules")
    tap(ada, "Ada joins the case")
    expect(ada.locator(".track", has_text="Health")).to_contain_text("6/6")
    expect(ada.locator(".traits")).to_contain_text("Czech, Polish, Greek")


def build_bo_against_the_rules(gm, bo):
    tap(bo, "+ Make my own")
    bo.get_by_label("Name").fill("Bo")
    tap(bo, "Next")
    expect(bo.get_by_role("listitem").filter(has=button(bo, "More Law"))).to_contain_text("(Ada)")
    expect(bo.get_by_role("listitem").filter(has=button(bo, "More Forgery"))).to_contain_text("nobody yet")
    buy(bo, Forgery=7)
    tap(bo, "General")
    buy(bo, Athletics=4, Health=3, Stability=5)
    tap(bo, "Finish")
    expect(bo.get_by_role("alert")).to_contain_text("1 over the investigative budget")
    look(bo, "build-finish")
    tap(bo, "Bo joins the case")
    expect(gm.locator("main")).to_contain_text("Bo breaks the build rules")
    look(gm, "gm-build-warning")
    tap(gm, "Allow it")
    expect(button(gm, "Allow it")).to_have_count(0)


def the_first_case(host, gm, ada, bo):
    tap(gm, "Begin")
    unfold(ada, "Name a contact or cover")
    tap(group(ada, "From"), "Network")
    ada.get_by_label("Their name").fill("Yuri")
    tap(group(ada, "Points"), "4")
    tap(ada, "Put the points in")
    expect(button(ada, "Network: Yuri")).to_be_visible()
    unfold(ada, "Build points kept back: 2 investigative")
    tap(group(ada, "Learn"), "Chemistry")
    expect(ada.locator("main")).to_contain_text("Build points kept back: 1 investigative")

    tap(gm, "Call a test", "A showdown")
    dialog(gm).get_by_label("Ability").select_option("Athletics")
    for name in ("Ada", "Bo"):
        dialog(gm).get_by_role("checkbox", name=name).check()
    look(gm, "gm-showdown")
    finish(gm, "Ask for their spends")
    expect(dialog(bo)).to_contain_text("It stays sealed")
    heard = len(bo.heard)
    real_roll(ada, 3, 2)
    expect(bo.locator(".latest")).to_contain_text("Ada has chosen a spend")
    assert "3 spent" not in "".join(bo.heard[heard:])
    real_roll(bo, 0, 4)
    expect(bo.locator(".latest")).to_contain_text("Ada wins")

    host.do("toll_test", who="Bo", ability="Athletics", dice=[4])
    look(bo, "phone-toll")
    finish(bo, "Pay 2 and succeed")
    assert sheet(host, "Bo")["pools"]["Athletics"] == 2

    tap(gm, "Call a test", "Stability")
    dialog(gm).get_by_label("What happened").select_option("A grisly death scene")
    look(gm, "gm-stability")
    finish(gm, "Bo")
    real_roll(bo, 0, 1)
    expect(bo.locator(".track", has_text="Stability")).to_contain_text("2/6")


def between_cases(host, gm, ada, bo, second):
    visit(gm, "End the session or case")
    finish(gm, "End the session")
    tap(gm.locator("main"), "→ The Roof")
    tap(gm, "Go here", "End the case…")
    group(gm, "Who played tonight?").get_by_label("Bo").click()
    expect(member(gm, "Bo")).to_contain_text("not here tonight")
    look(gm, "gm-stopping")
    finish(gm, "End the case")
    expect(bo.locator("main")).to_contain_text("Improve: 2 to spend")
    unfold(ada, "Improve: 4 to spend")
    look(ada, "phone-improve")
    tap(ada.locator("details", has_text="Improve:"), "Law")
    expect(button(ada, "Law 3 of 3")).to_be_visible()
    pools = sheet(host, "Ada")["pools"]
    assert (pools["Athletics"], pools["Network"], pools["Network: Yuri"]) == (8, 11, 4)
    tap(gm, "Load the next mystery")
    gm.get_by_label("Open a PDF or document").set_input_files(second)
    finish(gm, "Open it")
    expect(gm.locator("h1")).to_have_text("Second")


def the_second_case(host, gm, ada, bo):
    tap(gm, "Begin")
    expect(member(gm, "Bo")).not_to_contain_text("not here tonight")
    tap(member(gm, "Bo"), "Bo")
    look(gm, "gm-play-character")
    finish(gm, "Close")
    tap(gm, "Fight")
    unfold(dialog(gm), "Animals and other stock foes")
    tap(dialog(gm), "+ Wolf")
    unfold(dialog(gm), "Surprise, and who opens")
    group(gm, "Surprised").get_by_label("Bo").check()
    dialog(gm).get_by_label("Acts first").select_option("Wolf")
    look(gm, "gm-start-fight")
    finish(gm, "Start the fight")
    expect(gm.locator(".fight li")).to_contain_text(["Wolf", "Ada", "Bo"])
    tap(gm, "Jump in with Ada")
    expect(gm.locator(".fight li")).to_contain_text(["Ada", "Wolf", "Bo"])
    tap(bo, "Run away")
    expect(dialog(bo)).to_contain_text("Running away")
    real_roll(bo, 0, 6)
    expect(gm.locator(".told")).to_contain_text("Bo breaks away")
    tap(ada, "Attack")
    dialog(ada).get_by_label("Weapon").select_option("light firearm")
    unfold(dialog(ada), "Called shot")
    dialog(ada).get_by_label("Aim for").select_option("head")
    look(ada, "phone-called-shot")
    real_roll(ada, 3, 3, 1)
    assert sheet(host, "Wolf")["pools"]["Health"] == 0

    host.do("damage", who="Bo", points=30)
    tap(gm, "End the fight", "Add an investigator")
    dialog(gm).get_by_label("Name").fill("Cy")
    dialog(gm).get_by_label("Takes the place of").select_option("Bo")
    finish(gm, "Add the investigator")
    visit(gm, "End the session or case")
    finish(gm, "End the case")
    expect(ada.locator("main")).to_contain_text("Improve: 6 to spend")
    assert "dead" in sheet(host, "Bo")["conditions"]


def test_paradox_stitches_hazards_and_her_own_abilities(host, screens, tmp_path):
    host.start(written(tmp_path, "Loop"), "--ruleset", "time-travel")
    host.do(
        "add_character",
        name="Ada",
        abilities={"Health": 8, "Chronal Stability": 6, "Athletics": 6},
        pools={"Athletics": 1},
    )
    gm, ada = screens.gm(), screens.phone("Ada")
    palette(gm, "Call for a Paradox test")
    dialog(gm).get_by_label("What happened").select_option("Lesser Paradox")
    look(gm, "gm-paradox")
    finish(gm, "Ada")
    real_roll(ada, 0, 1)
    expect(ada.locator(".track", has_text="Chronal Stability")).to_contain_text("2/6")
    unfold(ada, "1 Stitch")
    look(ada, "phone-stitches")
    tap(ada, "Refresh 2 Athletics")
    expect(button(ada, "Athletics 3 of 6")).to_be_visible()

    tap(gm, "Call a test", "Athletics")
    unfold(dialog(gm), "More options")
    dialog(gm).get_by_label("Part of a long task").fill("Dig out the vault")
    look(gm, "gm-test-options")
    finish(gm, "Ada")
    real_roll(ada, 0, 5)
    expect(gm.locator("main")).to_contain_text("Dig out the vault: 5 of 8")

    visit(gm, "Optional rules", "Add, rename or remove abilities")
    look(gm, "gm-abilities")
    tap(dialog(gm), "Athletics")
    dialog(gm).get_by_label("Name").fill("Legwork")
    look(gm, "gm-ability")
    tap(dialog(gm), "Save")
    expect(button(ada, "Legwork 3 of 6")).to_be_visible()
    finish(gm, "Close")

    tap(gm, "Hazard")
    look(gm, "gm-standard-hazards")
    dialog(gm).locator(".listed").first.click()
    dialog(gm).get_by_label("No test").check()
    finish(gm, "Ada")
    assert sheet(host, "Ada")["pools"]["Health"] < 8
