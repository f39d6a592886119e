"""Repairing all of a wrapper: its layouts, those of its nested fields, and its data rules."""

from collections.abc import Sequence

from vexspider.assemble.page import assemble
from vexspider.assemble.shown import read_shown
from vexspider.assemble.stated import read_stated
from vexspider.extract.records import Record, records_of
from vexspider.layer import Layer
from vexspider.learn.data.search import finished
from vexspider.learn.repair.decide import Repair, repair_layouts
from vexspider.page.model import Page
from vexspider.wrapper.model import Wrapper

STATED = 10  # records of the page's data that a new layout is checked against


def repair(wrapper: Wrapper, layer: Layer, *, known: Sequence[Record] = ()) -> Repair:
    """`known` are records that the source is known to have had, beside those that the wrapper keeps."""
    page = Page(layer)
    if not wrapper.layouts:
        result = Repair(None, assemble(page, wrapper).verdict.reasons or ("the wrapper reads this page as it is",))
    else:
        stated = [row for rules in wrapper.data[-1:] for row in read_stated(page, rules, wrapper.fields).rows[:STATED]]
        result = repair_layouts(wrapper, page, [*known, *records_of(wrapper, stated, layer.language).records])
    if result.choices:
        return result._replace(choices=tuple(_with_other_parts(page, each)[0] for each in result.choices))
    repaired, reasons = _with_other_parts(page, result.wrapper or wrapper)
    return Repair(repaired, (*(result.reasons if result.wrapper else ()), *reasons)) if reasons else result


def _with_other_parts(page: Page, wrapper: Wrapper) -> tuple[Wrapper, list[str]]:
    reasons = []
    shown = read_shown(page, wrapper) if wrapper.nested else None
    for name in wrapper.nested if shown else ():
        assert shown
        # Where the page rightly has none of its records, a repair would settle on some other list.
        is_missed = any(reason.startswith(f"{name}: ") for reason in shown.verdict.reasons) or not shown.rows
        if is_missed or any(name in row for row in shown.rows):
            inner = repair(wrapper.inner(name), page.layer)
            if inner.wrapper:
                wrapper = wrapper.with_inner(name, inner.wrapper)
                reasons += [f"{name}: {reason}" for reason in inner.reasons]
    for stated in assemble(page, wrapper).used if wrapper.data else ():
        if stated.rules not in wrapper.data:
            found = {name: rule for name, rule in stated.rules.fields.items() if name in stated.names}
            rules = finished(
                [page.document()], stated.rules.model_copy(update={"fields": found}), wrapper.fields, page.layer.url
            )
            # A field that is gone stays in the rules, so that it is still missed.
            rules = rules.model_copy(update={"fields": stated.rules.fields | rules.fields})
            wrapper = wrapper.model_copy(update={"data": [*wrapper.data, rules]})
            reasons.append(f"found {len(stated.rows)} records in the data, with {', '.join(found)}")
    return wrapper, reasons
