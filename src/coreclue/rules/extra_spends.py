"""Investigative points spent on a general test, where the game and the GM allow it. Each adds 1."""

from coreclue.model.attempt import Attempt, Modifier, Simple
from coreclue.model.character import Character
from coreclue.model.errors import Refusal
from coreclue.model.names import listed
from coreclue.model.state import State
from coreclue.rules import conditions, pools
from coreclue.rules.play import Play


def allowed(play: Play, tester: Character, ability: str, extra: dict[str, int]) -> dict[str, int]:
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
    own = {play.ability(play[who], name): points for name, points in answer.items()}
    for name, points in own.items():
        if name not in offered:
            also = f"Besides its own, this test takes only {listed(list(offered), 'or')} points."
            raise Refusal("wrong_choice", also if offered else f"{name} cannot be spent on this test.")
        if points:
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
    if not (isinstance(attempt.purpose, Simple) and attempt.purpose.extra) or _objection(state, tester):
        return {}
    return {name: pool for name in attempt.purpose.extra if (pool := tester.pool(state.ruleset, name)) > 0}


def pay(play: Play, attempt: Attempt, extra: dict[str, int]) -> Attempt:
    """Takes the points, as far as they are still there, and adds them to the roll."""
    left = extra if play.force else available(play.state, attempt)
    for name, points in extra.items():
        if paid := min(points, left.get(name, 0)):
            pools.pay_for_benefit(play, attempt.who, name, paid)
            attempt = attempt.but(bonuses=(*attempt.bonuses, Modifier(name, paid)))
    return attempt
