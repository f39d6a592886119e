"""From a layer to its records and verdict."""

from dataclasses import dataclass, replace
from typing import Any

from vexspider.baselines.read import baseline_reading
from vexspider.errors import RefusedError
from vexspider.extract.engine import best_reading
from vexspider.extract.records import records_of
from vexspider.extract.table import Table
from vexspider.health.verdict.page import Verdict, verdict_on, with_missing_stylesheets
from vexspider.layer import Layer
from vexspider.limits import Limits
from vexspider.page.model import Page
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


def read(wrapper: Wrapper, layer: Layer, limits: Limits | None = None) -> Reading:
    """In this process, and so with no time limit. Every entry calls `pool.read`, which has one."""
    limits = limits or Limits.of()
    try:
        reading = _read(wrapper, layer)
    except RefusedError as error:
        raise RefusedError(f"{layer.url} is refused: {error}") from None
    limits.check("records", len(reading.records), layer.url)
    return reading


def _read(wrapper: Wrapper, layer: Layer) -> Reading:
    page = Page(layer)
    found = best_reading(page, wrapper) if wrapper.engine == "default" else baseline_reading(page, wrapper)
    verdict = verdict_on(page, wrapper, found)
    table = found.accepted if found and verdict.status in ("ok", "degraded") else None
    needs_live = verdict.status != "ok" and layer.scripts_pending
    rows = (
        [{name: [cell.value for cell in cells] for name, cells in row.items()} for row in table.rows] if table else []
    )
    records, doubts = records_of(wrapper, rows, layer.language)
    if doubts:
        verdict = replace(verdict, status="degraded", reasons=(*verdict.reasons, *doubts), absent=())
    return Reading(records, with_missing_stylesheets(verdict, layer.missing_stylesheets), table, needs_live)
