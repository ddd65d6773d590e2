"""The bundled mysteries, as they are offered to a GM or a host."""

from functools import cache

from coreclue.content.mysteries import FIRST_MYSTERIES, bundled_mysteries
from coreclue.mystery.game_named import declared_in
from coreclue.views.base import View


class BundledMystery(View):
    name: str
    title: str
    ruleset: str
    about: str


@cache
def bundled_list() -> list[BundledMystery]:
    """The one for the standard rules comes first. Each opens with its title, its rules and a paragraph about it."""
    found = []
    for name, path in bundled_mysteries().items():
        title, *rest = path.read_text(encoding="utf-8").split("\n\n")
        about = next(each for each in rest if not declared_in([each]))
        found.append(BundledMystery(name, title.lstrip("# "), declared_in(rest) or "standard", about))
    return sorted(found, key=lambda each: each.name != FIRST_MYSTERIES["standard"])
