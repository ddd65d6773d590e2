"""Damage, and staying conscious."""

from coreclue.model.attempt import Attempt, StayConscious
from coreclue.model.commands.fights import Damage
from coreclue.model.events import Marked
from coreclue.model.state import State
from coreclue.rules import conditions, pools, roll
from coreclue.rules.effects import active_rules
from coreclue.rules.effects.happening import mark
from coreclue.rules.play import Play, perform


class Consciousness(roll.RollRule[StayConscious], purpose=StayConscious):
    asks = "consciousness"
    strains = True

    def difficulty(self, state: State) -> int:
        return -state.characters[self.attempt.who].pool(state.ruleset, self.attempt.ability)

    def objection(self, state: State) -> str | None:
        return super().objection(state) or (
            "There is nothing to roll for." if self.difficulty(state) <= 0 else None
        )

    def settle(self, play: Play) -> None:
        if not self.attempt.success:
            conditions.gain(play, self.attempt.who, "unconscious")
        elif self.attempt.spend:
            before = play.pool(self.attempt.who, self.attempt.ability) + self.attempt.spend
            check_consciousness(play, self.attempt.who, before, wounded=False)


@perform.register
def damage(command: Damage, play: Play) -> None:
    wound(play, play.named(command.who).id, command.points)


def wound(play: Play, who: str, points: int) -> None:
    """Takes damage from Health. Falling below 0 or into a serious wound calls for one Consciousness roll."""
    track = play.ruleset.tracks["health"]
    health = play.ability(play[who], track.ability)
    if points == 0:
        return
    before = play.pool(who, health)
    if "incident" not in play[who].marks:
        play.emit(Marked(who, "incident", 1))
        play.emit(Marked(who, "health_before", before))
    pools.change_pool(play, who, health, -points, "damage")
    if play[who].has("stabilized"):
        pools.set_condition(play, who, "stabilized", False)
    check_consciousness(play, who, before)
    mark(play, "wounded", who)


def check_consciousness(play: Play, who: str, before: int, wounded: bool = True) -> None:
    """Calls for the roll if Health has crossed a line since `before`, whether by a wound or by straining."""
    track = play.ruleset.tracks["health"]
    health = play.ability(play[who], track.ability)
    now, lines = play.pool(who, health), (-1, track.bands.get("seriously_wounded", -1))
    crossed = any(now <= line < before for line in lines)
    due = crossed or (wounded and play.ruleset.switches.consciousness_every_wound and now < 0)
    unfeeling = active_rules.banned_by(play.state, play[who], "feeling")
    asked = any(p.kind == "consciousness" and p.who == who for p in play.state.prompts.values())
    if due and not (asked or unfeeling or conditions.cannot(play.ruleset, play[who])):
        roll.advance(play, Attempt(who, health, StayConscious()))


def end_incident(play: Play) -> None:
    """Makes later wounds count as a new fight or hazard, which sets how far a medic can heal them."""
    for who in list(play.state.characters):
        play.mark(who, "incident", None)
