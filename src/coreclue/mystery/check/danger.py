"""Warns of a written fight that the party will probably lose."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from coreclue.model.character import Sheet
from coreclue.model.errors import BadInput
from coreclue.model.mystery import Finding, Mystery, Scene, StatBlock
from coreclue.model.names import counted, listed
from coreclue.model.ruleset import Ruleset
from coreclue.model.value import Value
from coreclue.odds.fights import budget, sheets
from coreclue.odds.fights.solve import line_up, work_out
from coreclue.odds.fights.values import MOST_A_SIDE, FightOdds

LIKELY = 0.5
# Estimated, not timed, so that the same notes always get the same findings.
SECONDS_EACH, SECONDS_IN_ALL = 0.08, 1.5
TRIALS = 2000


class _Written(Value):
    scene: Scene
    foes: tuple[tuple[StatBlock, int], ...]
    file: str
    line: int


class _Scales:
    """Weighs fights against one party, and keeps count of the work."""

    def __init__(self, ruleset: Ruleset, party: Sequence[Sheet]) -> None:
        self.ruleset, self.party, self.bands = ruleset, party, sheets.bands_of(ruleset)
        self.seconds = 0.0

    def weigh(self, foes: Sequence[Sheet]) -> FightOdds | None:
        if self.seconds >= SECONDS_IN_ALL or len(foes) > MOST_A_SIDE:
            return None
        ours, theirs = (
            sheets.arm(self.ruleset, self.party, foes[0]),
            sheets.arm(self.ruleset, foes, self.party[0]),
        )
        asked, cost = sheets.question(ours, theirs, TRIALS), SECONDS_EACH
        try:
            cost = min(budget.steady_seconds(line_up(asked, self.bands)), cost)
            return work_out(asked, self.bands, SECONDS_EACH)
        except BadInput:
            return None
        finally:
            self.seconds += cost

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
    if not ruleset.system.turn_based_fights or not all(sheets.has_health(ruleset, sheet) for sheet in party):
        return []
    party = [sheet for sheet in party if sheets.can_fight(ruleset, sheet)]
    if not party:
        return []
    scales, deadly, unweighed = _Scales(ruleset, party), [], []
    for fight in _fights(mystery, ruleset):
        foes = _lined_up(fight)
        if (odds := scales.weigh(foes)) is None:
            unweighed.append(fight)
        elif odds.foes_win > LIKELY + (odds.party_wins - odds.interval.low if odds.interval else 0):
            deadly.append((fight, odds))
    # Repairs come last, so that working them out never costs another fight its warning.
    findings = [_wipe_out(fight, odds, scales.most_they_can_face(_lined_up(fight))) for fight, odds in deadly]
    return findings + ([_unweighed(unweighed)] if unweighed else [])


def _fights(mystery: Mystery, ruleset: Ruleset) -> Iterator[_Written]:
    """A foe that is only named, with no number and its stat block elsewhere, may just be talked about."""
    fighters = {block.id: block for block in mystery.foes if _is_fighter(ruleset, block.sheet)}
    blocks: dict[str | None, list[StatBlock]] = defaultdict(list)
    for block in fighters.values():
        blocks[block.scene].append(block)
    for scene in mystery.scenes:
        counts: dict[str, int] = {}
        lines = []
        for note in scene.notes:
            for span in (*note.spans, *(span for cell in note.cells for span in cell)):
                if span.foe and span.count and span.foe in fighters and span.foe not in counts:
                    counts[span.foe] = span.count
                    lines.append((scene.file, note.line))
        for block in blocks[scene.id]:
            counts.setdefault(block.id, 1)
            lines.append((block.file, block.line))
        if counts:
            yield _Written(scene, tuple((fighters[id], count) for id, count in counts.items()), *lines[0])


def _is_fighter(ruleset: Ruleset, sheet: Sheet) -> bool:
    trained = any(sheet.rating(ruleset, ability) for ability in (ruleset.roles.melee, ruleset.roles.shooting))
    return (
        (trained or bool(sheet.weapons))
        and sheets.has_health(ruleset, sheet)
        and sheets.can_fight(ruleset, sheet)
    )


def _lined_up(fight: _Written) -> list[Sheet]:
    return [block.sheet for block, count in fight.foes for _ in range(min(count, MOST_A_SIDE + 1))]


def _wipe_out(fight: _Written, odds: FightOdds, can_face: int | None) -> Finding:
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


def _unweighed(fights: list[_Written]) -> Finding:
    first = fights[0]
    others = f" or {counted(len(fights) - 1, 'later fight')}" if len(fights) > 1 else ""
    message = (
        f'There was too much to work out the danger of the fight in "{first.scene.title}"{others}.'
        " Try `coreclue odds fight`, which takes longer over it."
    )
    return Finding("fight-not-weighed", "advice", first.file, first.line, message)
