from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, PHONE, button, dialog, finish, look, member, tap, unfold


def test_the_host_makes_a_table_and_its_gm_is_offered_only_what_a_host_allows(screens, serve, tmp_path):
    server = serve()
    page = screens.open(f"{server.origin}/host#wrong", LAPTOP)
    expect(page.get_by_role("alert")).to_have_text("That needs the host’s key.")
    page.get_by_label("The host’s key").fill(server.key)
    tap(page, "Open")
    page.get_by_label("Name").fill("Friday")
    tap(page, "Make the table", "Copy GM link: Friday")
    link = page.get_by_label("Copy this link").input_value()
    look(page, "host")

    gm = screens.open(link, LAPTOP)
    expect(gm.locator("h1")).to_have_text("The Salt Ledger")
    tap(gm, "Home", "The Glass Orchard")
    expect(dialog(gm).get_by_text("As a new campaign")).to_have_count(0)
    look(gm, "hosted-fresh-start")
    finish(gm, "Open it")
    expect(button(gm.locator(".top"), "Cards")).to_be_visible()
    expect(member(gm, "Imogen Vale")).to_have_count(0)

    tap(gm, "Begin", "Home", "More for The Glass Orchard")
    with gm.expect_download() as download:
        tap(gm, "Download")
    (edited := tmp_path / "mine.md").write_bytes(
        download.value.path().read_bytes().replace(b"Glass", b"Brass")
    )
    gm.get_by_label("Open a PDF or document").set_input_files(edited)
    finish(gm, "Open it")
    expect(gm.locator("h1")).to_have_text("The Brass Orchard")
    id, _, key = link.rpartition("/")[2].partition("#")
    assert len(server.ask(f"/api/tables/{id}/view", key=key).json()["case"]["entered"]) == 1

    (archive := tmp_path / "game.zip").write_bytes(
        server.ask(f"/api/tables/{id}/screen/export/archive", key=key).content
    )
    tap(page, "More for Friday", "Delete")
    expect(gm.get_by_text("its campaign was deleted")).to_be_visible()
    page.get_by_label("Name").fill("Saturday")
    page.get_by_label("Or open a Coreclue archive").set_input_files(archive)
    expect(page.get_by_role("listitem", name="Saturday")).to_be_visible()
    unfold(page, "Deleted")
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    look(page, "host-narrow")
    tap(page, "Restore Friday")
    expect(page.get_by_role("listitem", name="Friday")).to_be_visible()
    gm.reload()
    expect(gm.locator("h1")).to_have_text("The Brass Orchard")
