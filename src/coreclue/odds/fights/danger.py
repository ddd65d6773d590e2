"""The danger to a party as they stand, with one foe fewer and one more."""

from collections.abc import Sequence

from coreclue.model.character import Sheet
from coreclue.model.errors import BadInput
from coreclue.model.ruleset import Ruleset
from coreclue.model.value import Value
from coreclue.odds.fights import sheets
from coreclue.odds.fights.solve import work_out
from coreclue.odds.fights.values import MOST_A_SIDE, FightOdds, Interval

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
    spend: int


class Danger(Value):
    rows: tuple[DangerRow, ...]
    # How many foes there really are: `odds` is that fight.
    foes: int
    odds: FightOdds
    party_leads: bool
    loadouts: tuple[Loadout, ...]


def danger(ruleset: Ruleset, party: Sequence[Sheet], foes: Sequence[Sheet]) -> Danger | None:
    """None when there is no standard fight to weigh. The foe added or taken away is the last."""
    if len(foes) > MOST_A_SIDE:
        raise BadInput(f"A side can have {MOST_A_SIDE} fighters at most, not {len(foes)}.")
    if not ruleset.system.turn_based_fights:
        return None
    if unknown := next((s for s in (*foes, *party) if not sheets.has_health(ruleset, s)), None):
        raise BadInput(f"{unknown.name} has no {ruleset.tracks['health'].ability} rating.")
    party, foes = ([s for s in side if sheets.can_fight(ruleset, s)] for side in (party, foes))
    if not party or not foes:
        return None
    ours, theirs = sheets.arm(ruleset, party, foes[0]), sheets.arm(ruleset, foes, party[0])
    bands, asked = sheets.bands_of(ruleset), sheets.question(ours, theirs, TRIALS)
    odds = work_out(asked, bands, SECONDS)
    rows = [_row(odds)]
    for other in (theirs[:-1], [*theirs, theirs[-1]]):
        try:
            if other:
                rows.append(_row(work_out(sheets.question(ours, other, TRIALS), bands, SECONDS)))
        except BadInput:
            continue
    loadouts = (
        Loadout(a.fighter.name, a.weapon, a.ability, a.fighter.pool, a.fighter.spend_in(0))
        for a in ours + theirs
    )
    return Danger(
        tuple(sorted(rows, key=lambda row: row.foes)),
        len(foes),
        odds.but(left_out=(*odds.left_out, "changing weapon when a pool runs out")),
        asked.first == "party",
        tuple(dict.fromkeys(loadouts)),
    )


def _row(odds: FightOdds) -> DangerRow:
    costly = max(odds.party_wins - odds.clean_win, 0.0)
    return DangerRow(len(odds.foes), odds.clean_win, costly, odds.foes_win, odds.interval)
