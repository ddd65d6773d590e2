"""A chase as everyone sees it, and its question. It holds no spend, pool or Difficulty."""

from coreclue.model.chase import Chase
from coreclue.model.state import State
from coreclue.rules import chases, lead
from coreclue.views.base import View


class LeadView(View):
    name: str
    lead: int
    # How far the last exchange moved it.
    moved: int
    running: bool


class EntrantView(View):
    name: str
    runs: bool
    # They have sealed their spend.
    ready: bool


class ChaseView(View):
    exchange: int
    # The Lead at which a runner gets away.
    away: int
    leads: list[LeadView]
    entrants: list[EntrantView]
    hazard: str
    over: bool


def chase_view(state: State, only: str = "") -> ChaseView | None:
    """With `only`, a runner sees just their own Lead, as their prompt has room for."""
    chase, rules = state.chase, state.ruleset.chase
    if chase is None:
        return None
    leads = [
        LeadView(chases.runner_name(state, who), gap, chase.moved.get(who, 0), lead.is_running(rules, gap))
        for who, gap in chase.leads.items()
        if who == only or only not in chase.leads
    ]
    entrants = [
        EntrantView(state.characters[who].name, who in chase.leads, entrant.spend is not None)
        for who, entrant in chase.entrants.items()
        if not state.characters[who].hidden
    ]
    return ChaseView(
        chase.exchange, rules.away, leads, entrants, chase.hazard.name if chase.hazard else "", chase.over
    )


class ChaseSecrets(View):
    """What only the GM sees of a chase."""

    difficulty: int
    foe: str
    # By name: the ability that each rolls, and the spend that they have sealed.
    abilities: dict[str, str]
    spends: dict[str, int | None]


def chase_secrets(state: State) -> ChaseSecrets | None:
    if (chase := state.chase) is None:
        return None
    named = {state.characters[who].name: entrant for who, entrant in chase.entrants.items()}
    return ChaseSecrets(
        chases.difficulty(chase),
        chase.foe,
        {name: entrant.ability for name, entrant in named.items()},
        {name: entrant.spend for name, entrant in named.items()},
    )


def chase_heading(chase: Chase, who: str) -> str:
    margin = chase.entrants[who].margin
    last = "" if margin is None else f" · last roll {'passed' if margin >= 0 else 'failed'}"
    return f"{'Running' if who in chase.leads else 'In pursuit'} · exchange {chase.exchange}{last}"
