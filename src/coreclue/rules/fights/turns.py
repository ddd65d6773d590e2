"""The turn order. It keeps count and never stops anyone: acting out of turn uses up that round's turn."""

from itertools import groupby

from coreclue.model.attempt import Attempt
from coreclue.model.character import Character
from coreclue.model.commands.fights import EndFight, JoinFight, MoveTurn, NextTurn, StartFight
from coreclue.model.errors import Refusal
from coreclue.model.events import FightChanged, QuickFightChanged, Remark
from coreclue.model.state import Fight, State
from coreclue.rules import attendance, conditions, seating, wounds
from coreclue.rules.effects import active_rules
from coreclue.rules.effects.happening import mark
from coreclue.rules.fights import ammunition, initiative
from coreclue.rules.play import Play, perform


def standing(state: State, character: Character) -> bool:
    return not conditions.cannot(state.ruleset, character, "fight")


def whose_turn(state: State) -> str | None:
    fight = state.fight
    waiting = (id for id in fight.order if id not in fight.acted) if fight else ()
    return next((id for id in waiting if standing(state, state.characters[id])), None)


def names_the_next(state: State, who: str) -> bool:
    """Whether they may say who goes next: they are acting or have just acted, in a game that allows it."""
    fight = state.fight
    if not fight or state.ruleset.switches.initiative != "nominate":
        return False
    return who in ((fight.acted or fight.order)[-1], whose_turn(state))


def _yet_to_act(state: State, who: str) -> bool:
    return bool(state.fight and who in state.fight.order and who not in state.fight.acted)


def is_their_action(state: State, who: str, ability: str) -> bool:
    """Whether a test begun now is what they do with their turn. Spotting danger and keeping their nerve are not."""
    ruleset = state.ruleset
    spotting = ruleset.roles.spotting and ruleset.among(ability, ruleset.roles.spotting)
    return whose_turn(state) == who and not (spotting or ruleset.track_of(ability))


def lost_turn(state: State, character: Character) -> str | None:
    """Why they can do nothing with their turns in this fight, if a card has taken those."""
    if not (state.fight and character.id in state.fight.order):
        return None
    return active_rules.objection(state, character, "actions", "", "act this turn")


def end_if_taken(play: Play, attempt: Attempt) -> None:
    """Ends the turn on which a test was begun, unless the GM has moved on already."""
    if attempt.takes_turn and whose_turn(play.state) == attempt.who:
        has_acted(play, attempt.who)


def has_acted(play: Play, who: str) -> None:
    """Ends their turn for this round, if they are in a fight and have not had it."""
    fight = play.state.fight
    if fight and _yet_to_act(play.state, who):
        play.emit(FightChanged(fight.but(acted=(*fight.acted, who))))
        play.mark(who, "attacked", None)
        conditions.lapse(play, "turn", who)
        mark(play, "turn end", who)


def has_attacked(play: Play, who: str, target: str) -> None:
    """Counts an attack, and ends their turn once they have made all that they have."""
    if play[who].foe and _yet_to_act(play.state, who):
        play.mark(who, "aims_at", seating.seat_of(play.state, target) or None)
    made = play[who].marks.get("attacked", 0) + 1
    if made >= play[who].attacks:
        has_acted(play, who)
    elif _yet_to_act(play.state, who):
        play.mark(who, "attacked", made)


def keep_order(play: Play) -> None:
    """Begins a new round once everyone still standing has acted."""
    fight = play.state.fight
    if fight and fight.acted and whose_turn(play.state) is None:
        play.emit(FightChanged(Fight(_by_target(play.state, fight.order), fight.round + 1)))
        # In a fight, surprise lasts the whole first round.
        for until in ("round", "test"):
            conditions.lapse(play, until)
        mark(play, "round end")


def _by_target(state: State, order: tuple[str, ...]) -> tuple[str, ...]:
    """The order for a new round, side by side: foes go by the seats of those whom they last attacked.

    A foe that has attacked nobody, or that the GM has moved, keeps its place.
    """
    if state.ruleset.switches.initiative != "sides":
        return order
    marks = {id: state.characters[id].marks for id in order}
    arranged: list[str] = []
    for _, side in groupby(order, key=lambda id: state.characters[id].foe):
        ids = list(side)
        aiming = [id for id in ids if "aims_at" in marks[id] and "placed" not in marks[id]]
        by_seat = iter(sorted(aiming, key=lambda id: marks[id]["aims_at"]))
        arranged += [next(by_seat) if id in aiming else id for id in ids]
    return tuple(arranged)


def _in_order(
    play: Play, fighters: list[Character], first: Character | None = None, ability: str | None = None
) -> list[str]:
    """Initiative, with ties between investigators going by seat, or by arrival where pools decide."""
    state, by_pool = play.state, play.ruleset.switches.initiative == "pool"
    seated = sorted(
        (play[each.id] for each in fighters),
        key=lambda each: seating.arrival(state, each) if by_pool else (0, seating.seat_of(state, each.id)),
    )
    return initiative.order(play.ruleset, seated, first, ability)


def _roll_for_initiative(play: Play, left: str, right: str) -> None:
    """On an odd die, the investigator who sits further left goes first."""
    die, _ = play.roll("")
    order = (left, right) if die % 2 else (right, left)
    play.emit(FightChanged(_fight(play).but(order=order)))
    play.say(f"They are evenly matched. The die shows {die}, so {play[order[0]].name} goes first.")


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
    fighters = attendance.called(play, play.actors(command.who)) or _everyone(play.state)
    if len(fighters) < 2:
        raise Refusal("too_few", "A fight needs at least two who can fight. Add a foe first.")
    for fighter in fighters:
        _bring_in(play, fighter.id)
    for character in play.actors(command.surprised):
        if not attendance.absence(play.state, character):
            conditions.gain(play, character.id, "surprised")
    first = play.named(command.first) if command.first else None
    ability = play.ability(fighters[0], command.ability) if command.ability else None
    order = _in_order(play, fighters, first, ability)
    tied = not first and initiative.dead_heat(play.ruleset, [play[id] for id in order], ability)
    wounds.end_incident(play)
    play.emit(FightChanged(Fight(tuple(order))))
    mark(play, "fight start", *order)
    # Last, so that it takes no face that the command brought for a card's roll.
    if tied:
        _roll_for_initiative(play, *order)


def _bring_in(play: Play, who: str) -> None:
    """Shows an unseen foe. An investigator whom the GM has ruled in is no longer away, or would get no turn."""
    play.reveal(who)
    play.mark(who, "away", None)


def likely_fighters(state: State) -> list[Character]:
    """Those who take part and can fight. With no foe in sight, also the unseen of this scene, if all are alike.

    Unseen foes of several kinds could include one that is being kept for later, so none of them is assumed.
    """
    able = [character for character in state.characters.values() if standing(state, character)]
    fighters = [each for each in able if attendance.takes_part(state, each)]
    waiting = [each for each in able if attendance.waits_here(state, each)]
    alike = len({foe.name.rstrip("0123456789 ") for foe in waiting}) == 1
    return fighters + waiting if alike and not any(each.foe for each in fighters) else fighters


def _everyone(state: State) -> list[Character]:
    """The fighters when the command names none.

    Where no foe is likely, it can only mean unseen ones: those of the open scenes, or else any not yet met.
    """
    fighters = likely_fighters(state)
    if any(each.foe for each in fighters):
        return fighters
    unseen = [foe for foe in state.foes if standing(state, foe)]
    waiting = [foe for foe in unseen if attendance.waits_here(state, foe)]
    return fighters + (waiting or [foe for foe in unseen if not foe.left_behind])


@perform.register
def join_fight(command: JoinFight, play: Play) -> None:
    for newcomer in (play[id] for id in _in_order(play, attendance.called(play, play.actors(command.who)))):
        fight = _fight(play)
        if newcomer.id in fight.order:
            raise Refusal("in_fight", f"{newcomer.name} is in the fight already.")
        _bring_in(play, newcomer.id)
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
    if not play.by_gm and (command.position or not names_the_next(play.state, play.seat)):
        raise Refusal("forbidden", "Only the GM can change the order just now.")
    move(play, mover.id, command.position, behind=None if play.by_gm else play.seat)
    play.emit(
        Remark(
            "secret", f"{mover.name} moves to place {_fight(play).order.index(mover.id) + 1} in the order."
        )
    )


def move(play: Play, who: str, position: int | None, behind: str | None = None) -> None:
    """Moves them in the order. With no position they act next: at once, or after `behind` if it is still their turn."""
    fight, now = _fight(play), whose_turn(play.state)
    order = [id for id in fight.order if id != who]
    if position is None:
        position = (order.index(now) + 1 + (now == behind)) if now in order else fight.order.index(who) + 1
    order.insert(position - 1, who)
    play.mark(who, "placed", 1)
    play.emit(FightChanged(fight.but(order=tuple(order))))


@perform.register
def end_fight(command: EndFight, play: Play) -> None:
    if not play.state.quick:
        _fight(play)
    stop_fighting(play)


def stop_fighting(play: Play) -> None:
    if fight := play.state.fight:
        play.emit(FightChanged(None))
        mark(play, "fight end", *fight.order)
        conditions.lapse_brief(play)
        for who in fight.order:
            for counter in ("blows", "misses", "attacked", "aims_at", "placed"):
                play.mark(who, counter, None)
            ammunition.refill(play, who)
    if play.state.quick:
        play.emit(QuickFightChanged(None))
    wounds.end_incident(play)
