"""Dropping or pasting a document, and playing it as it was written."""

import base64

from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, PHONE, button, clue, credit, dialog, finish, go_to, look, tap
from tests.browser.test_files import PASTE
from tests.browser.test_scene import NOTES
from tests.server.serving import eventually
from tests.server.test_documents import HARBOUR, book

DROP = """([name, content, size]) => {
  const file = new File([Uint8Array.from(atob(content), letter => letter.charCodeAt(0))], name);
  if (size) Object.defineProperty(file, "size", {value: size});
  const event = new Event("drop", {bubbles: true, cancelable: true});
  event.dataTransfer = {types: ["Files"], files: [file]};
  document.querySelector("main").dispatchEvent(event);
}"""
PASTE_HTML = """html => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/html", html);
  clipboardData.setData("text/plain", html.replace(/<.*?>/g, " "));
  document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""
AGENTS = {
    "Ada": {"Cop Talk": 1, "Reassurance": 1, "Architecture": 1, "Disguise": 4, "Health": 8, "Stability": 8},
    "Tom": {"Data Retrieval": 1, "Pathology": 1, "Notice": 1, "Health": 8, "Stability": 8},
}


def drop(page, name, content, size=0):
    page.evaluate(DROP, [name, base64.b64encode(content).decode(), size])


def test_a_dropped_pdf_is_played_to_its_end_with_two_phones(host, screens):
    host.start()
    gm = screens.gm()
    drop(gm, "harbour.pdf", HARBOUR.read_bytes())
    expect(dialog(gm).get_by_role("status")).to_contain_text("11 scenes", timeout=60_000)
    expect(dialog(gm).get_by_role("combobox", name="Rules")).to_have_value("spy")
    look(gm, "document-read")
    with gm.expect_navigation():
        tap(dialog(gm), "Open it")
    expect(gm.locator("h1")).to_have_text("Slack Water")
    expect(gm.locator("main")).to_contain_text("your own copy, kept by Coreclue")
    page, _, key = gm.url.partition("#")
    host.links |= {"api": host.links["api"].rpartition("/")[0] + "/" + page.rpartition("/")[2], "gm_key": key}
    invite = host.ask("/screen/invite").json()["links"][0]["url"]
    host.links["join_url"] = invite
    for name, abilities in AGENTS.items():
        host.do("add_character", name=name, abilities=abilities, force=True)
    ada, tom = screens.phone("Ada"), screens.phone("Tom")

    tap(gm, "Begin", "Page 3")
    expect(dialog(gm).get_by_alt_text("Page 3 as printed")).to_be_visible()
    tap(dialog(gm), "Next")
    expect(dialog(gm).get_by_alt_text("Page 4 as printed")).to_be_visible()
    look(gm, "document-printed")
    finish(gm, "Close")
    trail = [
        ("municipal mortuary", "Ada", "The Cold Room"),
        ("hurry the certificate", "Ada", "Vessel Traffic Control"),
        ("deleted tracks", "Tom", "Shed Nineteen"),
        ("rehearsal plan", "Ada", "The Last Voyage of the Marigold"),
    ]
    for words, finder, onward in trail:
        credit(gm, words, finder)
        tap(clue(gm, words), "Share…")
        finish(gm, "Share with everyone")
        if words == "deleted tracks":
            tap(gm.locator(".passage", has=gm.locator("img")), "Show")
            finish(gm, "Share with everyone")
            finish(ada, "Close")
            finish(tom, "Close")
        expect(gm.locator("nav")).to_contain_text("Still solvable")
        go_to(gm, onward)
    tap(gm, "Call it: Stability")
    finish(gm, "Tom")
    tap(dialog(tom), "Just roll")
    look(gm, "document-finale")

    tap(ada, "Case")
    expect(ada.locator("article")).to_have_count(5)
    expect(ada.locator("article img")).to_be_visible()
    look(ada, "document-phone")
    heard = str(ada.heard + tom.heard)
    assert all(words in heard for words, _, _ in trail)
    assert not any(
        secret in heard for secret in ("(core)", "Core clue", "Vasseur", "Osk", "bruises", "Difficulty 3")
    )
    tap(gm, "End the case…")
    finish(gm, "End the case")
    expect(gm.locator("main h2")).to_have_text("The case is closed")


def test_a_book_asks_for_its_pages_and_what_cannot_be_read_says_why(host, screens):
    host.start()
    gm = screens.gm()
    drop(gm, "huge.pdf", b"%PDF", 300_000_001)
    expect(dialog(gm).get_by_role("alert")).to_have_text("That is 301 MB, and the limit here is 300 MB.")
    drop(gm, "cut.pdf", HARBOUR.read_bytes()[:9000])
    expect(dialog(gm).get_by_role("alert")).to_contain_text("cut.pdf is damaged")
    drop(gm, "long.pdf", book(90))
    expect(dialog(gm)).to_contain_text("Reading page", timeout=60_000)
    look(gm, "document-reading")
    finish(gm, "Cancel")
    eventually(lambda: not list((host.data / "incoming").iterdir()))

    drop(gm, "book.pdf", book(3))
    expect(button(dialog(gm), "The whole document")).to_be_visible(timeout=60_000)
    look(gm, "document-chapters")
    dialog(gm).get_by_label("Or pages").fill("3")
    tap(dialog(gm), "Read those pages")
    expect(button(dialog(gm), "Open it")).to_be_visible(timeout=60_000)
    finish(gm, "As this campaign’s next case", "Open it")
    expect(button(gm, "Begin: A Call from the Ferry")).to_be_visible()
    assert len(host.view()["notes"]["scenes"]) < 5

    gm.evaluate(PASTE, NOTES)
    finish(gm, "As this campaign’s next case", "Open it")
    expect(gm.locator("h1")).to_have_text("The Lock-Keeper")
    with gm.expect_download() as download:
        tap(gm, "Download the Markdown")
    assert "rowed to the boatyard" in download.value.path().read_text("utf-8")


def test_pasted_notes_with_a_foe_are_offered_as_a_mystery_and_keep_their_bold(host, screens):
    host.start()
    gm = screens.gm()
    foe = "### Bargee\n\nAthletics 6, Health 5, Scuffling 4\n"
    gm.evaluate(PASTE, f"{NOTES}\n{foe}")
    expect(dialog(gm)).to_contain_text("Bargee")
    look(gm, "document-or-import")
    tap(dialog(gm), "Open it as a mystery")
    expect(dialog(gm).get_by_role("status")).to_contain_text("2 scenes, 5 clues")
    html = "<h1>Rich</h1><h2>Mill</h2><p><b>Law</b> shows that the lease is forged.</p>"
    gm.evaluate(PASTE_HTML, html)
    tap(dialog(gm), "Open it as a mystery")
    finish(gm, "As this campaign’s next case", "Open it")
    tap(gm, "Begin: Mill")
    expect(gm.locator("mark .bold")).to_have_text("Law")


def test_the_host_makes_a_table_from_a_document(screens, serve):
    server = serve()
    page = screens.open(f"{server.origin}/host#{server.key}", LAPTOP)
    page.get_by_label("Or make it from a document").set_input_files(HARBOUR)
    expect(button(dialog(page), "Make the table")).to_be_visible(timeout=60_000)
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    look(page, "host-document")
    finish(page, "Make the table")
    expect(button(page, "Copy GM link: Slack Water")).to_be_visible()
