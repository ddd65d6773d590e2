"""Chases, possessions, and what is made up in mid-play."""

from playwright.sync_api import expect

from tests.browser.screens import (
    button,
    dialog,
    finish,
    group,
    look,
    look_large,
    member,
    palette,
    real_roll,
    tap,
    unfold,
    visit,
)

ADA = {"Athletics": 6, "Driving": 3, "Fighting": 4, "Health": 8}
NOTES = """# The Marsh

## The Causeway
Scene Type: Introduction

Mud. Getting away is an Athletics chase.

## Cards

**Injury: Brine Burn.** It stings. -1 to Physical tests. Discard when you get a core clue.
"""


def table(host, screens, tmp_path, ruleset, *names):
    (tmp_path / "marsh.md").write_text(NOTES)
    host.start(tmp_path / "marsh.md", "--ruleset", ruleset)
    for name in names:
        host.do("add_character", name=name, abilities=ADA)
    host.do("roll_call", here=names)
    host.do("enter_scene", scene="The Causeway")
    return screens.gm(), screens.phone(names[0])


def count_taps(page):
    """Returns a function that gives the taps on the page since it was last called. Typing into a field is free."""
    page.evaluate(
        "window.taps = 0; addEventListener('click', (event) => window.taps += event.detail === 1, true)"
    )
    return lambda: page.evaluate("[window.taps, window.taps = 0][0]")


def test_a_chase_with_a_hazard_a_dedicated_pool_and_a_lantern_that_changes_hands(host, screens, tmp_path):
    gm, ada = table(host, screens, tmp_path, "standard", "Ada", "Ben")
    host.do("add_foe", name="Hound", abilities={"Athletics": 5, "Health": 4}, count=2)
    host.do("edit_character", who="Hound 1", hidden=False)
    things = ada.get_by_role("region", name="Possessions")
    unfold(things, "Add a possession")
    things.get_by_label("What").fill("Lantern")
    tap(things, "Add it")
    unfold(things, "Lantern")
    look(ada, "possessions-phone")
    tap(group(things, "Hand it to"), "Ben")
    expect(things.get_by_role("listitem")).to_have_count(0)
    assert host.view()["characters"]["Ben"]["items"] == {"Lantern": 1}

    palette(gm, "Add a possession")
    tap(dialog(gm), "Ada")
    unfold(dialog(gm), "Add a possession")
    dialog(gm).get_by_label("Kind").select_option("Athletics")
    dialog(gm).get_by_label("When it can be used").fill("on the sands")
    dialog(gm).get_by_label("Points").fill("3")
    tap(dialog(gm), "Add it")
    expect(dialog(gm)).to_contain_text("3 points of Athletics (on the sands)")
    finish(gm, "Close")

    tap(gm, "Athletics chase")
    expect(dialog(gm).get_by_label("Hound 1")).to_be_checked()
    expect(dialog(gm).get_by_label("Hound 2 (unseen)")).not_to_be_checked()
    dialog(gm).get_by_label("Hound 2").check()
    host.do("add_foe", name="Handler", abilities={"Health": 4})
    expect(dialog(gm).get_by_label("Handler")).to_be_checked()
    dialog(gm).get_by_label("Handler").uncheck()
    expect(dialog(gm).get_by_role("row", name="Spending 2 each")).to_contain_text("%")
    look(gm, "chase-start")
    finish(gm, "Start the chase")
    chase = gm.get_by_role("region", name="Chase")
    unfold(chase, "The odds from here")
    expect(chase.get_by_role("columnheader")).to_have_text(["Gets away", "Ada", "Ben"])
    look(gm, "chase-odds")
    tap(chase, "A hazard")
    tap(dialog(gm), "Make up a hazard")
    dialog(gm).get_by_label("Name").fill("The Sluice")
    finish(gm, "Die −2", "Keep the hazard")
    expect(dialog(ada)).to_contain_text("Ahead: The Sluice")
    tap(group(dialog(ada), "Add from 3 points of Athletics"), "2")
    ada.evaluate("document.documentElement.dataset.theme = 'light'")
    look_large(ada, "chase-phone")
    tap(dialog(ada), "I rolled a real die")
    tap(dialog(ada).locator(".dice"), "6")
    expect(ada.get_by_text("Still choosing: Ben")).to_be_visible()
    host.do("answer", who="Ben", spend=0, dice=[1])
    tap(chase, "Hound 1 spends 0")
    gm.evaluate("document.documentElement.dataset.theme = 'light'")
    look(gm, "chase-gm")
    host.do("answer", who="Hound 2", spend=0, dice=[4, 4, 5])
    for page in (chase, dialog(ada)):
        expect(page.get_by_role("img", name="Ada: Lead 6 of 10")).to_be_visible()
    expect(chase.get_by_role("img", name="Ben: Lead 3 of 10")).to_be_visible()
    assert host.view()["characters"]["Ben"]["pools"]["Health"] == 5

    tap(chase, "Change")
    finish(gm, "Driving")
    ada.reload()
    expect(dialog(ada).get_by_role("heading")).to_have_text("Driving")
    finish(ada, "Stop, and be caught")
    host.do("attend", who="Ben", away=True)
    expect(chase).to_contain_text("The chase is over")
    look(ada, "chase-over-phone")
    tap(chase, "Put it away")
    expect(chase).to_have_count(0)


def test_a_quickshock_foe_and_a_card_are_each_made_up_and_used_in_under_ten_taps(host, screens, tmp_path):
    gm, ada = table(host, screens, tmp_path, "quickshock", "Ada")
    taps = count_taps(gm)
    tap(gm.locator(".top"), "Cards")
    dialog(gm).get_by_role("searchbox").fill("Salt Lung")
    tap(dialog(gm), "Write a card")
    dialog(gm).get_by_label("Its text").fill("You taste brine. You cannot make Pushes.")
    tap(dialog(gm), "−1", "A core clue")
    expect(dialog(gm).get_by_role("status")).to_contain_text("You cannot make Pushes. −1 to all tests.")
    look(gm, "made-up-card")
    tap(dialog(gm), "Keep the card")
    expect(group(dialog(gm), "Deal it to")).to_be_visible()
    finish(gm, "Ada")
    expect(member(gm, "Ada")).to_contain_text("Salt Lung")
    assert 0 < taps() < 10

    tap(gm, "Fight", "Make up a foe")
    dialog(gm).get_by_label("Name").fill("Marsh Eels")
    tap(dialog(gm), "Superior")
    dialog(gm).get_by_label("Major card").fill("Eel Bite")
    look(gm, "made-up-foe")
    tap(dialog(gm), "Write it: Eel Bite")
    tap(dialog(gm), "−2", "Keep the card")
    expect(gm.locator("dialog[open]")).to_have_count(1)
    tap(dialog(gm), "Keep it, and fight")
    finish(gm, "Ask for their spends")
    real_roll(ada, 0, 1)
    expect(member(gm, "Ada")).to_contain_text("Eel Bite")
    assert 0 < taps() < 10

    tap(gm, "See how they were read")
    expect(dialog(gm)).to_contain_text("−1 to Physical tests. When a core clue is found, discard this card.")
    look(gm, "made-up-confirm")
    finish(gm, "That is right")
    expect(button(gm, "See how they were read")).to_have_count(0)

    visit(gm, "Things you made up")
    tap(dialog(gm), "Change Salt Lung")
    dialog(gm).get_by_label("You cannot make Pushes.", exact=True).uncheck()
    expect(dialog(gm).get_by_role("status")).to_contain_text("The table runs −1 to all tests.")
    tap(dialog(gm), "Keep the card")
    expect(gm.locator("dialog[open]")).to_have_count(1)
    tap(dialog(gm), "Remove Eel Bite")
    expect(dialog(gm).get_by_role("alert")).to_contain_text("Eel Bite is dealt by Marsh Eels")
    look(gm, "made-up-list")
    tap(dialog(gm), "Change Marsh Eels")
    dialog(gm).get_by_label("Name").fill("Fen Eels")
    tap(dialog(gm), "Keep the foe")
    expect(button(dialog(gm), "Remove Fen Eels")).to_be_visible()
    expect(button(dialog(gm), "Remove Marsh Eels")).to_have_count(0)
    tap(dialog(gm), "Remove Fen Eels", "Remove Eel Bite")
    expect(dialog(gm).get_by_role("button", name="Remove")).to_have_count(2)


def test_a_challenge_is_made_up_with_a_problem_written_on_the_spot(host, screens, tmp_path):
    gm, ada = table(host, screens, tmp_path, "one-2-one", "Ada")
    tap(gm.locator(".top"), "Challenge")
    tap(dialog(gm), "Athletics", "Make one up")
    for label, words in {"Name": "The Leap", "Advance on": "9", "Card for a Setback": "Wet Through"}.items():
        dialog(gm).get_by_label(label).fill(words)
    look(gm, "made-up-challenge")
    tap(dialog(gm), "Write it: Wet Through")
    tap(dialog(gm), "Keep the card")
    expect(gm.locator("dialog[open]")).to_have_count(1)
    tap(dialog(gm), "Keep the Challenge")
    finish(gm, "Run it")
    expect(dialog(ada)).to_contain_text("Advance on 9")
    finish(ada, "Do not roll")
    expect(member(gm, "Ada")).to_contain_text("Wet Through")
