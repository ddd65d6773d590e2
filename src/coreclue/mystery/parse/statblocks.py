"""Recognises a stat block, as lines or as a table, and reads it into a sheet."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from coreclue.model.character import Sheet
from coreclue.model.names import find
from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.fields import read_field
from coreclue.mystery.parse.tactics import with_tactic
from coreclue.mystery.parse.vocabulary import Vocabulary

_ABILITIES = re.compile(
    r"(?:(?:general|investigative|academic|interpersonal|technical)(?: abilities)?|abilities|skills)", re.I
)
_WEAPONS = r"(?:(?:scuffling|shooting|melee|ranged) )?weapons?(?:/damage)?|damage(?: modifiers?)?|attacks?"
_KNOWN = (
    rf"hit threshold|{_WEAPONS}|armou?r"
    r"|(?:alertness|stealth) modifier|alertness|attack (?:pattern|bonus)|stability loss|minor|toll|numbers"
)
_OPENS = re.compile(rf"(?:{_KNOWN}|{_ABILITIES.pattern})\s?(?::|[+−–-]?\d)|advance \d{{1,2}}\+", re.I)
_INNER = re.compile(rf"(?<=[,;.|)\d] )(?=(?:{_KNOWN})\s?(?::|[+−–-]?\d)|stealth:? [+−–-]\d)", re.I)
_LABEL = re.compile(rf"(?:({_KNOWN})(?= [+−–-]?\d)|([^:.!?()]{{1,40}}?)(?::| [–—-] | \())\s?", re.I)
_ANCHOR = re.compile(r"hit threshold\W{1,4}\d|^toll\W{1,3}\d|^advance \d{1,2}\+", re.I)
_RATING = re.compile(r"([^\W\d][^\d:,;]{0,40}?):? \(?([−–-]?\d{1,3})(?:/(\d{1,3}))?\)?\.?( \(.*\))?")
_SIGNED = re.compile(r"(?<![\w/])[+−–-] ?\d{1,2}\b|(?<=d6)[+−–-]\d{1,2}\b|\b0\b")
_COMMA = re.compile(r"[,;](?![^()]{0,80}\))")
_LONGEST_LINE, _MOST_LINES = 4000, 200


@dataclass(slots=True)
class Stats:
    """A stat block: which of its section's pieces it covers, and its fields as written."""

    pieces: range
    line: int
    name: str = ""
    fields: list[tuple[str, str]] = field(default_factory=list)
    # An investigator or a Source, whose investigative abilities need no numbers.
    person: bool = False


def is_stat_line(plain: str, vocabulary: Vocabulary) -> bool:
    if _OPENS.match(plain):
        return len(plain) < _LONGEST_LINE
    if len(plain) > 400 or not any(c.isdigit() for c in plain):
        return False
    label = _LABEL.match(plain)
    parts = [part.strip(" )") for part in _COMMA.split(plain[label.end() :] if label else plain)]
    rated = [found for part in parts if (found := _RATING.fullmatch(part)) and vocabulary.exactly(found[1])]
    whole = _RATING.fullmatch(plain)
    named = whole and vocabulary.exactly(whole[1])
    return bool(named) or len(rated) >= (1 if _ANCHOR.search(plain) else 2)


def find_stats(pieces: Sequence[Piece], vocabulary: Vocabulary, lenient: bool = False) -> Iterator[Stats]:
    """With `lenient`, among ready-made investigators, any line of ratings makes a block."""
    start = 0
    while start < len(pieces):
        end = start + 1
        if pieces[start].kind == "row":
            while end < len(pieces) and pieces[end].table == pieces[start].table:
                end += 1
            if end - start <= _MOST_LINES:
                for each in _tables(pieces, range(start, end), vocabulary, lenient):
                    yield replace(each, person=lenient)
        elif pieces[start].prose and is_stat_line(pieces[start].text.flat, vocabulary):
            end = _end_of_lines(pieces, start, vocabulary)
            if stats := _lines(pieces, range(start, end), vocabulary, lenient):
                yield stats
        start = end


def _end_of_lines(pieces: Sequence[Piece], start: int, vocabulary: Vocabulary) -> int:
    seen: set[str] = set()
    for index in range(start, len(pieces)):
        piece, plain = pieces[index], pieces[index].text.flat
        label = _LABEL.match(plain)
        if not piece.prose or read_field(plain) or index - start >= _MOST_LINES:
            return max(index, start + 1)
        if not is_stat_line(plain, vocabulary):
            # A field that we do not know belongs to the block; a clue does not.
            clue = vocabulary.at(plain, 0) or re.match(r"(?i)[^:]*\b(?:core|clue|spend|handout)", plain[:60])
            if (
                not label
                or clue
                or ":" not in label[0]
                or plain.endswith(":")
                or piece.kind != pieces[start].kind
            ):
                return index
        # A second Hit Threshold or Health starts the next creature.
        marks = set(re.findall(r"hit threshold(?=\W{1,4}\d)|health(?=:? \d)", plain.lower()))
        if is_stat_line(plain, vocabulary):
            if marks & seen:
                return index
            seen |= marks
    return len(pieces)


def _lines(pieces: Sequence[Piece], where: range, vocabulary: Vocabulary, lenient: bool) -> Stats | None:
    stats = Stats(where, pieces[where.start].line, person=lenient)
    for index in where:
        plain = pieces[index].text.flat
        for part in _INNER.split(plain) if is_stat_line(plain, vocabulary) else [plain]:
            label = _LABEL.match(part)
            name, value = (label[1] or label[2], part[label.end() :]) if label else ("", part)
            if vocabulary.exactly(name) and not _OPENS.match(part):
                name, value = "", part
            elif index == where.start and not stats.fields and name and not _OPENS.match(part):
                stats.name, name = name, ""
            stats.fields.append((name.strip(), value.strip(" ,;|")))
    lines = [pieces[index].text.flat for index in where]
    sheet = read_sheet(stats, "", vocabulary)
    listed = any(_ABILITIES.fullmatch(name) for name, _ in stats.fields)
    fights = len(sheet.ratings) > 1 and any(vocabulary.is_track(name) for name in sheet.ratings)
    if not (any(map(_ANCHOR.search, lines)) or (sheet.ratings and (listed or fights or lenient))):
        return None
    above = pieces[where.start - 1] if where.start else None
    if not stats.name and above and above.prose and _is_name(above):
        stats.name, stats.line = above.text.flat.rstrip(":"), above.line
        stats.pieces = range(where.start - 1, where.stop)
    return stats


def _is_name(piece: Piece) -> bool:
    plain = piece.text.flat.rstrip(":")
    stressed = piece.text.bold(0, len(plain)) or plain.istitle() or plain.isupper()
    return stressed and len(plain.split()) <= 6 and not re.search(r"[.!?]$|:|\[!", plain)


def _tables(pieces: Sequence[Piece], where: range, vocabulary: Vocabulary, lenient: bool) -> Iterator[Stats]:
    rows = [[cell.flat.rstrip(":") for cell in pieces[index].cells] for index in where]
    header, line = rows[0], pieces[where.start].line
    anchors = ("hit threshold", "abilities", "toll", *(["health"] if lenient else []))
    if any(cell.lower() in anchors for cell in header[1:]) and any(map(_is_number, rows[-1])):
        # One creature to a row.
        named = not (vocabulary.exactly(header[0]) or _OPENS.match(header[0] + ":"))
        for index, row in zip(where[1:], rows[1:], strict=True):
            pairs = list(zip(header + [""] * len(row), row, strict=False))
            yield Stats(where, pieces[index].line, row[0] if named else "", pairs[named:])
    elif any(_ANCHOR.search(" ".join(row)) or (row[0].lower() in anchors and _rated(row)) for row in rows):
        generic = re.fullmatch(r"(?i)stats?|abilit(?:y|ies)|field|name|", header[0])
        if len(header) > 2 and all(header[1:]) and all(map(_is_number, rows[-1][1:])):
            # One creature to a column.
            for column, name in enumerate(header[1:], 1):
                yield Stats(where, line, name, [(row[0], " ".join(row[column:][:1])) for row in rows[1:]])
            return
        titled = not (vocabulary.exactly(header[0]) or _OPENS.match(header[0] + ":")) or bool(generic)
        name = " ".join(header[1:] if header[0].lower() == "name" else [] if generic else header).strip()
        pairs = [(row[n], " ".join(row[n + 1 :][:1])) for row in rows[titled:] for n in range(0, len(row), 2)]
        yield Stats(where, line, name if titled else "", pairs)


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[+−–-]?\d{1,3}", cell))


def _rated(row: list[str]) -> bool:
    return bool(re.search(r"\d", "".join(row[1:2])))


def read_sheet(stats: Stats, name: str, vocabulary: Vocabulary) -> Sheet:
    """Whatever cannot be held as a number stays in the notes, in her words."""
    sheet = Sheet(stats.name or name)
    notes = []
    for label, value in stats.fields:
        rated = _with_ones(value, vocabulary) if stats.person and _ABILITIES.fullmatch(label) else value
        sheet, understood = _with_field(sheet, label, rated, vocabulary)
        if not understood and (label or value):
            notes.append(f"{label}: {value}" if label else value)
    return sheet.but(notes="\n".join(notes))


def _with_ones(value: str, vocabulary: Vocabulary) -> str:
    """In a game of Pushes an investigative ability is had or not, and is listed with no number."""
    parts = [part.strip(" .").removeprefix("and ") for part in _COMMA.split(value)]
    known = [vocabulary.exactly(part) for part in parts]
    return ", ".join(f"{p} 1" if k and k.investigative else p for p, k in zip(parts, known, strict=True))


def _with_field(sheet: Sheet, label: str, value: str, vocabulary: Vocabulary) -> tuple[Sheet, bool]:
    key, bare = label.lower(), value.rstrip(".)")
    digits = re.match(r"[+−–-]?(\d{1,3})\b", value)
    # "Stealth +2" is a modifier, not a rating.
    modifier = re.fullmatch(r"(?i):? ?stealth:? ([+−–-]\d.*)", f"{label}: {value}")
    if tactic := with_tactic(sheet, *(("stealth modifier", modifier[1]) if modifier else (label, value))):
        # Her line stays among the foe's notes, which is where the screen shows it.
        return tactic[0], False
    if key == "hit threshold" and digits and sheet.hit_threshold is None:
        return sheet.but(hit_threshold=int(digits[1])), bare == digits[1]
    if key in ("armor", "armour") and not sheet.armor:
        kind = find(bare, vocabulary.ruleset.armor)
        points = re.search(r"\b\d{1,2}\b", value)
        armor = kind or (int(points[0]) if points else 0)
        return sheet.but(armor=armor), bool(kind) or _is_number(bare) or bare.lower() == "none"
    if key == "minor" and bare.lower() in ("yes", "true", "no", "false"):
        return sheet.but(minor=bare.lower() in ("yes", "true")), True
    if value and re.fullmatch(_WEAPONS, key) and not (key == "weapons" and bare.isdigit()):
        return _with_weapons(sheet, value)
    if not label or _ABILITIES.fullmatch(label):
        return _with_ratings(sheet, value, vocabulary)
    if vocabulary.exactly(label) and digits and not value.startswith("+"):
        return _with_ratings(sheet, f"{label} {value}", vocabulary)
    return sheet, False


def _with_ratings(sheet: Sheet, value: str, vocabulary: Vocabulary) -> tuple[Sheet, bool]:
    ratings, pools, understood = dict(sheet.ratings), dict(sheet.pools), True
    for part in filter(None, (part.strip() for part in _COMMA.split(value))):
        found = _RATING.fullmatch(part)
        known = found and vocabulary.exactly(found[1])
        if not found or not (known or (found[1].istitle() and found[1] != "Advance")):
            understood = False
            continue
        # Her own name for it stays: Firearms is not turned into Shooting.
        name = find(found[1], vocabulary.ruleset.spellings()) or found[1]
        points = _integer(found[2])
        understood &= not found[4] and points >= 0 and name not in ratings and "(" not in name
        name = name.partition(" (")[0]
        if (rating := int(found[3] or points)) > 0:
            ratings.setdefault(name, rating)
            pools |= {name: points} if points != rating else {}
    return sheet.but(ratings=ratings, pools=pools), understood


def _with_weapons(sheet: Sheet, value: str) -> tuple[Sheet, bool]:
    weapons, understood = dict(sheet.weapons), True
    for part in filter(None, (part.strip(" .") for part in _COMMA.split(value))):
        damage = _SIGNED.search(part)
        if not damage:
            understood = False
            continue
        before, after = part[: damage.start()].strip(" (:"), part[damage.end() :].strip(" ()")
        name = before.removesuffix("d6").strip(" (") or after or "weapon"
        understood &= not (before and after) and name not in weapons
        weapons.setdefault(name[:60], _integer(damage[0]))
        understood &= len(name) <= 60
    return sheet.but(weapons=weapons), understood


def _integer(written: str) -> int:
    return int(re.sub("[−–]", "-", written).replace(" ", ""))
