"""QuickShock and One-2-One, by taps."""

from playwright.sync_api import expect

from tests.browser.screens import (
    PHONE,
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
    unfold,
)


def test_a_hazard_and_a_fight_across_phones(host, screens):
    host.start("--ruleset", "quickshock")
    gm, maud, abel = screens.gm(), screens.phone("Dr Maud Ferris"), screens.phone("Sergeant Abel Stroud")
    tap(gm, "Begin", "Hazard")
    dialog(gm).get_by_role("searchbox").fill("panes")
    tap(dialog(gm), "Falling Panes")
    look(gm, "quick-hazard")
    finish(gm, "Sergeant Abel Stroud")
    real_roll(abel, 0, 1)
    tap(abel, "Cards")
    expect(abel.get_by_role("article", name="Glass in the Blood")).to_contain_text(
        "Now −1 to Physical tests."
    )
    host.do("give_card", who="Sergeant Abel Stroud", card="Woozy")
    expect(abel.locator("main")).to_contain_text("One more Injury is the end")
    look(abel, "quick-hand")
    tap(abel, "This happened")
    expect(abel.get_by_role("article", name="Woozy")).to_have_count(0)

    gm.get_by_text("Not reached").click()
    go_to(gm, "The Cistern")
    tap(gm, "Glass Espaliers")
    tap(dialog(gm), "Overrun")
    # Nobody has picked these two, so they start out excused.
    expect(dialog(gm).get_by_label("The Reverend Ivo Penhale")).to_have_value("away")
    dialog(gm).get_by_label("Kit Marchbanks").select_option("Fights")
    expect(dialog(gm).get_by_role("row", name="Spending 3 each")).to_contain_text("%")
    look(gm, "quick-start")
    finish(gm, "Ask for their spends")
    expect(dialog(abel)).to_contain_text("Glass in the Blood −1")
    look(abel, "quick-commit")
    real_roll(abel, 6, 6)
    tracker = gm.get_by_role("region", name="Fight")
    expect(tracker).to_contain_text("Fighting, 6 spent")
    dialog(maud).get_by_text("Support the others").click()
    dialog(maud).get_by_label("With").select_option("First Aid")
    real_roll(maud, 2, 6)
    tap(member(gm, "Kit Marchbanks"), "Answer for them")
    real_roll(gm, 0, 5)
    expect(tracker).to_contain_text("Victory +2")
    expect(gm.locator(".told")).to_contain_text("Dr Maud Ferris spares Kit Marchbanks the card Nicked.")
    expect(dialog(abel)).to_contain_text("The Toll")
    look(abel, "quick-toll")
    look(gm, "quick-tracker")
    tap(dialog(abel), "Athletics", "Athletics")
    finish(abel, "Gain a Push")
    expect(abel.locator("main")).to_contain_text("3 Pushes")

    tap(maud, "Cards")
    maud.get_by_text("Glass in the Blood: First Aid test, Difficulty 5").click()
    tap(maud.locator("details[open]"), "4", "Spend 4 and roll")
    expect(abel.get_by_role("article", name="Nicked")).to_be_visible()
    tap(member(gm, "Sergeant Abel Stroud"), "Sergeant")
    tap(dialog(gm), "Trade")
    dialog(gm).get_by_role("searchbox").fill("jarred")
    look(gm, "quick-search")
    finish(gm, "Jarred")
    expect(abel.get_by_role("article", name="Jarred")).to_be_visible()

    tap(gm, "Fight")
    tap(dialog(gm), "Each other")
    dialog(gm).get_by_label("Dr Maud Ferris").select_option("Aggressor")
    dialog(gm).get_by_label("Kit Marchbanks").select_option("Defender")
    finish(gm, "Ask for their spends")
    expect(dialog(maud)).to_contain_text("render helpless")


def test_a_plan_a_fight_short_handed_and_a_toll_that_could_be_the_end(host, screens):
    host.start("--ruleset", "quickshock")
    gm, maud, abel = screens.gm(), screens.phone("Dr Maud Ferris"), screens.phone("Sergeant Abel Stroud")
    host.do("edit_character", who="Sergeant Abel Stroud", abilities={"Insurgency": 3})
    for card in ("Jarred", "Cane Blow", "Witness to Carnage"):
        host.do("give_card", who="Sergeant Abel Stroud", card=card)
    tap(gm, "Begin", "Fight")
    tap(dialog(gm), "Brute")
    unfold(dialog(gm), "Plan it first")
    look(gm, "quick-plan")
    tap(group(dialog(gm), "Who plans it?"), "Sergeant")
    real_roll(abel, 3, 6)
    finish(gm, "Ask for their spends")
    finish(maud, "Stay out of it")
    expect(dialog(abel)).to_contain_text("short-handed −1")
    expect(dialog(abel)).to_contain_text("The plan +2")
    tracker = gm.get_by_role("region", name="Fight")
    expect(tracker.get_by_role("listitem").filter(has_text="Maud")).to_contain_text("stays out")
    look(abel, "quick-short-handed")
    tap(dialog(abel), "I rolled a real die")
    tap(dialog(abel).locator(".dice"), "5")
    expect(dialog(abel)).to_contain_text("Cudgel Blow will be your Final card: you die.")
    look(abel, "quick-final-warning")
    tap(dialog(abel), "Athletics")
    finish(abel, "Health")
    unfold(tracker, "Change the objective")
    look(gm, "quick-objective")
    tap(tracker, "Escape")
    expect(tracker).to_contain_text("to escape")

    tap(maud, "Cards")
    unfold(maud, "Witness to Carnage")
    look(maud, "quick-push-cure")
    tap(maud.locator("details[open]"), "Push")
    expect(maud.locator("main")).to_contain_text("1 Push")
    tap(member(gm, "Dr Maud Ferris"), "Dr")
    tap(dialog(gm), "Give a Push")
    expect(maud.locator("main")).to_contain_text("2 Pushes")
    look(gm, "quick-give-push")

    host.do("give_clue", who="Dr Maud Ferris", text="A footprint", core=True, ask=True)
    expect(dialog(abel)).to_contain_text("Cane Blow")
    look(abel, "quick-card-die")
    roll(abel, "Roll a die", 2)
    expect(gm.locator(".told")).to_contain_text("rolls 2 on a real die for Cane Blow")


def roll(phone, reply, face):
    dialog(phone).get_by_label("I am rolling a real die").check()
    tap(dialog(phone), reply)
    tap(dialog(phone).locator(".dice"), str(face))


def test_the_lone_detectives_case_through_to_its_coda(host, screens):
    host.start("--ruleset", "one-2-one")
    gm, nora = screens.gm(), screens.phone("Nora Quade")
    look(nora, "one-sheet")
    tap(gm, "Begin")
    credit(gm, "The watchman says", "Nora")
    stair = gm.get_by_role("article", name="The Burnt Stair")
    unfold(stair, "The odds")
    expect(stair.get_by_role("row", name="With both")).to_contain_text("%")
    tap(stair, "Run it")
    look(gm, "one-challenge")
    roll(nora, "Roll a die", 5)
    expect(dialog(nora)).to_contain_text("1 die left")
    roll(nora, "Roll a die", 2)
    expect(dialog(nora)).to_contain_text("for a total of 7")
    look(nora, "one-roll")
    assert "Lungful" not in "".join(nora.heard)
    roll(nora, "Take an Extra Problem", 1)
    tap(nora, "Cards")
    expect(nora.get_by_role("article", name="Friend of the Waterfront")).to_be_visible()
    assert "Lungful" in "".join(nora.heard)
    look(nora, "one-hand")
    tap(nora.get_by_role("article", name="A Lungful of Pier Nine"), "Take Time")
    look(gm, "one-reaction-due")
    tap(gm, "Antagonist Reactions")
    expect(dialog(gm)).to_contain_text("A gray sedan")
    look(gm, "one-reactions")
    finish(gm, "Play it")
    expect(gm.get_by_role("region", name="A reaction is due")).to_have_count(0)
    unfold(nora, "Mrs Pruitt")
    unfold(nora, "Other things to do")
    unfold(nora, "one more vehicle")
    nora.get_by_label("Which vehicle?").fill("a tugboat")
    look(nora, "one-sources")
    tap(nora, "Reveal it")
    expect(gm.locator(".told")).to_contain_text("a tugboat")
    assert "lemon pie" not in "".join(nora.heard)

    go_to(gm, "Milo's Room")
    credit(gm, "galley proof", "Nora")
    go_to(gm, "The Composing Room")
    tap(clue(gm, "FIREBUG"), "Ask Mrs Pruitt")
    credit(gm, "green ink", "Nora")
    # An improvised Challenge: 3 taps.
    tap(gm, "Challenge")
    tap(dialog(gm), "Cool")
    look(gm, "one-improvise")
    finish(gm, "An easy win")
    roll(nora, "Roll a die", 6)
    expect(nora.locator("main")).to_contain_text("5 Pushes")

    go_to(gm, "The Night Desk")
    tap(gm, "Run it")
    finish(nora, "Do not roll")
    host.do("give_card", who="Nora Quade", card="Vengeful")
    tap(gm, "End the case…")
    finish(gm, "End the case")
    expect(group(dialog(nora), "The coda is about")).to_contain_text("Beaten Black and Blue")
    tap(group(dialog(nora), "The coda is about"), "Anything for the Story")
    look(nora, "one-coda")
    finish(nora, "Close the case")
    tap(nora, "Sheet")
    nora.get_by_text("Improve: 1 to spend").click()
    tap(nora, "Law")
    expect(gm.locator(".told")).to_contain_text("Law rating is now 1")
    assert host.view()["characters"]["Nora Quade"]["cards"] == ["Anything for the Story"]


CASE = """# The Vault

## The Crypt

Scene Type: Introduction

### The Thing in the Niche

Cool
**Advance 3+**: You stare it down. Gain Edge "Whew" or "Serenity".
**Setback 2 or less**: You look away.

## Antagonist Reactions

- They enter the crypt: Someone bars the door.
"""


def test_a_spell_a_choice_of_edges_and_the_stability_table(host, screens, tmp_path):
    (tmp_path / "vault.md").write_text(CASE, encoding="utf-8")
    host.start(tmp_path / "vault.md", "--ruleset", "one-2-one")
    host.do("add_character", name="Dex", abilities={"Cool": 1, "Magic": 2, "Stability": 1})
    gm, dex = screens.gm(), screens.phone("Dex")
    tap(gm, "Begin")
    gm.get_by_label("It resists a spell").check()
    tap(gm, "Run it")
    expect(dialog(dex)).to_contain_text("Magic")
    roll(dex, "Roll a die", 4)
    expect(dialog(dex)).to_contain_text("Which card do you take?")
    look(dex, "one-choice")
    finish(dex, "Take Serenity")
    tap(gm, "Challenge")
    tap(dialog(gm), "Stability")
    dialog(gm).get_by_label("Problem on a Setback").fill("Rattled")
    dialog(gm).get_by_label("What happened?").select_option("A creature’s attack")
    look(gm, "one-stability")
    finish(gm, "Invites doom")
    finish(dex, "Do not roll")
    tap(dex, "Cards")
    expect(dex.get_by_role("article", name="Rattled")).to_contain_text("Mythos")
    expect(dex.get_by_role("article", name="Whew")).to_have_count(0)


def test_a_standard_game_offers_reactions_and_a_real_die_for_a_hazards_damage(host, screens, tmp_path):
    (tmp_path / "vault.md").write_text(CASE, encoding="utf-8")
    host.start(tmp_path / "vault.md", "--ruleset", "standard")
    host.do("add_character", name="Ada", abilities={"Health": 12})
    gm, ada = screens.gm(), screens.phone("Ada")
    tap(gm, "Begin")
    banner = gm.get_by_role("region", name="A reaction is due")
    tap(banner, "Not now")
    expect(banner).to_have_count(0)
    host.do("hazard", who="Ada", hazard="Strong Toxin", unavoidable=True, ask=True)
    ada.reload()
    look(ada, "hazard-damage")
    roll(ada, "Roll a die", 3)
    expect(ada.locator(".track", has_text="Health")).to_contain_text("7/12")


def test_choosing_a_kit_ticks_its_abilities(host, screens):
    host.start("--ruleset", "quickshock")
    ada = screens.open(host.links["join_url"], PHONE)
    tap(ada, "+ Make my own")
    ada.get_by_label("Name").fill("Ada")
    for kit in ("Scholar", "Sleuth"):
        ada.get_by_role("combobox", name="Kit").select_option(kit)
    look(ada, "build-kit")
    tap(ada, "Finish", "Ada joins the case")
    expect(ada.locator("main")).to_contain_text("Locksmith")
    assert "Occultism" not in host.view()["characters"]["Ada"]["ratings"]
