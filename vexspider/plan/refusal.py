"""How a plan declines a page."""

from typing import Literal

Reason = Literal["markup", "shape", "unread", "values", "counts"]


class Refusal(Exception):
    """The page shows something that the plan has not seen agree with a render. docs/speed.md explains each reason."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason
