"""Finds the investigators who go several scenes running without a clue."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from coreclue.model.character import Sheet
from coreclue.model.mystery import Finding, Mystery
from coreclue.model.names import listed
from coreclue.model.ruleset import Ruleset
from coreclue.mystery.check.report import Report
from coreclue.mystery.check.scene_findings import at_scene

LONG = 3


def left_out_lately(
    mystery: Mystery, report: Report, ruleset: Ruleset, party: Sequence[Sheet]
) -> Iterator[Finding]:
    """Each one's last long wait. Only scenes in which some ability finds a clue are counted."""
    asking = {clue.scene for clue in mystery.clues if clue.abilities}
    scenes = [scene.id for scene in mystery.scenes if scene.id in asking]
    used = {ability for clue in mystery.clues for ability in clue.abilities}
    for sheet, share in zip(party, report.characters, strict=True):
        served = {mystery.clue_by_id[id].scene for id in share.clues}
        runs = [list(run) for has, run in groupby(scenes, served.__contains__) if not has]
        wait = [mystery.scene_by_id[id] for id in next((run for run in runs[::-1] if len(run) >= LONG), ())]
        held = [
            name for name, rating in sheet.ratings.items() if rating and ruleset.ability(name).investigative
        ]
        if wait and held:
            unused_first = sorted(held, key=lambda name: name in used)
            message = (
                f'{sheet.name} has no clue in the {len(wait)} scenes from "{wait[0].title}" to "{wait[-1].title}".'
                f" {sheet.name} has {listed(unused_first[:3])}."
            )
            yield at_scene(wait[-1], "no-clue-lately", "advice", message)
