"""Investigators fighting each other."""

from typing import Literal

from coreclue.model.commands.cards import Brawl
from coreclue.model.effect import Action
from coreclue.model.errors import Refusal
from coreclue.model.events import Concluded, QuickFightChanged
from coreclue.model.names import find, listed
from coreclue.model.state import QuickFight, Turn
from coreclue.model.steps import Steps
from coreclue.rules import attendance, roll
from coreclue.rules.effects import hand, running
from coreclue.rules.effects.happening import mark
from coreclue.rules.play import Play, perform
from coreclue.rules.quickshock import aftermath, commitments, opposition
from coreclue.rules.quickshock.commitments import current

Side = Literal["aggressor", "defender"]

TOLL = 3
SURVIVING = GUILT = 6
_NOT_FOR = {
    "aggressor": ("escape", "gain surrender", "beat up", "topple"),
    "defender": ("overrun", "gain surrender", "beat up", "topple"),
}


@perform.register
def brawl(command: Brawl, play: Play) -> None:
    aims: dict[Side, str] = {"aggressor": command.attack, "defender": command.defence}
    aims = {side: opposition.objective_called(play.state, aim) for side, aim in aims.items()}
    sides: dict[Side, dict[str, str]] = {"aggressor": command.aggressors, "defender": command.defenders}
    weapons, turns = play.ruleset.quickshock.weapon_cards, {}
    for side, armed in sides.items():
        others = len(command.aggressors) + len(command.defenders) - len(armed)
        lone_captive = side == "defender" and aims[side] == "escape with a captive" and others < 2
        if aims[side] in _NOT_FOR[side] or lone_captive:
            play.object("wrong_objective", f"The {side}s cannot aim to {aims[side]}.")
        disadvantage = max(command.advantage * (1 if side == "defender" else -1), 0)
        difficulty = (
            roll.USUAL_DIFFICULTY + 2 * (aims[side] == "kill") + max(others - len(armed), 0) + disadvantage
        )
        for name, weapon in armed.items():
            fighter, known = play.named(name), find(weapon, weapons)
            if known is None:
                raise Refusal(
                    "unknown_weapon", f"A weapon here is {listed(list(weapons), 'or')}, not {weapon}."
                )
            if fighter.foe or fighter.id in turns or not others:
                raise Refusal("malformed", "Each side needs investigators of its own.")
            play.object("cannot_act", opposition.can_fight(play.state, fighter))
            turns[fighter.id] = Turn(
                play.ability(fighter, play.ruleset.roles.melee), difficulty, side=side, weapon=known
            )
    if not turns:
        raise Refusal("too_few", "Each side needs investigators of its own.")
    commitments.open_fight(
        play, QuickFight(aims["aggressor"], turns, defence=aims["defender"], compelled=command.compelled)
    )
    for name, spend in (command.spends or {}).items():
        if play.named(name).id not in turns:
            raise Refusal("not_in_fight", f"{name} is on neither side.")
        commitments.commit(play, play.named(name).id, spend)
    commitments.ask_the_rest(play)


def resolve(play: Play) -> None:
    fighters = list(current(play).turns)
    mark(play, "fight start", *fighters)
    margins = {who: commitments.take_turn(play, who) for who in fighters}
    fight = current(play)
    attack = [margins[who] for who in fighters if fight.turns[who].side == "aggressor"]
    lead = sum(attack) - (sum(margins.values()) - sum(attack))
    won = lead > 0 and any(margin >= 0 for margin in attack)
    stalemate = all(margin < 0 for margin in margins.values())
    play.emit(QuickFightChanged(fight.but(over=True, victory=won, total=lead, mourning=not stalemate)))
    play.emit(Concluded(lead, victory=won))
    play.say(
        "Nobody lands a blow: a stalemate."
        if stalemate
        else f"The {'aggressors' if won else 'defenders'} get their way."
    )
    mark(play, "fight end", *fighters)
    if stalemate:
        return
    for who in fighters:
        _deal_harm(play, fight, who, winner=(fight.turns[who].side == "aggressor") == won)


def _deal_harm(play: Play, fight: QuickFight, who: str, winner: bool) -> None:
    """Deals one fighter their card, Toll or test to survive, by the weapon of the opponent who did best."""
    turn = fight.turns[who]
    rivals = [other for other in fight.turns.values() if other.side != turn.side]
    mark(play, "fight won" if winner else "fight lost", who)
    if not rivals:
        return
    minor, major = play.ruleset.quickshock.weapon_cards[
        max(rivals, key=lambda rival: rival.margin or 0).weapon
    ]
    card = hand.card_called(play.state.deck, minor if (turn.margin or 0) >= 0 else major)
    if winner:
        aftermath.charge_toll(play, who, TOLL, card)
    elif (fight.defence if turn.side == "aggressor" else fight.objective) == "kill":
        health = play.ruleset.tracks["health"].ability
        surviving = Action(
            test=health,
            difficulty=SURVIVING,
            success=(Action(gain=(major,)),),
            failure=(Action(simply="die"),),
        )
        running.run(play, Steps(who, (surviving,), "A killing blow"))
    else:
        hand.deal(play, who, card, major=(turn.margin or 0) < 0)


def call_guilt_tests(play: Play) -> None:
    """Calls the survivors' Composure tests if someone died, once no fighter has a prompt left."""
    fight = play.state.quick
    if (
        not fight
        or not fight.mourning
        or any(prompt.who in fight.turns for prompt in play.state.prompts.values())
    ):
        return
    play.emit(QuickFightChanged(fight.but(mourning=False)))
    dead = [turn.side for who, turn in fight.turns.items() if play[who].has("dead")]
    if not dead:
        return
    for who, turn in fight.turns.items():
        assert turn.side
        if not attendance.takes_part(play.state, play[who]):
            continue
        blame = 1 + ("defender" in dead) if turn.side == "aggressor" else "aggressor" in dead
        difficulty = GUILT + 2 * (len(dead) - 1) + blame - 2 * fight.compelled
        minor, major = ((Action(gain=(name,)),) for name in play.ruleset.quickshock.guilt_cards[turn.side])
        guilt = Action(
            test=play.ruleset.tracks["stability"].ability, difficulty=difficulty, success=minor, failure=major
        )
        running.run(play, Steps(who, (guilt,), "A comrade’s death"))
