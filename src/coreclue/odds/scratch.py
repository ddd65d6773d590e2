"""A copy of a game, played by the real rules with dice of our own. Nothing is stored, and the game is untouched."""

import random
from collections import Counter
from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar

from coreclue.model.attempt import GM
from coreclue.model.character import Character, Sheet
from coreclue.model.commands import Command
from coreclue.model.errors import BadInput, Refusal
from coreclue.model.events import AnyEvent
from coreclue.model.mystery import Mystery
from coreclue.model.names import fold
from coreclue.model.ruleset import Ruleset
from coreclue.model.state import State, new_game
from coreclue.model.value import Document
from coreclue.rules import cases, characters
from coreclue.rules.decide import decide, finish
from coreclue.rules.play import Play

T = TypeVar("T", bound=Hashable)
Die = Callable[[], int]


def seeded_die(chance: random.Random) -> Die:
    return partial(chance.randint, 1, 6)


class Scratch:
    """Commands are the GM's. Each takes `seconds` of time at the table, which some cards count."""

    def __init__(self, state: State, d6: Die, seconds: int = 0) -> None:
        self.state, self._d6, self._seconds = state, d6, seconds
        self._now = max([state.table_time, *(each.spotlight for each in state.party)])
        self.commands = 0
        self.events: list[AnyEvent] = []

    def __getitem__(self, id: str) -> Character:
        return self.state.characters[id]

    def do(self, command: Command) -> None:
        """Raises a `Refusal`, and changes nothing, if the rules do not allow it."""
        self.act(lambda play: decide(play, command), command.force)

    def tries(self, command: Command) -> bool:
        """Whether the rules allowed it."""
        try:
            self.do(command)
        except Refusal:
            return False
        return True

    def act(self, rule: Callable[[Play], None], force: bool = False) -> None:
        self.commands += 1
        self._now += self._seconds
        play = Play(self.state, GM, self._d6, self._now, force=force)
        rule(play)
        self.state = play.state
        self.events += play.events

    def add(self, sheet: Sheet, foe: bool = False) -> Character:
        """Adds a character as play would, with a number after the name if it is taken."""
        named = sheet.but(name=self._free_name(sheet.name))

        def arrive(play: Play) -> None:
            characters.add(play, named, foe, scene="".join(play.state.case.here[-1:]) if foe else "")
            finish(play)

        try:
            self.act(arrive)
        except Refusal as refusal:
            raise BadInput(f"{sheet.name}: {refusal.message}") from None
        return next(reversed(self.state.characters.values()))

    def copy(self, original: Character) -> Character:
        """Adds another just like them."""
        number = len(self.state.characters)
        while (id := f"{original.id}-{number}") in self.state.characters:
            number += 1
        twin = original.but(id=id, name=self._free_name(f"{original.name} {number}"))
        self.state = self.state.but(characters=self.state.characters | {id: twin})
        return twin

    def _free_name(self, name: str) -> str:
        taken, free, number = {fold(each.name) for each in self.state.characters.values()}, name, 1
        while fold(free) in taken:
            free = f"{name} {(number := number + 1)}"
        return free


def opened(ruleset: Ruleset, mystery: Mystery) -> Scratch:
    """A new game of this mystery, with nobody in it."""
    game = Scratch(new_game(Document(ruleset)), seeded_die(random.Random(0)))
    game.act(lambda play: cases.open_case(play, Document(mystery)))
    return game


def shares(play: Callable[[Die], T], most: int) -> tuple[dict[T, float], int]:
    """The chance of each result of `play`, and the number of trials.

    That is 0 if there were few enough falls of the dice to play them all. Otherwise `most` were drawn.
    """
    chances: dict[T, float] = {}
    waiting: list[list[int]] = [[]]
    for _ in range(most):
        given = waiting.pop()
        result, rolled = with_faces(play, given, 1)
        if 6 ** len(rolled) > most:
            break
        chances[result] = chances.get(result, 0) + 6.0 ** -len(rolled)
        waiting += [[*rolled[:at], face] for at in range(len(given), len(rolled)) for face in range(2, 7)]
        if not waiting:
            return chances, 0
    d6 = seeded_die(random.Random(0))
    return {result: count / most for result, count in Counter(play(d6) for _ in range(most)).items()}, most


def with_faces(play: Callable[[Die], T], given: list[int], later: int) -> tuple[T, list[int]]:
    """The result when the dice show these faces and then always `later`, and every face that was rolled."""
    rolled: list[int] = []

    def d6() -> int:
        rolled.append(given[len(rolled)] if len(rolled) < len(given) else later)
        return rolled[-1]

    return play(d6), rolled
