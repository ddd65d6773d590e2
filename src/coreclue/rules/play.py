"""One command being decided: the state so far, the dice, and the events it has led to."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import singledispatch

from coreclue.model.attempt import GM, Paused, Prompt, PromptKind
from coreclue.model.character import Character, Mark
from coreclue.model.commands import Command
from coreclue.model.errors import Refusal
from coreclue.model.events import (
    AnyEvent,
    CaseFlagged,
    FoePlaced,
    Marked,
    Numbered,
    PromptOpened,
    Remark,
    Revealed,
    Spotlit,
)
from coreclue.model.names import did_you_mean, find
from coreclue.model.state import State
from coreclue.rules.evolve import evolve


class Play:
    def __init__(
        self,
        state: State,
        seat: str,
        d6: Callable[[], int],
        now: int = 0,
        faces: Sequence[int] = (),
        force: bool = False,
    ) -> None:
        self.state, self.ruleset = state, state.ruleset
        self.seat, self.by_gm = seat, seat == GM
        self.now = now
        self.force = force
        # The command's `ask`. A prompt that released scripts do not expect opens only if this is set.
        self.asks = False
        self.faces = list(faces)
        self.events: list[AnyEvent] = []
        # Before the first event, and after each.
        self.states = [state]
        # Steps that wait until the one under way is over.
        self.queued: list[Callable[[], None]] = []
        # How many cards deep a chain of reactions has gone.
        self.depth = 0
        self.hushed = False
        # Whether a card may stop the command to ask for a die, and the dice that were given when it did.
        self.interruptible = False
        self.card_faces: dict[str, int | None] = {}
        self._d6 = d6

    def __getitem__(self, id: str) -> Character:
        """The character as they are now; a value held from before an event is stale."""
        return self.state.characters[id]

    def emit(self, event: AnyEvent) -> None:
        self.state = state = evolve(self.state, event)
        self.ruleset = state.rules.value
        self.events.append(event)
        self.states.append(state)

    def rewind(self) -> None:
        """Takes back all that has been decided."""
        self.state, self.ruleset = self.states[0], self.states[0].ruleset
        self.events, self.states, self.queued, self.depth = [], [self.state], [], 0

    def act_as(self, seat: str, force: bool) -> None:
        self.seat, self.by_gm, self.force = seat, seat == GM, force

    def roll(self, who: str) -> tuple[int, bool]:
        """A face, and whether it came from a real die. A player's faces count for their own rolls only."""
        return (self.faces.pop(0), True) if self.has_die(who) else (self._d6(), False)

    def table_die(self) -> int:
        return self._d6()

    def has_die(self, who: str) -> bool:
        """Whether the command brought a real die that this character's next roll would use."""
        return bool(self.faces) and self.seat in (GM, who)

    def number(self, series: str) -> str:
        """A new id. Each audience has its own series, so that a gap never gives away a secret."""
        number = self.state.desk.numbers.get(series, 0) + 1
        self.emit(Numbered(series, number))
        return f"{series}-{number}"

    def ask(self, kind: PromptKind, who: str, paused: Paused) -> None:
        seat = GM if kind == "difficulty" or self[who].foe else who
        self.emit(PromptOpened(Prompt(self.number(f"ask-{seat}"), kind, who, seat, paused)))

    def say(self, text: str) -> None:
        """Logs a line for the whole table, or for the GM alone while a foe's card is at work."""
        self.emit(Remark("secret" if self.hushed else "said", text))

    def tell(self, who: str, text: str) -> None:
        """Logs a line about a character: for everyone, or for the GM alone if it is a foe."""
        self.emit(Remark("secret" if self[who].foe else "said", text))

    def mark(self, who: str, mark: Mark, value: int | None) -> None:
        if self[who].marks.get(mark) != value:
            self.emit(Marked(who, mark, value))

    def flag(self, *flags: str, raised: bool = True) -> None:
        case = self.state.case
        kept = tuple(flag for flag in case.flags if flag not in flags)
        if (now := kept + flags * raised) != case.flags:
            self.emit(CaseFlagged(now, case.closing))

    @contextmanager
    def about(self, who: str) -> Iterator[None]:
        before, self.hushed = self.hushed, who in self.state.characters and self[who].foe
        try:
            yield
        finally:
            self.hushed = before

    def object(self, code: str, objection: str | None) -> None:
        """Refuses, if there is an objection, unless the GM overrules it."""
        if objection is None:
            return
        if not self.force:
            raise Refusal(code, objection, forceable=self.by_gm)
        ruling = Remark("ruling", objection)
        if ruling not in self.events:
            self.emit(ruling)

    def named(self, name: str) -> Character:
        """The character with this name, among those that this seat can see."""
        seen = {c.name: c for c in self.state.characters.values() if self.by_gm or not c.hidden}
        if found := find(name, seen):
            return seen[found]
        raise Refusal("unknown_character", f'Nobody here is called "{name}".{did_you_mean(name, seen)}')

    def actor(self, name: str) -> Character:
        """Someone that this seat may command."""
        if not self.by_gm and not find(name, [self[self.seat].name]):
            raise Refusal("forbidden", f"You play {self[self.seat].name}, and can act only for them.")
        return self.named(name)

    def actors(self, names: str | Iterable[str]) -> list[Character]:
        found = [self.actor(name) for name in ([names] if isinstance(names, str) else names)]
        return list({character.id: character for character in found}.values())

    def ability(self, character: Character, name: str, falls_back: bool = True) -> str:
        """The character's own name for an ability, or for one that it falls back on, or else the ruleset's."""
        if (
            own := self.ruleset.answering(character, name)
            if falls_back
            else character.own(self.ruleset, name)
        ):
            return own
        if known := self.ruleset.known(name):
            return known.name
        theirs = character.ratings if self.seat in (GM, character.id) else {}
        hint = did_you_mean(name, [*theirs, *self.ruleset.spellings()])
        raise Refusal("unknown_ability", f'No ability is called "{name}".{hint}')

    def pool(self, who: str, ability: str) -> int:
        return self.state.characters[who].pool(self.ruleset, ability)

    def rating(self, who: str, ability: str) -> int:
        return self.state.characters[who].rating(self.ruleset, ability)

    def reveal(self, *ids: str) -> None:
        """Shows unseen foes to the players, and makes them part of the open scene."""
        for foe in (self[id] for id in ids):
            if foe.hidden:
                if (scene := self.state.scene_for(foe)) != foe.scene or foe.left_behind:
                    self.emit(FoePlaced(foe.id, scene))
                self.emit(Revealed(foe.id))

    def spotlight(self, who: str) -> None:
        if not self[who].foe and self[who].spotlight != self.now:
            self.emit(Spotlit(who, self.now))


@singledispatch
def perform(command: Command, play: Play) -> None:
    """Decides a command. Each family of rules registers its own."""
    raise TypeError(f"No rule decides {type(command).__name__}")
