"""The one call that the crawl, the commands and the Python API all read a page through."""

from dataclasses import dataclass
from typing import Any

from vexspider.extract.table import Table
from vexspider.health.verdict import Verdict
from vexspider.layer import Layer
from vexspider.wrapper.model import Wrapper


@dataclass(frozen=True)
class Reading:
    records: list[dict[str, Any]]
    """Each has every field of the wrapper, in its order, and None where the field is absent."""
    verdict: Verdict
    table: Table | None
    """Where on the page the records are."""
    needs_live: bool
    """The verdict is not final: run the page's scripts, and read it again."""


def read(wrapper: Wrapper, layer: Layer) -> Reading:
    raise NotImplementedError
