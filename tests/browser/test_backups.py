import shutil
import subprocess

from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, PHONE, button, dialog, finish, look, tap, unfold, visit
from tests.hosting import COMMAND, coreclue
from tests.server.serving import IMOGEN, TICK, ticks


def test_a_campaign_is_restored_after_its_store_is_overwritten_and_every_link_still_works(host, screens):
    host.start()
    gm, phone = screens.gm(), screens.phone(IMOGEN)
    host.do("share", text="The ledger is forged")
    host.do("end_session")
    assert host.ask("/screen/backups/problem").json() == {"problem": None}
    host.do("share", text="After the backup")
    host.process.terminate()
    host.process.communicate()
    (host.data / "coreclue.sqlite").write_bytes(garbage := b"A holiday photograph " * 5000)

    options = ["play", "--data", str(host.data), "--host", "127.0.0.1", "--no-browser"]
    refused = coreclue(*options, "--json")
    assert (refused.returncode, refused.stdout, b"The newest backup is from" in refused.stderr) == (
        2,
        b"",
        True,
    )
    with host.errors.open("ab") as errors:
        host.process = subprocess.Popen([*COMMAND, *options], stdout=subprocess.PIPE, stderr=errors)
    link = next(line for line in host.process.stdout if b"Restore a backup here" in line).split()[-1].decode()
    rescue = screens.open(link, PHONE)
    expect(button(rescue, "Restore it")).to_be_visible()
    rescue.evaluate("document.documentElement.dataset.theme = 'light'")
    look(rescue, "rescue-narrow")
    gm.reload()
    expect(gm.get_by_role("region", name="The newest backup")).to_contain_text("The Salt Ledger (session 2")
    look(gm, "rescue")
    tap(gm, "Restore it")

    expect(button(gm, "Invite")).to_be_visible()
    assert gm.url.endswith(host.links["gm_url"].partition("/gm/")[2])
    assert [item["text"] for item in host.view()["board"]["items"]] == ["The ledger is forged"]
    phone.reload()
    expect(phone.get_by_text("● connected")).to_be_visible()
    expect(phone.get_by_text(IMOGEN).first).to_be_visible()
    screens.phone("Tomasz Reyl")
    assert [each.read_bytes() for each in host.data.glob("Damaged */coreclue.sqlite")] == [garbage]


def test_she_chooses_a_folder_and_goes_back_to_a_backup_while_a_phone_is_seated(
    host, screens, tmp_path, monkeypatch
):
    (synced := tmp_path / "her" / "Dropbox" / "Games").mkdir(parents=True)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "her"))
    host.start()
    gm = screens.gm()
    tap(gm, "Home")
    backups = gm.get_by_role("region", name="Backups")
    expect(backups).to_contain_text("No backup yet")
    tap(backups, "Change the folder")
    tap(dialog(gm), "Dropbox")
    expect(button(dialog(gm), "Games")).to_be_visible()
    look(gm, "gm-backup-folder")
    tap(dialog(gm), "Games")
    expect(dialog(gm).get_by_role("status")).to_have_text(str(synced))
    finish(gm, "Use this folder")
    expect(backups).to_contain_text("Last backup")
    assert len([*synced.glob("Coreclue backups/*.zip")]) == 1

    phone = screens.phone(IMOGEN)
    host.do(**TICK)
    unfold(backups, "Go back to a backup")
    tap(backups, "Restore the backup")
    look(gm, "gm-restore")
    with gm.expect_navigation():
        button(dialog(gm), "Restore").click()
    expect(gm.get_by_role("alert")).to_contain_text("The backup is restored")
    assert ticks(host.view()) == 0
    host.do("share", text="Play goes on")
    tap(phone, "Case")
    expect(phone.get_by_text("Play goes on").first).to_be_visible()
    unfold(backups, "Go back to a backup")
    expect(backups.get_by_role("listitem").first).to_contain_text("Before restoring")
    backups.scroll_into_view_if_needed()
    look(gm, "gm-backups")

    shutil.rmtree(synced)
    tap(gm, "Open The Salt Ledger")
    host.do("end_session", force=True)
    expect(gm.get_by_text("The backup folder is missing")).to_be_visible()
    look(gm, "gm-backup-problem")
    visit(gm, "Switch between dark and light")
    gm.set_viewport_size({"width": PHONE[0], "height": LAPTOP[1]})
    tap(gm, "See the backups")
    expect(backups.get_by_role("status")).to_be_in_viewport()
    unfold(backups, "Go back to a backup")
    expect(backups.get_by_role("listitem")).to_contain_text("End of a session")
    look(gm, "gm-backups-narrow")
