"""Which phones are connected to other processes, so that the GM's screen is right whichever one she has.

A phone that comes or goes is reported at once. Those that stay are renewed together, for every table.
"""

import time

from coreclue.campaigns.library import Campaign

RENEW_EVERY = 20.0
# Seconds for which a report holds, so that the phones of a process that has died lapse.
LASTS = 75.0


class Presence:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.reported: frozenset[str] = frozenset()
        # When each seat was last renewed, by any process.
        self.renewed: dict[str, int] = {}
        self._shown: set[str] = set()

    def elsewhere(self) -> set[str]:
        """The seats that other processes have reported as connected."""
        self._shown = self._fresh() - self.reported
        return self._shown

    def _fresh(self) -> set[str]:
        if not self._campaign.shared:
            return set()
        since, renewed = time.time() - LASTS, self.renewed
        taken = self._campaign.seats.taken
        return {seat for seat, seen in taken.items() if seen and max(seen, renewed.get(seat, 0)) > since}

    def _news(self, connected: set[str]) -> dict[str, int]:
        seated = connected & self._campaign.seats.taken.keys()
        unreported = seated - (self._fresh() & self.reported)
        return dict.fromkeys(unreported, int(time.time())) | dict.fromkeys(self.reported - seated, 0)

    def is_due(self, connected: set[str]) -> bool:
        """Whether a phone has come or gone here, or one shown as connected elsewhere has lapsed."""
        return self._campaign.shared and bool(self._news(connected) or self._shown - self._fresh())

    def report(self, connected: set[str]) -> None:
        if news := self._news(connected):
            self._campaign.seats.report(news)
        self.reported, self._shown = frozenset(connected & self._campaign.seats.taken.keys()), set()
