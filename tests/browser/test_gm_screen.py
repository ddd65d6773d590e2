"""What the GM does off the written path."""

from playwright.sync_api import expect

from coreclue.content.rulesets import load_ruleset
from coreclue.views.forms import forms
from tests.browser.chromium import OTHER_HOST
from tests.browser.screens import (
    PHONE,
    TABLET,
    button,
    dialog,
    finish,
    group,
    look,
    palette,
    stands_above,
    tap,
    unfold,
    visit,
)


def test_the_palette_reaches_every_command_and_a_refusal_can_be_overruled(host, screens):
    host.start()
    gm = screens.gm()
    gm.keyboard.press("Control+k")
    expect(gm.get_by_role("option", name="Raise or lower a pool")).to_be_visible()
    offered = gm.get_by_role("option").all_inner_texts()
    assert {form.title for form in forms(load_ruleset("standard"))} == {
        text.splitlines()[0] for text in offered if text.endswith("command")
    }
    look(gm, "gm-palette")
    gm.keyboard.press("Escape")

    palette(gm, "Group cards on the board")
    tap(dialog(gm), "Do it")
    expect(gm.get_by_role("alert")).to_contain_text("Tick at least one under “Cards”.")
    gm.keyboard.press("Escape")

    palette(gm, "Spend points")
    dialog(gm).get_by_label("Who").select_option("Imogen Vale")
    dialog(gm).get_by_label("Ability").fill("pathology")
    dialog(gm).get_by_label("Points").fill("9")
    tap(dialog(gm), "Do it")
    expect(gm.get_by_role("alert")).to_contain_text("Imogen Vale has 4 Pathology left and cannot spend 9.")
    look(gm, "gm-refusal")
    finish(gm, "Do it anyway")
    expect(gm.locator(".log")).to_contain_text("Your ruling")
    gm.keyboard.press("Control+z")
    expect(button(gm, "Redo")).to_be_visible()
    assert host.view()["characters"]["Imogen Vale"]["pools"]["Pathology"] == 4


def test_she_improvises_splits_the_party_and_searches_on_a_tablet(host, screens):
    host.start()
    gm, phone = screens.gm(TABLET), screens.phone("Noor Haddad")
    tap(gm, "Begin", "Scenes", "+ Improvise a scene")
    dialog(gm).get_by_label("Title").fill("The Chip Shop")
    dialog(gm).get_by_label("Split the party").check()
    finish(gm, "Go there")
    expect(gm.locator("main h2")).to_have_text(["The Causeway", "The Chip Shop"])
    shop = gm.get_by_role("region", name="The Chip Shop")
    tap(group(gm, "The party is split"), "The Chip Shop")
    expect(shop).to_be_in_viewport()
    tap(shop, "+ Improvise a clue")
    dialog(gm).get_by_role("textbox").fill("Two suppers every Wednesday.")
    finish(gm, "Noor Haddad", "Noor Haddad finds it")
    tap(shop, "Share…")
    finish(gm, "Noor Haddad", "Share with Noor Haddad")
    tap(phone, "Case")
    expect(phone.locator("article")).to_contain_text("Only you know this")

    tap(gm, "Improvise a foe")
    dialog(gm).get_by_label("Name").fill("Gull")
    dialog(gm).get_by_label("How many").fill("2")
    dialog(gm).get_by_label("Weapon 1").fill("beak")
    dialog(gm).get_by_label("Damage 1").fill("-2")
    look(gm, "tablet-foe")
    finish(gm, "Add the foe")
    palette(gm, "Change a character")
    tap(dialog(gm), "Noor Haddad")
    dialog(gm).get_by_label("Name").fill("Noor H.")
    dialog(gm).get_by_label("Rating 1", exact=True).fill("10")
    finish(gm, "Save")
    tap(phone, "Sheet")
    expect(button(phone, "Athletics 10 of 10")).to_be_visible()
    assert list(host.view()["characters"])[-2:] == ["Gull 1", "Gull 2"]
    look(gm, "tablet-scene")

    visit(gm, "Search your notes")
    gm.get_by_label("Words to find").fill("SAMPHIRE school")
    tap(gm.locator("main"), "Chapel Street")
    expect(gm.locator(".scene-head")).to_contain_text("only reading")
    assert len(host.view()["case"]["entered"]) == 2
    visit(gm, "Prepare", "Ability matrix")
    expect(gm.get_by_role("row", name="Pathology")).to_contain_text("4/4")
    look(gm, "tablet-matrix")

    tap(gm, "Remove investigators", "Tick those with no phone")
    look(gm, "tablet-remove")
    finish(gm, "Remove 4")
    assert list(host.view()["characters"]) == ["Noor H.", "Gull 1", "Gull 2"]


def test_a_phone_at_a_new_address_is_re_seated_in_one_tap(host, screens):
    host.start()
    gm, old = screens.gm(), screens.phone("Imogen Vale")
    new = screens.open(host.links["join_url"], PHONE, OTHER_HOST)
    tap(new, "Imogen Vale")
    expect(new.get_by_role("heading")).to_have_text("Asking the GM")
    tap(gm, "Re-seat Imogen Vale")
    expect(new.get_by_role("heading", level=1)).to_have_text("Imogen Vale")
    expect(old.get_by_role("heading")).to_have_text("Who will you play?")
    expect(old.get_by_text("no longer has Imogen Vale’s seat")).to_be_visible()


def test_a_phone_changes_seats_and_outlives_its_investigator(host, screens):
    host.start()
    phone = screens.phone("Imogen Vale")
    tap(phone, "More", "Play someone else", "Imogen Vale")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Imogen Vale")
    tap(phone, "More", "Journal")
    phone.get_by_label("Session 1").fill("Trust nobody.")
    expect(phone.get_by_text("Saved.")).to_be_visible()
    tap(phone, "Sheet")
    host.do("damage", who="Imogen Vale", points=30)
    expect(phone.locator("main")).to_contain_text("story is over")
    expect(phone.locator("main")).to_contain_text("Your journal follows you")
    expect(button(phone, "Got it")).to_have_count(0)
    look(phone, "phone-dead")
    host.do("add_item", who="Imogen Vale", name="Key")
    unfold(phone, "Key")
    tap(phone, "Use it up", "More")
    stands_above(phone.get_by_role("alert"), group(phone, "Pages of More"))
    tap(phone, "Play someone else", "Back to Imogen Vale", "Play someone else", "+ Make my own")
    phone.get_by_label("Name").fill("Wren Okafor")
    phone.reload()
    tap(phone, "Finish", "Wren Okafor joins the case")
    stands_above(phone.get_by_role("alert").filter(has_text="another name"), phone.locator(".onward"))
    phone.get_by_label("Name").fill("Ada")
    tap(phone, "Ada joins the case")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Ada")
    host.do("undo")
    expect(phone.get_by_role("status").filter(has_text="undone their joining")).to_be_visible()
    look(phone, "phone-join-undone")
    tap(phone, "Carry on making Ada", "Finish", "Ada joins the case")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Ada")
    phone.reload()
    tap(phone, "More", "Journal")
    expect(phone.get_by_label("Session 1")).to_have_value("Trust nobody.")


def test_a_command_whose_answer_is_lost_is_resent_and_acts_once(host, screens):
    host.start()
    phone, sent = screens.phone("Imogen Vale"), []

    def lose_the_first_answer(route):
        sent.append(route.request.post_data_json)
        if len(sent) > 1:
            return route.continue_()
        host.http.post(
            host.links["api"] + "/commands",
            json=sent[0],
            headers={"Authorization": route.request.headers["authorization"]},
        )
        return route.abort()

    phone.route("**/commands", lose_the_first_answer)
    tap(phone, "Pathology")
    finish(phone, "Spend 1")
    assert (len(sent), host.view()["characters"]["Imogen Vale"]["pools"]["Pathology"]) == (2, 3)

    phone.unroute("**/commands")
    phone.context.set_offline(True)
    tap(phone, "Pathology", "Spend 1")
    expect(dialog(phone)).to_contain_text("out of reach")
    phone.context.set_offline(False)
    expect(button(phone, "Pathology 2 of 4")).to_be_visible()


def test_players_ask_each_other_in(host, screens):
    host.start()
    wren, noor = screens.phone("Wren Okafor"), screens.phone("Noor Haddad")
    tap(wren, "Mechanics")
    dialog(wren).get_by_text("With others").click()
    dialog(wren).get_by_label("Noor Haddad").check()
    finish(wren, "Just roll")
    finish(noor, "3")
    expect(wren.locator(".latest")).to_contain_text("+ 2 from Noor Haddad")


def test_whatever_anyone_types_stays_text(host, screens, tmp_path):
    nasty = "<img src=x onerror=alert(1)><script>alert(2)</script>"
    notes = f"# {nasty}\n\n## {nasty}\n\n{nasty} [a](javascript:alert(3))\n\n- **Law**: {nasty}\n"
    (tmp_path / "nasty.md").write_text(notes)
    host.start(tmp_path / "nasty.md")
    host.do("add_character", name=nasty, abilities={nasty: 3, "Law": 1, "Health": 5}, description=nasty)
    host.do("add_character", name=f"Bo {nasty}", abilities={"Health": 5})
    host.do("share", text=nasty, title=nasty)
    host.do("write_note", who=nasty, text=nasty)
    gm, phone = screens.gm(), screens.phone("<img")
    for page, places in (
        (gm, ["Begin", "Map of", "Ability matrix", "How I read it", "Board"]),
        (phone, ["Case", "Table", "Log", "Sheet"]),
    ):
        for place in places:
            tap(page, place)
            expect(page.locator("main")).to_contain_text("<img src=x")
            expect(page.locator("#app img, #app script, #app a")).to_have_count(0)


def test_loading_her_own_mystery_never_replaces_a_campaign(host, screens, tmp_path):
    host.start()
    (tmp_path / "mine.md").write_text("# The Attic Affair\n\n## Attic\n\nDust.\n")
    gm = screens.gm()
    tap(gm, "Begin")
    visit(gm, "Campaigns and mysteries")
    gm.get_by_label("Open a PDF or document").set_input_files(tmp_path / "mine.md")
    tap(dialog(gm), "As a new campaign, with these investigators", "Open it")
    expect(gm.locator("h1")).to_have_text("The Attic Affair")
    expect(gm.get_by_role("region", name="Imogen Vale")).to_be_visible()
    visit(gm, "Campaigns and mysteries", "Open The Salt Ledger")
    expect(gm.locator("main h2")).to_have_text("The Causeway")
