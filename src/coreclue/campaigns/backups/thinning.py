"""Which backups are worth keeping."""

import time
from collections.abc import Sequence

from coreclue.store.backup_folder import About

_NEWEST, _WEEKS = 10, 8


def worth_keeping(backups: Sequence[About]) -> set[int]:
    """The places of those to keep, in a list that has the newest first.

    They are the newest ten, the last of each of eight weeks and of every month, and the last sound one of each campaign.
    """
    weeks: dict[str, int] = {}
    months: dict[str, int] = {}
    campaigns: dict[str, int] = {}
    for place, about in enumerate(backups):
        made = time.gmtime(about.at // 1000)
        weeks.setdefault(time.strftime("%G %V", made), place)
        months.setdefault(time.strftime("%Y %m", made), place)
        for campaign in about.campaigns:
            if not campaign.damaged:
                campaigns.setdefault(campaign.id, place)
    return {
        *range(len(backups))[:_NEWEST],
        *[*weeks.values()][:_WEEKS],
        *months.values(),
        *campaigns.values(),
    }
