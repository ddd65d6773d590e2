"""Decides which references in a scene's prose are links: places that the investigators may go next."""

import re
from bisect import bisect
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from coreclue.content.word_lists import any_of, ending_in, words
from coreclue.mystery.parse.clues import Draft
from coreclue.mystery.parse.references import Reference, References
from coreclue.mystery.parse.sections import Section
from coreclue.mystery.parse.sentences import Stretch, sentences, topics
from coreclue.mystery.parse.text import Text

# How sure a link is. A possible one only fills a gap, and only a plain one is added to a scene's written links.
POSSIBLE, LIKELY, PLAIN = 1, 2, 3

_GOING_THERE = re.compile(rf"\b{any_of('going')}\b(?:\W+\w+){{0,5}}\W*$", re.I)
_THE_PARTY = re.compile(
    rf"\b(?:they|them|this|which|you|{any_of('party')}|players?)\b|(?:^\W*|,\s){any_of('going')}\b", re.I
)
_SUPPOSED = re.compile(r"\b(?:if|unless|should|whether|once|when|after|before)\b[^,;:]*$", re.I)
_DENIED = re.compile(r"\b(?:not|never|no|nothing|cannot)\b[^,;:]{0,25}$|n['’]t\b[^,;:]{0,25}$", re.I)
# Only a title has a capital on its article in mid-sentence.
_SPELT_OUT = re.compile(r"\w,?\s(?:The\s|An?\s\w{1,2})$")
_COMES_NEXT = re.compile(
    r"[\"”’]?\s(?:(?:may|will|can|then|now)\s)?(?:comes?\snext|follows?\b|is\snext|happens?|begins?)"
)
_CAME_FROM = re.compile(r"(?:^\W*(?:follows|reached\sfrom)\b|\bentry:)[^|]*$", re.I)
_MOST = 100
_LOOK_UP = re.compile(r"\b(?:see(?:\salso)?|in|at|under|of)\s$", re.I)


class ProseLink(NamedTuple):
    source: str
    target: str
    sureness: int
    # The clue whose words hold it.
    clue: Draft | None


def links_of(
    section: Section, scene: str, references: References, order: Mapping[str, int]
) -> Iterator[ProseLink]:
    """The links that a section of a scene may make. `order` numbers the scenes as they are written."""
    places: dict[int, list[tuple[Stretch, Draft]]] = {}
    for draft in section.contents.clues:
        for piece, stretch in draft.places:
            places.setdefault(id(piece), []).append((stretch, draft))
    for piece in section.story:
        plain, box = piece.text.live, section.contents.boxes.get(piece.quote)
        found = [each for each in references.in_text(plain, section.file) if each.scene != scene]
        starts = [each.start for each in sentences(plain)] if found else []
        for reference in found[:_MOST]:
            clue = next(
                (c for at, c in places.get(id(piece), ()) if at.start <= reference.start < at.end), None
            )
            before = plain[starts[bisect(starts, reference.start) - 1] : reference.start]
            sureness = _sureness(
                piece.text, reference, before[-300:], clue, order[reference.scene] > order[scene]
            )
            if sureness:
                yield ProseLink(
                    scene, reference.scene, POSSIBLE if box and box.kind != "clues" else sureness, clue
                )


def accepted(found: Sequence[ProseLink], written: Mapping[str, Collection[str]]) -> list[ProseLink]:
    """The links to add to those that she has written out, which are given by their source."""
    taken = [link for link in found if link.sureness >= (PLAIN if written[link.source] else LIKELY)]
    led_to = {target for targets in written.values() for target in targets} | {link.target for link in taken}
    leading = {source for source, targets in written.items() if targets} | {link.source for link in taken}
    led_to |= set(list(written)[:1])
    if not leading:
        return []
    # The surest, and then the nearest, of the others may give a scene its only way in or on.
    for link in sorted(
        found, key=lambda link: (link.sureness, bool(link.clue and link.clue.core), bool(link.clue))
    )[::-1]:
        if link.target not in led_to or link.source not in leading:
            taken.append(link)
            led_to.add(link.target)
            leading.add(link.source)
    return taken


def _sureness(text: Text, reference: Reference, before: str, clue: Draft | None, onward: bool) -> int:
    bare = before.rstrip('"“‘*') if before.endswith(('"', "“", "‘")) else before
    going, core = bool(_GOING_THERE.search(before)), bool(clue and clue.core)
    if _CAME_FROM.search(before):
        return 0
    if ending_in("referring").search(bare) and not (clue and onward):
        return POSSIBLE if onward and reference.by == "title" and bare.endswith(" from ") else 0
    stands_out = text.stressed(reference.start, reference.end) or text.stressed(
        reference.start + 4, reference.end
    )
    stands_out = (
        stands_out or before.endswith(("(", '"', "“", "‘")) or text.plain.startswith("[[", reference.start)
    )
    if reference.by == "number" or (reference.by == "title" and stands_out):
        looked_up = _LOOK_UP.search(bare) or _DENIED.search(bare)
        return PLAIN if onward or (not looked_up and (going or clue or reference.by == "number")) else 0
    if _DENIED.search(before):
        return 0
    if onward and reference.by == "title" and _COMES_NEXT.match(text.plain, reference.end):
        return LIKELY
    if _SUPPOSED.search(before) and not clue:
        return POSSIBLE if onward and reference.by != "word" else 0
    sent = going and bool(clue or reference.by == "title" or _THE_PARTY.search(before))
    if reference.by == "title" and sent:
        return PLAIN if onward or core else LIKELY
    if not onward:
        named = reference.by not in ("word", "person")
        return POSSIBLE if sent and named and words("going").search(before[-25:]) else 0
    if reference.by in ("word", "person"):
        return (
            LIKELY
            if sent and reference.by == "person"
            else POSSIBLE
            if clue or reference.by == "person"
            else 0
        )
    written = text.plain[reference.start : reference.end]
    several = len(topics(written)) > 1
    if several and reference.by == "title" and _SPELT_OUT.search(before + written[:4]):
        return LIKELY
    pointed = clue and (several or reference.by == "title" or before.endswith(" at "))
    return LIKELY if sent or core or pointed or (several and written.startswith("the ")) else POSSIBLE
