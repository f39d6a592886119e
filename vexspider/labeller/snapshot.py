"""A page as the labeller holds it: its layer, screenshots of that very render, and the spots that lie over them."""

import secrets
from dataclasses import dataclass, field
from functools import cached_property

from vexspider.discover.regions import Records, likely_records
from vexspider.labeller.outline import Outline
from vexspider.labeller.screenshots import Screenshots
from vexspider.labeller.spots import Boxes, Spot
from vexspider.layer import Layer
from vexspider.page.model import Page


@dataclass(frozen=True, eq=False)
class Snapshot:
    url: str
    """As it was asked for."""
    page: Page
    live: bool
    spots: list[Spot]
    boxes: Boxes
    screenshots: Screenshots
    key: str = field(default_factory=lambda: secrets.token_hex(4))

    @property
    def layer(self) -> Layer:
        return self.page.layer

    @property
    def data_key(self) -> str:
        """Names the sheet of its data, as `key` names that of what it shows."""
        return f"{self.key}-data"

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.page)

    @cached_property
    def likely_records(self) -> list[Records]:
        return likely_records(self.page)
