"""Two short cases with a person in common, and pictures to play with."""

import io

import msgspec
from PIL import Image

from coreclue.model.mystery import SourceFile
from coreclue.mystery.load import parse_mystery
from coreclue.views.book import book_rows
from coreclue.views.known import known_entries
from coreclue.views.viewers import viewer_at
from tests.sitting import Sitting

FIRST = """# The Lock-Keeper

## People and places

- **Nora Tully**, 20, the niece. She rowed him there. Players know: Sleepless, and packing.
- **Ezra Vane**: He sank the barge. Players know: Mr Vane leans on a stick. GM: He does not need it.
- **Cutter's Reach**: The barge lies here.

## The Cottage

Scene Type: Introduction
Lead-Outs: The Boatyard

Nora Tully answers the door, and will not speak of Cutter's Reach. She lodges in Tar Lane.

Across the water Ezra Vane is watching. He has a lantern.

- **Law** (Core, "The Boatyard"): Nora signed for forty barges. {#barges}

## The Boatyard

Scene Type: Conclusion

Tar and silence. Vane waits by the slip.

- **Law**: Vane bought the salvage rights beforehand. {#salvage}
"""
SECOND = """# The Toll House

## The Gate

Scene Type: Introduction

Mr Vane, who keeps the gate now, says nothing. His clerk, **Ida Pike**, says that she saw it all.

- **Law** (Core): The toll book is short by one page.
"""


def table(ruleset="standard"):
    game = Sitting(ruleset, notes=FIRST)
    for name in ("Ada", "Ben"):
        game.add(name, Law=2)
    return game


def next_case(game, notes=SECOND):
    game.table.open_case(parse_mystery([SourceFile("next.md", notes)], game.table.state.ruleset), {})


def known(game, name):
    return msgspec.to_builtins(known_entries(game.table.state, viewer_at(game.seat(name))))


def names(game, name):
    return [each["name"] for each in known(game, name)]


def row(game, name):
    return next(each for each in reversed(book_rows(game.table.state)) if each.name == name)


def photograph(size=(60, 40), colour="teal", turned=False, format="JPEG"):
    """A picture with a red top left corner, and a camera's metadata."""
    image, exif = Image.new("RGB", size, colour), Image.Exif()
    image.paste("red", (0, 0, size[0] // 2, size[1] // 2))
    exif[0x010F] = "Spycam"
    exif[0x0112] = 6 if turned else 1
    out = io.BytesIO()
    image.save(out, format, exif=exif, comment=b"Spycam", xmp=b"<x>Spycam</x>")
    return out.getvalue()
