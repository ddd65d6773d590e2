"""Counters: what anyone may see of the public ones, and the GM's controls for them all."""

from coreclue.model.character import Character
from coreclue.model.setting import Counter
from coreclue.model.state import State
from coreclue.rules import counter_tests, counters
from coreclue.rules.counters import Reading
from coreclue.views.base import View


class CounterView(View):
    name: str
    level: int
    most: int | None
    group: str
    description: str
    # If it is a pool, how much can be spent; otherwise None.
    spendable: int | None


class CounterTestView(View):
    title: str
    difficulty: int
    abilities: list[str]
    due: bool


class GmCounterView(View):
    name: str
    # The character whose own it is, if anyone's.
    who: str | None
    level: int
    rules: Counter
    # What happens now that it has reached a bound.
    at_bound: str
    test: CounterTestView


def _shown(reading: Reading) -> CounterView:
    counter = reading.counter
    spendable = counters.spendable(reading) if counter.pool else None
    return CounterView(
        reading.name, reading.level, counter.most, counter.group, counter.description, spendable
    )


def public_counters(state: State) -> list[CounterView]:
    """The party's and the case's counters that are not secret."""
    return [_shown(each) for each in counters.shared(state)]


def player_counters(state: State, me: Character) -> list[CounterView]:
    return [*public_counters(state), *map(_shown, counters.held_by(state, me))]


def gm_counters(state: State) -> list[GmCounterView]:
    own = (
        each for character in state.characters.values() for each in counters.held_by(state, character, True)
    )
    return [
        GmCounterView(
            each.name,
            each.holder.name if each.holder else None,
            each.level,
            each.counter,
            counters.at_bound(each),
            CounterTestView(
                counter_tests.title(each),
                counter_tests.difficulty(each),
                [state.ruleset.ability(name).name for name in counter_tests.rules_of(each).abilities],
                counter_tests.is_due(state, each),
            ),
        )
        for each in (*counters.shared(state, secrets=True), *own)
    ]
