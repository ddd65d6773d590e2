"""The rules look-up, the journal, a private word, the dossier and Discord, on a small phone and the GM's screen."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.browser.screens import button, dialog, finish, look, look_large, palette, stands_above, tap, visit
from tests.server.discord import mock_discord

IMOGEN = "Imogen Vale"


def article(page, title):
    return page.get_by_role("article", name=title, exact=True)


def test_a_rule_is_one_tap_from_a_question_an_ability_a_condition_a_card_or_a_refusal(host, screens):
    host.start()
    host.do("damage", who=IMOGEN, points=host.view()["characters"][IMOGEN]["pools"]["Health"])
    host.do("give_card", who=IMOGEN, card="Old Hand at Tailing")
    phone = screens.phone(IMOGEN)
    tap(phone, "Got it", "Got it", "Rule: Hurt")
    expect(article(phone, "Hurt")).to_contain_text("Your tests are 1 harder")
    look(phone, "rule-condition")
    finish(phone, "Healing", "Close")
    tap(phone, "Athletics", "3", "The rule")
    expect(article(phone, "Athletics")).to_contain_text("Hit Threshold is 4")
    tap(dialog(phone), "Close")
    expect(button(phone, "Spend 3 and roll")).to_be_visible()
    finish(phone, "Close")
    tap(phone, "Cards", "The rule")
    expect(article(dialog(phone), "Old Hand at Tailing")).to_contain_text("Perk")
    finish(phone, "Close")

    tap(phone, "More", "Rules")
    expect(button(phone, "Finding a clue")).to_be_visible()
    look(phone, "rules-contents")
    phone.get_by_label("Look up a rule").fill("how do I run awya")
    expect(article(phone, "Running away")).to_contain_text("Difficulty 3")
    look_large(phone, "rules-found")

    gm = screens.gm()
    tap(gm, IMOGEN, "Pathology", "Spend 1")
    tap(gm, "Why?")
    expect(article(gm, "When you cannot act")).to_contain_text("while you are Hurt")
    look(gm, "rule-refusal")
    tap(dialog(gm), "Close")
    finish(gm, "Do it anyway")
    gm.keyboard.press("Control+k")
    gm.get_by_role("combobox").fill("out of points")
    gm.get_by_role("option", name="Rule: Running out of points").click()
    expect(article(gm, "Running out of points")).to_be_visible()
    gm.keyboard.press("Escape")
    palette(gm, "Search your notes")
    gm.get_by_label("Words to find").fill("initiative")
    expect(button(gm, "Rule: Fights and turn order")).to_be_visible()


def pin_up_a_case(host, imogen):
    picture = Image.merge("RGB", [Image.radial_gradient("L"), *[Image.linear_gradient("L")] * 2])
    picture.save(content := io.BytesIO(), "PNG")
    host.ask("/screen/pictures/show?title=The tide chart", content=content.getvalue()).raise_for_status()
    rowed = "Someone rowed out to the barge after the lamps were lit, and came back alone."
    host.do("share", text=rowed)
    host.do("share", text="You know that handwriting.", to=IMOGEN)
    for name, description in [
        ("Nora Tully", "His niece. Sleepless, and packing."),
        ("Ezra Vane", "He limps."),
    ]:
        host.do("add_entry", kind="person", name=name, description=description)
        host.do("reveal", entry=name)
    host.do("write_note", imogen, who=IMOGEN, text="Nora is covering for someone.")
    for end, label in [
        (rowed, "was seen"),
        ("Nora is covering for someone.", ""),
        ("Ezra Vane", "owes money to"),
    ]:
        host.do("connect", imogen, **{"from": "Nora Tully", "to": end, "label": label})
    host.do(
        "share_recap",
        session=1,
        text="A boat went out, and one man came back.\n\nNora knows more than she says.",
    )


def test_a_player_writes_whispers_and_takes_it_home_and_the_gm_posts_the_recap(host, screens, tmp_path):
    host.start()
    gm, phone = screens.gm(), screens.phone(IMOGEN)
    tap(phone, "More", "Journal")
    page = phone.get_by_label("Session 1")
    phone.route(
        "**/journal", lambda route: route.abort() if route.request.method == "POST" else route.fallback()
    )
    page.fill("Ask Nora about the oars.")
    page.blur()
    expect(phone.get_by_role("alert")).to_contain_text("kept on this phone")
    phone.unroute("**/journal")
    phone.reload()
    tap(phone, "More", "Journal")
    expect(page).to_have_value("Ask Nora about the oars.")
    expect(phone.get_by_text("Saved.")).to_be_visible()
    look(phone, "journal")
    look_large(phone, "journal")

    tap(gm, "Jot")
    gm.keyboard.type("Half a thou")
    tap(phone, "Tell GM")
    phone.get_by_label("To the GM alone").fill("I pocket the key.")
    tap(phone, "Send")
    expect(phone.get_by_role("log").locator("p")).to_have_text(["You: I pocket the key."])
    expect(gm.locator(".words-waiting")).to_contain_text(IMOGEN)
    gm.keyboard.type("ght")
    expect(dialog(gm).get_by_role("textbox")).to_have_value("Half a thought")
    finish(gm, "Keep it")
    look(gm, "word-waiting")
    visit(gm, "Board")
    stands_above(gm.locator(".words-waiting"), button(gm, "Show all"))
    tap(phone, "Case", "Corkboard")
    expect(button(phone, "Show all")).to_be_visible()
    host.do("set_counter", counter="Tide", to=2)
    stands_above(phone.locator(".latest"), button(phone, "Show all"))
    tap(phone.get_by_role("navigation"), "More")
    tap(gm, "A private word from")
    gm.get_by_label(f"To {IMOGEN} alone").fill("Nobody sees you.")
    tap(dialog(gm), "Send")
    expect(dialog(gm).get_by_role("log")).to_contain_text("You: Nobody sees you.")
    finish(gm, "Close")
    expect(button(gm, "A private word from")).to_have_count(0)
    expect(button(phone, "A private word from the GM")).to_be_visible()
    assert "Nobody sees you" not in phone.locator("body").inner_text()
    tap(phone, "A private word from the GM")
    expect(phone.get_by_role("log")).to_contain_text("The GM: Nobody sees you.")
    look(phone, "word")
    look_large(phone, "word")

    pin_up_a_case(
        host, phone.evaluate("Object.entries(localStorage).find(([name]) => /:seat:/.test(name))[1]")
    )
    finish(phone, "Close")
    tap(phone, "Options")
    with phone.expect_download() as saving:
        tap(phone, "Save my dossier")
    assert saving.value.suggested_filename == "dossier-imogen-vale.html"
    saving.value.save_as(saved := tmp_path / "dossier.html")

    with mock_discord() as mock:
        visit(gm, "Discord")
        gm.get_by_label("Webhook URL").fill(mock.address)
        look(gm, "discord")
        finish(gm, "Link the channel", "Close")
        visit(gm, "Book", "Timeline and recaps")
        mock.answers.append((503, {}, ""))
        tap(gm, "Send to Discord")
        expect(gm.get_by_text("Discord is having trouble")).to_be_visible()
        tap(gm, "Send to Discord")
        expect(gm.get_by_text("Sent to Discord.")).to_be_visible()
        assert [each["body"]["content"][:22] for each in mock.heard] == ["**Recap of session 1**"] * 2

    phone.context.set_offline(True)
    phone.goto(saved.as_uri())
    for words in ("Ask Nora about the oars.", "one man came back", "Sleepless", "You know that handwriting."):
        expect(phone.locator("main")).to_contain_text(words)
    assert phone.evaluate("[...document.images].map((each) => each.naturalWidth)") == [256]
    look_large(phone, "dossier")
