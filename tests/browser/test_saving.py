"""Nothing that she types is lost."""

from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, PHONE, dialog, finish, look, tap, visit
from tests.server.serving import eventually
from tests.table.test_reload import NOTES

SAVE = "**/screen/writing/save"


def text_of(gm):
    return gm.get_by_role("textbox", name="Your notes")


def type_after(gm, words, typed):
    """At the end of the line that has those words."""
    text_of(gm).locator(".cm-line", has_text=words).click(position={"x": 2, "y": 8})
    gm.keyboard.press("End")
    gm.keyboard.type(typed)


def status(gm, words):
    expect(gm.locator(".save-status")).to_contain_text(words)


def test_typing_outlives_a_lost_connection_a_reload_and_another_program(host, screens, tmp_path):
    notes = tmp_path / "case.md"
    notes.write_text(NOTES + "\nThe fire is out.\n\nThe cellar is locked.\n")
    host.start(notes)
    gm = screens.gm()
    visit(gm, "Write")

    def edit_elsewhere(old, new):
        notes.write_text(notes.read_text().replace(old, new))

    def lose_the_answer(route):
        host.ask("/screen/writing/save", route.request.post_data_json)
        gm.route(SAVE, lambda later: later.abort())
        route.abort()

    gm.route(SAVE, lose_the_answer)
    type_after(gm, "The fire", " Cold.")
    status(gm, "kept in this browser")
    gm.keyboard.type(" Ashes.")
    gm.reload()
    expect(gm.get_by_role("alert")).to_contain_text("is not saved yet")
    visit(gm, "Write")
    expect(text_of(gm)).to_contain_text("The fire is out. Cold. Ashes.")
    edit_elsewhere("The fire", "The stove")
    log = host.view()["log"]
    gm.unroute(SAVE)
    status(gm, "Saved to case.md")
    assert "The stove is out. Cold. Ashes.\n" in notes.read_text()

    gm.route(SAVE, lambda route: route.abort())
    type_after(gm, "The cellar", " Twice.")
    edit_elsewhere("is locked.", "is locked. Bolted.")
    gm.unroute(SAVE)
    tap(gm, "Compare")
    assert "Twice" not in notes.read_text()
    look(gm, "gm-saving-conflict")
    finish(gm, "Keep mine")
    status(gm, "Saved to case.md")
    assert notes.read_text().endswith("The cellar is locked. Twice.\n")

    tap(gm, "Earlier versions")
    expect(dialog(gm).get_by_label("How it differs")).to_contain_text("Bolted.")
    look(gm, "gm-versions")
    gm.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    look(gm, "gm-versions-narrow")
    gm.set_viewport_size({"width": LAPTOP[0], "height": LAPTOP[1]})
    finish(gm, "Restore this version")
    expect(text_of(gm)).to_contain_text("Bolted.")
    # The other program's first edit may have been read, since she had left the editor then.
    assert len(host.view()["log"]) <= len(log) + 1
    visit(gm, "Play")
    eventually(lambda: "Bolted." in str(host.view()["notes"]["scenes"]))


def test_she_is_told_once_of_a_copy_and_can_merge_her_own_file_into_it(host, screens, tmp_path):
    original = NOTES + "\nThe café is shut.\n"
    (notes := tmp_path / "case.md").write_bytes(original.encode("cp1252"))
    host.start(notes)
    gm = screens.gm()
    tap(gm, "Home", "Write in Case")
    type_after(gm, "The café", " 閉店")
    expect(gm.get_by_role("note")).to_contain_text("Your changes go into a copy")
    look(gm, "gm-edited-as-a-copy")
    tap(gm, "I see")
    assert notes.read_bytes() == original.encode("cp1252")
    notes.write_bytes(original.replace("lamp oil", "whale oil").encode("cp1252"))
    visit(gm, "Play")
    tap(gm, "Merge its changes in")
    expect(gm.get_by_text("You have changed case.md")).to_have_count(0)
    assert host.ask("/screen/markdown").text == original.replace("lamp", "whale").replace(
        "shut.", "shut. 閉店"
    )
    gm.reload()
    visit(gm, "Write")
    expect(text_of(gm)).to_contain_text("whale oil")
    expect(gm.get_by_role("note")).to_have_count(0)
