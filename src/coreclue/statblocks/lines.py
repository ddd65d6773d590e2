"""A line of plain text, which is what the reader takes, and the shapes that a line can have."""

import re
from dataclasses import dataclass

from coreclue.statblocks.words import LISTS, bare, key_of, words_in

_SMALL = re.compile(r"a|an|and|at|but|de|del|der|du|for|from|in|la|le|of|on|or|the|to|van|von|with", re.I)
_LIGATURES = {0xFB00: "ff", 0xFB01: "fi", 0xFB02: "fl", 0xFB03: "ffi", 0xFB04: "ffl", 0xFF1A: ":"}
_PREFIX = re.compile(
    r"\[![\w -]{1,30}\][+-]? |(?:.{0,30}stat ?block|(?:game )?stat(?:istic)?s|foe|npc|gmc|monster|creature)(?: ?:| [–—-]| for) (?=\S)",
    re.I,
)
_SUFFIX = re.compile(r"(?:['’]s|:| [–—-]) (?:stat ?block|(?:game )?stat(?:istic)?s)$", re.I)
_BRACKETS = re.compile(r"(?<=\()[^()]{0,200}(?=\))")
# A page's number or foot, or a rule.
PAGE_MARK = re.compile(r"(?:.{0,40}[/|] ?)?(?:p\.|page) ?\d{1,4}(?: of \d+)?|\d{1,3}|[-=_~`*:| ]+", re.I)


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    # The level of a heading, or 0.
    heading: int = 0
    # The cells of a table's row, and a number that the rows of one table share.
    cells: tuple[str, ...] = ()
    table: int = 0
    # False for the second and later lines of a paragraph.
    opens: bool = True
    # How many letters at its start are bold.
    bold: int = 0
    # The caller knows it to be something else, such as a clue, so it is no name or remark of a block.
    foreign: bool = False
    # A comment or the like: it is never read as figures, and never shown to a player.
    hidden: bool = False


def plain_figures(text: str) -> str:
    """The text with ASCII minus signs, and without the ligatures and icons that come out of a PDF."""
    if not text.isascii():
        text = re.sub(
            r"(?<![^\W\d])(?<!\d )(?<!\d)[–‑](?=\d)|−|(?<=\d )[–‑](?=\d)|(?<=\bd)–|(?<=\bd6)–", "-", text
        )
        # A One-2-One character card draws its dice.
        dice = r"(?<=[^\W\d]) ?((?:[⚀-⚅🎲] ?){1,3})"
        text = re.sub(dice, lambda found: f" {len(found[1].replace(' ', ''))} ", text)
        text = re.sub(r"[\ue000-\uf8ff]", " ", text.translate(_LIGATURES))
    return " ".join(text.split())


def outside_brackets(text: str) -> str:
    """The text, at the same length, with whatever is in round brackets blanked."""
    return _BRACKETS.sub(lambda found: "_" * len(found[0]), text) if "(" in text else text


def is_title(text: str) -> bool:
    """Whether it is short, mostly capitalised and no sentence."""
    text = bare(text)
    words = [word for word in re.findall(r"[^\W\d_][\w'’-]*", text[:100]) if not _SMALL.fullmatch(word)]
    capitals = sum(not word[0].islower() for word in words)
    shaped = (
        0 < len(words) <= 10 and len(text) <= 80 and not re.search(r"(?<![JS]r)[.!?,;\]]$|^[\[(]|:", text)
    )
    return shaped and not text[0].islower() and (capitals * 2 > len(words) or len(text.split()) < 5)


def is_capitalised(text: str) -> bool:
    """Whether every word but the small ones has a capital, as an ability's name does."""
    return is_title(text) and all(not word[0].islower() or _SMALL.fullmatch(word) for word in text.split())


def name_in(title: str) -> str:
    """A title without words such as "Stat Block:" or "Foe:"."""
    prefix = _PREFIX.match(title)
    return _SUFFIX.sub("", title[prefix.end() if prefix else 0 :]).strip(" :.,")


def is_part(title: str) -> bool:
    """Whether a title is for one part of a write-up, such as "Abilities" or "Her war", and so is no name."""
    words = words_in(bare(title))
    opening = len(words) > 1 and words[0] in LISTS["part_openings"] and not bare(title).istitle()
    return is_public_part(title) or " ".join(words) in LISTS["gm_parts"] or opening


def is_public_part(title: str) -> bool:
    """Whether a title is for a part of a write-up that its player may read."""
    return bool(key_of(title)) or " ".join(words_in(bare(title))) in LISTS["public_parts"]


def is_group(title: str) -> bool:
    """Whether a title stands over several characters, as "Our Cast" does."""
    return not LISTS["groups"].isdisjoint(words_in(title))
