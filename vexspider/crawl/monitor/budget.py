"""How long a closing crawl may spend on pictures and on proposing repairs, which take about a second each."""

from collections.abc import Callable
from time import monotonic

LEAST = 2.5  # seconds that any crawl may spend
SHARE = 0.06  # of its own time, that a longer crawl may spend; more gives a large crawl its pictures in fewer nights
ALWAYS = 2  # wrappers that get their turn however slow the machine: a list's, and its detail pages'


class ClosingBudget:
    def __init__(self, began: float, clock: Callable[[], float] = monotonic) -> None:
        """`began` is when the crawl did. It is closing from now on."""
        self._clock = clock
        self._end = clock() + max(LEAST, SHARE * (clock() - began))
        self._turns = 0

    def take_turn(self) -> bool:
        """Whether there is time for one more wrapper."""
        self._turns += 1
        return self._turns <= ALWAYS or self._clock() < self._end
