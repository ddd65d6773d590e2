"""Networks that break WebSockets or ration requests, finding the table, and quitting it."""

import random
import re

from playwright.sync_api import expect

from coreclue.content.mysteries import bundled_mysteries
from tests.browser.relay import Relay
from tests.browser.screens import LAPTOP, PHONE, button, dialog, finish, look, tap, visit
from tests.server.serving import IMOGEN

# Answers every request at once and by itself, so that an hour of the page's clock passes in a moment.
COUNT_REQUESTS = """(answer) => {
    window.asked = 0;
    window.fetch = async () => {
        asked++;
        if (answer) return { ok: true, json: async () => answer };
        throw new TypeError("The table is away");
    };
    window.WebSocket = class {
        constructor() { asked++; queueMicrotask(() => this.onclose?.({ code: 1006 })); }
        close() {}
    };
}"""


def test_a_phone_and_the_wall_play_without_websockets_and_invite_says_that_they_came(host, screens):
    host.start()
    gm = screens.gm()
    tap(gm, "Invite")
    expect(dialog(gm)).to_contain_text("No phone has reached this computer yet")
    look(gm, "invite-unreached")
    with Relay(host.links["api"]) as relay:
        relay.sockets = False
        phone = screens.open(relay.to(host.links["join_url"]), PHONE)
        expect(dialog(gm)).to_contain_text(f"Reached from another device at 127.0.0.1:{relay.table_port}")
        expect(dialog(gm)).not_to_contain_text("No phone has")
        tap(phone, IMOGEN)
        wall = screens.open(relay.to(host.links["wall_url"]), LAPTOP)
        expect(dialog(gm).get_by_text("● connected")).to_have_count(2)
        look(gm, "invite-reached")

        tap(phone, "Pathology")
        finish(phone, "Spend 1")
        expect(button(phone, "Pathology")).to_contain_text("3/4")
        host.do("share", text="The tide was out.")
        expect(wall.locator(".cork-card")).to_contain_text("The tide was out.")
        assert phone.heard == wall.heard == []

        relay.sockets = True
        with phone.expect_websocket() as dialled:
            phone.evaluate("dispatchEvent(new Event('online'))")
        expect(phone.get_by_text("● connected")).to_be_visible()
        assert not dialled.value.is_closed()
        host.ask("/screen/invite/renew", {})
        expect(wall.locator("main")).to_contain_text("This link does not open a table")

    gm.keyboard.press("Escape")
    gm.evaluate("dispatchEvent(new ErrorEvent('error', {error: new RangeError('a test')}))")
    expect(gm.get_by_role("alert")).to_contain_text("Something went wrong on this screen")
    visit(gm, "Report a problem")
    look(gm, "report")
    with gm.expect_download() as saved:
        tap(dialog(gm), "Save the log")
    assert "RangeError: a test" in saved.value.path().read_text()
    gm.keyboard.press("Escape")
    visit(gm, "Quit Coreclue")
    look(gm, "quit")
    finish(gm, "Quit")
    expect(gm.get_by_role("heading")).to_have_text("The table is closed")
    look(gm, "closed")
    host.process.communicate(timeout=20)
    assert host.process.returncode == 0


def test_idle_and_disconnected_pages_ask_seldom_and_a_touch_asks_at_once(host, screens):
    host.start()
    seats = host.ask("/screen/seats").json()
    joining, seated = screens.open(host.links["join_url"], PHONE), screens.phone(IMOGEN)
    for page, answer in ((joining, seats), (seated, None)):
        page.clock.install()
        page.evaluate(COUNT_REQUESTS, answer)
        page.evaluate("dispatchEvent(new Event('online'))")
        page.wait_for_function("() => asked > 0")
        page.clock.run_for(600_000)
        assert 20 < (in_ten_minutes := page.evaluate("asked")) < 75
        page.clock.run_for(1500)
        page.evaluate("dispatchEvent(new Event('pointerdown'))")
        page.clock.run_for(3000)
        assert page.evaluate("asked") >= in_ten_minutes + 2


def test_a_phones_first_load_is_small_with_a_full_board(host, screens):
    host.start()
    prose = " ".join(path.read_text(encoding="utf-8") for path in bundled_mysteries().values())
    words, dice = re.findall(r"\w+", prose), random.Random(0)
    for _ in range(300):
        host.do("share", text=" ".join(words[(first := dice.randrange(len(words) - 20)) : first + 20]))
    with Relay(host.links["api"]) as relay:
        phone = screens.open(relay.to(host.links["join_url"]), PHONE)
        tap(phone, IMOGEN)
        expect(phone.get_by_text("● connected")).to_be_visible()
        phone.evaluate("document.fonts.ready")
        assert len(phone.heard[0]) > 60_000
        assert 100_000 < sum(relay.sent) < 200_000
