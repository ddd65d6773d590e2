"""Where a log stands, and the game at any action in it. The cost does not grow with the log."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import reduce

from coreclue.model.events import RulesetChosen
from coreclue.model.state import State, new_game
from coreclue.rules.evolve import evolve
from coreclue.store.log import Entry, Log, StoreFailure

SNAPSHOT_EVERY = 25
_REMEMBERED = 32


def _begin(setup: Entry) -> State:
    first = setup.events[0]
    if not isinstance(first, RulesetChosen):
        raise StoreFailure("This game’s log does not begin with its ruleset.")
    return reduce(evolve, setup.events, new_game(first.rules))


class History:
    def __init__(self, log: Log) -> None:
        self.log = log
        self._recent: dict[int, State] = {}
        seq, snapshot = log.latest_snapshot() or (1, None)
        self.last = log.entry(seq)
        self.state = snapshot or _begin(self.last)
        # A snapshot that was due after the latest sound one is damaged or missing, so it is written again.
        if rebuilt := {entry.seq: self.state for entry in self.catch_up() if snapshot_is_due(entry)}:
            with suppress(StoreFailure):
                log.replace_snapshots(rebuilt)

    def catch_up(self) -> Iterator[Entry]:
        """Takes in what other writers have added, giving each entry once the game stands at it."""
        for entry in self.log.entries(after=self.last.seq):
            self._move_to(entry, self.after(entry))
            yield entry

    def commit(self, entry: Entry, state: State, images: Mapping[str, bytes]) -> None:
        """Stores an entry, and only then moves the game to `state`."""
        self.log.append(entry, state if snapshot_is_due(entry) else None, images)
        self._move_to(entry, state)

    def after(self, entry: Entry) -> State:
        if entry.kind in ("undo", "redo"):
            return self.state_at(entry.head)
        return reduce(evolve, entry.events, self.state)

    def state_at(self, head: int) -> State:
        """The game as that action left it, with today's notes and revisions."""
        chain: list[Entry] = []
        while (state := self._recent.get(head)) is None:
            entry = self.log.entry(head)
            state = (
                _begin(entry)
                if entry.kind == "setup"
                else self.log.snapshot(head)
                if _has_snapshot(entry)
                else None
            )
            if state:
                self._remember(head, state)
                break
            chain.append(entry)
            head = entry.parent
        for entry in reversed(chain):
            state = reduce(evolve, entry.events, state)
            self._remember(entry.seq, state)
        return state.but(desk=self.state.desk)

    def _move_to(self, entry: Entry, state: State) -> None:
        self.last, self.state = entry, state
        self._remember(entry.head, state)

    def _remember(self, head: int, state: State) -> None:
        self._recent.pop(head, None)
        self._recent[head] = state
        if len(self._recent) > _REMEMBERED:
            del self._recent[next(iter(self._recent))]


def snapshot_is_due(entry: Entry) -> bool:
    """Whether the state is stored with this entry: every so many entries to reopen, and actions to undo."""
    return entry.seq % SNAPSHOT_EVERY == 0 or _has_snapshot(entry)


def _has_snapshot(entry: Entry) -> bool:
    return entry.kind == "action" and entry.depth % SNAPSHOT_EVERY == 0
