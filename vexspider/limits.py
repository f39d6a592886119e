"""How much one page may cost. docs/unattended.md says what each limit is for."""

import os
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Self

from vexspider.errors import RefusedError, VexspiderError

_EXCESS = {
    "page_bytes": "it is larger than {:,} bytes",
    "elements": "it has more than {:,} elements",
    "nesting": "its elements are nested more than {:,} deep",
    "records": "it has more than {:,} records",
    "extraction_seconds": "reading it takes more than {:,} seconds",
}


def setting_of(limit: str) -> str:
    return f"VEXSPIDER_MAX_{limit.upper()}"


@dataclass(frozen=True)
class Limits:
    page_bytes: int = 30_000_000
    elements: int = 250_000
    nesting: int = 500
    records: int = 50_000
    scrolls: int = 300
    extraction_seconds: int = 120
    wait_seconds: int = 600

    @classmethod
    def of(cls, settings: Callable[[str], object] = lambda _: None) -> Self:
        """From the settings, and then from the environment."""
        chosen = {}
        for field in fields(cls):
            name = setting_of(field.name)
            given = settings(name)
            text = str(os.environ.get(name) or field.default if given is None else given).strip()
            if not (text.isdecimal() and 0 < len(text.lstrip("0")) < 16):
                raise VexspiderError(f"{name} is {text!r}, and must be a whole number, 1 or more")
            chosen[field.name] = int(text)
        return cls(**chosen)

    def check(self, limit: str, amount: int, url: str) -> None:
        if amount > getattr(self, limit):
            raise self.refusal(limit, url)

    def refusal(self, limit: str, url: str) -> RefusedError:
        return RefusedError(f"{url} is refused: {_EXCESS[limit].format(getattr(self, limit))} ({setting_of(limit)})")
