"""Reading a page by one paper's method alone."""

from dataclasses import replace

from vexspider.baselines.deepdesign.matching import Matcher
from vexspider.baselines.vex.execution import execute
from vexspider.extract.cut.spans import by_hand
from vexspider.extract.judge.columns import Context
from vexspider.extract.judge.tables import Judgement, judge
from vexspider.extract.table import Table
from vexspider.page.model import Page
from vexspider.wrapper.model import Layout, Wrapper


def read_baseline(page: Page, wrapper: Wrapper, layout: Layout) -> Table:
    """The table has no rows if the page shows no records, or if another engine learned the layout."""
    cuts = {name: by_hand(wrapper.fields[name], profile.cut) for name, profile in layout.profiles.items()}
    if wrapper.engine == "vex":
        return execute(page, layout, layout.vex, wrapper.fields, cuts) if layout.vex else Table([])
    return Matcher(page, wrapper.fields, cuts, wrapper.options).table(layout.deepdesign, single=layout.single)


def baseline_reading(page: Page, wrapper: Wrapper) -> Judgement | None:
    """The best table of any layout."""
    judgements = []
    for number, layout in reversed(list(enumerate(wrapper.layouts))):
        if (table := read_baseline(page, wrapper, layout)).rows:
            table.layout = number
            judgements.append(replace(judge(Context(page, layout), table), as_proposed=True))
    return max(judgements, key=lambda judgement: judgement.rank, default=None)
