"""The danger to a party as they stand, with one foe fewer and one more."""

from collections.abc import Sequence
from contextlib import suppress

from coreclue.model.character import Character, Sheet
from coreclue.model.commands.fights import StartFight
from coreclue.model.errors import BadInput
from coreclue.model.names import listed
from coreclue.model.state import State
from coreclue.model.value import Value
from coreclue.odds.fights.matchup import Matchup, can_fight, has_health
from coreclue.odds.fights.values import FightOdds, Interval
from coreclue.rules import attendance

# For each of the three fights.
SECONDS = 0.1
TRIALS = 20_000


class DangerRow(Value):
    foes: int
    # The party wins with everyone standing; wins with someone down; loses. The rest is a stalemate.
    clean_win: float
    costly_win: float
    loss: float
    interval: Interval | None


class Loadout(Value):
    name: str
    weapon: str
    ability: str
    pool: int
    # On each attack; or else the Attack Pattern that it follows.
    spend: int
    pattern: tuple[int, ...]
    attacks: int
    modifier: int


class Danger(Value):
    rows: tuple[DangerRow, ...]
    # How many foes there really are: `odds` is that fight.
    foes: int
    odds: FightOdds
    party_leads: bool
    loadouts: tuple[Loadout, ...]
    # What made it a simulation, if not its size.
    simulated_for: str


def danger(
    state: State, party: Sequence[Sheet], foes: Sequence[Sheet], opening: StartFight | None = None
) -> Danger | None:
    """None when there is no standard fight to weigh. The foe added or taken away is the last."""
    ruleset = state.ruleset
    if not ruleset.system.turn_based_fights:
        return None
    party = [each for each in party if not (isinstance(each, Character) and attendance.absence(state, each))]
    if unknown := next((sheet for sheet in (*foes, *party) if not has_health(ruleset, sheet)), None):
        raise BadInput(f"{unknown.name} has no {ruleset.tracks['health'].ability} rating.")
    party, foes = ([sheet for sheet in side if can_fight(ruleset, sheet)] for side in (party, foes))
    if not party or not foes:
        return None
    matchup = Matchup(state, party, foes, opening)
    odds = matchup.odds(SECONDS, TRIALS)
    rows = [_row(odds)]
    for others in filter(None, (foes[:-1], [*foes, foes[-1]])):
        with suppress(BadInput):
            rows.append(_row(Matchup(state, party, others, opening).odds(SECONDS, TRIALS)))
    return Danger(
        tuple(sorted(rows, key=lambda row: row.foes)),
        len(foes),
        odds,
        not matchup.order[0].foe,
        tuple(dict.fromkeys(_loadouts(matchup))),
        "" if odds.exact else _simulated_for(matchup, odds),
    )


def _row(odds: FightOdds) -> DangerRow:
    costly = max(odds.party_wins - odds.clean_win, 0.0)
    return DangerRow(len(odds.foes), odds.clean_win, costly, odds.foes_win, odds.interval)


def _loadouts(matchup: Matchup) -> list[Loadout]:
    return [
        Loadout(
            fighter.name,
            tactic.swing.weapon,
            tactic.swing.ability,
            fighter.pool,
            fighter.spend_in(0),
            fighter.pattern,
            fighter.attacks,
            tactic.swing.modifier,
        )
        for each in (*matchup.sides[0], *matchup.sides[1])
        if (tactic := matchup.tactics[each.id]) and (fighter := matchup.fighters[each.id])
    ]


def _simulated_for(matchup: Matchup, odds: FightOdds) -> str:
    reasons = [why for why in matchup.unsolvable if why not in odds.left_out]
    reasons += ["Attack Patterns"] * any(each.pattern for each in matchup.order)
    sides = [each.foe for each in matchup.order]
    reasons += ["the turn order"] * (sides not in (sorted(sides), sorted(sides, reverse=True)))
    return listed(reasons)
