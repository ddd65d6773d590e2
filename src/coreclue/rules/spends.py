"""Points paid for a benefit, with no roll."""

from coreclue.model.commands.rolls import Spend
from coreclue.model.events import Remark
from coreclue.rules import conditions, pools
from coreclue.rules.play import Play, perform
from coreclue.rules.stability import hold_together


@perform.register
def spend(command: Spend, play: Play) -> None:
    character = play.actor(command.who)
    ability = play.ability(character, command.ability)
    if command.points:
        spend_points(play, character.id, ability, command.points)
    else:
        play.emit(Remark("secret" if character.foe else "said", f"{character.name} uses {ability}."))
    play.spotlight(character.id)


def spend_points(play: Play, who: str, ability: str, points: int) -> None:
    investigative = play.ruleset.ability(ability).investigative
    play.object(
        "cannot_act",
        conditions.cannot(play.ruleset, play[who], "investigative_spend" if investigative else "act"),
    )
    pools.pay(play, who, ability, points)
    if investigative:
        hold_together(play, who)
