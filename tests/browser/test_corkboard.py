"""Two cases in a row on the corkboard, with three phones and a wall."""

import json

import pypdfium2
from playwright.sync_api import expect

from tests.browser.chromium import INSECURE_HOST
from tests.browser.screens import button, dialog, finish, look, stands_above, tap, visit

HANDSET, TELEVISION = (390, 760), (1440, 900)
PARTY = ("Ada Finch", "Tom Reyl", "Ines Okoro")
ASHAMED, ROWED = "She is more ashamed than afraid.", "He rowed to the boatyard every night for a week."
FOG = "Fog lies on the cut, and the lock gates stand open."
SECRETS = ("Silas Pell", "Drowned Ledger", "strangled")

FIRST = f"""# The Drowned Ledger

## The Lock
Scene Type: Introduction
Lead-Outs: The Boatyard

> Read aloud: {FOG}

The keeper was strangled.

- **Reassurance** (Core, "The Boatyard"): {ROWED}
- **Law**: {ASHAMED}

## The Boatyard
Scene Type: Conclusion
"""
SECOND = """# The Second Tide

## The Quay
Scene Type: Introduction

- **Law** (Core): The warehouse was let for one night.
"""


def card(page, words):
    return page.locator(".cork-card", has_text=words)


def middle(place):
    """Once it has stopped gliding."""
    place.page.wait_for_function("() => !document.getAnimations().length")
    box = place.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch(page, *strokes):
    """Real touches: each stroke is one finger's start and end."""
    screen = page.context.new_cdp_session(page)
    for step in range(5):
        points = [
            {"id": id, "x": x + (to_x - x) * step / 4, "y": y + (to_y - y) * step / 4}
            for id, ((x, y), (to_x, to_y)) in enumerate(strokes)
        ]
        screen.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points}
        )
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def pin(host, id):
    return host.view()["corkboard"]["pins"][id]


def hangs(host, pages, words, id, was):
    """Waits for a card to leave where it was, and checks that every screen has it where the table does."""
    expect(card(pages[-1], words)).not_to_have_attribute("style", was)
    now = pin(host, id)
    for page in pages:
        expect(
            page.locator(f"[data-card='{id}'][style*='translate({now['x']}px, {now['y']}px)']")
        ).to_have_count(1)
    return now


def seat(host, screens, name):
    phone = screens.open(host.links["join_url"], HANDSET)
    tap(phone, name)
    tap(phone.get_by_role("navigation"), "Case")
    return phone


def test_two_cases_are_played_with_three_phones_and_a_wall(host, screens, tmp_path):
    (tmp_path / "first.md").write_text(FIRST)
    (tmp_path / "second.md").write_text(SECOND)
    host.start(tmp_path / "first.md")
    for name in PARTY:
        host.do(
            "add_character", name=name, abilities={"Health": 6, "Athletics": 6, "Reassurance": 1, "Law": 1}
        )
    gm = screens.gm()
    tap(gm, "Invite")
    dialog(gm).get_by_text("A wall, for a television").click()
    wall = screens.open(dialog(gm).locator(".wall-invite .address").inner_text(), TELEVISION)
    expect(wall.locator("main")).to_contain_text("will be pinned up here")
    finish(gm, "Close")
    ada, tom, ines = phones = [seat(host, screens, name) for name in PARTY]

    the_gm_shows_things(host, gm, wall)
    the_players_work_on_the_board(host, gm, wall, ada, tom, ines)
    the_gm_works_on_it(host, gm, wall, tom)
    the_wall_comes_back(host, wall, tmp_path)
    the_second_case(host, gm, wall, phones, tmp_path)
    for page in (ada, tom, wall):
        heard = json.dumps(page.heard, default=bytes.decode)
        assert ROWED in heard
        assert [secret for secret in (*SECRETS, "your brother") if secret in heard] == []


def the_gm_shows_things(host, gm, wall):
    tap(gm, "Begin", "On the wall")
    expect(wall.locator("main")).to_contain_text(FOG)
    look(wall, "wall-read-aloud")
    tap(gm, "Back to the board")
    for placed, who in zip(host.view()["notes"]["clues"], ("Tom Reyl", "Ada Finch"), strict=True):
        host.do("give_clue", clue=placed["clue"]["id"], who=who)
        host.do("share", clue=placed["clue"]["id"])
    for name, about in (
        ("Nora Tully", "His niece"),
        ("Ezra Tully", "Missing since Friday"),
        ("Silas Pell", ""),
    ):
        host.do("add_entry", kind="person", name=name, description=about)
        host.do("reveal", entry=name, **({} if about else {"as": "The man with the lantern"}))
    host.do("share", text="The boat is your brother's.", to="Ines Okoro")
    host.do("test", who="Tom Reyl", ability="Athletics", difficulty=5, spend=2, dice=[4])
    expect(wall.locator("footer")).to_contain_text("Tom tests Athletics: 4 + 2 spent. Success")
    host.do("set_counter", counter="Police interest", to=2)
    expect(wall.get_by_role("list", name="Counters")).to_have_text("Police interest 2")
    expect(wall.locator(".cork-card")).to_have_count(5)
    assert wall.get_by_role("button").count() == 0


def the_players_work_on_the_board(host, gm, wall, ada, tom, ines):
    for phone in (ada, tom, ines):
        tap(phone, "Corkboard", "Show all")
    expect(ines.locator(".cork-card")).to_have_count(6)
    tap(ines, "+ Add a theory")
    dialog(ines).get_by_label("What do you make of it?").fill("Was she paid to keep quiet?")
    finish(ines, "Pin it up")

    card(ada, ROWED).tap()
    look(ada, "phone-card")
    finish(ada, "Tie a string")
    stands_above(ada.locator(".cork-hint p"), ada.locator(".cork"))
    card(ada, "with the lantern").tap()
    dialog(ada).get_by_label("What joins them?").fill("met him?")
    finish(ada, "Tie it")
    for page in (wall, tom, ines):
        expect(page.locator(".cork-label")).to_have_text("met him?")

    was, start = card(wall, ASHAMED).get_attribute("style"), middle(card(tom, ASHAMED))
    before = pin(host, "item-all-2")
    touch(tom, (start, (start[0] - 130, start[1] + 90)))
    assert hangs(host, (tom, ada, wall), ASHAMED, "item-all-2", was)["y"] > before["y"] + 100
    width, (x, y) = card(tom, ROWED).bounding_box()["width"], middle(tom.locator(".cork"))
    touch(tom, ((x - 40, y), (x - 80, y)), ((x + 40, y), (x + 80, y)))
    middle(card(tom, ROWED))
    assert 1.8 < card(tom, ROWED).bounding_box()["width"] / width < 2.2
    look(tom, "phone-corkboard")

    tap(ada, "Clues", "More for Was she paid", "Tie a string")
    dialog(ada).get_by_label("To which card?").select_option(label="Nora Tully")
    finish(ada, "Tie it")
    look(ada, "phone-board-list")
    ada.get_by_label("Search the board").fill("MET him")
    expect(ada.get_by_role("article")).to_contain_text(["met him? → The man with", "met him? ← He rowed"])
    expect(ada.get_by_role("article")).to_have_count(2)
    ada.get_by_label("Search the board").fill("")


def the_gm_works_on_it(host, gm, wall, tom):
    visit(gm, "Board")
    drag(gm, middle(card(gm, "Nora Tully").locator(".cork-pin")), middle(card(gm, "Ezra Tully")))
    dialog(gm).get_by_label("What joins them?").fill("lives with")
    finish(gm, "Tie it")
    tap(gm, "More for the board", "Change the heading")
    dialog(gm).get_by_role("textbox").fill("Where is the lock-keeper?")
    finish(gm, "Save")
    expect(wall.locator("h1")).to_have_text("Where is the lock-keeper?")

    was, before = card(wall, "lantern").get_attribute("style"), pin(host, "known-all-3")
    card(gm, "lantern").focus()
    for key in ("Shift+ArrowRight", "Shift+ArrowRight", "ArrowUp"):
        gm.keyboard.press(key)
    assert hangs(host, (gm, tom, wall), "lantern", "known-all-3", was) == {
        "x": before["x"] + 200,
        "y": before["y"] - 20,
    }
    gm.keyboard.press("Enter")
    tap(dialog(gm), "Group")
    dialog(gm).get_by_label("A new group").fill("Suspects")
    finish(gm, "Start the group")
    expect(wall.locator(".cork-group")).to_have_text("Suspects")
    tap(gm, "Show all")
    x, y = middle(card(gm, "lantern"))
    drag(gm, middle(card(gm, "keep quiet")), (x + 30, y + 70))
    for page in (tom, wall, gm):
        expect(page.locator(".cork-group")).not_to_have_css("width", "218px")
    was, before = card(wall, "keep quiet").get_attribute("style"), pin(host, "note-all-1")
    x, y = middle(gm.locator(".cork-group-name"))
    drag(gm, (x, y), (x + 100, y))
    after = hangs(host, (gm, wall), "keep quiet", "note-all-1", was)
    assert (after["x"] > before["x"], after["y"], after["group"]) == (True, before["y"], "Suspects")
    assert host.view()["undo"]["label"].count("Police interest") == 1
    look(gm, "gm-corkboard")

    paper = pypdfium2.PdfDocument(gm.pdf(prefer_css_page_size=True))
    pages = [" ".join(page.get_textpage().get_text_range().split()) for page in paper]
    shown = [("lives with" in page, "Nora Tully" in page, "Invite" in page) for page in pages]
    assert shown == [(True, True, False)] * 2


def the_wall_comes_back(host, wall, tmp_path):
    host.kill()
    expect(wall.locator("header")).to_contain_text("Finding the table again")
    host.start(tmp_path / "first.md")
    host.do("add_foe", name="A bargeman", abilities={"Health": 4, "Scuffling": 4})
    host.do("start_fight")
    expect(wall.get_by_role("region", name="Turn order")).to_contain_text("A bargeman")
    expect(wall.locator(".cork-label")).to_have_text(["lives with", "met him?"])
    look(wall, "wall-fight")
    host.do("end_fight")


def the_second_case(host, gm, wall, phones, tmp_path):
    ada, tom, _ = phones
    host.do("end_case")
    visit(gm, "Play")
    tap(gm, "Load the next mystery")
    gm.get_by_label("Open a PDF or document").set_input_files(tmp_path / "second.md")
    finish(gm, "Open it")
    expect(wall.locator(".cork-card")).to_have_count(0)
    tap(gm, "Begin")
    host.do("share", clue=host.view()["notes"]["clues"][0]["clue"]["id"], force=True)
    host.do("reveal", entry="Nora Tully")
    for page in (wall, tom):
        expect(page.locator(".cork-card")).to_contain_text(["let for one night", "His niece"])
    host.do("put_up", card="Nora Tully")
    expect(wall.get_by_role("region", name="Put up by the GM")).to_contain_text("His niece")

    tom.get_by_label("Which case").select_option(label="Case 1: Where is the lock-keeper?")
    expect(tom.locator(".cork-card")).to_have_count(6)
    expect(button(tom, "+ Add a theory")).to_have_count(0)
    expect(ada.get_by_role("article")).to_have_count(2)
    ada.get_by_label("Which case").select_option(index=1)
    expect(ada.locator("main")).to_contain_text("lives with → Ezra Tully")


def test_a_large_board_comes_to_a_phone_on_demand_and_the_wall_shows_it_in_parts(host, screens):
    host.start()
    for number in range(36):
        host.do("share", text=f"{ROWED} {number}")
    phone = screens.phone("Imogen Vale")
    phone.evaluate("document.fonts.ready")
    fetched = """() => Object.fromEntries(performance.getEntries().filter((each) => each.transferSize)
        .map((each) => [each.name, each.transferSize]))"""
    first = phone.evaluate(fetched)
    assert 100_000 < sum(first.values()) + sum(map(len, phone.heard)) < 200_000, first
    tap(phone, "Case", "Corkboard")
    expect(phone.locator(".cork-card")).to_have_count(36)
    assert [name for name in first if "Corkboard" in name] == []
    assert any("Corkboard" in name for name in phone.evaluate(fetched))

    wall = screens.open("about:blank", TELEVISION)
    wall.emulate_media(reduced_motion="reduce")
    wall.clock.install()
    wall.goto(host.links["wall_url"].replace("127.0.0.1", INSECURE_HOST))
    oldest, newest = (wall.locator(f"[data-card=item-all-{number}]") for number in (1, 36))
    expect(newest).to_be_in_viewport(ratio=0.9)
    expect(oldest).not_to_be_in_viewport()
    assert newest.bounding_box()["width"] > TELEVISION[0] / 10
    # Lets the page's effects run, which start its timer.
    wall.clock.run_for(200)
    wall.clock.fast_forward(26_000)
    expect(oldest).to_be_in_viewport(ratio=0.9)
