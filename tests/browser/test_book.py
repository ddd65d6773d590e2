"""The book at the table: two cases in a row, with three phones and a wall."""

import base64
import re

from playwright.sync_api import expect

from tests.book.playing import FIRST, SECOND, photograph
from tests.browser.screens import (
    LAPTOP,
    button,
    dialog,
    finish,
    group,
    look,
    press,
    tap,
    unfold,
    visit,
)
from tests.server.serving import encoded

DROP = """content => {
  const data = new DataTransfer();
  data.items.add(new File([Uint8Array.from(atob(content), c => c.charCodeAt(0))], "map.jpg", {type: "image/jpeg"}));
  document.body.dispatchEvent(new DragEvent("drop", {dataTransfer: data, bubbles: true, cancelable: true}));
}"""


def page_of(phone, name):
    tap(phone.get_by_role("navigation"), "Case")
    tap(group(phone, "Pages of Case"), name)


def close(page):
    page.keyboard.press("Escape")
    expect(page.locator("dialog[open]")).to_have_count(0)


def test_a_person_from_the_first_case_turns_up_in_the_second(host, screens, tmp_path):
    (tmp_path / "case.md").write_text(FIRST)
    host.start(tmp_path / "case.md")
    for name in ("Ada Quill", "Ben", "Cy"):
        host.do("add_character", name=name, abilities={"Law": 2, "Health": 8, "Scuffling": 4})
    gm, phones = screens.gm(), [screens.phone(name) for name in ("Ada Quill", "Ben", "Cy")]
    ada, ben, cy = phones
    wall = screens.open(host.links["wall_url"], LAPTOP)
    tap(gm, "Begin")

    tap(group(gm, "Nora Tully"), "They meet")
    expect(group(gm, "Nora Tully")).to_contain_text("✓ Met")
    tap(group(gm, "Ezra Vane"), "Reveal Ezra Vane")
    tap(dialog(gm), "Another name")
    dialog(gm).get_by_label("The name that they get").fill("the lame man")
    look(gm, "book-reveal")
    finish(gm, "Reveal to everyone")
    gm.keyboard.press("j")
    gm.keyboard.type("Promised Nora a train fare.")
    gm.keyboard.press("Enter")
    expect(gm.locator(".jotting")).to_contain_text("Your note, 09:00 Promised Nora a train fare.")
    look(gm, "book-scene")

    unfold(ada, "Your portrait")
    ada.get_by_label("Choose a picture").set_input_files(
        {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": photograph((200, 400))}
    )
    ada.get_by_label("Move it in its frame").fill("80")
    expect(gm.locator("aside .portrait img")).to_have_css("object-position", "50% 80%")
    look(ada, "book-portrait")
    gm.evaluate(DROP, base64.b64encode(photograph((600, 400))).decode())
    finish(gm, "Show everyone")
    for phone in phones:
        expect(dialog(phone).locator("img")).to_be_visible()
        close(phone)

    tap(gm, "+ Invent a person")
    expect(dialog(gm)).to_contain_text("Wants to")
    invented = dialog(gm).locator("h2").inner_text()
    look(gm, "book-invented")
    finish(gm, "They meet")
    expect(group(gm, invented)).to_contain_text(re.compile("Wants to.*✓ Met"))
    host.do("share", text="The lame man was seen at the slip.")
    page_of(ben, "People")
    expect(ben.locator(".entry-card")).to_have_count(3)
    expect(ben.locator("main")).to_contain_text(invented)
    look(ben, "book-whos-who")

    press(gm.locator(".words").get_by_role("button", name="Ezra Vane"))
    tap(dialog(gm), "Give them figures")
    tap(dialog(gm), "Add the foe")
    expect(dialog(gm)).to_contain_text("He sank the barge")
    look(gm, "book-entry")
    tap(dialog(gm), "Bring on for a fight")
    finish(gm, "Start the fight")
    expect(wall.locator("body")).to_contain_text("the lame man", ignore_case=True)

    visit(gm, "Book", "Timeline")
    tap(gm, "Set the date")
    dialog(gm).get_by_label("Date").fill("1934-11-06")
    finish(gm, "It is now")
    tap(gm, "Add an event")
    dialog(gm).get_by_label("What happened").fill("The barge goes down.")
    dialog(gm).get_by_label("Date").fill("1934-11-02")
    finish(gm, "Save")
    expect(gm.locator(".hers", has_text="The barge goes down.")).to_be_visible()
    look(gm, "book-timeline")
    page_of(cy, "Story")
    tap(gm, "Tell them")
    expect(cy.get_by_role("region", name="Fri 2 Nov 1934")).to_contain_text("The barge goes down.")
    host.do("end_case")
    tap(gm, "Edit the recap")
    expect(dialog(gm).get_by_role("textbox")).to_have_value(re.compile("You met Nora Tully, the lame man"))
    dialog(gm).get_by_role("textbox").fill("He got away.")
    finish(gm, "Share with everyone")
    expect(cy.get_by_role("region", name="Previously")).to_contain_text("He got away.")
    look(cy, "book-story")

    host.ask("/screen/case", {"files": encoded({"next.md": SECOND})}).raise_for_status()
    visit(gm, "Play")
    tap(gm, "Begin")
    expect(group(gm, "Mr Vane")).to_contain_text("The same as Ezra Vane, from The Lock-Keeper?")
    look(gm, "book-returning")
    tap(group(gm, "Mr Vane"), "The same")
    tap(group(gm, "Mr Vane"), "They meet")
    expect(wall.locator("body")).to_contain_text("the lame man", ignore_case=True)
    tap(ben, "The lame man")
    expect(dialog(ben).get_by_role("region", name="Case 1")).to_contain_text("seen at the slip")
    expect(dialog(ben).get_by_role("region", name="Case 2")).to_be_visible()
    assert [frame for page in (*phones, wall) for frame in page.heard if "Vane" in str(frame)] == []
    close(ben)
    tap(group(gm, "Mr Vane"), "Reveal Mr Vane")
    tap(dialog(gm), "Ezra Vane")
    finish(gm, "Reveal to everyone")
    expect(button(ben, "Ezra Vane")).to_be_visible()
    expect(button(ben, "The lame man")).to_have_count(0)

    gm.keyboard.press("Control+k")
    gm.get_by_role("combobox").fill("salvage rights")
    expect(gm.get_by_role("option")).to_contain_text(["bought the salvage rights", "Rule:"])
    gm.keyboard.press("Enter")
    expect(gm.locator("p.hit")).to_contain_text("The Lock-Keeper · The Boatyard")
    visit(gm, "Switch between dark and light")
    visit(gm, "Book")
    expect(gm.get_by_role("region", name="From earlier cases")).to_contain_text("Nora Tully")
    look(gm, "book-page")


def test_in_quickshock_a_person_fights_as_a_foe_of_the_deck(host, screens, tmp_path):
    notes = FIRST.replace("## People", "Rules: QuickShock\n\n## Timeline\n\n- Friday: it sinks.\n\n## People")
    (tmp_path / "case.md").write_text(notes)
    host.start(tmp_path / "case.md")
    host.do("add_character", name="Ada", abilities={"Law": 1, "Fighting": 4})
    gm = screens.gm()
    visit(gm, "Book")
    tap(gm, "Ezra Vane")
    dialog(gm).get_by_label("Fights as").select_option("Brute")
    tap(dialog(gm), "Edit")
    dialog(gm).get_by_label("Choose a picture").set_input_files(
        {"name": "him.jpg", "mimeType": "image/jpeg", "buffer": b"not a picture"}
    )
    expect(dialog(gm).get_by_role("alert")).to_contain_text("cannot be read")
    dialog(gm).get_by_label("Notes, for you alone").fill("Left-handed.")
    look(gm, "book-editor")
    tap(dialog(gm), "Save")
    expect(dialog(gm)).to_contain_text("Left-handed.")
    tap(dialog(gm), "Bring on for a fight")
    expect(dialog(gm).locator("h2")).to_contain_text("Brute")
    close(gm)
    tap(group(gm, "Pages of Book"), "Timeline")
    tap(gm, "Give it a date")
    finish(gm, "Save")
    expect(gm.locator(".hers", has_text="Friday: it sinks.")).to_be_visible()
    expect(button(gm, "Give it a date")).to_have_count(0)

    host.do("reveal", entry="Ezra Vane", **{"as": "the lame man"})
    tap(gm, "+ Improvise a scene")
    dialog(gm).get_by_label("Title").fill("The Swan")
    finish(gm, "Go there")
    tap(gm, "Notes and place on the map")
    dialog(gm).get_by_label("Notes").fill("Ezra Vane drinks here.")
    dialog(gm).get_by_label("On the map, it follows").select_option(label="The Cottage")
    finish(gm, "Save")
    expect(gm.locator(".words").get_by_role("button", name="Ezra Vane")).to_be_visible()
    tap(gm, "+ Pass a note")
    dialog(gm).get_by_role("textbox").fill("Ask Vane.")
    expect(dialog(gm)).to_contain_text("whom they know only as the lame man")
    close(gm)
    tap(gm.locator("nav"), "Map of 3 scenes")
    expect(gm.locator(".map .here")).to_contain_text("The Swan")
    expect(gm.locator(".map svg > path")).to_have_count(2)
