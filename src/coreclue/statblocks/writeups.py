"""Gathers the stat blocks and prose that belong to one character, and keeps its secrets from its player."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from coreclue.model.names import find
from coreclue.model.ruleset import Ruleset
from coreclue.statblocks.blocks import Block, find_blocks, grouped, is_name
from coreclue.statblocks.fields import Field
from coreclue.statblocks.gm_only import is_secret_heading, secret_start
from coreclue.statblocks.lines import PAGE_MARK, Line, is_group, is_part, is_public_part, name_in
from coreclue.statblocks.named_lists import from_description
from coreclue.statblocks.quickshock import is_profile
from coreclue.statblocks.sheet import Reading, read_sheets

# Fields that tell of the character, and so are kept back under a heading such as "GM notes".
_STORY = ("drive", "occupation", "name")
_MOST_PARTS, _MOST_AFTER = 40, 30


@dataclass
class Writeup:
    name: str
    line: int
    # Its prose, its subheadings and its fields, in order.
    entries: list[Line | Field] = field(default_factory=list)
    # The heading that names it, if one does.
    heading: Line | None = None
    # The title over its name: "Soldiers" over "Elite", or a detective's name over what she does.
    above: Line | None = None
    # All the lines that it was read from.
    lines: Sequence[Line] = ()

    @property
    def fields(self) -> list[Field]:
        return [each for each in self.entries if isinstance(each, Field)]

    def prose(self) -> str:
        """All of its prose, secret or not."""
        return _text([each for each in self.entries if isinstance(each, Line)])


def find_writeups(lines: Sequence[Line], ruleset: Ruleset) -> list[Writeup]:
    """Everyone who has abilities, a Hit Threshold or a QuickShock profile."""
    writeups: list[Writeup] = []
    last: Line | None = None
    group: Line | None = None
    for section in _sections(lines, ruleset):
        heading = section[0] if section[0].heading else None
        found = list(_in_section(section, heading, ruleset))
        if heading and not found:
            # Among foes, a heading with no figures of its own names those beneath it.
            beside = last and last.heading == heading.heading
            group = heading if beside else group if group and heading.heading > group.heading else None
        elif heading and group and heading.heading > group.heading:
            found[0].above = found[0].above or group
        elif heading:
            last, group = heading, None
        writeups += found
    return writeups


def _sections(lines: Sequence[Line], ruleset: Ruleset) -> list[list[Line]]:
    """The lines by heading. A part such as "Abilities" stays with the heading that it is part of."""
    starts = [at for at, line in enumerate(lines) if line.heading or not at]
    parts = [list(lines[start:end]) for start, end in zip(starts, [*starts[1:], len(lines)], strict=False)]
    figures = [_figures_in(part, ruleset) for part in parts]
    sections: list[list[Line]] = []
    owner = 0
    for at, part in enumerate(parts):
        title = part[0].text
        if sections and (is_part(title) or is_secret_heading(title) or _is_under(owner, at, parts, figures)):
            sections[-1] += part
        else:
            sections.append(list(part))
            owner = at
    return sections


def _figures_in(lines: list[Line], ruleset: Ruleset) -> set[str]:
    """The keys of the fields, if there are any figures."""
    blocks = [block for block in find_blocks(lines, ruleset) if block.marks or block.lists_abilities()]
    return {each.key for block in blocks for each in block.fields}


def _is_under(owner: int, at: int, parts: list[list[Line]], figures: list[set[str]]) -> bool:
    """Whether a heading that may be anything, such as "Childhood in Leeds", is part of the owner's write-up."""
    heading = parts[owner][0]
    if not 0 < heading.heading < parts[at][0].heading or is_group(heading.text) or at - owner > _MOST_PARTS:
        return False
    after = range(owner + 1, min(len(parts), owner + _MOST_PARTS))
    under = list(takewhile(lambda n: parts[n][0].heading > heading.heading, after))
    # Each of several characters has a heading of its own.
    others = [
        n for n in (owner, *under) if n != at and figures[n] and (n == owner or not is_part(parts[n][0].text))
    ]
    if figures[at]:
        return heading.heading > 1 and "investigative" in figures[at] and not others
    titles = [parts[n][0].text for n in under if is_part(parts[n][0].text)]
    beside = all(parts[n][0].heading <= parts[at][0].heading for n in under if figures[n])
    return beside and others in ([], [owner]) and len(set(titles)) == len(titles)


def _in_section(lines: list[Line], heading: Line | None, ruleset: Ruleset) -> Iterator[Writeup]:
    groups = [group for group in grouped(find_blocks(lines, ruleset)) if _is_character(group, ruleset)]
    owns = heading and not (
        is_part(heading.text) or (is_group(heading.text) and name_in(heading.text) == heading.text)
    )
    if heading and owns and len(groups) == 1 and not _outranks_heading(groups[0][0], heading):
        entries = _entries(lines, groups[0], 1, len(lines))
        yield Writeup(name_in(heading.text), heading.number, entries, heading, lines=lines)
        return
    starts = [_start(group[0], lines, groups[n - 1][-1].end if n else 0) for n, group in enumerate(groups)]
    for group, start, end in zip(groups, starts, [*starts[1:], len(lines)], strict=False):
        stated = next((block.name for block in group if block.has("name")), "")
        titled = start < group[0].start
        writeup = Writeup(stated or (name_in(lines[start].text) if titled else ""), lines[start].number)
        if heading and not writeup.name and group is groups[0]:
            writeup, start, titled = Writeup(name_in(heading.text), heading.number, heading=heading), 0, True
        elif titled and start and is_name(lines[start - 1]) and not lines[start - 1].heading:
            writeup.above = lines[start - 1]
        if end - group[-1].end > _MOST_AFTER:
            # In a pasted book, the chapters after a stat block are not its notes.
            end = next((at for at in range(group[-1].end, end) if is_name(lines[at])), end)
        writeup.entries, writeup.lines = _entries(lines, group, start + titled, end), lines[start:end]
        yield writeup


def _outranks_heading(block: Block, heading: Line) -> bool:
    """A "Name:" field does; and so does a name above the figures, if the heading is the page's title."""
    return bool(block.name) and (block.has("name") or heading.heading == 1)


def _start(block: Block, lines: list[Line], floor: int) -> int:
    """Where a character's lines begin: at its name, which may be only a few words above the figures."""
    if block.name_at is not None and block.name_at >= floor and not block.has("name"):
        return block.name_at
    above = lines[block.start - 1] if block.start > floor and not block.has("name") else None
    loose = above and not (above.heading or above.text.endswith(".")) and len(above.text.split()) < 7
    return block.start - bool(loose and above and not is_part(above.text))


def _is_character(group: list[Block], ruleset: Ruleset) -> bool:
    fields = [each for block in group for each in block.fields]
    return is_profile(fields) or any(block.lists_abilities() or block.is_foe(ruleset) for block in group)


def _entries(lines: list[Line], group: list[Block], start: int, end: int) -> list[Line | Field]:
    entries: list[Line | Field] = []
    for block in group:
        entries += lines[start : max(start, block.start + bool(lines[block.start].heading))]
        entries += [*block.fields, *(line for line in lines[block.start : block.end] if line.hidden)]
        start = max(start, block.end)
    entries += lines[start:end]
    return [
        each
        for each in entries
        if isinstance(each, Field) or (each.text and not PAGE_MARK.fullmatch(each.text))
    ]


def read_writeup(writeup: Writeup, ruleset: Ruleset, open_after_figures: bool) -> list[Reading]:
    """Its sheets, with the prose that a player may read as their description and the rest as their notes.

    Nothing says where a secret ends, so it runs on to the next heading; and what is under a subheading is
    secret unless that is plainly for the player, as "Background" is. Without `open_after_figures`,
    whatever follows the first figures is secret as well: in pasted text it may be the rest of the scenario.
    """
    entries = list(_with_secrecy(writeup.entries))
    fields = [each for each, _ in entries if isinstance(each, Field)]
    readings = read_sheets(writeup.name, fields, ruleset)
    for reading in readings:
        told: list[tuple[Line | Field, bool]] = []
        remarks, closed = list(reading.remarks), False
        for entry, secret in entries:
            if isinstance(entry, Line):
                told.append((entry, secret or closed))
                continue
            closed |= not open_after_figures and entry.key not in _STORY
            for remark in [each for each in remarks if each.line == entry.line]:
                remarks.remove(remark)
                listed = not secret and find(remark.label, ruleset.lists)
                shown = (
                    remark.key == "occupation"
                    or listed
                    or not (secret or closed or secret_start(remark.whole) == 0)
                )
                told.append((remark, not shown))
        description, notes = (
            _text([each for each, secret in told if secret == side]) for side in (False, True)
        )
        reading.sheet = from_description(reading.sheet.but(description=description, notes=notes), ruleset)
    return readings


def _with_secrecy(entries: Sequence[Line | Field]) -> Iterator[tuple[Line | Field, bool]]:
    """Each entry, and whether it is secret. One in which a secret begins is split there."""
    # The level of the heading whose text is kept back, and whether that heading says so itself.
    level, declared = 0, False
    # Whether a secret has begun since the last heading.
    running = False
    for entry in entries:
        if isinstance(entry, Line) and entry.heading:
            if not 0 < level < entry.heading:
                level, declared = 0 if is_public_part(entry.text) else entry.heading, False
            declared |= is_secret_heading(entry.text)
            running = False
        elif isinstance(entry, Field) and declared and entry.key in _STORY:
            entry = replace(entry, key="")
        text = entry.text if isinstance(entry, Line) else entry.value if entry.key else entry.whole
        hidden = isinstance(entry, Line) and entry.hidden
        start = None if isinstance(entry, Line) and entry.heading else secret_start(text)
        if start is None or (start == 0 and isinstance(entry, Field) and entry.key not in ("", *_STORY)):
            yield entry, bool(level or running or hidden)
            continue
        before = text[:start].rstrip(" ,;")
        if isinstance(entry, Line):
            yield from [(replace(entry, text=before), bool(level or running or hidden))] if before else []
            yield replace(entry, text=text[start:], opens=True), True
        else:
            known = replace(entry, value=before) if entry.key else Field("", before, line=entry.line)
            yield from [(known, bool(level or running))] if before else []
            yield Line(entry.line, text[start:] if start else entry.whole), True
        running = True


def _text(entries: Sequence[Line | Field]) -> str:
    """Wrapped lines are joined again. A heading is left out if nothing is under it, or all the text is."""
    headings = [at for at, each in enumerate(entries) if isinstance(each, Line) and each.heading]
    headings = [at for at in headings if at + 1 < len(entries) and at + 1 not in headings]
    parts = []
    for at, entry in enumerate(entries):
        if isinstance(entry, Field):
            parts.append(f"\n{entry.whole}")
        elif not entry.heading or (at in headings and headings != [0]):
            ended = not parts or parts[-1].endswith((".", "!", "?", "”", "]")) or len(parts[-1]) < 25
            parts.append(("\n" if entry.opens or ended else " ") + entry.text)
    return "".join(parts).strip()
