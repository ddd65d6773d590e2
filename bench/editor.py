"""How soon the editor's verdict follows a pause: at most 1.5 times what one `check` takes in a warm process.

Run as `python bench/editor.py [SCENES]`. The baseline reads the file and checks it, here. The editor's time is a whole
request to a real server, with the marks, the outline and the map. The exit status is 1 if it is over the limit.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import httpx

from coreclue.content.rulesets import load_ruleset
from coreclue.model.character import Sheet
from coreclue.mystery.check.report import check
from coreclue.mystery.load import load_mystery

LIMIT = 1.5
ROUNDS = 12
PARTY = [Sheet(f"Agent of {name}", {name: 2, "Research": 1}) for name in ("Law", "History", "Geology")]
SCENE = """## Room {n}

Scene Type: {kind}
Lead-Outs: Room {on}, Room {ahead}

Dust lies on everything, and the shutters have not been opened since the spring. **Nora Tully** keeps the keys, and \
follows them from room to room with a lamp. Crossing the floor takes a Difficulty 4 Athletics test.

A look with **Law** or **Research** (core) shows that the deed to lot {n} is forged. **Geology** shows that the clay on \
the sill is from the river, and a 1-point spend shows that it was carried in last night.

[A lease of year {n} survives, in the surveyor's own hand.]{{core clue; History; leads to Room {ahead}}}
"""


def notes(size: int) -> str:
    kinds = {0: "Introduction", size - 1: "Conclusion"}
    return "# The Long House\n\n" + "\n".join(
        SCENE.format(n=n, kind=kinds.get(n, "Core"), on=min(n + 1, size - 1), ahead=min(n + 3, size - 1))
        for n in range(size)
    )


def seconds(job: Callable[[], None]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def measure(file: Path, table: httpx.Client) -> tuple[float, float]:
    ruleset, text = load_ruleset(), file.read_text(encoding="utf-8")
    for sheet in PARTY:
        command = {"do": "add_character", "name": sheet.name, "abilities": sheet.ratings, "force": True}
        table.post("/commands", json=command).raise_for_status()

    def checked() -> None:
        assert check(load_mystery(file, ruleset).mystery, ruleset, PARTY).verdict == "solvable"

    def typed() -> None:
        draft = {"files": [{"name": file.name, "text": f"{text}\n{time.time()}"}], "running": True}
        assert table.post("/screen/editor/reading", json=draft).json()["verdict"] == "solvable"

    # In turn, and the best of each, so that a busy moment does not fall on one side.
    rounds = [(seconds(checked), seconds(typed)) for _ in range(ROUNDS)]
    return min(each for each, _ in rounds), min(each for _, each in rounds)


def main(size: int) -> int:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "notes.md")
        file.write_text(notes(size), encoding="utf-8")
        options = ["--data", f"{folder}/data", "--host", "127.0.0.1", "--port", "0", "--no-browser", "--json"]
        command = [sys.executable, "-m", "coreclue", "play", str(file), *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout
                links = json.loads(server.stdout.readline())
                key = {"Authorization": f"Bearer {links['gm_key']}"}
                with httpx.Client(base_url=links["api"], headers=key, trust_env=False, timeout=60) as table:
                    baseline, editor = measure(file, table)
            finally:
                server.terminate()
    print(
        f"{size} scenes: check {baseline * 1000:.0f} ms, editor {editor * 1000:.0f} ms, {editor / baseline:.2f}x"
    )
    return int(editor > LIMIT * baseline)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 40))
