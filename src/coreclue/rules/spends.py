"""Points paid for a benefit, with no roll."""

from coreclue.model.commands.rolls import Spend
from coreclue.model.errors import Refusal
from coreclue.rules import conditions, illness, pools
from coreclue.rules.effects import aid
from coreclue.rules.effects.happening import Happening
from coreclue.rules.fights import turns
from coreclue.rules.healing import heals
from coreclue.rules.play import Play, perform
from coreclue.rules.stability import hold_together


@perform.register
def spend(command: Spend, play: Play) -> None:
    character = play.actor(command.who)
    ability = play.ability(character, command.ability)
    patient, treats = aid.aimed_at(play, command.patient, command.card)
    if play.ruleset.system.dice_ratings or (
        play.ruleset.switches.pushes and play.ruleset.ability(ability).investigative
    ):
        raise Refusal(
            "no_pools", f"{ability} has no points to spend in this game. Pushes buy benefits instead."
        )
    if patient and command.points:
        play.object("cannot_act", turns.lost_turn(play.state, character))
    if command.points:
        spend_points(play, character.id, ability, command.points)
    else:
        play.tell(character.id, f"{character.name} uses {ability}.")
    if (
        patient
        and patient.has("mentally_ill")
        and heals(play.ruleset, ability) == "stability"
        and command.points >= illness.LUCIDITY_COST
    ):
        conditions.gain(play, patient.id, "lucid")
    if patient and command.points:
        aid.give(
            play,
            Happening(
                "aid",
                who=(patient.id,),
                ability=ability,
                healer=character.id,
                treats=treats,
                points=command.points,
            ),
        )
    play.spotlight(character.id)
    if patient and command.points:
        turns.has_acted(play, character.id)


def spend_points(play: Play, who: str, ability: str, points: int) -> None:
    investigative = play.ruleset.ability(ability).investigative
    play.object(
        "cannot_act",
        conditions.cannot(play.ruleset, play[who], "investigative_spend" if investigative else "act"),
    )
    pools.check_funds(play, who, ability, points)
    if not (investigative and hold_together(play, who, ability, points)):
        pools.pay_for_benefit(play, who, ability, points)
