"""The bundled mystery, from the first scene to the end of the case, by taps alone."""

from playwright.sync_api import expect

from tests.browser.screens import (
    PHONE,
    button,
    clue,
    credit,
    dialog,
    finish,
    go_to,
    group,
    look,
    member,
    real_roll,
    tap,
)


def test_a_gm_and_two_phones_play_the_bundled_mystery(host, screens):
    host.start()
    gm = screens.gm()
    assert gm.evaluate("isSecureContext") is False
    look(gm, "gm-opening")
    tap(gm, "Invite")
    expect(dialog(gm)).to_contain_text(host.links["join_url"])
    expect(dialog(gm)).to_contain_text("Firewall")
    look(gm, "gm-invite")
    look(screens.open(host.links["join_url"], PHONE), "phone-join")
    imogen, tomasz = screens.phone("Imogen Vale"), screens.phone("Tomasz Reyl")
    expect(dialog(gm)).not_to_contain_text("Firewall")
    finish(gm, "Close")
    look(imogen, "phone-sheet")

    the_causeway(gm, imogen, tomasz)
    the_mortuary_and_a_restart(host, gm, imogen)
    the_chase(gm, tomasz)
    the_fight(host, gm, imogen, tomasz)
    the_end(host, gm, imogen)

    heard = "".join(imogen.heard + tomasz.heard)
    for secret in (
        "Causeway",
        "Gallery Nine",
        "Pump House",
        "pushed her",
        "foot taller",
        "salt-ledger",
        host.links["gm_key"],
    ):
        assert secret not in heard


def the_causeway(gm, imogen, tomasz):
    tap(gm, "Begin: The Causeway")
    # A written test on one: 2 taps. Its answer: 2 taps, or 3 with a real die.
    tap(gm, "2-point Stability test")
    look(gm, "gm-call-test")
    finish(gm, "Imogen Vale")
    tap(dialog(imogen), "2")
    look(imogen, "phone-test")
    finish(imogen, "Spend 2 and roll")
    tap(gm, "2-point Stability test")
    finish(gm, "Tomasz Reyl")
    real_roll(tomasz, 1, 2)
    expect(tomasz.locator(".track", has_text="Stability")).to_contain_text("5/8")

    # A clue: 1 tap; to anyone else, 3. Sharing: 2 more.
    credit(gm, "white with crystals", "Imogen")
    tap(clue(gm, "white with crystals"), "Share…")
    dialog(gm).get_by_role("textbox").fill("Her hair is white with salt.")
    look(gm, "gm-share")
    finish(gm, "Share with everyone")
    tap(clue(gm, "house key"), "Other")
    finish(gm, "Wren Okafor", "Photography")
    expect(clue(gm, "house key")).to_contain_text("✓ Wren found it Photography")

    tap(tomasz, "Case", "+ Note")
    dialog(tomasz).get_by_role("textbox").fill("So who moved her?")
    finish(tomasz, "Pin it up")
    tap(imogen, "Case")
    expect(imogen.locator("article")).to_contain_text(["Her hair is white with salt."])
    expect(imogen.locator("article")).to_contain_text(["Tomasz Reyl: So who moved her?"])
    look(imogen, "phone-case")
    tap(tomasz, "Sheet")

    # An improvised test: 4 taps. Noor has no phone, so the GM answers for her.
    tap(gm, "Call a test")
    finish(gm, "Infiltration", "5", "Noor Haddad")
    expect(member(gm, "Noor Haddad")).to_contain_text("Difficulty 5")
    look(gm, "gm-scene")
    tap(member(gm, "Noor Haddad"), "Answer for them")
    finish(gm, "4", "Spend 4 and roll")
    expect(gm.locator(".log")).to_contain_text("Noor Haddad passes Infiltration")


def the_mortuary_and_a_restart(host, gm, imogen):
    go_to(gm, "The Mortuary")
    credit(gm, "saturated brine", "Imogen")
    credit(gm, "one bruise", "Imogen")
    tap(imogen, "Sheet")
    expect(button(imogen, "Pathology 3 of 4")).to_be_visible()

    host.kill()
    expect(imogen.get_by_text("reconnecting")).to_be_visible()
    tap(imogen, "Chemistry")
    tap(dialog(imogen), "Spend 1")
    host.start()
    expect(button(imogen, "Chemistry 2 of 3")).to_be_visible()
    imogen.reload()
    expect(button(imogen, "Chemistry 2 of 3")).to_be_visible()
    expect(button(gm, "↶ Undo")).to_contain_text("Imogen Vale spends 1 Chemistry")
    tap(gm, "↶ Undo")
    expect(button(imogen, "Chemistry 3 of 3")).to_be_visible()

    credit(gm, "graphite", "Imogen")
    tap(gm, "Pass time")
    finish(gm, "3 hours")
    expect(gm.locator("main")).to_contain_text("result has arrived")


def the_chase(gm, tomasz):
    go_to(gm, "Edith's Cottage")
    tap(gm, "Athletics contest")
    tap(dialog(gm), "+ Danny Oake")
    tap(group(gm, "Who rolls first?"), "Danny Oake")
    tap(group(gm, "Against whom?"), "Tomasz Reyl")
    look(gm, "gm-contest")
    finish(gm, "Start the contest")
    tap(member(gm, "Danny Oake"), "Roll for it")
    real_roll(gm, 2, 3)
    real_roll(tomasz, 3, 1)
    tap(member(gm, "Danny Oake"), "Roll for it")
    real_roll(gm, 2, 1)
    expect(tomasz.locator(".latest")).to_contain_text("Tomasz Reyl wins the contest")
    credit(gm, "Told how she really died", "Tomasz")
    tap(gm.locator(".passage", has_text="the letter on the pad"), "Show")
    finish(gm, "Tomasz Reyl", "Share with Tomasz Reyl")

    # He rolls unprompted, and she gives the Difficulty afterwards.
    tap(tomasz, "Driving")
    real_roll(tomasz, 1, 3)
    tap(member(gm, "Tomasz Reyl"), "5")
    expect(tomasz.locator(".latest")).to_contain_text("fails Driving")


def the_fight(host, gm, imogen, tomasz):
    go_to(gm, "A Quiet Word")
    tap(gm, "three Mine Guards")
    tap(dialog(gm), "Bring on for a fight")
    dialog(gm).get_by_role("checkbox", name="Danny Oake").uncheck()
    finish(gm, "Start the fight")
    expect(tomasz.locator("main")).to_contain_text("Imogen Vale’s turn")
    tap(gm, "Next turn")
    tap(tomasz, "Attack")
    tap(dialog(tomasz), "Mine Guard 1")
    look(tomasz, "phone-attack")
    real_roll(tomasz, 2, 4, 6)
    expect(gm.locator(".fight li", has_text="Mine Guard 1")).to_contain_text("Down")

    tap(gm, "Attack with Mine Guard 2")
    tap(dialog(gm), "Tomasz Reyl", "Use real dice")
    real_roll(gm, 1, 6, 6)
    # A foe's attack: 3 taps.
    tap(gm, "Attack with Mine Guard 3")
    finish(gm, "Wren Okafor", "3")
    expect(gm.locator(".log")).to_contain_text("Mine Guard 3 hits Wren Okafor")
    tap(member(gm, "Tomasz Reyl"), "Tomasz Reyl")
    look(gm, "gm-character")
    tap(group(gm, "Deal damage"), "7")
    finish(gm, "Close")
    expect(dialog(tomasz)).to_contain_text("Stay conscious")
    look(gm, "gm-fight")
    real_roll(tomasz, 0, 4)
    expect(tomasz.locator("main")).to_contain_text("Hurt")
    look(tomasz, "phone-hurt")
    tap(imogen, "Heal")
    tap(group(imogen, "Treat Tomasz Reyl with Medic"), "Spend 3")
    expect(tomasz.locator(".track", has_text="Health")).to_contain_text("4/11")
    tap(imogen, "Table")
    look(imogen, "phone-table")
    tap(gm, "End the fight")
    assert host.view()["characters"]["Imogen Vale"]["pools"]["Medic"] == 7


def the_end(host, gm, imogen):
    go_to(gm, "The Pump House")
    credit(gm, "door log", "Noor")
    go_to(gm, "Gallery Nine")
    # A written test on all: 2 taps.
    tap(gm, "Difficulty 3 Athletics test")
    finish(gm, "Everyone")
    finish(imogen, "Close")
    tap(imogen, "Sheet")
    imogen.get_by_text("Help Wren Okafor with Athletics").click()
    tap(imogen.locator("details[open]"), "2")
    expect(member(gm, "Wren Okafor")).to_contain_text("Imogen Vale puts in 2")
    tap(imogen, "The table is waiting")
    finish(imogen, "Just roll")
    tap(gm, "End the case…")
    finish(gm, "End the case")
    expect(gm.locator("main")).to_contain_text("The case is closed")
    tap(imogen, "Table", "Log")
    expect(imogen.locator(".log")).to_contain_text("The case is closed.")
    look(imogen, "phone-log")
    party = host.view()["characters"]
    assert party["Tomasz Reyl"]["pools"] == party["Tomasz Reyl"]["ratings"]
