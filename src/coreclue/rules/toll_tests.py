"""Toll tests: roll first, then pay exactly the shortfall or fail."""

from coreclue.model.attempt import Attempt, PayToll
from coreclue.model.commands.rolls import Answer
from coreclue.model.commands.standard import TollTest
from coreclue.model.errors import Refusal
from coreclue.model.state import State
from coreclue.rules import pools, roll
from coreclue.rules.ability_tests import testers
from coreclue.rules.fights import turns
from coreclue.rules.play import Play, perform

USUAL_TOLL = 6


class Toll(roll.RollRule[PayToll], purpose=PayToll):
    def most(self, state: State) -> int:
        """Nothing is spent before the roll."""
        return super().most(state) if self.attempt.faces else 0

    def after_roll(self, play: Play) -> None:
        turns.end_if_taken(play, self.attempt)

    def react(self, play: Play) -> bool:
        attempt, shortfall = self.attempt, -self.attempt.margin
        if not 0 < shortfall <= self.most(play.state):
            return True
        play.tell(attempt.who, f"{play[attempt.who].name} rolls {attempt.die}, and is {shortfall} short.")
        play.ask("toll_test", attempt.who, attempt)
        return False

    def resume(self, play: Play, answer: Answer) -> Attempt:
        if not self.attempt.faces:
            return super().resume(play, answer)
        if not isinstance(answer.pay, bool):
            raise Refusal("wrong_choice", "Say whether or not they pay the toll.")
        paid = max(-self.attempt.margin, 0) if answer.pay else 0
        pools.pay(play, self.attempt.who, self.attempt.ability, paid, "roll")
        return self.attempt.but(spend=paid)


@perform.register
def toll_test(command: TollTest, play: Play) -> None:
    difficulty = USUAL_TOLL if command.difficulty is None else command.difficulty
    for character, ability in testers(play, command.who, command.ability):
        takes_turn = turns.is_their_action(play.state, character.id, ability)
        play.object("cannot_act", turns.lost_turn(play.state, character) if takes_turn else None)
        roll.begin(
            play, Attempt(character.id, ability, PayToll(), difficulty=difficulty, takes_turn=takes_turn)
        )
