"""The rules that are seldom used, each in the dialog or fold where it applies."""

from playwright.sync_api import expect

from tests.browser.screens import (
    button,
    clue,
    dialog,
    finish,
    group,
    look,
    member,
    palette,
    real_roll,
    tap,
    unfold,
)

NOTES = """# The Ledger

## Office
Scene Type: Introduction
Lead-Outs: Chapel

- **Law** (Restricted): The judge once ran guns.
- **Law** (Pipe): The clerk whistles a hymn. {#hymn}

## Chapel
Scene Type: Conclusion

It ends here.
"""
USUAL = {"Athletics": 4, "Health": 8, "Stability": 4, "Scuffling": 4, "Shooting": 4, "Law": 1}


def in_the_office(host, screens, tmp_path, *options, abilities=None, **fields):
    """Ada, who has these abilities too, is on a phone."""
    (tmp_path / "notes.md").write_text(NOTES)
    host.start(tmp_path / "notes.md", *options)
    host.do("add_character", name="Ada", abilities=USUAL | (abilities or {}), **fields)
    host.do("add_character", name="Ben", abilities=USUAL | {"Law": 2, "Trivia": 1, "Medic": 4})
    host.do("enter_scene", scene="Office")
    host.do("roll_call", here=["Ada", "Ben"])
    return screens.gm(), screens.phone("Ada")


def test_a_restricted_clue_names_its_finder_and_a_pipe_clue_comes_back(host, screens, tmp_path):
    gm, ada = in_the_office(host, screens, tmp_path)
    expect(clue(gm, "The judge")).to_contain_text("First to act, or else Ben")
    look(gm, "restricted-clue")
    host.do("give_clue", clue="hymn")
    host.do("share", clue="hymn")
    host.do("enter_scene", scene="Chapel")
    unfold(gm, "An earlier clue matters here")
    look(gm, "pipe-clue")
    tap(gm, "Remind them")
    expect(gm.get_by_text("An earlier clue matters here")).to_have_count(0)
    tap(ada, "Case")
    expect(ada.get_by_role("article")).to_contain_text("Think back to this")
    look(ada, "pipe-clue-phone")


def test_seating_ammunition_range_and_blood_spray_in_a_fight(host, screens, tmp_path):
    gm, ada = in_the_office(host, screens, tmp_path, abilities={"Blood Spray": 3})
    host.do("set_switch", switch="shots", value=1)
    host.do("add_foe", name="Thug", abilities={"Health": 20, "Scuffling": 2})
    palette(gm, "Start a fight")
    unfold(dialog(gm), "Seating order")
    tap(group(dialog(gm), "To change it"), "Ben", "Ada")
    expect(dialog(gm)).to_contain_text("From the left: Ben, Ada")
    look(gm, "seating")
    finish(gm, "Start the fight")
    expect(gm.get_by_role("region", name="Fight").get_by_role("listitem").first).to_contain_text("Ben")

    tap(gm, "Attack with Ben")
    dialog(gm).get_by_label("Weapon").select_option("light firearm")
    unfold(dialog(gm), "Range")
    dialog(gm).get_by_label("Metres to the target").fill("50")
    expect(dialog(gm)).to_contain_text("Reaches 50 m · 1 shot left")
    look(gm, "range")
    real_roll(gm, 0, 1, 1)
    tap(gm, "Attack with Ben")
    expect(button(dialog(gm), "Reload")).to_be_visible()
    gm.keyboard.press("Escape")

    tap(ada, "Attack")
    dialog(ada).get_by_label("Weapon").select_option("blood spray")
    real_roll(ada, 3, 4, 1)
    expect(member(gm, "Thug")).to_contain_text("Slipping in Blood")
    host.do("hazard", who="Ada", hazard="Moderate Electric Shock", unavoidable=True)
    expect(gm.get_by_role("region", name="Fight")).to_contain_text("No turn")
    look(gm, "blood-spray")


def test_the_inured_an_illness_a_contest_and_a_stay_in_hospital(host, screens, tmp_path):
    gm, ada = in_the_office(host, screens, tmp_path)
    palette(gm, "Call for a Stability test")
    dialog(gm).get_by_label("What happened").select_option("A grisly death scene")
    unfold(dialog(gm), "inured or susceptible")
    group(dialog(gm), "Inured").get_by_label("Ada").check()
    look(gm, "inured")
    finish(gm, "Ada")
    expect(dialog(ada)).to_contain_text("inured: Difficulty −1")
    real_roll(ada, 0, 3)
    expect(member(gm, "Ada")).to_contain_text("Stability")

    host.do("adjust", who="Ben", ability="Stability", by=-10, dice=[1])
    tap(member(gm, "Ben"), "Ben")
    unfold(dialog(gm), "their illness: Delusion")
    tap(dialog(gm), "Paranoia")
    expect(dialog(gm)).to_contain_text("their illness: Paranoia")
    gm.keyboard.press("Escape")

    host.do("damage", who="Ada", points=16)
    real_roll(ada, 0, 1)
    host.do("heal", who="Ben", target="Ada", ability="Medic", points=2)
    host.do("enter_scene", scene="Chapel")
    expect(ada.get_by_text("8 days until they are discharged")).to_be_visible()
    look(ada, "hospital-phone")
    palette(gm, "Pass time")
    look(gm, "hospital")
    finish(gm, "Ada: 8 days")
    expect(member(gm, "Ada")).not_to_contain_text("In hospital")

    palette(gm, "Start a contest")
    tap(group(dialog(gm), "Who rolls first"), "Ben")
    tap(group(dialog(gm), "Against whom"), "Ada")
    host.do("edit_character", who="Ben", abilities={"Athletics": 6})
    dialog(gm).get_by_label("They move at once").check()
    finish(gm, "Start the contest")
    expect(dialog(ada)).to_contain_text("Contest with Ben")


def test_a_late_spend_public_relations_and_pathway_amplification(host, screens, tmp_path):
    skills = {"Disguise": 4, "Public Relations": 1, "Respect": 2, "Pathway Amplification": 3}
    gm, ada = in_the_office(host, screens, tmp_path, abilities=skills, templates=["Private Investigator"])
    host.do("test", who="Ada", ability="Disguise", spend=0, dice=[3], ask=True)
    expect(button(dialog(ada), "Spend 4 for +2")).to_be_visible()
    look(ada, "late-spend")
    finish(ada, "Spend 2 for +1")

    palette(gm, "Call for a test")
    tap(dialog(gm), "Public Relations")
    dialog(gm).get_by_label("They may also spend Reassurance or Respect").check()
    finish(gm, "Ada")
    tap(group(dialog(ada), "add Respect points"), "2")
    look(ada, "public-relations")
    tap(dialog(ada), "I rolled a real die")
    tap(dialog(ada).locator(".dice"), "2")
    expect(button(ada, "Respect 0")).to_be_visible()

    tap(ada, "Cards")
    look(ada, "special-cards")
    tap(ada, "Give another investigator")
    expect(dialog(ada)).to_contain_text("Which of Ben’s abilities?")
    finish(ada, "Trivia")
    tap(member(gm, "Ben"), "Ben")
    expect(button(dialog(gm), "Trivia 4")).to_be_visible()


def test_moving_points_after_being_subsumed_and_a_foes_tempus(host, screens, tmp_path):
    gm, ada = in_the_office(
        host, screens, tmp_path, "--ruleset", "time-travel", abilities={"Chronal Stability": 6, "Research": 2}
    )
    for by in (-12, 7):
        host.do("adjust", who="Ada", ability="Chronal Stability", by=by)
    unfold(ada, "5 points to move")
    ada.get_by_role("combobox", name="From").select_option("Research")
    ada.get_by_role("combobox", name="To", exact=True).first.select_option("Taunt")
    tap(ada, "Move one point")
    expect(ada.get_by_text("4 points to move")).to_be_visible()
    look(ada, "subsumed")

    host.do("add_foe", name="Rogue", abilities={"Health": 8, "Tempus": 10})
    host.do("damage", who="Rogue", points=2)
    tap(member(gm, "Rogue"), "Rogue")
    tap(dialog(gm), "Spend 2: +2 Health")
    tap(member(gm, "Rogue"), "Rogue")
    expect(button(dialog(gm), "It has had a few hours’ rest: +1 Tempus")).to_be_visible()
    look(gm, "tempus")
