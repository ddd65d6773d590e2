from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, PHONE, button, dialog, finish, look, tap, visit


def test_the_host_makes_a_table_and_its_gm_is_offered_only_what_a_host_allows(screens, serve, tmp_path):
    server = serve()
    page = screens.open(f"{server.origin}/host#wrong", LAPTOP)
    expect(page.get_by_role("alert")).to_have_text("That needs the host’s key.")
    page.get_by_label("The host’s key").fill(server.key)
    tap(page, "Open")
    page.get_by_label("Mystery").first.select_option("the-salt-ledger")
    tap(page, "Make the table", "Copy GM link")
    link = page.get_by_label("Copy this link").input_value()
    look(page, "host")
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    look(page, "host-narrow")

    gm = screens.open(link, LAPTOP)
    expect(button(gm, "Invite")).to_be_visible()
    visit(gm, "Campaigns and mysteries")
    expect(button(dialog(gm), "As this campaign’s next case")).to_be_visible()
    expect(dialog(gm).get_by_text("As a new campaign")).to_have_count(0)
    expect(dialog(gm).get_by_text("on this computer")).to_have_count(0)
    look(gm, "hosted-campaigns")
    (tmp_path / "mine.md").write_text("# Second Draft\n\n## Attic\n\nDust.\n")
    tap(dialog(gm), "As a newer version")
    dialog(gm).get_by_label("Upload a file").set_input_files(tmp_path / "mine.md")
    finish(gm, "Open it")
    expect(gm.get_by_text("Second Draft").first).to_be_visible()
