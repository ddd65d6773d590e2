"""Running away and reloading."""

from coreclue.model.attempt import Attempt, ContestRound, Modifier, Reloading, RunAway, Side
from coreclue.model.commands.standard import Flee, Reload
from coreclue.model.errors import Refusal
from coreclue.model.events import FightChanged
from coreclue.rules import attendance, conditions, pools, roll
from coreclue.rules.ability_tests import untestable
from coreclue.rules.fights import ammunition, arms, blows, turns
from coreclue.rules.play import Play, perform

RELOAD_DIFFICULTY = BASE_ESCAPE = BLOCK_COST = 3


class Running(roll.RollRule[RunAway], purpose=RunAway):
    def involves(self) -> tuple[str, ...]:
        return (self.attempt.who, *self.purpose.foes, *filter(None, [self.purpose.blocker]))

    def settle(self, play: Play) -> None:
        _get_away(play, self.attempt.who, self.attempt.ability, self.purpose, bool(self.attempt.success))


def _get_away(play: Play, who: str, ability: str, run: RunAway, clean: bool) -> None:
    """Settles an escape. A clean break makes the pursuer roll first in the chase; otherwise the hardest hitter strikes."""
    dodge = play.ruleset.roles.dodge
    # The fight goes on while the runner chooses a spend, so some may have dropped since.
    run = run.but(foes=tuple(foe for foe in run.foes if not conditions.cannot(play.ruleset, play[foe])))
    can_block = run.blocker and not conditions.cannot(play.ruleset, play[run.blocker])
    if not clean and can_block and play.pool(run.blocker, dodge) >= BLOCK_COST:
        play.reveal(run.blocker)
        pools.change_pool(play, run.blocker, dodge, -BLOCK_COST, "spend")
        play.say(f"{play[run.blocker].name} bars {play[who].name}’s way.")
        turns.has_acted(play, who)
        return
    if not clean and run.foes:
        armed = [
            (foe, *arms.choose_weapon(play.ruleset, play[foe], name, None))
            for foe in run.foes
            for name in (*play[foe].weapons,) or (None,)
        ]
        foe, name, weapon = max(armed, key=lambda each: each[2].damage)
        blows.deal(play, foe, who, [Modifier(name, weapon.damage)], weapon.harm)
    if conditions.cannot(play.ruleset, play[who], "fight"):
        return
    play.say(f"{play[who].name} breaks away.")
    if fight := play.state.fight:
        play.emit(FightChanged(fight.but(order=tuple(id for id in fight.order if id != who))))
    if not run.foes:
        return
    chaser = max(run.foes, key=lambda foe: play.pool(foe, dodge))
    sides = [
        Side(who, ability, roll.USUAL_DIFFICULTY),
        Side(chaser, play.ability(play[chaser], dodge), roll.USUAL_DIFFICULTY),
    ]
    first, second = reversed(sides) if clean else sides
    roll.then(play, Attempt(first.who, first.ability, ContestRound(second), difficulty=first.difficulty))


@perform.register
def flee(command: Flee, play: Play) -> None:
    runner, fight, roles = play.actor(command.who), play.state.fight, play.ruleset.roles
    if (command.foes or command.blocker) and not play.by_gm:
        raise Refusal("forbidden", "Only the GM says who is in the way.")
    fighting = [play[id] for id in fight.order] if fight else play.state.characters.values()
    foes = attendance.called(play, play.actors(command.foes)) or [
        c for c in fighting if c.foe != runner.foe and not c.hidden and turns.standing(play.state, c)
    ]
    if not foes or runner in foes:
        raise Refusal("too_few", f"{runner.name} has nobody to run from.")
    play.object("cannot_act", turns.lost_turn(play.state, runner))
    play.reveal(runner.id, *(foe.id for foe in foes))
    ability = play.ability(
        runner,
        max(filter(None, (roles.dodge, roles.fleeing)), key=lambda name: runner.pool(play.ruleset, name)),
    )
    run = RunAway(tuple(foe.id for foe in foes), play.named(command.blocker).id if command.blocker else "")
    if untestable(play.ruleset, runner, ability):
        play.object("cannot_act", conditions.cannot(play.ruleset, runner))
        _get_away(play, runner.id, ability, run, clean=False)
    else:
        roll.begin(
            play, Attempt(runner.id, ability, run, difficulty=BASE_ESCAPE + len(foes), spend=command.spend)
        )


class Loading(roll.RollRule[Reloading], purpose=Reloading):
    def settle(self, play: Play) -> None:
        """The gun is loaded either way, but a failure takes the rest of the round."""
        ammunition.refill(play, self.attempt.who)
        (conditions.lose if self.attempt.success else conditions.gain)(play, self.attempt.who, "empty")


@perform.register
def reload(command: Reload, play: Play) -> None:
    shooter = play.actor(command.who)
    play.object("cannot_act", turns.lost_turn(play.state, shooter))
    ability = play.ability(shooter, play.ruleset.roles.shooting)
    roll.begin(
        play, Attempt(shooter.id, ability, Reloading(), difficulty=RELOAD_DIFFICULTY, spend=command.spend)
    )
