"""The verdict on one page."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["ok", "empty", "degraded", "broken"]


@dataclass(frozen=True)
class Verdict:
    status: Status
    reasons: tuple[str, ...] = ()
