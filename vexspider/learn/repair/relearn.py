"""Learning from a table that the fields' meaning has found, as if its records had been shown."""

from contextlib import suppress
from dataclasses import replace

from vexspider.errors import ExampleError
from vexspider.extract.engine import best_reading, goal_of
from vexspider.extract.propose.template import redrawn
from vexspider.extract.table import Table
from vexspider.learn.flat import with_layouts
from vexspider.learn.grow import grow, lone
from vexspider.learn.layout import layout_of
from vexspider.learn.regrow import seed_of
from vexspider.learn.repair.known import texts_of
from vexspider.learn.single.layout import single_layout
from vexspider.page.model import Page
from vexspider.wrapper.model import Wrapper


def regrown(page: Page, wrapper: Wrapper, table: Table) -> list[Table]:
    """The list that `learn` finds from one of the table's fullest records, if it finds one."""
    most = max(map(len, table.rows))
    fullest = [row for row in table.rows if len(row) == most]
    with suppress(ExampleError):
        seed = seed_of(page, table, fullest[len(fullest) // 2])
        grown = grow(page, seed, wrapper.fields, wrapper.options).table
        if len(grown.rows) > 1:
            return [replace(grown, doubts=table.doubts)]
    return []


def with_layout_of(page: Page, wrapper: Wrapper, table: Table) -> Wrapper | None:
    """The wrapper with one more layout, if that reads the table from its page again."""
    old = wrapper.layouts[table.layout]
    if old.single:
        record = lone(page, seed_of(page, table, table.rows[0]), wrapper.fields, wrapper.options)
        layout = single_layout(page, [record], [{}], None, ())
    else:
        cuts = {name: cut for name, cut in table.cuts.items() if name in table.names}
        template = redrawn(page, table, goal_of(wrapper, old).with_cuts(cuts))
        slots = {name: slot for name, slot in template.slots.items() if name in cuts or name == template.pivot}
        table = replace(table, cuts=cuts, template=template.model_copy(update={"slots": slots}))
        if slots.keys() - cuts.keys():
            return None
        taught = {name: profile.taught for name, profile in old.profiles.items() if profile.cut == cuts.get(name)}
        layout = layout_of(page, table, wrapper.fields, taught)
    repaired, names = with_layouts(wrapper, wrapper.fields, [*wrapper.layouts, layout]), list(wrapper.fields)
    again = best_reading(page, repaired)
    read = [texts_of(row, names) for row in again.accepted.rows] if again else []
    return repaired if read == [texts_of(row, names) for row in table.rows] else None
