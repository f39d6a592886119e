"""From a layer to its records and verdict."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from vexspider.assemble.page import assemble
from vexspider.assemble.tree import pieces_of
from vexspider.errors import RefusedError
from vexspider.extract.records import records_of
from vexspider.extract.table import Table
from vexspider.health.verdict.page import Verdict, with_doubt, with_missing_stylesheets, with_reasons
from vexspider.layer import Layer
from vexspider.limits import Limits
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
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
    is_flat: bool = True
    """The records are the table's texts, and nothing more."""
    nested: Mapping[str, list[list[Piece]]] = field(default_factory=dict)
    """If the wrapper has nested fields: where each field of texts is, in each record that has it."""

    @property
    def nested_pieces(self) -> list[Piece]:
        return [piece for own in self.nested.values() for pieces in own for piece in pieces]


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
    rows, verdict, shown, _ = found = assemble(Page(layer), wrapper)
    needs_live = verdict.status != "ok" and layer.scripts_pending
    records, doubts = records_of(wrapper, rows, layer.language)
    verdict = with_missing_stylesheets(with_reasons(verdict, doubts), layer.missing_stylesheets)
    verdict = with_doubt(verdict, wrapper) if records else verdict
    pieces = pieces_of(shown.rows) if shown and wrapper.nested else {}
    return Reading(records, verdict, shown.table if shown else None, needs_live, found.is_flat(wrapper), pieces)
