"""How the workbench scales: ten times the scenes and links should cost at most twelve times as much.

Run as `python bench/mystery.py [SCENES]`. The baseline is the same work on a tenth of the mystery, in the
same run. The exit status is 1 if the total time, or any stage's memory or calls, is over the limit.
"""

import cProfile
import gc
import sys
import time
import tracemalloc
from collections.abc import Callable

from coreclue.content.rulesets import load_ruleset
from coreclue.model.character import Sheet
from coreclue.model.mystery import SourceFile
from coreclue.mystery.check.reach import Progress, outlook
from coreclue.mystery.check.report import check
from coreclue.mystery.load import parse_mystery
from coreclue.mystery.map.diagram import layout
from coreclue.mystery.reload.match import match

LIMIT = 12
ROUNDS = 3
CONTROL = "control"
RULES = load_ruleset()
PARTY = [Sheet(name, {name: 2, "Research": 1}) for name in ("Law", "History", "Geology", "Chemistry")]


def notes(size: int) -> str:
    """Each scene leads on, skips ahead, and loops back half way; one clue in each needs an earlier one."""
    scenes = []
    for n in range(size):
        kind = "Introduction" if n == 0 else "Conclusion" if n == size - 1 else "Core"
        on, ahead = min(n + 1, size - 1), min(n + 7, size - 1)
        scenes.append(
            f"## Room {n}\n\nScene Type: {kind}\nLead-Outs: Room {on}, Room {ahead}, Room {n // 2}\n\n"
            "Dust lies everywhere. Crossing the floor takes a Difficulty 4 Athletics test.\n\n"
            f'- **Law** or **Research** (Core, "Room {on}"): The deed to lot {n} is forged. {{#deed{n}}}\n'
            f'- **History** (Core, "Room {ahead}") (needs: deed{n // 2}): A lease of year {n} survives.\n'
            "- **Geology**, 1-point spend: The clay is from the river.\n"
        )
    return "# The Long House\n\n" + "\n".join(scenes)


def jobs(size: int) -> dict[str, Callable[[], object]]:
    files = [SourceFile("notes.md", notes(size))]
    mystery = parse_mystery(files, RULES)
    edited = parse_mystery([SourceFile("notes.md", files[0].text.replace("survives", "remains"))], RULES)
    progress = Progress(frozenset(scene.id for scene in mystery.scenes[: size // 2]))
    assert check(mystery, RULES, PARTY).verdict == "solvable"
    return {
        "read": lambda: parse_mystery(files, RULES),
        "check": lambda: check(mystery, RULES, PARTY),
        "outlook": lambda: outlook(mystery, RULES, PARTY, progress),
        "layout": lambda: layout(mystery),
        "match": lambda: match(mystery, edited, mystery.clue_by_id),
        # Plainly linear, so whatever it costs beyond ten times is the machine's caches.
        CONTROL: lambda: {(clue.scene, clue.text.lower()): clue.id for clue in mystery.clues},
    }


def seconds(job: Callable[[], object], repeats: int) -> float:
    gc.collect()
    start = time.process_time()
    for _ in range(repeats):
        job()
    return (time.process_time() - start) / repeats


def peak_bytes(job: Callable[[], object]) -> int:
    gc.collect()
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def calls(job: Callable[[], object]) -> int:
    """The work done, which unlike time does not depend on the processor's caches."""
    profile = cProfile.Profile()
    profile.runcall(job)
    return sum(entry.callcount for entry in profile.getstats())


def main(size: int) -> int:
    small, large = jobs(size // 10), jobs(size)
    # The collector should not spend its time on the benchmark's own data.
    gc.freeze()
    print(f"{'':8}{size // 10:>8} scenes{size:>8} scenes    time  memory   calls")
    totals, worst = [0.0, 0.0], 0.0
    for name in small:
        # In turn, and the best of each, so that a busy moment does not fall on one side.
        rounds: list[tuple[float, float]] = []
        while len(rounds) < ROUNDS or (len(rounds) < 30 and sum(map(sum, rounds)) < 3):
            rounds.append((seconds(small[name], 5), seconds(large[name], 1)))
        quick, slow = (min(times) for times in zip(*rounds, strict=True))
        ratios = [measure(large[name]) / measure(small[name]) for measure in (peak_bytes, calls)]
        report(name, quick, slow, *ratios)
        if name != CONTROL:
            totals, worst = [totals[0] + quick, totals[1] + slow], max(worst, *ratios)
    report("all", *totals)
    return int(max(worst, totals[1] / totals[0]) > LIMIT)


def report(name: str, quick: float, slow: float, *ratios: float) -> None:
    figures = "".join(f"{ratio:7.1f}x" for ratio in (slow / quick, *ratios))
    print(f"{name:8}{quick * 1000:12.1f} ms{slow * 1000:12.1f} ms{figures}", flush=True)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 500))
