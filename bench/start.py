"""How long Coreclue takes to start, beside a bare Litestar server. The exit status is 1 if it misses its target.

Run as `python bench/start.py [ROUNDS] [PYTHON]`, on a machine with nothing else to do. PYTHON is one in which
Coreclue is installed; left out, it is this one. Each side is timed from starting its process until a browser
that was already open shows its page: for Coreclue, the GM's screen with her scenes and her party on it.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.browser.chromium import INSECURE_HOST, launch

MOST = 3.0
BARE = """
import json, socket, uvicorn
from litestar import Litestar, get

@get("/", media_type="text/html")
async def page() -> str:
    return "<button>Invite</button>"

server = uvicorn.Server(uvicorn.Config(Litestar([page]), log_level="error"))
listener = socket.create_server(("127.0.0.1", 0))
print(json.dumps({"gm_url": f"http://127.0.0.1:{listener.getsockname()[1]}"}), flush=True)
server.run([listener])
"""


def seconds_to_show(browser: Browser, command: list[str]) -> float:
    with browser.new_context() as context:
        page, began = context.new_page(), time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                assert server.stdout
                url = json.loads(server.stdout.readline())["gm_url"]
                page.goto(url.replace("127.0.0.1", INSECURE_HOST), wait_until="commit")
                page.wait_for_function("() => document.body?.textContent.includes('Invite')", polling=10)
                return time.perf_counter() - began
            finally:
                server.terminate()


def main(rounds: int, python: str) -> int:
    play = [python, "-m", "coreclue", "play", "--json", "--no-browser", "--host", "127.0.0.1", "--port", "0"]
    times: dict[str, list[float]] = {"bare Litestar": [], "the first start": [], "resuming a game": []}
    with (
        sync_playwright() as playwright,
        launch(playwright) as browser,
        tempfile.TemporaryDirectory() as cache,
    ):
        os.environ.update(PYTHONPYCACHEPREFIX=cache, PYTHONDONTWRITEBYTECODE="")
        # The first round compiles the sources, as installing does, and is not counted.
        for _ in range(rounds + 1):
            with tempfile.TemporaryDirectory() as data:
                commands = [[python, "-c", BARE], [*play, "--data", data], [*play, "--data", data]]
                for taken, command in zip(times.values(), commands, strict=True):
                    taken.append(seconds_to_show(browser, command))
    medians = {name: statistics.median(taken[1:]) for name, taken in times.items()}
    ratios = [median / medians["bare Litestar"] for median in medians.values()]
    for (name, median), ratio in zip(medians.items(), ratios, strict=True):
        print(f"{name:18}{median:6.2f} s{ratio:7.2f}")
    print(f"limit {MOST}")
    return 0 if max(ratios) <= MOST else 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 7, sys.argv[2] if sys.argv[2:] else sys.executable))
