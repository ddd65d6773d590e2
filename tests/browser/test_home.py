from playwright.sync_api import expect

from tests.browser.screens import PHONE, button, dialog, finish, look, tap, unfold, visit
from tests.table.test_reload import NOTES


def test_campaigns_and_mysteries_are_named_copied_deleted_and_found_again(host, screens, tmp_path):
    (notes := tmp_path / "case.md").write_text(NOTES)
    host.start(notes)
    gm = screens.gm()
    notes.rename(tmp_path / "harbour.md")
    tap(gm, "Find the notes")
    expect(button(dialog(gm), "Join it to harbour.md")).to_be_visible()
    look(gm, "gm-join-notes")
    finish(gm, "Join it to harbour.md")
    expect(gm.get_by_text("Notes not reloaded")).to_have_count(0)

    tap(gm, "Home")
    campaigns, mysteries = (gm.get_by_role("region", name=name) for name in ("Campaigns", "Your mysteries"))
    tap(campaigns, "More for Case", "Delete")
    expect(gm.get_by_role("alert")).to_contain_text("your only campaign")
    tap(campaigns, "More for Case", "Rename")
    dialog(gm).get_by_label("Name").fill("Tuesdays")
    finish(gm, "Rename")
    tap(campaigns, "More for Tuesdays", "Make a copy")
    tap(mysteries, "More for Case", "Make a copy")
    expect(gm.get_by_role("listitem", name="(copy)")).to_have_count(2)
    look(gm, "gm-home")
    tap(mysteries, "More for Case (copy)", "Delete")
    tap(gm.get_by_role("alert"), "Restore")
    expect(button(mysteries, "Play Case (copy)")).to_be_visible()

    tap(campaigns, "More for Tuesdays")
    with gm.expect_navigation():
        button(campaigns, "Delete").click()
    expect(campaigns.get_by_role("listitem", name="Tuesdays (copy)")).to_contain_text("this one")
    assert host.ask("/view").status_code == 401
    unfold(campaigns, "Deleted")
    visit(gm, "Switch between dark and light")
    gm.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    look(gm, "gm-home-narrow")
    tap(campaigns, "Restore Tuesdays")
    expect(campaigns.locator("summary")).to_have_count(0)
    assert host.view()["room"]["notes_path"] == str(tmp_path / "harbour.md")
