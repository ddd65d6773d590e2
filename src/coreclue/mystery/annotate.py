"""What each line of her notes was read as, to show beside the source."""

from collections.abc import Iterator
from typing import Literal

from coreclue.model.mystery import Clue, Mystery, Scene, Span, StatBlock, WrittenTest
from coreclue.model.names import counted, listed
from coreclue.model.value import Value
from coreclue.mystery.reading.fields import TYPE_NAMES


class Reading(Value):
    file: str
    line: int
    kind: Literal["scene", "clue", "test", "handout", "foe", "investigator", "revelation"]
    text: str


def readings(mystery: Mystery) -> tuple[Reading, ...]:
    """In the order of her files and their lines."""
    files = {file.name: place for place, file in enumerate(mystery.files)}
    return tuple(sorted(_readings(mystery), key=lambda reading: (files.get(reading.file, 0), reading.line)))


def _readings(mystery: Mystery) -> Iterator[Reading]:
    for scene in mystery.scenes:
        yield Reading(scene.file, scene.line, "scene", _scene(scene, mystery))
        for block in scene.notes:
            for spans in (block.spans, *block.cells):
                yield from _tests(spans, scene.file, block.line)
    for clue in mystery.clues:
        yield Reading(clue.file, clue.line, "clue", _clue(clue, mystery))
        yield from _tests(clue.spans, clue.file, clue.line)
    for handout in mystery.handouts:
        yield Reading(handout.file, handout.line, "handout", f"Handout · {handout.title}")
    for foe in mystery.foes:
        yield Reading(foe.file, foe.line, "foe", f"Foe · {_sheet(foe)}")
    for person in mystery.investigators:
        yield Reading(person.file, person.line, "investigator", f"Investigator · {_sheet(person)}")
    for revelation in mystery.revelations:
        yield Reading(revelation.file, revelation.line, "revelation", "Revelation")


def _onward(ids: tuple[str, ...], mystery: Mystery) -> str:
    return " → " + "; ".join(mystery.scene_by_id[id].title for id in ids) if ids else ""


def _scene(scene: Scene, mystery: Mystery) -> str:
    return " · ".join(["Scene", *(TYPE_NAMES[kind] for kind in scene.types)]) + _onward(
        scene.leads_to, mystery
    )


def _clue(clue: Clue, mystery: Mystery) -> str:
    parts = [
        "Core clue" if clue.core else "Clue",
        listed(clue.abilities, "and" if clue.all_abilities else "or") or "anyone",
        counted(clue.cost, "point") if clue.cost else "",
        *(tag for tag in clue.tags if not (tag == "leveraged" and clue.needs)),
        _wait(clue.delay),
        f"needs {listed([mystery.clue_by_id[id].name for id in clue.needs])}" if clue.needs else "",
        f"behind a test of {clue.test.ability}" if clue.test else "",
        f"points to {counted(len(clue.reveals), 'revelation')}" if clue.reveals else "",
    ]
    return " · ".join(filter(None, parts)) + _onward(clue.leads_to, mystery)


def _wait(minutes: int) -> str:
    size, unit = next(pair for pair in ((1440, "day"), (60, "hour"), (1, "minute")) if minutes % pair[0] == 0)
    return counted(minutes // size, unit) if minutes else ""


def _tests(spans: tuple[Span, ...], file: str, line: int) -> Iterator[Reading]:
    return (Reading(file, line, "test", _test(span.test)) for span in spans if span.test)


def _test(test: WrittenTest) -> str:
    parts = ["Contest" if test.contest else "Test", test.ability]
    parts += [f"Difficulty {test.difficulty}"] * (test.difficulty is not None)
    return " · ".join(parts + [f"loss {test.loss}"] * (test.loss is not None))


def _sheet(block: StatBlock) -> str:
    count = len(block.sheet.ratings)
    return f"{block.sheet.name} · {count} {'ability' if count == 1 else 'abilities'}"
