"""How a plan declines a page."""

from typing import Literal

Reason = Literal["markup", "verdict", "address"]


class Refusal(Exception):
    """A render might read the page otherwise. docs/speed.md explains each reason."""

    def __init__(self, reason: Reason = "markup") -> None:
        super().__init__(reason)
        self.reason = reason
