"""Which phones are connected to other processes, so that the GM's screen is right whichever one she has."""

import time

from coreclue.table.library import Campaign

_EVERY = 30
# Those of a process that has died lapse.
_LASTS = 75


class Presence:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._reported: set[str] = set()
        self._shown: set[str] = set()

    def elsewhere(self) -> set[str]:
        self._shown = self._fresh(_LASTS) - self._reported
        return self._shown

    def _fresh(self, within: int) -> set[str]:
        if not self._campaign.shared:
            return set()
        since = time.time() - within
        return {seat for seat, seen in self._campaign.seats.taken.items() if seen > since}

    def _news(self, connected: set[str]) -> dict[str, int]:
        seated = connected & self._campaign.seats.taken.keys()
        unreported = (seated - self._fresh(_EVERY)) | (seated - self._reported)
        return dict.fromkeys(unreported, int(time.time())) | dict.fromkeys(self._reported - seated, 0)

    def is_due(self, connected: set[str]) -> bool:
        return self._campaign.shared and bool(self._news(connected) or self._shown - self._fresh(_LASTS))

    def report(self, connected: set[str]) -> None:
        if news := self._news(connected):
            self._campaign.seats.report(news)
        self._reported, self._shown = connected & self._campaign.seats.taken.keys(), set()
