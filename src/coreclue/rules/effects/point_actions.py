"""The actions that take and give points and Pushes."""

from coreclue.model.effect import Action
from coreclue.model.events import PushesChanged, RatingChanged
from coreclue.model.steps import Option, Payment, Steps
from coreclue.rules import pools
from coreclue.rules.effects import running
from coreclue.rules.effects.evaluate import PUSHES
from coreclue.rules.effects.happening import Happening, announce, mark
from coreclue.rules.effects.running import evaluator, handles
from coreclue.rules.play import Play


def shift(play: Play, who: str, pool: str, by: int) -> None:
    """Adds to a pool or to Pushes, or takes from it down to 0."""
    if pool == PUSHES:
        if (to := max(play[who].pushes + by, 0)) != play[who].pushes:
            play.emit(PushesChanged(who, to))
            if by > 0:
                mark(play, "push gained", who)
    elif by > 0:
        pools.refresh(play, who, pool, by)
    else:
        pools.change_pool(play, who, pool, max(by, -max(play.pool(who, pool), 0)), "loss")


@handles("lose")
def _lose(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    facts = evaluator(play.state, steps)
    named = facts.pools(action.pools)
    if len(named) > 1 and {"highest", "lowest"} & set(action.pools):
        options = [
            Option(pool, (steps.first(action.but(pools=(pool,))),)) for pool in named if facts.points(pool)
        ]
        return running.choose(play, steps, "Which pool?", options)
    shares = {
        "all": {pool: facts.points(pool) for pool in named},
        "half": {pool: -(-facts.points(pool) // 2) for pool in named},
    }
    points = 0 if action.lose in shares else max(facts.amount(action.lose or 0), 0)
    owed = shares.get(str(action.lose), dict.fromkeys(named, points))
    enough = (
        facts.points(*named) >= points
        if action.split or not named
        else all(facts.points(p) >= n for p, n in owed.items())
    )
    if not enough and action.otherwise:
        return steps.first(*action.otherwise)
    steps = steps.first(*action.then) if enough else steps
    stocked = [pool for pool in named if facts.points(pool)]
    if action.split and len(stocked) > 1 and 0 < points < facts.points(*stocked):
        play.ask("pay", steps.you, Payment(steps, points, tuple(stocked)))
        return None
    for pool, due in owed.items():
        shift(play, steps.you, pool, -due)
    return steps.but(lost=sum(min(due, facts.points(pool)) for pool, due in owed.items()))


@handles("regain")
def _regain(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    facts = evaluator(play.state, steps)
    if action.beyond:
        for pool in facts.pools(action.pools):
            pools.change_pool(play, steps.you, pool, max(facts.amount(action.regain or 0), 0), "refresh")
        return steps
    lacking = {
        p: 1000 if p == PUSHES else play.rating(steps.you, p) - play.pool(steps.you, p)
        for p in facts.pools(action.pools)
    }
    lacking = {pool: points for pool, points in lacking.items() if points > 0}
    points = None if action.regain in ("all", "half") else max(facts.amount(action.regain or 0), 0)
    if action.split and len(lacking) > 1 and points and points < sum(lacking.values()):
        play.ask("pay", steps.you, Payment(steps, points, tuple(lacking), regain=True))
        return None
    for pool, short in lacking.items():
        whole = max(play.ruleset.switches.pushes - facts.points(pool), 0) if pool == PUSHES else short
        shift(
            play,
            steps.you,
            pool,
            points if points is not None else whole if action.regain == "all" else -(-whole // 2),
        )
    return steps


@handles("lose_rating")
def _lose_rating(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    for ability in (pool for pool in evaluator(play.state, steps).pools(action.pools) if pool != PUSHES):
        rating = max(play.rating(steps.you, ability) - (action.lose_rating or 0), 0)
        play.emit(RatingChanged(steps.you, ability, rating))
        shift(play, steps.you, ability, min(rating - play.pool(steps.you, ability), 0))
    return steps


@handles("free_push")
def _free_push(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    """Makes a Push at no cost, even if another card forbids Pushes."""
    if steps.picked:
        play.say(f"{play[steps.you].name} makes a free Push with {steps.picked}.")
        announce(Happening("push", who=(steps.you,), ability=steps.picked), play)
        return steps.but(picked="")
    able = [
        a
        for a in play[steps.you].ratings
        if play.ruleset.ability(a).investigative and play.ruleset.among(a, action.free_push)
    ]
    return running.choose(
        play,
        steps,
        "Push with which ability?",
        [Option(a, (steps.but(picked=a).first(action),)) for a in able],
    )
