"""The tests, hazards and foes that a scene names, each with the words around it."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from coreclue.content.word_lists import any_of
from coreclue.model.mystery import Block, Scene, Span
from coreclue.mystery.parse.sentences import sentences


class InContext(NamedTuple):
    span: Span
    block: Block
    # The rest of its sentence, on either side, and the sentence that follows.
    before: str
    after: str
    following: str

    @property
    def sentence(self) -> str:
        return self.before + self.span.text + self.after


@cache
def cue(name: str) -> re.Pattern[str]:
    """Finds any entry of this list in words/action.toml, as whole words."""
    return re.compile(rf"(?<![\w-]){any_of(name, file='action')}(?!\w)", re.I)


def _runs(scene: Scene) -> Iterator[tuple[Block, tuple[Span, ...]]]:
    for block in scene.notes:
        if block.box != "handout":
            yield from ((block, spans) for spans in (block.spans, *block.cells))


def _target(span: Span) -> object:
    return span.test or span.foe or span.hazard or span.quick_foe


def links_in(scene: Scene) -> Iterator[InContext]:
    """In the order written. A link that bold or italics split into several spans comes once."""
    for block, spans in _runs(scene):
        if not any(map(_target, spans)):
            continue
        plain, at = "".join(span.text for span in spans), 0
        stretches = sentences(plain)
        for place, span in enumerate(spans):
            if _target(span) and not (place and _target(spans[place - 1]) == _target(span)):
                words = span.text
                for later in spans[place + 1 :]:
                    if _target(later) != _target(span):
                        break
                    words += later.text
                start = next((each.start for each in stretches if at < each.end), 0)
                ends = [each.end for each in stretches if at + len(words) <= each.end]
                end, next_end = ends[0], ends[:2][-1]
                yield InContext(
                    span.but(text=words),
                    block,
                    plain[start:at],
                    plain[at + len(words) : end],
                    plain[end:next_end],
                )
            at += len(span.text)


def sentences_in(scene: Scene) -> Iterator[str]:
    for _, spans in _runs(scene):
        plain = "".join(span.text for span in spans)
        yield from (plain[start:end] for start, end in sentences(plain))
