"""The parts of a table's views, kept for as long as what they were made from stays the same.

Each caller names what its part rests on. tests/table/test_reuse.py plays at random, and fails if a kept
part ever differs from a fresh one.
"""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from coreclue.model.character import Character
from coreclue.model.state import State

T = TypeVar("T")

# The marks that most blows and shocks move.
_PASSING = frozenset(("incident", "health_before", "scene_loss", "blows", "misses", "attacked", "lowest"))


class Reuse:
    def __init__(self) -> None:
        self._state: State | None = None
        self._now: dict[Hashable, Any] = {}
        self._basis: object = None
        self._kept: dict[Hashable, tuple[object, Any]] = {}
        # Each character without their cards, or anything that an ordinary roll moves.
        self.settled: dict[str, Character] = {}
        # A card in anyone's hand may look at anything, so while there is one this is the whole state.
        self.cards: State | None = None
        self.party: list[Character] = []
        self.tracks: tuple[str, ...] = ()

    def at(self, state: State) -> "Reuse":
        """No part needs to name the rules, the notes or who is in the game: all go when those change."""
        if state is not self._state:
            if (basis := (state.rules, state.notes, list(state.characters))) != self._basis:
                self._basis, self._kept = basis, {}
                self.tracks = tuple(track.ability for track in state.ruleset.tracks.values())
            self._state, self._now, self.party, everyone = state, {}, state.party, state.characters.values()
            settled = {c.id: self.part(("settled", c.id), c, self._settle, c) for c in everyone}
            self.settled = self.settled if list(settled.items()) == list(self.settled.items()) else settled
            self.cards = state if any(effect.card for c in everyone for effect in c.effects) else None
        return self

    def part(self, name: Hashable, rests_on: object, build: Callable[..., T], *arguments: object) -> T:
        """State is frozen and shares what has not changed, so comparing is nearly always by identity."""
        kept = self._kept.get(name)
        if kept is None or (kept[0] is not rests_on and kept[0] != rests_on):
            kept = self._kept[name] = rests_on, build(*arguments)
        value: T = kept[1]
        return value

    def once(self, name: Hashable, build: Callable[..., T], *arguments: object) -> T:
        """A part that several seats need, kept for this state alone."""
        if name not in self._now:
            self._now[name] = build(*arguments)
        value: T = self._now[name]
        return value

    def of(self, character: Character, build: Callable[[State, Character], T], *rests_on: object) -> T:
        """A part that rests on the settled character, and on whatever else is named."""
        id = character.id
        return self.part((build, id), (self.settled[id], rests_on), build, self._state, character)

    def pools(self, character: Character, abilities: tuple[str, ...]) -> list[int | None]:
        """For a part that rests on only a few of them."""
        id = character.id
        names = self.part((abilities, id), self.settled[id], self._own, character, abilities)
        return list(map(character.pools.get, names))

    def _own(self, character: Character, abilities: tuple[str, ...]) -> list[str]:
        assert self._state
        return [character.own(self._state.ruleset, ability) or "" for ability in abilities]

    def _settle(self, character: Character) -> Character:
        settled = character.but(
            pools={},
            failed={},
            spotlight=0,
            effects=tuple(effect for effect in character.effects if not effect.card),
            marks={mark: value for mark, value in character.marks.items() if mark not in _PASSING},
        )
        before = self.settled.get(character.id)
        return before if before is not None and before == settled else settled
