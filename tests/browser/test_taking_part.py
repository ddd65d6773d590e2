"""Who takes part, weapons and the stakes of a roll, on the screens."""

from playwright.sync_api import expect

from tests.browser.screens import button, dialog, finish, group, look, member, real_roll, tap, unfold

NOTES = """# The Yard Job

## Investigators

### Ada
Abilities: Athletics 4, Health 8, Stability 4, Scuffling 2, Shooting 10

### Ben
Abilities: Athletics 4, Health 8, Stability 4, Scuffling 2

### Cy
Abilities: Athletics 4, Health 8, Stability 4, Scuffling 2

### Dee
Abilities: Athletics 4, Health 8, Stability 4, Scuffling 2

## The Yard
Scene Type: Introduction

Somebody is waiting by the gate.

## The Attic
Scene Type: Conclusion

### The Butler
Abilities: Health 6, Scuffling 6
Hit Threshold: 3
"""


def at_the_yard(host, screens, tmp_path, *phones):
    (tmp_path / "notes.md").write_text(NOTES)
    host.start(tmp_path / "notes.md")
    host.do("enter_scene", scene="The Yard")
    return screens.gm(), *map(screens.phone, phones)


def test_the_roll_call_leaves_out_whoever_nobody_picked_and_she_can_tick_anyone(host, screens, tmp_path):
    gm, _, ben = at_the_yard(host, screens, tmp_path, "Ada", "Ben")
    roll_call = group(gm, "Who is here tonight?")
    expect(roll_call.get_by_label("Ben")).to_be_checked()
    expect(roll_call.get_by_label("Dee")).not_to_be_checked()
    roll_call.get_by_label("Cy").check()
    roll_call.get_by_label("Ben").uncheck()
    look(gm, "gm-roll-call")
    tap(gm, "That is everyone")
    expect(roll_call).to_have_count(0)
    expect(member(gm, "Dee")).to_contain_text("not here tonight")
    tap(ben, "I am here after all")
    expect(member(gm, "Ben")).not_to_contain_text("not here tonight")

    tap(gm, "Call a test")
    tap(dialog(gm), "Athletics")
    unfold(dialog(gm), "Choose several")
    dialog(gm).get_by_label("Ada").uncheck()
    dialog(gm).get_by_label("Dee (not here tonight)").check()
    look(gm, "gm-call-several")
    finish(gm, "Call on those ticked")
    for name in ("Ben", "Cy", "Dee"):
        expect(button(member(gm, name), "Answer for them")).to_be_visible()
    expect(button(member(gm, "Ada"), "Answer for them")).to_have_count(0)

    host.do("end_session")
    expect(roll_call).to_be_visible()
    expect(member(gm, "Dee")).not_to_contain_text("not here tonight")


def test_a_foe_kept_for_later_stays_unseen_and_a_weapon_can_be_corrected(host, screens, tmp_path):
    gm, ada = at_the_yard(host, screens, tmp_path, "Ada")
    host.do("add_foe", name="The Butler")
    host.do(
        "add_foe",
        name="Thug",
        abilities={"Health": 9, "Scuffling": 8, "Shooting": 4},
        weapons={"Old Betsy": 1},
    )
    tap(member(gm, "Thug"), "Attack")
    look(gm, "gm-unclear-weapon")
    tap(group(dialog(gm), "Its name does not say"), "Shooting")
    expect(dialog(gm).get_by_label("Weapon")).to_contain_text("Old Betsy +1 · Shooting")
    gm.keyboard.press("Escape")

    tap(member(gm, "Thug"), "Thug")
    tap(dialog(gm), "Edit")
    dialog(gm).get_by_label("Old Betsy is used with").select_option("Scuffling")
    unfold(dialog(gm), "Protection that differs")
    dialog(gm).get_by_label("Points stopped from bullets").fill("3")
    look(gm, "gm-edit-arms")
    finish(gm, "Save")

    tap(gm, "Fight")
    expect(dialog(gm).get_by_label("Thug (unseen)")).to_be_checked()
    expect(dialog(gm).get_by_label("The Butler (unseen, in another scene)")).not_to_be_checked()
    unfold(dialog(gm), "Surprise")
    look(gm, "gm-start-fight")
    finish(gm, "Start the fight")
    expect(ada.get_by_text("Thug’s turn").first).to_be_visible()
    tap(member(gm, "Thug"), "Thug")
    expect(dialog(gm)).to_contain_text("Armor 3 against bullets")
    assert not any("Butler" in str(frame) for frame in ada.heard)


def test_a_player_with_an_empty_pool_is_asked_and_told_what_it_could_cost(host, screens, tmp_path):
    gm, ada = at_the_yard(host, screens, tmp_path, "Ada")
    host.do("adjust", who="Ada", ability="Stability", by=-4)
    tap(gm, "Call a test")
    tap(dialog(gm), "Stability")
    tap(group(dialog(gm), "Loss if they fail"), "7")
    finish(gm, "Ada")
    expect(dialog(ada)).to_contain_text("losing 6 or more Stability leaves you Mentally ill")
    look(ada, "phone-stakes")
    real_roll(ada, 0, 6)
    expect(gm.locator(".log")).to_contain_text("6 on a real die")

    host.do("damage", who="Ada", points=12)
    warning = dialog(ada).get_by_text("Giving up 3 leaves you Seriously wounded")
    expect(button(dialog(ada), "Just roll")).to_be_visible()
    expect(warning).to_be_hidden()
    before = button(dialog(ada), "Just roll").bounding_box()
    tap(dialog(ada), "3")
    expect(warning).to_be_visible()
    assert button(dialog(ada), "Give up 3").bounding_box() == before
    look(ada, "phone-strain")
