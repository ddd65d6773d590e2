"""A running game: a command is decided, then stored, and only then answered."""

import random
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal, TypeVar

from coreclue.model import commands
from coreclue.model.attempt import GM
from coreclue.model.character import Sheet
from coreclue.model.commands.story import Redo, Undo
from coreclue.model.errors import Refusal
from coreclue.model.events import CluesSplit, MysteryRevised, RulesetChosen
from coreclue.model.mystery import Mystery
from coreclue.model.ruleset import Ruleset
from coreclue.model.state import State, new_game
from coreclue.model.value import Document, digest_of
from coreclue.rules import building, carrying, cases, characters
from coreclue.rules.decide import authorise, decide, finish
from coreclue.rules.effects import clocks
from coreclue.rules.play import Play
from coreclue.store.log import FORMAT, Conflict, Entry, Line, Log
from coreclue.table.history import History
from coreclue.table.labels import command_label
from coreclue.table.recent import PAGE, Recent, audiences
from coreclue.table.replies import Reply, accepted, refused
from coreclue.table.size_limits import check_growth
from coreclue.table.wording import word

T = TypeVar("T")

_ENTRIES_KEPT = 6


def begin(
    log: Log,
    ruleset: Ruleset,
    mystery: Mystery | None = None,
    party: Sequence[Sheet] = (),
    images: Mapping[str, bytes] = {},
    now: int = 0,
    earlier: State | None = None,
) -> None:
    """Writes a new game's first entry, which cannot be undone. The investigators of an `earlier` game join it."""
    rules = Document(ruleset)
    start = new_game(rules)
    d6 = partial(random.randint, 1, 6)
    play = Play(start, GM, d6, now)
    _set_up(play, rules, mystery, party, Play(earlier, GM, d6, now) if earlier else None)
    if earlier:
        finish(play)
    check_growth(start, play.state)
    lines = word(play.events, play.states)
    log.append(
        Entry(FORMAT, 1, "setup", GM, now, head=1, events=tuple(play.events), lines=lines), None, images
    )


def _set_up(
    play: Play,
    rules: Document[Ruleset],
    mystery: Mystery | None,
    party: Sequence[Sheet],
    earlier: Play | None,
) -> None:
    play.emit(RulesetChosen(rules))
    if earlier:
        carrying.carry_party(play, earlier)
    if mystery:
        cases.open_case(play, Document(mystery))
    for sheet in party:
        characters.add(play, building.with_tracks(rules.value, sheet))


class Table:
    """Plays commands against one log. Not safe for two threads at once."""

    def __init__(
        self, log: Log, dice: random.Random | None = None, clock: Callable[[], float] = time.time
    ) -> None:
        self.log = log
        self.history = History(log)
        self._d6: Callable[[], int] = partial((dice or random.SystemRandom()).randint, 1, 6)
        self._clock = clock
        self._lines: dict[str, Recent] = {}
        self._entries: dict[int, Entry] = {}

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def now(self) -> int:
        return int(self._clock())

    def do(self, seat: str, data: object) -> Reply:
        try:
            command = commands.decode(data)
            authorise(command, seat == GM)
            entry = self._settle(lambda: self._answer(seat, command))
        except Refusal as refusal:
            return refused(self.state, seat, refusal)
        state = self.state if entry.seq == self.history.last.seq else self.history.state_at(entry.head)
        return accepted(state, seat, entry.events)

    def open_case(self, mystery: Mystery, images: Mapping[str, bytes]) -> None:
        def attempt() -> Entry:
            play = self._play(GM)
            cases.next_case(play, Document(mystery))
            finish(play)
            return self._record(play, "action", f"Load the next case, {mystery.title}", images=images)

        self._settle(attempt)

    def start_afresh(
        self, ruleset: Ruleset, mystery: Mystery, images: Mapping[str, bytes], bring_party: bool
    ) -> None:
        """Opens a case under other rules, as one action, with these investigators or else the mystery's own."""

        def attempt() -> Entry:
            play, earlier = self._play(GM), self._play(GM) if bring_party else None
            cases.wind_up(play)
            for who in list(play.state.characters):
                characters.remove(play, who)
            party = [] if bring_party else [block.sheet for block in mystery.investigators]
            _set_up(play, Document(ruleset), mystery, party, earlier)
            finish(play)
            return self._record(play, "action", f"Start afresh with {mystery.title}", images=images)

        self._settle(attempt)

    def add_picture(
        self, seat: str, content: bytes, rule: Callable[[Play, str], None], label: str = ""
    ) -> None:
        """Stores a picture with the events that `rule` makes of its hash. With no label, undo leaves it alone."""
        digest = digest_of(content)

        def attempt() -> Entry:
            play = self._play(seat)
            rule(play, digest)
            return self._record(play, "action" if label else "aside", label, images={digest: content})

        self._settle(attempt)

    def revise(self, mystery: Mystery, mapping: dict[str, str], images: Mapping[str, bytes]) -> None:
        def attempt() -> Entry:
            play = self._play(GM)
            play.emit(MysteryRevised(Document(mystery), mapping))
            return self._record(play, "aside", images=images)

        self._settle(attempt)

    def set_aside(self, act: Callable[[Play], T]) -> T:
        """Stores whatever `act` emits, outside undo. It runs again if another writer gets in first."""
        results: list[T] = []

        def attempt() -> Entry:
            results.append(act(play := self._play(GM)))
            return self._record(play, "aside") if play.events else self.history.last

        self._settle(attempt)
        return results[-1]

    def keep_found(self, parts: Mapping[str, str]) -> None:
        """Marks clues as found because each, by its id, was part of a found clue before the notes were read again."""

        def attempt() -> Entry:
            clues, found = self.state.mystery.clue_by_id, self.state.case.found
            # A timed result that is still on its way arrives for its own clue alone.
            kept = {
                part: found[whole]
                for part, whole in parts.items()
                if whole in found and not found[whole].pending
            }
            if not kept:
                return self.history.last
            play = self._play(GM)
            play.emit(CluesSplit(tuple(whole.but(clue=clues[part]) for part, whole in kept.items())))
            return self._record(play, "action", "Keep the parts of a found clue")

        self._settle(attempt)

    def table_time_is_due(self) -> bool:
        """Whether a card's timer is due and no redo is pending. Counting it would end the redo."""
        return not self.history.last.redo and clocks.table_time_is_due(self.state, int(self._clock()))

    def count_table_time(self, ask: bool = False) -> None:
        """With `ask`, a die that comes due waits for its player."""

        def attempt() -> Entry:
            # Another process may have counted it first.
            if not self.table_time_is_due():
                return self.history.last
            play = self._play(GM)
            play.asks = ask
            clocks.count_table_time(play, listening_before=True)
            finish(play)
            return self._record(play, "action", "Time passes at the table")

        self._settle(attempt)

    def catch_up(self) -> bool:
        """Takes in what other writers have added; true if there was any."""
        before = self.history.last
        for entry in self.history.catch_up():
            self._add_lines(entry)
        return self.history.last is not before

    def recent(self, seat: str) -> Recent:
        if seat not in self._lines:
            self._lines[seat] = Recent(self.log, seat, self.history.last.seq)
        return self._lines[seat]

    def recent_lines(self, seat: str) -> list[Line]:
        return self.recent(seat).newest()

    def older_lines(self, seat: str, skip: int) -> list[Line]:
        return [line for _, line in self.log.lines(audiences(seat), skip, PAGE, self.history.last.seq)]

    def undoable(self) -> Entry | None:
        entry = self._entry(self.history.last.head)
        return entry if entry.kind == "action" else None

    def redoable(self) -> Entry | None:
        redo = self.history.last.redo
        return self._entry(self._entry(redo).target) if redo else None

    def _entry(self, seq: int) -> Entry:
        """An entry, from a small cache: every view asks for the same few."""
        last = self.history.last
        entry = self._entries.pop(seq, None) or (last if seq == last.seq else self.log.entry(seq))
        self._entries[seq] = entry
        if len(self._entries) > _ENTRIES_KEPT:
            del self._entries[next(iter(self._entries))]
        return entry

    def _settle(self, attempt: Callable[[], Entry]) -> Entry:
        """Runs `attempt`, and again after catching up if another writer took its place in the log.

        A refusal is tried again too, in case this table was only behind.
        """
        while True:
            try:
                return attempt()
            except (Conflict, Refusal):
                if not self.catch_up():
                    raise

    def _answer(self, seat: str, command: commands.Command) -> Entry:
        if command.id and (first := self.log.answered(seat, command.id)):
            if first.seq > self.history.last.seq:
                self.catch_up()
            return first
        if isinstance(command, Undo):
            return self._undo(command)
        if isinstance(command, Redo):
            return self._redo(command)
        return self._decide(seat, command)

    def _decide(self, seat: str, command: commands.Command) -> Entry:
        if seat != GM and seat not in self.state.characters:
            raise Refusal("forbidden", "Your character has left the game.")
        play = self._play(seat, command.dice, command.force)
        decide(play, command)
        if command.aside:
            return self._record(play, "aside", command_id=command.id)
        return self._record(play, "action", command_label(command, play), command.id)

    def _play(self, seat: str, faces: Sequence[int] = (), force: bool = False) -> Play:
        return Play(self.state, seat, self._d6, int(self._clock()), faces, force)

    def _next(
        self, kind: Literal["action", "aside", "undo", "redo"], seat: str, command_id: str | None
    ) -> Entry:
        last = self.history.last
        at = int(self._clock())
        return Entry(
            FORMAT,
            last.seq + 1,
            kind,
            seat,
            at,
            last.head,
            last.redo,
            depth=last.depth,
            command_id=command_id,
        )

    def _record(
        self,
        play: Play,
        kind: Literal["action", "aside"],
        label: str = "",
        command_id: str | None = None,
        images: Mapping[str, bytes] = {},
    ) -> Entry:
        check_growth(self.state, play.state)
        lines = word(play.events, play.states)
        entry = self._next(kind, play.seat, command_id).but(events=tuple(play.events), lines=lines)
        if kind == "action":
            entry = entry.but(head=entry.seq, parent=entry.head, redo=0, depth=entry.depth + 1, label=label)
        return self._commit(entry, play.state, images)

    def _undo(self, command: Undo) -> Entry:
        action = self.undoable()
        if action is None:
            raise Refusal("nothing_to_undo", "There is nothing to undo.")
        if command.action not in (None, action.seq):
            raise Refusal("moved_on", f"Someone has acted since. Undo would now take back: {action.label}")
        entry = self._next("undo", GM, command.id)
        entry = entry.but(head=action.parent, redo=entry.seq, parent=entry.redo, depth=action.depth - 1)
        return self._step(entry, action, "Undone")

    def _redo(self, command: Redo) -> Entry:
        action = self.redoable()
        if action is None:
            raise Refusal("nothing_to_redo", "There is nothing to redo.")
        entry = self._next("redo", GM, command.id)
        entry = entry.but(head=action.seq, redo=self._entry(entry.redo).parent, depth=action.depth)
        return self._step(entry, action, "Redone")

    def _step(self, entry: Entry, action: Entry, verb: str) -> Entry:
        entry = entry.but(target=action.seq, lines=(Line(GM, f"{verb}: {action.label}", secret=True),))
        return self._commit(entry, self.history.after(entry))

    def _commit(self, entry: Entry, state: State, images: Mapping[str, bytes] = {}) -> Entry:
        self.history.commit(entry, state, images)
        self._add_lines(entry)
        return entry

    def _add_lines(self, entry: Entry) -> None:
        for seat, recent in list(self._lines.items()):
            if not recent.follow(entry):
                del self._lines[seat]
