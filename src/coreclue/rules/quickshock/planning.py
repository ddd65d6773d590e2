"""Planning an attack or a defence with Insurgency, for a bonus to everyone's next fight."""

from coreclue.model.attempt import Attempt, CardTest, Modifier
from coreclue.model.commands.cards import PlanFight
from coreclue.model.effect import Action, Condition, Rule, Trigger
from coreclue.model.errors import Refusal
from coreclue.model.steps import Steps
from coreclue.rules import pushes, roll
from coreclue.rules.play import Play, perform

# The Difficulty of attacking each kind of site, and of defending it.
DIFFICULTIES = {"civilian": (4, 6), "military": (5, 5), "ultra-secure": (6, 4)}
PUSH_BONUS = 4
# A margin of this or more earns +2, and any other success +1.
BIG_MARGIN = 3


def _bonus(melee: str, size: int) -> tuple[Action, ...]:
    fight_ends = Trigger(at="fight end", by="anyone")
    return (Action(start=Rule(modify=size, of=(melee,), to="everyone", stacks=False, until=fight_ends)),)


@perform.register
def plan_fight(command: PlanFight, play: Play) -> None:
    planner, rules = play.named(command.who), play.ruleset.quickshock
    if not rules.planner or planner.foe:
        raise Refusal(
            "not_in_ruleset", "A fight is planned by an investigator, in a game that has Insurgency."
        )
    if command.push and not command.defending:
        raise Refusal("malformed", f"A {rules.planner_push} Push helps only with a defence.")
    pushed = command.push and pushes.make_push(play, planner.id, play.ability(planner, rules.planner_push))
    melee = play.ruleset.roles.melee
    reward = Action(
        when=Condition(number="margin", at_least=BIG_MARGIN),
        then=_bonus(melee, 2),
        otherwise=_bonus(melee, 1),
    )
    purpose = CardTest(
        Steps(planner.id, (), "The plan"), (reward, Action(say="Tell everyone how it will go."))
    )
    attempt = Attempt(
        planner.id,
        play.ability(planner, rules.planner),
        purpose,
        difficulty=DIFFICULTIES[command.site][command.defending],
        spend=command.spend,
        bonuses=(Modifier(f"{rules.planner_push} Push", PUSH_BONUS),) * pushed,
    )
    roll.begin(play, attempt)
