"""Stability tests, and the roll that a Shaken character makes to spend."""

from coreclue.model.attempt import Attempt, HoldTogether, RiskLoss
from coreclue.model.commands.rolls import StabilityTest
from coreclue.model.errors import Refusal
from coreclue.model.events import Marked
from coreclue.model.state import State
from coreclue.rules import conditions, pools, roll
from coreclue.rules.play import Play, perform
from coreclue.rules.tests import testers


class Loss(roll.RollRule[RiskLoss], purpose=RiskLoss):
    asks = "stability"

    def settle(self, play: Play) -> None:
        """Under the scene cap, a failure costs only what it adds to the scene's worst so far."""
        if self.attempt.success:
            return
        who, loss = self.attempt.who, self.purpose.loss
        if play.ruleset.switches.stability_scene_cap:
            already = play[who].marks.get("scene_loss", 0)
            play.emit(Marked(who, "scene_loss", max(loss, already)))
            loss = max(loss - already, 0)
        pools.change_pool(play, who, self.attempt.ability, -loss, "loss")


@perform.register
def stability_test(command: StabilityTest, play: Play) -> None:
    track = play.ruleset.tracks.get("stability")
    if track is None:
        raise Refusal("not_in_ruleset", "This game has no Stability tests.")
    difficulty = roll.USUAL_DIFFICULTY if command.difficulty is None else command.difficulty
    for character, ability in testers(play, command.who, track.ability):
        purpose = RiskLoss(command.loss)
        roll.begin(play, Attempt(character.id, ability, purpose, difficulty=difficulty, spend=command.spend))


class Composure(roll.RollRule[HoldTogether], purpose=HoldTogether):
    """The spend has happened already: failing only colours how it is played."""

    asks = "hold_together"
    strains = True

    def difficulty(self, state: State) -> int:
        return -state.characters[self.attempt.who].pool(state.ruleset, self.attempt.ability)

    def objection(self, state: State) -> str | None:
        return super().objection(state) or (
            "There is nothing to roll for." if self.difficulty(state) <= 1 else None
        )


def hold_together(play: Play, who: str) -> None:
    track = play.ruleset.tracks.get("stability")
    if track and play.pool(who, track.ability) < -1 and not conditions.cannot(play.ruleset, play[who]):
        roll.advance(play, Attempt(who, play.ability(play[who], track.ability), HoldTogether()))
