"""What a full corkboard costs: a tap's way to six screens, and a frame of dragging on a phone.

Run as `python -m bench.board`. Each figure is beside its baseline from the same run, taken in turns. The
exit status is 1 if a tap or a frame costs more than twice its baseline.
"""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import httpx
from playwright.sync_api import Browser, Page, sync_playwright
from websockets.sync.client import connect

from tests.browser.chromium import INSECURE_HOST, launch
from tests.browser.screens import tap

LIMIT = 2
CARDS, FEW_CARDS, ENTRIES = 300, 30, 500
TAPS, ROUNDS, FRAMES = 100, 3, 40
WORDS = "The lock-keeper rowed to the boatyard on night {}, and came back with a wet ledger under his coat."

Command = dict[str, Any]


class Game:
    """One table on a real server, with a GM, four seated players and a wall."""

    def __init__(self, http: httpx.Client, host: dict[str, str]) -> None:
        self.http = http
        self.links = self.ask(f"{host['api']}/tables", host["host_key"], {"bundled": "the-salt-ledger"})
        self.api, self.gm = self.links["api"], self.links["gm_key"]
        self.party = list(self.ask(f"{self.api}/view", self.gm)["characters"])
        seats = [
            self.ask(f"{self.api}/seats", self.links["join_key"], {"character": name})
            for name in self.party[:4]
        ]
        self.keys = [self.gm, *(seat["key"] for seat in seats), self.links["wall_key"]]

    def ask(self, url: str, key: str, body: Command | None = None) -> Any:
        headers = {"Authorization": f"Bearer {key}"}
        while (
            reply := self.http.request("POST" if body else "GET", url, json=body, headers=headers)
        ).status_code == 429:
            time.sleep(0.2)
        return reply.raise_for_status().json()

    def do(self, command: Command, key: str = "") -> None:
        self.ask(f"{self.api}/commands", key or self.gm, command)

    def fill(self, cards: int, entries: int) -> "Game":
        """A fifth of the cards are people, a tenth are theories, and there is a string to every two."""
        for number in range(entries):
            self.do({"do": "add_entry", "kind": "person", "name": f"Witness {number}", "notes": WORDS})
        for number in range(cards):
            if number % 5 == 1:
                self.do({"do": "reveal", "entry": f"Witness {number}"})
            elif number % 10 == 2:
                self.do({"do": "write_note", "who": self.party[0], "text": f"Was it night {number}?"})
            else:
                self.do({"do": "share", "text": WORDS.format(number)})
        pins = self.ask(f"{self.api}/view", self.gm)["corkboard"]["pins"]
        assert len(pins) == cards
        pick, places = random.Random(0), {id: complex(pin["x"], pin["y"]) for id, pin in pins.items()}
        for start in list(pins)[1::2]:
            near = sorted(pins, key=lambda id: abs(places[id] - places[start]))
            self.do({"do": "connect", "from": start, "to": pick.choice(near[1:12]), "label": "met him?"})
        return self

    @contextmanager
    def watched(self) -> Iterator[Callable[[Command], float]]:
        """Connects the six screens, and gives a function that times a command until all have heard of it."""
        with ExitStack() as stack:
            url = f"{self.api.replace('http', 'ws', 1)}/live"
            screens = [stack.enter_context(connect(url, proxy=None, max_size=None)) for _ in self.keys]
            for screen, key in zip(screens, self.keys, strict=True):
                screen.send(json.dumps({"key": key}))
                screen.recv(20)

            def timed(command: Command) -> float:
                # The server answers this after anything that it had to say.
                for screen in screens:
                    screen.send("{}")
                    while json.loads(screen.recv(20)):
                        pass
                began = time.perf_counter()
                self.do(command)
                for screen in screens:
                    assert json.loads(screen.recv(20))["changes"]
                return time.perf_counter() - began

            yield timed


def compare_taps(bare: Game, full: Game) -> float:
    """The bare board has no card to move, so a move is timed against its roll."""

    def roll(number: int) -> Command:
        die = {"dice": [number % 2 + 1], "spend": 0, "difficulty": 4}
        return {"do": "test", "who": full.party[0], "ability": "Athletics", "force": True} | die

    def move(number: int) -> Command:
        return {"do": "move_on_board", "card": "item-all-1", "x": number, "y": 5}

    def share(number: int) -> Command:
        return {"do": "share", "text": WORDS.format(number)}

    ratios = []
    with bare.watched() as on_bare, full.watched() as on_full:
        for name, baseline, command in (
            ("a roll", roll, roll),
            ("a move", roll, move),
            ("a share", share, share),
        ):
            pairs = []
            for number in range(TAPS):
                pairs.append((on_bare(baseline(number)), on_full(command(number))))
                if command is share:
                    on_bare({"do": "undo"})
                    on_full({"do": "undo"})
            ratios.append(report(f"{name} to six screens", pairs))
    return max(ratios)


def phone(browser: Browser, game: Game) -> Page:
    page = browser.new_page(viewport={"width": 390, "height": 760})
    page.goto(game.links["join_url"].replace("127.0.0.1", INSECURE_HOST))
    for name in (game.party[4], "Case", "Corkboard"):
        tap(page, name)
    page.wait_for_selector(".cork-card")
    return page


_NEAREST_CARD = """() => {
  const middle = (element) => { const box = element.getBoundingClientRect(); return [box.x + box.width / 2, box.y + box.height / 2]; };
  const [x, y] = middle(document.querySelector(".cork"));
  const free = [...document.querySelectorAll(".cork-card")].map(middle).filter((at) => document.elementFromPoint(...at)?.closest(".cork-card"));
  return free.sort((a, b) => Math.hypot(a[0] - x, a[1] - y) - Math.hypot(b[0] - x, b[1] - y))[0];
}"""


def frame_cost(browser: Browser, page: Page) -> float:
    """Seconds of processor time for a frame of dragging, in all of the browser's processes."""
    system = browser.new_browser_cdp_session()

    def used() -> float:
        return float(sum(each["cpuTime"] for each in system.send("SystemInfo.getProcessInfo")["processInfo"]))

    def drag(steps: range) -> None:
        for step in steps:
            page.mouse.move(x + 10 + step, y + step)
            page.evaluate("new Promise(requestAnimationFrame)")

    page.wait_for_timeout(700)
    x, y = page.evaluate(_NEAREST_CARD)
    page.mouse.move(x, y)
    page.mouse.down()
    drag(range(10))
    assert page.locator(".cork-card.lifted").count() == 1
    before = used()
    drag(range(10, 10 + FRAMES))
    cost = (used() - before) / FRAMES
    page.mouse.move(x, y)
    page.mouse.up()
    return cost


def compare_frames(few: Game, full: Game) -> float:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        pages, ratios = (phone(browser, few), phone(browser, full)), []
        for name in ("a frame, as it opens", "a frame, all in sight"):
            pairs = [(frame_cost(browser, pages[0]), frame_cost(browser, pages[1])) for _ in range(ROUNDS)]
            ratios.append(report(name, pairs))
            for page in pages:
                page.get_by_role("button", name="Show all").click()
        browser.close()
    return max(ratios)


def report(name: str, pairs: list[tuple[float, float]]) -> float:
    baseline, full = map(statistics.median, zip(*pairs, strict=True))
    print(f"{name:26}{baseline * 1000:8.1f} ms{full * 1000:8.1f} ms{full / baseline:7.2f}x", flush=True)
    return full / baseline


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, httpx.Client(trust_env=False, timeout=60) as http:
        options = ["--data", folder, "--host", "127.0.0.1", "--port", "0", "--json"]
        with subprocess.Popen(
            [sys.executable, "-m", "coreclue", "serve", *options], stdout=subprocess.PIPE
        ) as server:
            try:
                assert server.stdout
                host = json.loads(server.stdout.readline())
                full = Game(http, host).fill(CARDS, ENTRIES)
                print(f"{'':26}{'no cards':>11}{f'{CARDS} cards':>11}")
                taps = compare_taps(Game(http, host), full)
                print(f"{'':26}{f'{FEW_CARDS} cards':>11}{f'{CARDS} cards':>11}")
                frames = compare_frames(Game(http, host).fill(FEW_CARDS, FEW_CARDS), full)
            finally:
                server.terminate()
    return int(max(taps, frames) > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
