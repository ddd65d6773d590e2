"""What each line of her notes was read as, to show beside the source."""

import re
from collections.abc import Iterator
from typing import Literal

from coreclue.model.effect import show_blanks
from coreclue.model.mystery import Clue, Mystery, Scene, Span, StatBlock, WrittenChallenge, WrittenTest
from coreclue.model.names import counted, listed
from coreclue.model.value import Value
from coreclue.mystery.parse.fields import TYPE_NAMES

Kind = Literal[
    "scene", "clue", "test", "handout", "foe", "investigator", "revelation",
    "challenge", "reaction", "source", "card", "hazard",
]  # fmt: skip
# Where a card, foe or hazard is written: a TOML heading, a Markdown one, or a name that starts a line.
_ENTRY = re.compile(
    r"""\s*\[\s*[a-z]+\s*\.(?P<toml>.+)\]|\s*\#+ (?P<heading>.+)|[\s>-]*\*\*(?P<bold>[^*]+)\*\*|(?P<plain>.+)"""
)
_LABEL = re.compile(
    r"^(?:problem|edge|foe|npc|monster|creature)[\w ]{0,9}[:,–—]|\((?:problem|edge|continuity)\)", re.I
)


class Reading(Value):
    file: str
    line: int
    kind: Kind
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
    for handout in mystery.handouts:
        yield Reading(handout.file, handout.line, "handout", f"Handout · {handout.title}")
    for foe in mystery.foes:
        yield Reading(foe.file, foe.line, "foe", f"Foe · {_sheet(foe)}")
    for person in mystery.investigators:
        yield Reading(person.file, person.line, "investigator", f"Investigator · {_sheet(person)}")
    for revelation in mystery.revelations:
        yield Reading(revelation.file, revelation.line, "revelation", "Revelation")
    for source in mystery.sources:
        yield Reading(source.file, source.line, "source", f"Source · {_sheet(source)}")
    for reaction in mystery.reactions:
        yield Reading(reaction.file, reaction.line, "reaction", "Antagonist Reaction")
    for challenge in mystery.challenges:
        yield Reading(challenge.file, challenge.line, "challenge", _challenge(challenge))
    yield from _deck(mystery)


def _challenge(challenge: WrittenChallenge) -> str:
    parts = [
        "Challenge",
        challenge.ability,
        f"Advance {challenge.advance}+" if challenge.advance is not None else "",
        f"Hold {challenge.hold}+" if challenge.hold is not None else "",
        *(title for titles in challenge.gains.values() for title in titles),
        f"Extra Problem: {challenge.extra_problem}" if challenge.extra_problem else "",
    ]
    return " · ".join(filter(None, parts))


def _deck(mystery: Mystery) -> Iterator[Reading]:
    """A deck does not say where its entries were written, so they are looked for."""
    deck = mystery.deck
    entries: list[tuple[Kind, str, str]] = [
        *(("card", card.deck.title(), key.partition(": ")[2]) for key, card in deck.cards.items()),
        *(("foe", "Foe", name) for name in deck.foes),
        *(("hazard", "Hazard", name) for name in deck.hazards),
    ]
    places: dict[tuple[str | None, str], tuple[str, int]] = {}
    for file in mystery.files if entries else ():
        for number, line in enumerate(file.text.split("\n"), 1):
            if found := _ENTRY.match(line[:200]):
                name = _letters(_LABEL.sub("", found[found.lastgroup or 0]))
                places.setdefault((found.lastgroup, name), (file.name, number))
    for kind, label, name in entries:
        forms = ((form, _letters(name)) for form in _ENTRY.groupindex)
        if place := next((places[form] for form in forms if form in places), None):
            yield Reading(*place, kind, f"{label} · {show_blanks(name)}")


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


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
    for span in spans:
        if span.test:
            yield Reading(file, line, "test", _test(span.test))
        elif span.hazard:
            yield Reading(file, line, "hazard", f"Hazard · {span.hazard}")
        elif span.quick_foe:
            yield Reading(file, line, "foe", f"Fight · {span.quick_foe}")


def _test(test: WrittenTest) -> str:
    parts = ["Contest" if test.contest else "Test", test.ability]
    parts += [f"Difficulty {test.difficulty}"] * (test.difficulty is not None)
    return " · ".join(parts + [f"loss {test.loss}"] * (test.loss is not None))


def _sheet(block: StatBlock) -> str:
    count = len(block.sheet.ratings)
    return f"{block.sheet.name} · {count} {'ability' if count == 1 else 'abilities'}"
