"""A player who is not in the room, through a stand-in tunnel that is a TLS proxy on this computer."""

import signal

from playwright.sync_api import expect

from tests.browser.chromium import OTHER_HOST
from tests.browser.screens import PHONE, button, clue, credit, dialog, finish, look, tap
from tests.server.serving import IMOGEN, TOMASZ, eventually


def ask_for(screens, url, choice):
    """A phone opens the link and picks. Returns it, and the number that it shows."""
    phone = screens.open(url, PHONE)
    tap(phone, choice)
    return phone, phone.get_by_role("status").locator("b").inner_text()


def test_a_remote_player_plays_a_scene_beside_one_in_the_room_and_survives_a_restart(host, screens, tunnel):
    tunnel.install(OTHER_HOST)
    host.start()
    gm, imogen = screens.gm(), screens.phone(IMOGEN)
    tap(gm, "Invite")
    look(gm, "gm-remote-off")
    tap(dialog(gm), "Someone is not in the room")
    url = dialog(gm).get_by_role("region", name="Remote play").locator(".address").inner_text()
    assert url.startswith(f"https://{OTHER_HOST}:")
    expect(gm.get_by_text("passes through Cloudflare")).to_have_count(1)

    tomasz, number = ask_for(screens, url, TOMASZ)
    look(tomasz, "phone-remote-asking")
    expect(dialog(gm)).to_contain_text(f"to play {TOMASZ}. Their screen shows {number}")
    look(gm, "gm-remote-newcomer")
    tap(dialog(gm), "Let them in")
    expect(tomasz.get_by_text("● connected")).to_be_visible()
    finish(gm, "Close")

    tap(gm, "Begin: The Causeway")
    credit(gm, "white with crystals", "Imogen")
    tap(clue(gm, "white with crystals"), "Share…")
    finish(gm, "Share with everyone")
    tap(tomasz, "Case", "+ Note")
    dialog(tomasz).get_by_role("textbox").fill("So who moved her?")
    finish(tomasz, "Pin it up")
    tap(imogen, "Case")
    expect(imogen.locator("article")).to_contain_text(["So who moved her?"])

    # The tunnel dies with a test waiting on him.
    tap(gm, "2-point Stability test")
    finish(gm, TOMASZ)
    expect(dialog(tomasz)).to_be_visible()
    (tunnel.folder / "offline").touch()
    tunnel.signal(signal.SIGKILL)
    expect(gm.get_by_text("The remote link is down")).to_be_visible()
    (tunnel.folder / "offline").unlink()
    look(gm, "gm-remote-down")
    expect(imogen.get_by_text("● connected")).to_be_visible()
    moved = gm.get_by_role("alert").filter(has_text="The remote link has changed")
    new_url = moved.locator(".address").inner_text()
    assert new_url != url

    again, _ = ask_for(screens, new_url, TOMASZ)
    expect(button(gm, f"Re-seat {TOMASZ}")).to_be_visible()
    gm.evaluate("document.documentElement.dataset.theme = 'light'")
    look(gm, "gm-remote-moved")
    tap(gm, f"Re-seat {TOMASZ}", "I sent it")
    expect(moved).to_have_count(0)
    finish(again, "2", "Spend 2 and roll")
    eventually(lambda: host.view()["characters"][TOMASZ]["pools"]["Stability"] <= 6)
    tap(again, "Case")
    expect(again.locator("article")).to_contain_text(["So who moved her?"])
    expect(tomasz.get_by_text("If the GM sends a new link")).to_be_attached()
    assert host.links["gm_key"] not in "".join(tomasz.heard + again.heard)


def test_she_agrees_to_the_download_and_a_newcomer_makes_an_investigator(host, screens, tunnel):
    tunnel.releases.publish(tunnel.script(OTHER_HOST), digest="sha256:0")
    host.start()
    gm = screens.gm()
    tap(gm, "Invite")
    tap(dialog(gm), "Someone is not in the room")
    expect(button(dialog(gm), "Download it")).to_be_visible()
    assert tunnel.releases.asked == []
    tap(dialog(gm), "Download it")
    expect(dialog(gm)).to_contain_text("does not match its published digest")
    look(gm, "gm-remote-download")
    tunnel.releases.publish(tunnel.script(OTHER_HOST))
    tap(dialog(gm), "Download it")
    url = dialog(gm).get_by_role("region", name="Remote play").locator(".address").inner_text()

    phone, _ = ask_for(screens, url, "+ Make my own")
    tap(dialog(gm), "Turn away")
    expect(phone.get_by_role("alert")).to_contain_text("has not let you in")
    tap(phone, "Go back", "+ Make my own")
    tap(dialog(gm), "Let them in")
    phone.get_by_role("textbox").first.fill("Ada Far")
    phone.reload()
    tap(phone, "Finish", "Ada Far joins the case")
    expect(phone.get_by_text("● connected")).to_be_visible()

    tap(dialog(gm), "End remote play")
    expect(button(dialog(gm), "Someone is not in the room")).to_be_visible()
    expect(phone.get_by_text("● connected")).to_have_count(0)
