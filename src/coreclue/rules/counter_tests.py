"""Tests whose Difficulty follows a counter."""

from coreclue.model.attempt import AgainstCounter, Attempt
from coreclue.model.character import Character
from coreclue.model.commands.setting import TestCounter
from coreclue.model.errors import Refusal
from coreclue.model.events import CounterChanged, Remark
from coreclue.model.ruleset import Ruleset
from coreclue.model.setting import CounterTest
from coreclue.model.state import State
from coreclue.rules import changes, counters, roll
from coreclue.rules.ability_tests import testers
from coreclue.rules.counters import Reading
from coreclue.rules.play import Play, perform


def rules_of(reading: Reading) -> CounterTest:
    """Any counter can be tested against, with its level as the Difficulty."""
    return reading.counter.test or CounterTest()


def title(reading: Reading) -> str:
    return rules_of(reading).name or f"{reading.name} test"


def difficulty(reading: Reading) -> int:
    test = rules_of(reading)
    return test.difficulty + test.each_point * reading.level


def is_due(state: State, reading: Reading) -> bool:
    """Whether its regular test has yet to be made, and could be failed."""
    made = counters.tally_of(state, reading.name).tested or state.case.ended
    waiting = (each.paused.purpose for each in state.prompts.values() if isinstance(each.paused, Attempt))
    called = any(isinstance(each, AgainstCounter) and each.counter == reading.name for each in waiting)
    return bool(rules_of(reading).each) and difficulty(reading) > 1 and not (made or called)


def best_ability(ruleset: Ruleset, character: Character, test: CounterTest) -> str | None:
    """Their fullest pool among the test's usual abilities."""
    theirs = filter(None, (ruleset.answering(character, name) for name in test.abilities))
    return max(theirs, key=character.pools.__getitem__, default=None)


class Against(roll.RollRule[AgainstCounter], purpose=AgainstCounter):
    def reading(self, state: State) -> Reading:
        return counters.read(state, self.purpose.counter, state.characters[self.attempt.who])

    def difficulty(self, state: State) -> int | None:
        """It follows the counter while the test waits, unless the GM has removed that."""
        gone = self.purpose.counter not in counters.defined(state)
        return self.attempt.difficulty if gone else difficulty(self.reading(state))

    def settle(self, play: Play) -> None:
        if self.purpose.counter in counters.defined(play.state):
            reading = self.reading(play.state)
            test = rules_of(reading)
            _note_tested(play, reading.name)
            change = test.success if self.attempt.success else test.failure
            changes.apply(play, self.attempt.who, change, secretly=reading.secret)


def _note_tested(play: Play, name: str) -> None:
    play.emit(CounterChanged(name, counters.tally_of(play.state, name).but(tested=True)))


@perform.register
def test_counter(command: TestCounter, play: Play) -> None:
    name = counters.called(play.state, command.counter)
    if not command.who:
        if not is_due(play.state, reading := counters.read(play.state, name)):
            raise Refusal("malformed", f"Say who makes the {title(reading)}.")
        _note_tested(play, name)
        play.emit(Remark("secret", f"No {title(reading)} this time."))
        return
    tester = play.named(command.who)
    reading = counters.read(play.state, name, tester)
    ability = command.ability or best_ability(play.ruleset, tester, rules_of(reading))
    if not ability:
        raise Refusal("malformed", f"Say which ability {tester.name} uses for the {title(reading)}.")
    [(tester, ability)] = testers(play, command.who, ability)
    secret = reading.secret or tester.foe
    play.emit(Remark("secret" if secret else "said", f"{tester.name} makes the {title(reading)}."))
    purpose = AgainstCounter(name, secret)
    roll.begin(
        play, Attempt(tester.id, ability, purpose, difficulty=difficulty(reading), spend=command.spend)
    )
