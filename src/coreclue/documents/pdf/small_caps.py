"""Finds a font's own small capitals, which PDFium reports as ordinary lower case, so that only shape tells."""

import re
from collections.abc import Callable, Sequence

from coreclue.documents.pdf.page import Style

# A character's index on its page, and its style.
Glyph = tuple[int, Style]

RISING, FALLING = "bdfhikl", "gpqy"
_WORD = re.compile(r"[^\W\d_]+(?:[’'\x02-][^\W\d_]+)*:?")


def mark_small_caps(
    pieces: Sequence[list[Glyph]],
    letters: Sequence[str],
    widths: Sequence[float],
    is_short: Callable[[int, float], bool],
) -> None:
    """`is_short` says whether the letter at an index, in a size, fails to rise or fall as lower case does."""

    def shape(glyph: Glyph) -> tuple[Style, str, int]:
        return glyph[1], letters[glyph[0]], round(20 * widths[glyph[0]])

    telling = RISING + FALLING
    examples = {shape(glyph): glyph for piece in pieces for glyph in piece if letters[glyph[0]] in telling}
    short = {key: is_short(index, style.size) for key, (index, style) in examples.items()}
    styles = {style for (style, _, _), is_so in short.items() if is_so}
    if not styles:
        return
    words = [(piece, at) for piece in pieces for at in _words(piece, letters)]
    verdicts = [{short[key] for place in at if (key := shape(piece[place])) in short} for piece, at in words]
    # A word with no telling letter is known by its widths, which are not those of ordinary words.
    usual = {
        (piece[place][1], letters[piece[place][0]]): widths[piece[place][0]]
        for (piece, at), verdict in zip(words, verdicts, strict=True)
        if verdict == {False}
        for place in at
    }
    for (piece, at), verdict in zip(words, verdicts, strict=True):
        glyphs = [piece[place] for place in at]
        if not verdict and glyphs[0][1] in styles:
            lower = [(index, style) for index, style in glyphs if letters[index].islower()]
            odd = [
                abs(usual.get((style, letters[index]), widths[index]) - widths[index]) > 0.008 * style.size
                for index, style in lower
            ]
            verdict = {sum(odd) * 2 > len(odd)}
        if verdict == {True}:
            for place, (index, style) in zip(at, glyphs, strict=True):
                piece[place] = index, style._replace(small_caps=True)


def _words(piece: Sequence[Glyph], letters: Sequence[str]) -> list[range]:
    """Where each word is in the piece."""
    text, places = "", []
    for place, (index, _) in enumerate(piece):
        spaced = place > 0 and index - piece[place - 1][0] > 1
        text += " " * spaced + letters[index]
        places += [place] * (1 + spaced)
    return [range(places[word.start()], places[word.end() - 1] + 1) for word in _WORD.finditer(text)]
