"""A mystery and its report, as `coreclue check --json` prints them."""

from collections.abc import Iterator

import msgspec

from coreclue.model.mystery import Mystery
from coreclue.mystery.check.report import Report


def as_json(mystery: Mystery, report: Report) -> dict[str, object]:
    def titles(ids: tuple[str, ...]) -> list[str]:
        return [mystery.scene_by_id[id].title for id in ids]

    def title(id: str) -> str | None:
        return mystery.scene_by_id[id].title if id else None

    return _whole(report) | {
        "title": mystery.title,
        "route": titles(report.route),
        "chokepoints": titles(report.chokepoints),
        "findings": [_whole(finding) for finding in report.findings],
        "scenes": [
            _whole(scene, "notes")
            | {"type": next(iter(scene.types), None), "leads_to": titles(scene.leads_to)}
            for scene in mystery.scenes
        ],
        "clues": [
            _whole(clue, "spans", "information")
            | {"scene": title(clue.scene), "leads_to": titles(clue.leads_to), "to_share": clue.to_share}
            for clue in mystery.clues
        ],
        "tests": list(_tests(mystery)),
        "people": [{"name": person.name, "scenes": titles(person.scenes)} for person in mystery.people],
        "handouts": [
            {"title": each.title, "text": each.text, "file": each.file, "line": each.line}
            for each in mystery.handouts
        ],
        "foes": [_whole(foe.sheet) | {"file": foe.file, "line": foe.line} for foe in mystery.foes],
        "challenges": [_whole(challenge) for challenge in mystery.challenges],
        "reactions": [_whole(reaction) for reaction in mystery.reactions],
        "sources": [_whole(source.sheet) for source in mystery.sources],
        "deck": _whole(mystery.deck),
    }


def _tests(mystery: Mystery) -> Iterator[dict[str, object]]:
    for scene in mystery.scenes:
        for block in scene.notes:
            for test in (span.test for spans in (block.spans, *block.cells) for span in spans if span.test):
                yield {
                    "scene": scene.title,
                    "ability": test.ability,
                    "difficulty": test.difficulty,
                    "loss": test.loss,
                }


def _whole(value: msgspec.Struct, *left_out: str) -> dict[str, object]:
    """The value with its defaults, which the stored form leaves out."""
    fields = msgspec.structs.asdict(value)
    return {key: msgspec.to_builtins(field) for key, field in fields.items() if key not in left_out}
