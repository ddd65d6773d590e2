"""A whole fight against a foe: the rolls in order, the total, then the cards, Tolls and Benefits."""

from dataclasses import dataclass, field

from coreclue.model.attempt import Modifier
from coreclue.model.character import Character
from coreclue.model.commands import cards
from coreclue.model.effect import Card
from coreclue.model.events import Concluded, QuickFightChanged
from coreclue.model.names import listed
from coreclue.model.state import QuickFight, State
from coreclue.rules import attendance, conditions
from coreclue.rules.effects import consequences, hand
from coreclue.rules.effects.happening import mark
from coreclue.rules.play import Play, perform
from coreclue.rules.quickshock import aftermath, commitments, opposition
from coreclue.rules.quickshock.commitments import change_turn, current, supports

BEST_MARGIN = 3
# Those whose help has to come before the blows, then the fighters, then those who answer the harm.
_STAGES = {"artillery": 0, "trap": 1, "bonus": 1, "fight": 2, "shield": 3, "treat": 3, "steady": 3}


@perform.register
def quick_fight(command: cards.QuickFight, play: Play) -> None:
    commitments.open_fight(play, opposition.set_up(play, command))
    for name, spend in (command.spends or {}).items():
        commitments.commit(play, play.named(name).id, spend)
    for name, support in command.supports.items():
        commitments.commit(play, play.named(name).id, support.spend, support.ability, support.helps)
    commitments.ask_the_rest(play)


def part(state: State, who: str) -> str:
    """What they do in the fight: "fight", or the kind of their support action."""
    assert state.quick
    turn, known = state.quick.turns[who], state.ruleset.quickshock.supports
    if not supports(state, turn):
        return "fight"
    return next(
        (kind for ability, kind in known.items() if state.ruleset.same(ability, turn.ability)), "bonus"
    )


def order_of_action(state: State, fight: QuickFight) -> list[str]:
    """The fighters' ids in the order that they roll: highest spend first, with ties in seating order."""
    sign = 1 if state.ruleset.switches.lowest_spend_first else -1

    def rank(who: str) -> tuple[int, int, int]:
        arrival = fight.order.index(who) if who in fight.order else len(fight.order)
        return _STAGES[part(state, who)], arrival, sign * (fight.turns[who].spend or 0)

    return sorted(fight.turns, key=rank)


@dataclass
class _FightSoFar:
    """What the turns so far mean for those still to come."""

    harder: int
    toll: int
    minor: Card
    major: Card
    penalty: tuple[Modifier, ...]
    bonuses: dict[str, tuple[Modifier, ...]] = field(default_factory=dict)
    softened: set[str] = field(default_factory=set)
    # Who is hurt, by which card, having missed by how much.
    harm: list[tuple[str, Card, int]] = field(default_factory=list)
    tolls: dict[str, int] = field(default_factory=dict)


def absentees(state: State, fight: QuickFight) -> int:
    """How many investigators leave the others short-handed. One whose player is away does not."""
    excused = (*fight.turns, *fight.waived)
    present = attendance.present(state) if fight.absentees_matter and not fight.defence else ()
    return sum(character.id not in excused for character in present)


def short_handed(state: State, fight: QuickFight) -> tuple[int, Modifier]:
    """What the absentees add to the Difficulty, and their penalty to each Fighting roll. One of the two is 0."""
    absent = absentees(state, fight)
    harder = absent if state.ruleset.switches.absentees_raise_difficulty else 0
    return harder, Modifier("short-handed", harder - absent)


def cost_of_staying_out(state: State, fight: QuickFight) -> str:
    """What one more absentee would do to the others, in words."""
    if not fight.absentees_matter or len(fight.turns) < 2:
        return ""
    penalty = (
        "+1 to the Difficulty" if state.ruleset.switches.absentees_raise_difficulty else "−1 to Fighting"
    )
    return f"The others take {penalty}, and +1 to the Toll."


def warnings(state: State, fight: QuickFight, fighter: Character) -> list[str]:
    """What could be fatal about this fight for one who is in it."""
    side = fight.turns[fighter.id].side
    if side and (fight.defence if side == "aggressor" else fight.objective) == "kill":
        return ["They mean to kill you. If your side loses, you could die."]
    weapons = (
        state.ruleset.quickshock.weapon_cards[t.weapon] for t in fight.turns.values() if t.side != side
    )
    cards = (fight.minor, fight.major, *(state.deck.card(title) for pair in weapons for title in pair))
    return consequences.of_failure(state, fighter, [card for card in cards if card])


def resolve(play: Play) -> None:
    """Rolls the fight, once every spend is in."""
    fight = current(play)
    assert fight.minor and fight.major
    harder, penalty = short_handed(play.state, fight)
    so_far = _FightSoFar(
        harder, fight.toll + absentees(play.state, fight), fight.minor, fight.major, (penalty,)
    )
    order = order_of_action(play.state, fight)
    play.emit(QuickFightChanged(fight.but(turns={who: fight.turns[who] for who in order})))
    mark(play, "fight start", *order)
    for who in order:
        if not conditions.gone(play.ruleset, play[who]):
            (_fight if part(play.state, who) == "fight" else _support)(play, who, so_far)
    fight = current(play).but(over=True, victory=current(play).total >= 0)
    play.emit(QuickFightChanged(fight))
    play.emit(Concluded(fight.total, victory=fight.victory))
    _name_narrators(play, fight)
    # Cards in hand react to the result before the new ones arrive.
    mark(play, "fight won" if fight.victory else "fight lost", *order)
    mark(play, "fight end", *order)
    for who, card, miss in so_far.harm:
        change_turn(play, who, card=card.shown_title)
        hand.deal(play, who, card, miss, major=card == so_far.major)
    for who, toll in so_far.tolls.items():
        aftermath.charge_toll(play, who, toll, so_far.minor if part(play.state, who) == "fight" else None)
    for who, turn in fight.turns.items():
        if fight.victory and (turn.margin or 0) > BEST_MARGIN and not supports(play.state, turn):
            aftermath.offer_benefit(play, who)


def _score(play: Play, margin: int) -> None:
    play.emit(QuickFightChanged(current(play).but(total=current(play).total + min(margin, BEST_MARGIN))))


def _fight(play: Play, who: str, so_far: _FightSoFar) -> None:
    bonuses = so_far.penalty + so_far.bonuses.get(who, ())
    margin = commitments.take_turn(play, who, so_far.harder, bonuses, who in so_far.softened)
    _score(play, margin)
    if margin < 0:
        so_far.harm.append((who, so_far.major if margin < -1 else so_far.minor, -margin))
    else:
        so_far.tolls[who] = so_far.toll


def _support(play: Play, who: str, so_far: _FightSoFar) -> None:
    """Rolls a support action. Success adds nothing to the total; failure lowers it, and costs a Toll and a card."""
    kind, fight = part(play.state, who), current(play)
    others = [other for other in fight.turns if other != who and part(play.state, other) == "fight"]
    helped = fight.turns[who].helps
    helped = helped if helped in fight.turns else next(iter(others), "")
    margin = commitments.take_turn(play, who, so_far.harder)
    if margin >= 0:
        _help(play, who, kind, helped, 1 if margin < 2 else 2, so_far)
        return
    _score(play, margin)
    so_far.tolls[who] = so_far.toll
    shrapnel = [
        hand.card_called(play.state.deck, name) for name in play.ruleset.quickshock.shrapnel_cards
    ] or [so_far.minor]
    if kind == "artillery":
        so_far.toll, so_far.minor = so_far.toll - margin + 1, shrapnel[-1]
    elif kind == "trap":
        so_far.harm.append((helped or who, shrapnel[-1 if margin < -1 else 0], -margin))
    else:
        so_far.harm.append((who, so_far.major if margin < -1 else so_far.minor, -margin))


def _help(play: Play, who: str, kind: str, helped: str, size: int, so_far: _FightSoFar) -> None:
    if kind == "artillery":
        so_far.harder -= size
    elif kind == "trap":
        so_far.softened.add(helped)
    elif kind == "bonus":
        so_far.bonuses[helped] = (*so_far.bonuses.get(helped, ()), Modifier(f"from {play[who].name}", size))
    else:
        _spare(play, who, kind, current(play).turns[who].helps, so_far)


def _spare(play: Play, who: str, kind: str, helped: str, so_far: _FightSoFar) -> None:
    """Cancels, lessens or takes over one card: that of the ally named, or else of whoever is worst hurt."""
    deck = "shock" if kind == "steady" else "injury"
    hurt = [each for each in so_far.harm if each[0] != who and each[1].deck == deck]
    if not hurt or (kind == "shield" and helped and all(each[0] != helped for each in hurt)):
        return
    victim, card, miss = worst = max(hurt, key=lambda each: (each[0] == helped, each[2]))
    so_far.harm.remove(worst)
    play.say(f"{play[who].name} spares {play[victim].name} the card {card.shown_title}.")
    if kind == "shield":
        so_far.harm.append((who, card, miss))
    elif card == so_far.major:
        so_far.harm.append((victim, so_far.minor, miss))


def _name_narrators(play: Play, fight: QuickFight) -> None:
    margins = {
        who: min(turn.margin or 0, BEST_MARGIN)
        for who, turn in fight.turns.items()
        if not supports(play.state, turn)
    }
    seats = [character.id for character in play.state.party]
    tellers = [who for who, margin in margins.items() if margin > 0] or list(margins)
    tellers.sort(key=lambda who: (-margins[who], fight.turns[who].spend, seats.index(who)))
    if fight.victory and tellers:
        play.say(f"The story of the fight is told by {listed([play[who].name for who in tellers], 'then')}.")
