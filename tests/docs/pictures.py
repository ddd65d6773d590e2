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


def photograph_the_wall(screens):
    do = screens.host.do
    for name, about in (
        ("Edith Crane", "The archivist"),
        ("Gideon Pell", "The surveyor"),
        ("A boy on the roof", ""),
    ):
        do("add_entry", kind="person", name=name, description=about, force=True)
        do("reveal", entry=name)
    tides, seat = (
        "She edited the tide tables for twenty years.",
        "The seat was set for someone a foot taller.",
    )
    for text in (tides, seat, "Her house key is gone from its ring."):
        do("share", text=text)
    do("write_note", who="Imogen Vale", text="Who was driving?")
    places = {"Edith Crane": (170, -270), "Gideon Pell": (620, -300), "A boy on the roof": (1110, -260)}
    places |= {tides: (110, 100), seat: (720, 90), "Who was driving?": (410, 160), "item-all-3": (1090, 120)}
    for card, (x, y) in places.items():
        do("move_on_board", card=card, x=x, y=y)
    for start, end, label in (
        ("Gideon Pell", "Edith Crane", "old friends"),
        (tides, "Edith Crane", ""),
        ("Who was driving?", seat, ""),
        ("A boy on the roof", "item-all-3", "took it?"),
    ):
        do("connect", **{"from": start}, to=end, label=label)
    do("reword", text="Who drowned Edith Crane?")
    do("set_counter", counter="Police interest", to=2, most=5)
    do("test", who="Tomasz Reyl", ability="Athletics", difficulty=5, spend=2, dice=[4])
    wall = screens.open(screens.host.links["wall_url"], (1280, 720))
    expect(wall.locator(".cork-card")).to_have_count(7)
    wall.evaluate("document.fonts.ready")
    wall.screenshot(path=PICTURES / "wall.png")
    return wall


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        host = Host(Path(folder) / "data").start()
        try:
            with closing(Screens(launch(playwright), host)) as screens:
                photograph(screens)
                photograph_the_wall(screens)
        finally:
            host.stop()
