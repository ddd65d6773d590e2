"""Contests and chases: the sides test in turn, and the first to fail loses."""

from typing import TypeVar

from coreclue.model.attempt import Attempt, ContestRound, Modifier, Side
from coreclue.model.character import Character
from coreclue.model.commands.rolls import Contest
from coreclue.model.errors import Refusal
from coreclue.model.events import Won
from coreclue.model.names import find
from coreclue.model.state import State
from coreclue.rules import conditions, roll, seating
from coreclue.rules.ability_tests import untestable
from coreclue.rules.fights import arms, blows
from coreclue.rules.play import Play, perform

T = TypeVar("T", int, str)


class Round(roll.RollRule[ContestRound], purpose=ContestRound):
    asks = "contest"

    def involves(self) -> tuple[str, ...]:
        return (self.attempt.who, self.purpose.other.who)

    def objection(self, state: State) -> str | None:
        return super().objection(state) or conditions.cannot(
            state.ruleset, state.characters[self.purpose.other.who]
        )

    def must_ask(self, play: Play) -> bool:
        # A chase is told a beat at a time, so even an empty pool waits, unless the GM has its die already.
        return self.most(play.state) > 0 or not (play.by_gm and play.faces)

    def settle(self, play: Play) -> None:
        attempt, other = self.attempt, self.purpose.other
        if not attempt.success:
            play.emit(Won(other.who, over=(attempt.who,)))
            if self.purpose.gun is not None:
                blows.deal(
                    play,
                    other.who,
                    attempt.who,
                    [Modifier("pistol", self.purpose.gun), Modifier("point blank", 2)],
                    "bullet",
                )
            return
        mine = Side(attempt.who, attempt.ability, attempt.difficulty or 0)
        roll.then(play, _turn_of(other, mine, self.purpose.gun).but(forced=attempt.forced))


def _turn_of(side: Side, other: Side, gun: int | None) -> Attempt:
    return Attempt(side.who, side.ability, ContestRound(other, gun), difficulty=side.difficulty)


@perform.register
def contest(command: Contest, play: Play) -> None:
    pair = [play.named(name) for name in command.between]
    if pair[0].id == pair[1].id:
        raise Refusal("malformed", "A contest needs two different characters.")
    if not play.by_gm and play.seat not in (pair[0].id, pair[1].id):
        raise Refusal("forbidden", "You can start only a contest that you are in.")
    first, second = (_side(play, command, pair, character) for character in pair)
    if command.at_once:
        first, second = sorted((first, second), key=lambda side: _opening_rank(play, side))
    if max(first.difficulty, second.difficulty) <= 1:
        raise Refusal("endless", "Nobody can fail at Difficulty 1, so this contest would never end.")
    if not all(character.foe for character in pair):
        play.reveal(first.who, second.who)
    if command.gun and not (play.by_gm and play.ruleset.system.turn_based_fights):
        raise Refusal("forbidden", "Only the GM can put a gun between them, and only in a standard game.")
    owner = next((c for c in pair if find(command.gun or "", c.weapons)), pair[0])
    gun = arms.choose_weapon(play.ruleset, owner, command.gun, None)[1].damage if command.gun else None
    roll.begin(play, _turn_of(first, second, gun))


def _opening_rank(play: Play, side: Side) -> tuple[int, ...]:
    """Who rolls first when both move at once: the lower rating, then a foe, then the player who arrived last."""
    character = play[side.who]
    late, seat = seating.arrival(play.state, character)
    return play.rating(side.who, side.ability), not character.foe, -late, -seat


def _side(play: Play, command: Contest, pair: list[Character], character: Character) -> Side:
    name = _for(play, command.ability, character)
    if name is None:
        raise Refusal("malformed", f"Say which ability {character.name} uses.")
    seen = [c for c in (character, *pair) if (play.by_gm or not c.foe) and c.own(play.ruleset, name)]
    ability = play.ability(seen[0] if seen else character.but(ratings={}), name)
    ability = play.ruleset.answering(character, ability) or ability
    play.object("cannot_test", untestable(play.ruleset, character, ability))
    difficulty = None if command.difficulty is None else _for(play, command.difficulty, character)
    return Side(character.id, ability, roll.USUAL_DIFFICULTY if difficulty is None else difficulty)


def _for(play: Play, value: T | dict[str, T], character: Character) -> T | None:
    if not isinstance(value, dict):
        return value
    return {play.named(name).id: each for name, each in value.items()}.get(character.id)
