"""Plays the opening of the bundled mystery, and photographs it for the manual."""

import base64
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import launch
from tests.browser.screens import PHONE, Screens, credit, dialog, finish, real_roll, tap
from tests.hosting import Host

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"


def side_by_side(browser, shots, path):
    width, height = PHONE
    page = browser.new_page(viewport={"width": (width + 16) * len(shots) - 16, "height": height})
    images = "".join(f'<img src="data:image/png;base64,{base64.b64encode(shot).decode()}">' for shot in shots)
    page.set_content(f'<body style="display: flex; gap: 16px; margin: 0">{images}')
    page.screenshot(path=path, omit_background=True)


def photograph(screens):
    gm, imogen, tomasz = screens.gm(), screens.phone("Imogen Vale"), screens.phone("Tomasz Reyl")
    newcomer = screens.open(screens.host.links["join_url"], PHONE)
    tap(newcomer, "+ Make my own")
    expect(newcomer.locator(".gaps")).to_be_visible()
    sheet = imogen.screenshot()
    tap(gm, "Begin", "2-point Stability test")
    finish(gm, "Everyone")
    tap(dialog(imogen), "2")
    side_by_side(
        screens.browser, [newcomer.screenshot(), sheet, imogen.screenshot()], PICTURES / "phones.png"
    )
    real_roll(imogen, 2, 3)
    real_roll(tomasz, 0, 2)
    for waiting in screens.host.view()["prompts"]:
        screens.host.do("answer", who=waiting["who"], spend=1, dice=[4])
    credit(gm, "white with crystals", "Imogen")
    tap(gm, "That is everyone")
    expect(gm.get_by_text("Who is here tonight?")).to_have_count(0)
    tap(gm.locator("nav"), "The Causeway")
    gm.mouse.move(0, 0)
    gm.screenshot(path=PICTURES / "gm.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        host = Host(Path(folder) / "data").start()
        try:
            with closing(Screens(launch(playwright), host)) as screens:
                photograph(screens)
        finally:
            host.stop()
