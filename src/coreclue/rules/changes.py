"""Applies and words a ruleset's `Change`: what a Drive, a list or a counter's test does to an investigator."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from coreclue.model.character import Character
from coreclue.model.events import PushesChanged, RatingChanged, Remark
from coreclue.model.names import find, listed
from coreclue.model.ruleset import Ruleset
from coreclue.model.setting import ANY_POOL, Change
from coreclue.model.state import State
from coreclue.rules import counters, illness, pools, stitches
from coreclue.rules.effects import hand
from coreclue.rules.play import Play


def _pool_for(ruleset: Ruleset, character: Character, name: str, by: int) -> str | None:
    if name != ANY_POOL:
        return ruleset.answering(character, name)

    def room(ability: str) -> int:
        pool = character.pools[ability]
        return character.ratings[ability] - pool if by > 0 else pool

    return max(filter(ruleset.is_everyday, character.ratings), key=room, default=None)


class _Move(NamedTuple):
    """One number that a change moves."""

    kind: Literal["pool", "rating", "counter", "token"]
    name: str
    asked: int
    # How far it can go just now.
    possible: int
    # They have no such ability.
    lacking: bool = False


def _moves(state: State, character: Character, change: Change) -> Iterator[_Move]:
    ruleset = state.ruleset
    for name, by in change.pools.items():
        if not (pool := _pool_for(ruleset, character, name, by)):
            yield _Move("pool", name, by, 0, lacking=True)
        elif by > 0:
            yield _Move("pool", pool, by, pools.regained(state, character, pool, by))
        else:
            floorless = ruleset.goes_below_zero(pool)
            yield _Move("pool", pool, by, by if floorless else max(by, -character.pool(ruleset, pool)))
    for name, by in change.ratings.items():
        own = character.own(ruleset, name)
        yield _Move(
            "rating", own or name, by, max(by, -character.ratings[own]) if own else 0, lacking=not own
        )
    for name, by in change.counters.items():
        if found := find(name, counters.defined(state)):
            reading = counters.read(state, found, character)
            yield _Move(
                "counter", found, by, counters.bounded(reading.counter, reading.level + by) - reading.level
            )
    if change.pushes and ruleset.switches.pushes:
        yield _Move("token", "Push", change.pushes, max(change.pushes, -character.pushes))
    if change.stitches and ruleset.switches.stitches:
        held = stitches.held(character)
        room = max(min(ruleset.switches.stitches - held, stitches.in_bowl(state)), 0)
        yield _Move("token", "Stitch", change.stitches, max(-held, min(change.stitches, room)))


def apply(play: Play, who: str, change: Change, secretly: bool = False) -> None:
    """The GM is told of any cost that they cannot pay. With `secretly`, only she hears what it says."""
    ruleset, moves = play.ruleset, list(_moves(play.state, play[who], change))
    if change.say:
        play.emit(Remark("secret" if secretly else "said", change.say))
    for name, by in change.pools.items():
        if pool := _pool_for(ruleset, play[who], name, by):
            _change_pool(play, who, pool, by)
    for name, by in change.ratings.items():
        if own := play[who].own(ruleset, name):
            _change_rating(play, who, own, by)
    for name, by in change.counters.items():
        if found := find(name, counters.defined(play.state)):
            counters.move(play, counters.read(play.state, found, play[who]), by)
    for move in (move for move in moves if move.kind == "token" and move.possible):
        if move.name == "Push":
            play.emit(PushesChanged(who, play[who].pushes + move.possible))
        else:
            play.mark(who, "stitches", now := stitches.held(play[who]) + move.possible)
            play.say(f"{play[who].name} now has {_some(now, 'Stitch')}.")
    if change.card:
        hand.deal(play, who, hand.card_called(play.state.deck, change.card))
    if change.condition:
        pools.set_condition(play, who, change.condition, True)
    _tell_shortfalls(play, who, moves)


def _tell_shortfalls(play: Play, who: str, moves: list[_Move]) -> None:
    for move in moves:
        if move.kind == "counter" and move.possible != move.asked:
            play.emit(Remark("warning", f"{move.name} can go no {'higher' if move.asked > 0 else 'lower'}."))
        elif (owed := move.possible - move.asked) > 0:
            debt = f"{play[who].name} owes {_amount(move, owed)}, with none left to lose."
            play.emit(Remark("warning", f"{debt} Name another cost, or let it go."))


def _change_pool(play: Play, who: str, pool: str, by: int) -> None:
    before = play.pool(who, pool)
    if by > 0:
        pools.refresh(play, who, pool, by)
    elif by < 0:
        pools.change_pool(play, who, pool, by, "loss")
        if play.ruleset.track_of(pool) == "stability":
            illness.after_loss(play, who, before)


def _change_rating(play: Play, who: str, ability: str, by: int) -> None:
    before = play.rating(who, ability)
    rating = max(before + by, 0)
    if rating < before:
        play.mark(who, "rating_lost", play[who].marks.get("rating_lost", 0) + before - rating)
    play.emit(RatingChanged(who, ability, rating))
    pools.set_pool(play, who, ability, min(play.pool(who, ability), rating), "case")


def _some(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 'es'}"


def _amount(move: _Move, points: int) -> str:
    if move.kind == "token":
        return _some(points, move.name)
    return f"{points} off the {move.name} rating" if move.kind == "rating" else f"{points} {move.name}"


def _words(move: _Move) -> str:
    gain, points = move.asked > 0, abs(move.possible)
    if move.kind == "counter":
        return f"{'raise' if gain else 'lower'} {move.name} by {points}" if points else ""
    if move.kind == "rating" and gain:
        return f"add {points} to the {move.name} rating"
    verb = {"pool": ("lose", "regain"), "rating": ("take", "add"), "token": ("lose", "gain")}[move.kind][gain]
    if move.possible == move.asked:
        return f"{verb} {_amount(move, points)}"
    why = "the most possible now" if gain else "all that is left" if points else "none left to lose"
    return f"{verb} {_amount(move, points)} ({why})"


def describe(state: State, character: Character, change: Change, in_full: bool = False) -> str:
    """What it would do now, such as "lose 2 Stability"; or with `in_full`, what the rule asks for.

    Its player may read it, so it leaves out secret counters.
    """
    ruleset = state.ruleset
    parts = [
        words
        for move in _moves(state, character, change)
        if move.asked and not move.lacking
        if not (move.kind == "counter" and counters.defined(state)[move.name].secret)
        if (words := _words(move._replace(possible=move.asked) if in_full else move))
    ]
    parts += [f"take {change.card}"] if change.card else []
    parts += [f"become {ruleset.conditions[change.condition].label}"] if change.condition else []
    return listed(parts)
