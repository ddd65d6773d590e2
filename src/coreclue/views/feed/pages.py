"""A seat's page of the log. Nearly always it only gains a line or two, and nothing need be compared."""

from typing import Any

from coreclue.table.recent import PAGE, Recent
from coreclue.views.feed.changes import Change, revise
from coreclue.views.gm import GmView
from coreclue.views.player import PlayerView

_LOG = ("log",)


class Page:
    def __init__(self, view: GmView | PlayerView, recent: Recent) -> None:
        self._view, self._run, self._added = view, recent.run, recent.added
        self._as_text = isinstance(view, PlayerView)

    def follow(self, recent: Recent, found: list[Change]) -> None:
        gained = recent.added - self._added if recent.run is self._run else PAGE
        if not gained:
            return
        self._run, self._added = recent.run, recent.added
        lines: list[Any] = recent.newest(min(gained, PAGE))
        if self._as_text:
            lines = [line.text for line in lines]
        page: list[Any] = self._view.log
        if gained < PAGE and page:
            page[:0] = lines
            del page[PAGE:]
            found.append((_LOG, lines, len(page) - gained))
        else:
            revise(self._view, "log", lines, found)
