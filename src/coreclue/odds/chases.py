"""A chase with a Lead. Each runner is worked out alone, since each has a Lead of their own against the best pursuer."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

import msgspec

from coreclue.model.chase import DECK_FOE, Chase, ChaseRules
from coreclue.model.errors import BadInput
from coreclue.model.state import State
from coreclue.model.value import Value
from coreclue.odds.question import Given, Number, Points, read
from coreclue.odds.stand_ins import affordable
from coreclue.rules import chases, lead, roll
from coreclue.rules.effects import active_rules

_USUAL = ChaseRules()
_MOST_EXCHANGES = 5000
_SETTLED = 1e-13

Step = Annotated[int, msgspec.Meta(ge=1, le=30)]
# What someone adds to the die in each exchange, less the Difficulty. The last repeats.
Edges = Sequence[int]


class Entrant(Value):
    pool: Points = 0
    spend: Points = 0
    modifier: Number = 0

    def edges(self, difficulty: int) -> list[int]:
        spends = [min(self.spend, left) for left in range(self.pool, 0, -self.spend)] if self.spend else []
        return [spend + self.modifier - difficulty for spend in (*spends, 0)]


class ChaseQuestion(Value):
    runner: Entrant = Entrant()
    pursuers: Annotated[tuple[Entrant, ...], msgspec.Meta(min_length=1, max_length=50)] = (Entrant(),)
    difficulty: Number = _USUAL.difficulty
    lead: Step = _USUAL.lead
    away: Step = _USUAL.away
    clear: Step = _USUAL.clear
    narrow: Step = _USUAL.narrow
    ties: Literal["runners", "pursuers", "nobody"] = _USUAL.ties


class ChaseOdds(Value):
    escapes: float
    caught: float
    exchanges: float


def chase(question: Given = None, /, **keywords: Any) -> ChaseOdds:
    """The chance that the `runner` gets away from the `pursuers`, each spending the same while their pool lasts."""
    asked = read(ChaseQuestion, question, keywords, runner=Entrant, pursuers=Entrant)
    rules = ChaseRules(asked.lead, asked.away, asked.difficulty, asked.clear, asked.narrow, asked.ties)
    if not lead.is_running(rules, asked.lead):
        raise BadInput(f"A runner gets away at {asked.away}, so start with a smaller Lead than {asked.lead}.")
    pursuers = [each.edges(asked.difficulty) for each in asked.pursuers]
    return _work_out(rules, asked.lead, asked.runner.edges(asked.difficulty), pursuers)


def at_table(state: State, spend: int, foes_spend: int) -> dict[str, ChaseOdds]:
    """For each who is still running in the chase under way, by id."""
    assert state.chase
    going, rules = state.chase, state.ruleset.chase
    edges = {
        who: _edges(state, going, who, foes_spend if state.characters[who].foe else spend)
        for who in going.entrants
    }
    pursuers = [each for who, each in edges.items() if who not in going.leads]
    return {
        who: _work_out(rules, gap, None if who == DECK_FOE else edges[who], pursuers)
        for who, gap in going.leads.items()
        if lead.is_running(rules, gap)
    }


def _edges(state: State, going: Chase, who: str, wanted: int) -> list[int]:
    """Exchange by exchange until they spend no more, with the ability and the modifiers that the rules would use."""
    edges, character = [], state.characters[who]
    while True:
        ability = chases.ability_rolled(state, character, going.entrants[who].called, who in going.leads)
        spend = affordable(state, character, ability, wanted)
        attempt = roll.as_it_stands(state, chases.attempt_of(going, who).but(ability=ability, spend=spend))
        bonus = sum(each.amount for each in active_rules.modifiers(state, attempt))
        edges.append(spend + bonus - (attempt.needed or 0))
        if not (spend or going.hazard):
            return edges
        going = going.but(hazard=None)
        character = character.but(
            pools=character.pools | {ability: character.pool(state.ruleset, ability) - spend}
        )


def _margins(side: Sequence[Edges], exchange: int) -> dict[int, float]:
    """The chance of each best margin among these."""
    edges = [each[min(exchange, len(each) - 1)] for each in side]
    chances, below = {}, 0.0
    for margin in range(max(edges) + 1, max(edges) + 7):
        at_most = 1.0
        for edge in edges:
            at_most *= min(max(margin - edge, 0), 6) / 6
        chances[margin], below = at_most - below, at_most
    return chances


def _pairs(runner: Edges | None, pursuers: Sequence[Edges], exchange: int) -> list[tuple[int, int, float]]:
    """The runner's margin, the best pursuer's, and the chance of both. A side with nobody on it never rolls."""
    if runner is None:
        return [
            (lead.unrolled_margin(best), best, chance)
            for best, chance in _margins(pursuers, exchange).items()
        ]
    own = _margins([runner], exchange).items()
    if not pursuers:
        return [(margin, lead.unrolled_margin(margin), chance) for margin, chance in own]
    return [(margin, best, a * b) for margin, a in own for best, b in _margins(pursuers, exchange).items()]


def _work_out(rules: ChaseRules, start: int, runner: Edges | None, pursuers: Sequence[Edges]) -> ChaseOdds:
    changing = max(map(len, [runner or (), *pursuers]))
    leads, ended, exchanges = {start: 1.0}, {0: 0.0, rules.away: 0.0}, 0.0
    moves: dict[int, dict[int, float]] = {}
    for exchange in range(_MOST_EXCHANGES):
        if (going := sum(leads.values())) < _SETTLED:
            break
        if exchange < changing:
            pairs, moves = _pairs(runner, pursuers, exchange), {}
        exchanges += going
        after: dict[int, float] = {}
        for gap, chance in leads.items():
            if gap not in moves:
                moves[gap] = _moves(rules, gap, pairs)
            for to, share in moves[gap].items():
                totals = after if lead.is_running(rules, to) else ended
                totals[to] = totals.get(to, 0) + chance * share
        leads = after
    return ChaseOdds(ended[rules.away], ended[0], exchanges)


def _moves(rules: ChaseRules, gap: int, pairs: list[tuple[int, int, float]]) -> dict[int, float]:
    moves: dict[int, float] = {}
    for own, best, chance in pairs:
        to = lead.lead_after(rules, gap, own, best)
        moves[to] = moves.get(to, 0) + chance
    return moves
