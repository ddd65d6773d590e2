"""Warns of a written fight that the party will probably lose."""

from collections.abc import Sequence

from coreclue.model.character import Sheet
from coreclue.model.errors import BadInput
from coreclue.model.mystery import Finding, Mystery
from coreclue.model.names import counted, listed
from coreclue.model.ruleset import Ruleset
from coreclue.model.state import State
from coreclue.mystery.written_fights import WrittenFight, written_fights
from coreclue.odds.fights.matchup import Matchup, can_fight, has_health
from coreclue.odds.fights.values import MOST_A_SIDE, FightOdds
from coreclue.odds.scratch import opened

LIKELY = 0.5
# Estimated, not timed, so that the same notes always get the same findings.
SECONDS_EACH, SECONDS_IN_ALL = 0.08, 1.5
TRIALS = 2000


class _Scales:
    """Weighs fights against one party, and keeps count of the work."""

    def __init__(self, state: State, party: Sequence[Sheet]) -> None:
        self.state, self.party = state, party
        self.seconds = 0.0

    def weigh(self, foes: Sequence[Sheet]) -> FightOdds | None:
        if self.seconds >= SECONDS_IN_ALL:
            return None
        try:
            matchup = Matchup(self.state, self.party, foes)
        except BadInput:
            return None
        try:
            return matchup.odds(SECONDS_EACH, TRIALS)
        except BadInput:
            return None
        finally:
            self.seconds += matchup.seconds

    def most_they_can_face(self, foes: Sequence[Sheet]) -> int | None:
        safe, deadly = 0, len(foes)
        while deadly - safe > 1:
            # From below, since a party can face few foes and small fights are quick to weigh.
            middle = min((safe + deadly) // 2, 2 * safe + 2)
            odds = self.weigh(foes[:middle])
            if odds is None:
                return None
            safe, deadly = (safe, middle) if odds.foes_win > LIKELY else (middle, deadly)
        return safe


def danger_findings(mystery: Mystery, ruleset: Ruleset, party: Sequence[Sheet]) -> list[Finding]:
    """Says nothing of a party that has no Health written down, since it could only guess."""
    if not ruleset.system.turn_based_fights or not all(has_health(ruleset, sheet) for sheet in party):
        return []
    party = [sheet for sheet in party if can_fight(ruleset, sheet)]
    fights = list(written_fights(mystery, ruleset)) if party else []
    if not fights:
        return []
    # Of the notes, a fight needs only their own cards.
    state = opened(ruleset, Mystery(mystery.title, deck=mystery.deck)).state
    scales, deadly, unweighed = _Scales(state, party), [], []
    for fight in fights:
        foes = _lined_up(fight)
        if (odds := scales.weigh(foes)) is None:
            unweighed.append(fight)
        elif odds.foes_win > LIKELY + (odds.party_wins - odds.interval.low if odds.interval else 0):
            deadly.append((fight, odds))
    # Repairs come last, so that working them out never costs another fight its warning.
    findings = [_wipe_out(fight, odds, scales.most_they_can_face(_lined_up(fight))) for fight, odds in deadly]
    return findings + ([_unweighed(unweighed)] if unweighed else [])


def _lined_up(fight: WrittenFight) -> list[Sheet]:
    return [block.sheet for block, count in fight.foes for _ in range(min(count, MOST_A_SIDE + 1))]


def _wipe_out(fight: WrittenFight, odds: FightOdds, can_face: int | None) -> Finding:
    names = [f"{count} × {b.sheet.name}" if count > 1 else b.sheet.name for b, count in fight.foes]
    chance = "over 99%" if odds.foes_win > 0.99 else f"{odds.foes_win:.0%}"
    if can_face:
        repair = f"Cut it to {'the first ' * (len(names) > 1)}{counted(can_face, 'foe')}"
    else:
        repair = "Use fewer or weaker foes" if len(odds.foes) > 1 else "Lower its Health, damage or armor"
    message = (
        f'If they fight to the end against {listed(names)} in "{fight.scene.title}", the whole party goes down'
        f" {chance} of the time{'' if odds.exact else ' (simulated)'}. {repair}, or give them a way to escape."
    )
    return Finding("likely-wipe-out", "warning", fight.file, fight.line, message)


def _unweighed(fights: list[WrittenFight]) -> Finding:
    first = fights[0]
    others = f" or {counted(len(fights) - 1, 'later fight')}" if len(fights) > 1 else ""
    message = (
        f'There was too much to work out the danger of the fight in "{first.scene.title}"{others}.'
        " Try `coreclue odds fight`, which takes longer over it."
    )
    return Finding("fight-not-weighed", "advice", first.file, first.line, message)
