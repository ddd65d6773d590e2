"""Other points spent on a general test: investigative ones that the GM allows, or a counter's. Each adds 1."""

from coreclue.model.attempt import Attempt, Modifier, Simple
from coreclue.model.character import Character
from coreclue.model.errors import Refusal
from coreclue.model.names import find, listed
from coreclue.model.state import State
from coreclue.rules import conditions, counters, pools
from coreclue.rules.play import Play


def _counters(state: State, tester: Character) -> dict[str, counters.Reading]:
    return {each.name: each for each in counters.pools_of(state, tester) if each.counter.spent_on}


def allowed(play: Play, tester: Character, ability: str, extra: dict[str, int]) -> dict[str, int]:
    """What may be spent on a test besides its own pool, with the points that the command gives from each."""
    theirs = _counters(play.state, tester).items()
    offered = {name: 0 for name, each in theirs if play.ruleset.among(ability, each.counter.spent_on)}
    counted = {name: points for name, points in extra.items() if find(name, offered)}
    others = {name: points for name, points in extra.items() if name not in counted}
    return chosen(play, tester.id, offered, counted) | _abilities(play, tester, ability, others)


def _abilities(play: Play, tester: Character, ability: str, extra: dict[str, int]) -> dict[str, int]:
    """What the GM has allowed on a test, by the tester's own names for the abilities."""
    if not extra:
        return {}
    if not play.by_gm:
        raise Refusal("forbidden", "Only the GM can allow other abilities to be spent on a test.")
    own = {play.ability(tester, name): points for name, points in extra.items()}
    helpers = play.ruleset.ability(ability).helped_by
    for name in own:
        if not any(play.ruleset.same(name, each) for each in helpers):
            play.object("wrong_choice", f"{name} cannot be spent on a test of {ability}.")
    return chosen(play, tester.id, own, own)


def chosen(play: Play, who: str, offered: dict[str, int], answer: dict[str, int] | None) -> dict[str, int]:
    """The points that they will spend from each ability on offer. With no answer, the offer stands."""
    if answer is None:
        return offered
    theirs = _counters(play.state, play[who])
    own = {find(name, theirs) or play.ability(play[who], name): points for name, points in answer.items()}
    for name, points in own.items():
        if name not in offered:
            also = f"Besides its own, this test takes only {listed(list(offered), 'or')} points."
            raise Refusal("wrong_choice", also if offered else f"{name} cannot be spent on this test.")
        if name in theirs:
            counters.check_funds(play, theirs[name], points)
        elif points:
            play.object("cannot_act", _objection(play.state, play[who]))
            pools.check_funds(play, who, name, points)
    return dict.fromkeys(offered, 0) | own


def _objection(state: State, tester: Character) -> str | None:
    if state.ruleset.switches.pushes:
        return "Investigative abilities have no points to spend in this game."
    return conditions.cannot(state.ruleset, tester, "investigative_spend")


def available(state: State, attempt: Attempt) -> dict[str, int]:
    """The most that they could spend from each ability on offer, where that is anything."""
    tester = state.characters[attempt.who]
    if not (isinstance(attempt.purpose, Simple) and attempt.purpose.extra):
        return {}
    abilities = () if _objection(state, tester) else attempt.purpose.extra
    left = {name: tester.pool(state.ruleset, name) for name in abilities}
    left |= {name: counters.spendable(each) for name, each in _counters(state, tester).items()}
    return {name: points for name, points in left.items() if points > 0 and name in attempt.purpose.extra}


def pay(play: Play, attempt: Attempt, extra: dict[str, int]) -> Attempt:
    """Takes the points, as far as they are still there, and adds them to the roll."""
    left = extra if play.force else available(play.state, attempt)
    for name, points in extra.items():
        if paid := min(points, left.get(name, 0)):
            if reading := _counters(play.state, play[attempt.who]).get(name):
                counters.move(play, reading, -paid)
            else:
                pools.pay_for_benefit(play, attempt.who, name, paid)
            attempt = attempt.but(bonuses=(*attempt.bonuses, Modifier(name, paid)))
    return attempt
