"""Checking, mending and reloading notes from the GM screen."""

import random

from playwright.sync_api import expect

from tests.browser.screens import button, clue, finish, look, tap, visit

ROUGH = """# tuesday game

## museum
night guard is lying (bullshit detector), he let someone in
* Art History: the stolen mask is a copy anyway
* core clue: parking stub -> garage

## garage
van still there. Burglary difficulty 3
* Evidence Colection: clay on the tyres, leads to quarry

## quarry
big fight, 3 cultists
"""


def test_suggestions_mend_rough_notes_in_her_own_file(host, screens, tmp_path):
    notes = tmp_path / "rough.md"
    notes.write_bytes(ROUGH.replace("\n", "\r\n").encode("utf-16"))
    host.start(notes)
    gm = screens.gm()
    tap(gm, "? Check the mystery")
    expect(gm.locator(".finding", has_text="Evidence Collection")).to_be_visible()
    look(gm, "gm-check")
    gm.locator(".finding", has_text="Evidence Colection").locator("button.primary").first.click()
    expect(gm.locator(".finding", has_text="Evidence Colection")).to_have_count(0)
    visit(gm, "Prepare", "How I read it")
    expect(gm.locator(".source")).to_contain_text("Evidence Collection: clay")
    expect(gm.locator(".finding", has_text="Conclusion")).to_be_visible()
    look(gm, "gm-source")
    gm.locator(".finding", has_text="Conclusion").locator("button.primary").first.click()
    expect(button(gm, "✓ Still solvable")).to_be_visible()
    assert "* Evidence Collection: clay on the tyres, leads to quarry\r\n" in notes.read_bytes().decode(
        "utf-16"
    )
    tap(gm, "Take it back")
    expect(gm.locator(".finding", has_text="Conclusion")).to_be_visible()
    assert "Conclusion" not in notes.read_bytes().decode("utf-16")


def test_a_save_reaches_the_table_and_a_stalled_party_is_offered_the_floating_clue(host, screens, tmp_path):
    notes = tmp_path / "case.md"
    text = (
        "# Case\n\n## Dock\nScene Type: Introduction\n\n- **Law**: The lease is a clumsy forgery.\n\n"
        '## Inn\nScene Type: Alternate\n\n- **Law** (Core, Floating, "Mill"): A miller was asking.\n\n## Mill\nScene Type: Conclusion\n'
    )
    notes.write_text(text)
    host.start(notes)
    host.do("add_character", name="Ada", abilities={"Law": 1})
    gm, phone = screens.gm(), screens.phone("Ada")
    tap(gm, "Begin")
    tap(gm.locator("article.clue"), "Ada", "Share…")
    finish(gm, "Share with everyone")
    notes.write_text(text.replace("Dock", "Quay").replace("a clumsy", "an obvious"))
    expect(gm.locator("main h2")).to_have_text("Quay")
    expect(gm.locator("mark.found")).to_contain_text("an obvious forgery")
    notes.write_bytes(bytes(range(256)))
    expect(gm.get_by_role("alert")).to_contain_text("last good version")
    look(gm, "gm-stalled")
    tap(gm, "Put it in this scene")
    tap(clue(gm, "miller"), "Ada")
    expect(gm.locator("nav section", has_text="Open leads")).to_contain_text("Mill")

    visit(gm, "End the session or case")
    finish(gm, "End the session")
    tap(gm, "Edit the recap")
    finish(gm, "Share with everyone")
    expect(phone.get_by_role("region", name="Previously")).to_contain_text("a clumsy forgery")
    look(phone, "phone-recap")


def test_the_map_of_forty_scenes_shows_progress_and_opens_a_scene(host, screens, tmp_path):
    pick = random.Random(4)
    titles = [
        f"The {kind} {place}"
        for kind in ("Old", "Drowned", "Burnt", "Night", "Bishop's")
        for place in ("Mill", "Library", "Quay", "Market", "Observatory", "Farm", "Chapel", "Baths")
    ]
    scenes = []
    for place, title in enumerate(titles):
        kind = {0: "Introduction", 39: "Conclusion"}.get(place, pick.choice(["Core", "Alternate"]))
        onward = {
            min(place + step, 39) for step in ((1, 2, 3, 4) if place == 0 else (4, pick.randint(3, 6)))
        } - {place}
        scenes.append(
            f"## {title}\nScene Type: {kind}\n\n"
            + "".join(f'- **Law** (Core, "{titles[to]}"): Lead {place} {to}.\n' for to in sorted(onward))
        )
    (tmp_path / "big.md").write_text("# Big\n\n" + "\n".join(scenes))
    host.start(tmp_path / "big.md")
    host.do("add_character", name="Ada", abilities={"Law": 1})
    host.do("enter_scene", scene=titles[0])
    for each in host.view()["notes"]["clues"][:2]:
        host.do("give_clue", who="Ada", clue=each["clue"]["id"])
    host.do("enter_scene", scene=titles[1])
    gm = screens.gm()
    tap(gm, "Map of 40 scenes")
    for standing, count in {"here": 1, "played": 1, "open": 1, "unreached": 37}.items():
        expect(gm.locator(f".map .{standing}")).to_have_count(count)
    look(gm, "gm-map")
    assert gm.evaluate(
        "[...document.querySelectorAll('.map .place')].every(p => p.scrollWidth <= p.clientWidth)"
    )
    gm.locator(".map .open").click()
    expect(gm.locator("main h2")).to_contain_text(titles[2])
