"""When backups are made: after a start, and after a session or a case ends. No request waits for one."""

import asyncio
import logging
from contextlib import suppress

from coreclue.campaigns.library import Campaign, Library
from coreclue.model.errors import BadInput
from coreclue.model.events import Ended

# Seconds for her screen to open first.
_AFTER_STARTING = 2.0

_log = logging.getLogger("coreclue")


class BackingUp:
    """It does nothing on a host, whose store is the host's to back up."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopping = asyncio.Event()
        self._last_ending: tuple[str, int] | None = None

    def started(self) -> None:
        if not self._library.hosted and not self._library.backups.began_empty:
            self._begin("At the start", _AFTER_STARTING)

    def played(self, campaign: Campaign) -> None:
        """Called after each command."""
        entry = campaign.table.history.last
        ended = next((event.what for event in entry.events if isinstance(event, Ended)), None)
        if ended and not campaign.hosted and self._last_ending != (campaign.id, entry.seq):
            self._last_ending = (campaign.id, entry.seq)
            self._begin(f"End of a {ended}", 0)

    async def settled(self) -> None:
        """Waits for the backups that are due."""
        if self._tasks:
            await asyncio.wait(self._tasks)

    async def stop(self) -> None:
        """Makes at once any that is due, since she may quit as soon as a session has ended."""
        self._stopping.set()
        await self.settled()

    def _begin(self, why: str, delay: float) -> None:
        self._tasks.add(task := asyncio.create_task(self._make(why, delay)))
        task.add_done_callback(self._tasks.discard)

    async def _make(self, why: str, delay: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stopping.wait(), delay)
        backups = self._library.backups
        try:
            await asyncio.to_thread(backups.make, self._library.database, why)
        except BadInput as problem:
            backups.problem = str(problem)
        except Exception:
            _log.exception("A backup could not be made.")
            backups.problem = (
                "The last backup failed, through a fault in Coreclue. Your games are as they were."
            )
        if backups.problem:
            _log.warning("%s", backups.problem)
