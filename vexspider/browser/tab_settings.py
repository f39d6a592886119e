"""What all tabs of a renderer share."""

from dataclasses import dataclass

from vexspider.browser.private import Network
from vexspider.browser.stylesheets import Stylesheets
from vexspider.limits import Limits

PATIENCE = {"images": 4000, "stylesheets": 15000}  # milliseconds
_SHARES = {"images": 1 / 8, "stylesheets": 1 / 4}  # of a short timeout


@dataclass(frozen=True)
class TabSettings:
    stylesheets: Stylesheets
    network: Network
    limits: Limits
    timeout: float

    @property
    def patience(self) -> dict[str, float]:
        """In milliseconds. A page that lacks a stylesheet waits twice, and the rest of the timeout is for the work."""
        return {kind: min(most, 1000 * self.timeout * _SHARES[kind]) for kind, most in PATIENCE.items()}
