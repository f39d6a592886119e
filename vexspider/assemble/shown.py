"""The records that a page shows, with their nested fields."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from vexspider.assemble.groups import groups_of
from vexspider.assemble.owners import shared_out
from vexspider.assemble.tree import InnerRecord, Member, Tree
from vexspider.extract.data.rules import digest
from vexspider.extract.engine import best_reading
from vexspider.extract.table import Cell, Table
from vexspider.health.verdict.fields import NOT_FOUND
from vexspider.health.verdict.page import Verdict, verdict_on, with_reasons
from vexspider.page.model import Page
from vexspider.page.pairs import pairs_in, with_following
from vexspider.page.pieces import Piece, Region
from vexspider.wrapper.model import LABEL, VALUE, Wrapper


class Shown(NamedTuple):
    rows: list[Tree]
    verdict: Verdict
    table: Table | None
    """Of the fields that are not nested."""

    @property
    def is_as_taught(self) -> bool:
        return bool(self.table and self.table.stored and not self.table.moved)


def read_shown(page: Page, wrapper: Wrapper) -> Shown:
    shown = read_flat(page, wrapper)
    for name in wrapper.nested if shown.rows else ():
        shown = _with_nested(page, wrapper, name, shown)
    if shown.rows == [{}]:
        return Shown([], read_shown(page, wrapper.inner(next(iter(wrapper.nested)))).verdict, None)
    return shown


def read_flat(page: Page, wrapper: Wrapper) -> Shown:
    """With only nested fields, the page is one record."""
    if not wrapper.layouts:
        return Shown([{}], Verdict("ok"), None)
    if wrapper.engine == "default":
        found = best_reading(page, wrapper)
    else:
        from vexspider.baselines.read import baseline_reading  # few wrappers need it loaded

        found = baseline_reading(page, wrapper)
    verdict = verdict_on(page, wrapper, found)
    table = found.accepted if found and verdict.status in ("ok", "degraded") else None
    return Shown([dict(row) for row in table.rows] if table else [], verdict, table)


def regions_of(page: Page, shown: Shown) -> list[Region]:
    return shown.table.regions if shown.table else [page.whole] * len(shown.rows)


def _with_nested(page: Page, wrapper: Wrapper, name: str, outer: Shown) -> Shown:
    nesting, spec, inner_wrapper = wrapper.nested[name], wrapper.fields[name], wrapper.inner(name)
    inner = read_shown(page, inner_wrapper)
    members = [] if _is_another_list(page, inner, nesting.others) else members_of(page, wrapper, name, inner)
    shares = shared_out(page, regions_of(page, outer), members, wrapped=nesting.wrapped)
    if not any(shares):
        may_lack = spec.optional and (outer.is_as_taught or not outer.table)
        return outer._replace(verdict=with_reasons(outer.verdict, [] if may_lack else [f"{name}: {NOT_FOUND}"]))
    if groups := nesting.groups:
        shares = [[*groups_of(page, own, next(iter(inner_wrapper.fields)), groups)] if own else [] for own in shares]
    rows = [row | ({name: own} if own else {}) for row, own in zip(outer.rows, shares, strict=True)]
    verdict = with_reasons(outer.verdict, [_reason_within(name, wrapper, reason) for reason in inner.verdict.reasons])
    confidence = {**verdict.confidence, name: min(inner.verdict.confidence.values(), default=0.0)}
    return Shown(rows, replace(verdict, confidence=confidence), outer.table)


def members_of(page: Page, wrapper: Wrapper, name: str, inner: Shown) -> Sequence[Member]:
    """What a nested field holds on the whole page: records, the rows of a mapping, or the items of groups."""
    listed = [member for row in inner.rows for members in row.values() for member in members]
    if wrapper.fields[name].type == "mapping":
        rows = with_following([member.piece for member in listed])
        return [
            InnerRecord({LABEL: [Cell(label, row)], VALUE: [Cell(value, row)]}, row)
            for row, following in rows
            for label, value in pairs_in(page, row, following)
        ]
    if wrapper.nested[name].groups:
        return listed
    pieces = (Piece("element", region.first, region.start, region.end) for region in regions_of(page, inner))
    return list(map(InnerRecord, inner.rows, pieces))


def list_key(page: Page, element: int) -> str:
    """The same for the items of one list, on any page of its template."""
    return digest([page.path(0, page.layer.parents[element])])


def _is_another_list(page: Page, inner: Shown, others: Sequence[str]) -> bool:
    """Where there are no inner records, the search may settle on something that the training page had beside them."""
    return bool(inner.table and not inner.is_as_taught and list_key(page, inner.table.regions[0].first) in others)


def _reason_within(name: str, wrapper: Wrapper, reason: str) -> str:
    if wrapper.fields[name].type == "mapping":
        return f"{name}: {reason.removeprefix('rows: ')}"
    is_of_a_field = reason.startswith(tuple(f"{field}{mark}" for field in wrapper.fields[name].fields for mark in ":."))
    return f"{name}.{reason}" if is_of_a_field else f"{name}: {reason}"
