"""A rate limit: an allowance that refills steadily, up to a burst."""

import time
from collections.abc import Callable


class RateLimit:
    def __init__(self, rate: float, burst: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._burst, self._clock = rate, burst, clock
        self._left, self._at = burst, clock()

    def take(self, cost: float) -> bool:
        """Takes `cost` from the allowance, or returns False and takes nothing if there is not enough."""
        now = self._clock()
        self._left, self._at = min(self._left + (now - self._at) * self._rate, self._burst), now
        if self._left < cost:
            return False
        self._left -= cost
        return True

    def owe(self, cost: float) -> None:
        """Charges a cost that is known only afterwards. The debt is bounded, since a clock can jump."""
        self._left = max(self._left - cost, -self._burst)
