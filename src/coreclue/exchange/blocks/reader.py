"""Finds where each block begins and ends, and whose it is."""

import re
from dataclasses import dataclass, field

from coreclue.exchange.blocks.lines import Line, read_lines
from coreclue.exchange.blocks.quickshock import is_quick_foe, read_quick_foe
from coreclue.exchange.blocks.standard import Writeup
from coreclue.exchange.import_result import Haul
from coreclue.mystery.parse.vocabulary import Vocabulary

_ONCE = ("hit threshold", "toll", "numbers", "difficulty", "drive", "alertness")


@dataclass
class _Block:
    title: Line | None
    lines: list[Line] = field(default_factory=list)
    # What a character has only one of: meeting it again means that the next one has begun.
    marks: set[str] = field(default_factory=set)

    def take(self, line: Line) -> None:
        self.lines.append(line)
        self.marks |= _marks(line)


def _marks(line: Line) -> set[str]:
    if line.key == "abilities":
        rated = re.findall(r"(?i)\b(?:health|athletics)(?=:? \(?\d)", line.text)
        return {each.lower() for each in (line.label, *rated) if each} | {""}
    return {line.key} if line.key in _ONCE else set()


def read_blocks(text: str, name: str, haul: Haul) -> int:
    """Returns how many it found."""
    vocabulary, found = Vocabulary(haul.ruleset), 0
    blocks = _blocks(read_lines(text, vocabulary))
    parent, last_level = None, 0
    for above, block in zip([_Block(None), *blocks], blocks, strict=False):
        level = block.title.level if block.title else 0
        if not block.marks:
            # Among foes, a heading with no figures of its own names those beneath it.
            parent = (
                block.title
                if level and level == last_level
                else parent
                if parent and level > parent.level
                else None
            )
            continue
        place = f"{name}, line {(block.title or block.lines[0]).number}"
        title = (
            re.sub(r"(?i)^.{0,30}stat ?block: ", "", block.title.text).strip(" :.,") if block.title else ""
        )
        within = parent.text if parent and level > parent.level else ""
        if not within:
            parent, last_level = None, level
        if is_quick_foe(block.lines):
            read_quick_foe(
                f"{within}: {title}" if within else _named(title, place, haul), block.lines, name, haul
            )
            found += 1
        elif (writeup := Writeup(block.lines, name, vocabulary, haul)).is_one():
            writeup.read(_named(title, place, haul), place, "" if level else _person(above))
            found += 1
        elif any(line.key == "hit threshold" and line.text[:1].isdigit() for line in block.lines):
            haul.warn(place, f"{title or 'this'} has a Hit Threshold but no abilities, and is left out.")
    if challenge := re.search(r"(?im)^\W{0,6}advance \d+\+", text):
        line = text.count("\n", 0, challenge.start()) + 1
        haul.warn(f"{name}, line {line}", "Challenges are read from a mystery’s notes, so paste this there.")
    return found


def _person(above: _Block) -> str:
    """A character card has her name, and under it what she is."""
    name = above.title.text if above.title and above.title.kind == "title" and not above.lines else ""
    section = re.search(
        r"(?i)\b(?:the|our|cast|party|character|investigator|detective|pc|pregen|sample|chapter)s?\b", name
    )
    return name if 1 < len(name.split()) < 5 and not section else ""


def _named(title: str, place: str, haul: Haul) -> str:
    if not title:
        haul.warn(place, 'this has no name above it, so it is called "Unnamed".')
    return title or "Unnamed"


def _blocks(lines: list[Line]) -> list[_Block]:
    runs = [_Block(None)]
    for line in lines:
        if line.kind in ("heading", "title"):
            runs.append(_Block(line))
            continue
        if (_marks(line) - {""}) & runs[-1].marks:
            runs.append(_Block(_loose_name(runs[-1])))
        elif _marks(line) and not runs[-1].marks and not runs[-1].title:
            runs[-1].title = _loose_name(runs[-1])
        runs[-1].take(line)
    blocks: list[_Block] = []
    for run in runs:
        if blocks and run.title and run.title.kind == "title" and _belongs(run, blocks[-1]):
            for line in (run.title, *run.lines):
                blocks[-1].take(line)
        else:
            blocks.append(run)
    return blocks


def _loose_name(block: _Block) -> Line | None:
    """A few words just above the figures, though not written like a title."""
    last = block.lines[-1] if block.lines else None
    short = last and last.kind == "prose" and len(last.text.split()) < 7
    return block.lines.pop() if short else None


def _belongs(run: _Block, before: _Block) -> bool:
    """A short line may be no name but a subtitle, or the end of a wrapped one."""
    assert run.title
    if not before.marks:
        heading = (
            before.title
            and before.title.kind == "heading"
            and not re.search("(?i)stat ?blocks", before.title.text)
        )
        return bool(heading and len(before.lines) < 2 and before.title and before.title.level > 1)
    whole = "" in run.marks or {"difficulty", "toll"} <= run.marks
    started = "" in before.marks or "difficulty" in before.marks
    return any(line.key for line in run.lines) and not (run.marks & before.marks or (whole and started))
