"""For bench/hosting.py: what a command, an undo and reopening cost in a long game, beside a short one."""

import statistics
import time

from coreclue.views.feed.feed import Feed
from hosting_traffic import GM, MYSTERY, OPENING, play

from coreclue.campaigns import uploads
from coreclue.table.history import SNAPSHOT_EVERY

SHORT, LONG = 1_000, 100_000


class Game:
    def __init__(self, library, events):
        self.library, self.campaign = library, library.create(uploads.bundled(MYSTERY), None)
        self._play = play()
        for step in OPENING:
            self.do(*step)
        while events > 0:
            self.do(*next(self._play))
            events -= len(self.campaign.table.history.last.events)
        self.watch()

    def do(self, who, command):
        table = self.campaign.table
        seat = next((each.id for each in table.state.party if each.name == who), "gm")
        reply = table.do(seat, command | {"id": str(table.history.last.seq)})
        if not reply["ok"]:
            raise RuntimeError(reply["message"])

    def watch(self):
        table = self.campaign.table
        self._feed = Feed(table)
        for each in table.state.party:
            self._feed.view(each.id)

    def command(self):
        self.do(*next(self._play))
        self._feed.advance()

    def reopen(self):
        self.campaign = self.library.open(self.campaign.id)
        self.watch()

    def undo(self):
        self.do(GM, {"do": "undo"})
        self._feed.advance()


def costs(short_library, long_library):
    """Seconds for each, with all six views, in the short game and the long. Each has a store to itself."""
    games = Game(short_library, SHORT), Game(long_library, LONG)
    times = {step: ([], []) for step in ("command", "reopen", "undo")}
    # In turn, at every distance from a snapshot, and undoing further back than memory holds.
    for step in [*["command", "reopen"] * 3 * SNAPSHOT_EVERY, *["undo"] * 4 * SNAPSHOT_EVERY]:
        for game, taken in zip(games, times[step], strict=True):
            began = time.perf_counter()
            getattr(game, step)()
            taken.append(time.perf_counter() - began)
    return {step: [statistics.fmean(taken) for taken in both] for step, both in times.items()}
