"""The turn order. It keeps count and never stops anyone: an attack out of turn is the GM's to allow."""

from coreclue.model.character import Character
from coreclue.model.commands.fights import EndFight, JoinFight, MoveTurn, NextTurn, StartFight
from coreclue.model.errors import Refusal
from coreclue.model.events import FightChanged, QuickFightChanged, Remark
from coreclue.model.state import Fight, State
from coreclue.rules import conditions, wounds
from coreclue.rules.play import Play, perform


def standing(state: State, character: Character) -> bool:
    return not conditions.cannot(state.ruleset, character, "fight")


def whose_turn(state: State) -> str | None:
    fight = state.fight
    waiting = (id for id in fight.order if id not in fight.acted) if fight else ()
    return next((id for id in waiting if standing(state, state.characters[id])), None)


def has_acted(play: Play, who: str) -> None:
    fight = play.state.fight
    if fight and whose_turn(play.state) == who:
        play.emit(FightChanged(fight.but(acted=(*fight.acted, who))))


def keep_order(play: Play) -> None:
    """Begins a new round once everyone still standing has acted."""
    fight = play.state.fight
    if fight and fight.acted and whose_turn(play.state) is None:
        play.emit(FightChanged(fight.but(round=fight.round + 1, acted=())))


def _fight(play: Play) -> Fight:
    if play.state.fight is None:
        raise Refusal("no_fight", "No fight is going on. Start one first.")
    return play.state.fight


@perform.register
def start_fight(command: StartFight, play: Play) -> None:
    if play.state.fight:
        raise Refusal(
            "fight_going_on", "A fight is going on already. End it, or bring the newcomers into it."
        )
    fighters = play.actors(command.who) or _everyone(play.state)
    if len(fighters) < 2:
        raise Refusal("too_few", "A fight needs at least two who can fight. Add a foe first.")
    party, foes = [c for c in fighters if not c.foe], [c for c in fighters if c.foe]
    order = party + foes if _party_leads(play, party, foes) else foes + party
    wounds.end_incident(play)
    play.emit(FightChanged(Fight(tuple(character.id for character in order))))
    play.reveal(*(foe.id for foe in foes))


def _everyone(state: State) -> list[Character]:
    """Foes kept hidden for later stay out of it, unless there are no others."""
    able = [character for character in state.characters.values() if standing(state, character)]
    seen = [character for character in able if not character.hidden]
    return seen if any(character.foe for character in seen) else able


def _party_leads(play: Play, party: list[Character], foes: list[Character]) -> bool:
    """The side with the best combat rating. The party takes ties, except in a duel with guns."""
    if not party or not foes:
        return True
    roles = play.ruleset.roles
    ours, theirs = (
        max(play.rating(c.id, ability) for c in side for ability in (roles.melee, roles.shooting))
        for side in (party, foes)
    )
    gun_duel = len(party) == len(foes) == 1 and play.rating(party[0].id, roles.melee) < ours
    return ours > theirs or (ours == theirs and not gun_duel)


@perform.register
def join_fight(command: JoinFight, play: Play) -> None:
    for newcomer in play.actors(command.who):
        fight = _fight(play)
        if newcomer.id in fight.order:
            raise Refusal("in_fight", f"{newcomer.name} is in the fight already.")
        play.reveal(newcomer.id)
        play.emit(FightChanged(fight.but(order=(*fight.order, newcomer.id))))
        play.emit(Remark("said", f"{newcomer.name} joins the fight."))


@perform.register
def next_turn(command: NextTurn, play: Play) -> None:
    _fight(play)
    who = whose_turn(play.state)
    if who is None:
        raise Refusal("too_few", "Nobody is left standing. End the fight.")
    play.emit(Remark("secret", f"{play[who].name}’s turn is over."))
    has_acted(play, who)


@perform.register
def move_turn(command: MoveTurn, play: Play) -> None:
    fight, mover = _fight(play), play.named(command.who)
    if mover.id not in fight.order:
        raise Refusal("not_in_fight", f"{mover.name} is not in the fight.")
    order = [id for id in fight.order if id != mover.id]
    order.insert(command.position - 1, mover.id)
    play.emit(FightChanged(fight.but(order=tuple(order))))
    play.emit(Remark("secret", f"{mover.name} moves to place {order.index(mover.id) + 1} in the order."))


@perform.register
def end_fight(command: EndFight, play: Play) -> None:
    if not play.state.quick:
        _fight(play)
    stop_fighting(play)


def stop_fighting(play: Play) -> None:
    if play.state.fight:
        play.emit(FightChanged(None))
    if play.state.quick:
        play.emit(QuickFightChanged(None))
    wounds.end_incident(play)
