"""One run's game, dice and players, and its record of what happens."""

import random

from coreclue.model.character import Character
from coreclue.model.commands import Command
from coreclue.model.errors import Refusal
from coreclue.model.state import State
from coreclue.odds.scratch import Scratch, seeded_die
from coreclue.odds.stand_ins import STYLES, answer_all
from coreclue.rehearsal.plan import Plan
from coreclue.rehearsal.tally import Moment, Tally
from coreclue.rules import attendance, conditions

# Time at the table for each command, so that a case takes about an evening.
SECONDS_A_COMMAND = 60


class Stage:
    def __init__(self, plan: Plan, seed: int, number: int, tally: Tally) -> None:
        self.plan, self.tally = plan, tally
        self.chance = random.Random(f"{seed} {number}")
        self.game = Scratch(plan.state, seeded_die(self.chance), SECONDS_A_COMMAND)
        self.style = STYLES[number % len(STYLES)]
        self.in_the_spotlight: set[str] = set()

    @property
    def state(self) -> State:
        return self.game.state

    def able(self) -> list[Character]:
        """The investigators who are here and can act."""
        return [
            each for each in attendance.present(self.state) if not conditions.cannot(self.state.ruleset, each)
        ]

    def do(self, command: Command) -> bool:
        """Plays it and answers what it asks. If the rules refuse, the report says so."""
        try:
            self.game.do(command)
        except Refusal as refusal:
            self.cannot(refusal.message)
            return False
        self.answer()
        return True

    def tries(self, command: Command) -> bool:
        """As `do`, for something that they need not be able to do."""
        done = self.game.tries(command)
        self.answer()
        return done

    def answer(self) -> None:
        for prompt in answer_all(self.game, self.style):
            self.cannot(f"A stand-in had no answer to a question ({prompt.kind.replace('_', ' ')}).")

    def cannot(self, why: str) -> None:
        scene = self.state.scene(self.state.case.here[-1]) if self.state.case.here else None
        self.tally.not_played[f'In "{scene.title}": {why}' if scene else why] += 1

    def spotlight(self, who: Character, moment: Moment) -> None:
        self.tally.moments[who.id, moment] += 1
        self.in_the_spotlight.add(who.id)

    def is_willing(self) -> bool:
        """Whether they pay for something optional, this time."""
        return self.chance.random() < self.style.generosity
