"""A player's dossier: one HTML file, with no script, that needs no server or network."""

import base64
from collections.abc import Callable, Mapping
from functools import cache
from importlib import resources
from itertools import groupby
from typing import TYPE_CHECKING

from coreclue.campaigns.dossier.drawing import drawn
from coreclue.documents import photos
from coreclue.model.errors import BadInput
from coreclue.model.names import alphabetical
from coreclue.model.state import State
from coreclue.table.figures import figure, signed
from coreclue.views.dossier import dossier_view
from coreclue.views.sheets import AbilityView

if TYPE_CHECKING:
    from mako.template import Template

# In bytes of the file, which a phone has to open.
MOST_PICTURES = 30_000_000


class _Pictures:
    """Gives each picture as a data address, scaled down; or nothing, if it cannot be read or there is no more room."""

    def __init__(self, read: Callable[[str], bytes | None]) -> None:
        self._read, self._room = read, MOST_PICTURES
        self._made: dict[tuple[str, int], str] = {}
        self.left_out: set[str] = set()

    def __call__(self, digest: str | None, longest: int) -> str:
        if not digest:
            return ""
        if (digest, longest) not in self._made:
            self._made[digest, longest] = self._address(digest, longest) if self._room > 0 else ""
        if not (address := self._made[digest, longest]):
            self.left_out.add(digest)
        self._room -= len(address)
        return address

    def _address(self, digest: str, longest: int) -> str:
        try:
            content = photos.cleaned(self._read(digest) or b"", longest)
        except BadInput:
            return ""
        kind = "png" if content.startswith(b"\x89PNG") else "jpeg"
        return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


@cache
def _template() -> "Template":
    # Imported here, since it loads Pygments, which would slow every start.
    from mako.template import Template

    files = resources.files(__name__)
    page, style = (files.joinpath(name).read_text("utf-8") for name in ("page.html", "style.css"))
    # The filter escapes everything that the page puts in.
    return Template(page.replace("/* style.css */", style), default_filters=["h"], strict_undefined=True)


def _by_category(abilities: list[AbilityView], investigative: bool) -> list[tuple[str, list[AbilityView]]]:
    chosen = (each for each in abilities if each.investigative == investigative and not each.track)
    ordered = sorted(chosen, key=lambda each: (not each.category, alphabetical(each.category)))
    return [(name, list(group)) for name, group in groupby(ordered, lambda each: each.category)]


def dossier(
    state: State, seat: str, journal: Mapping[int, str], read_picture: Callable[[str], bytes | None]
) -> bytes:
    view = dossier_view(state, seat)
    page: str = _template().render(
        view=view,
        finding=_by_category(view.sheet.abilities, investigative=True),
        rolling=_by_category(view.sheet.abilities, investigative=False),
        known=sorted(view.known, key=lambda each: alphabetical(each.name)),
        cases=[(case.story, drawn(case.board)) for case in view.cases],
        journal=journal,
        picture=_Pictures(read_picture),
        figure=figure,
        signed=signed,
    )
    return page.encode()
