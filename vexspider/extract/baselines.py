"""Reading a page by one paper's method alone."""

from vexspider.extract.deepdesign.matching import Matcher
from vexspider.extract.page import Page
from vexspider.extract.table import Table
from vexspider.extract.vex.execution import execute
from vexspider.wrapper.model import Cut, FieldSpec, Layout, Wrapper


def read_baseline(page: Page, wrapper: Wrapper, layout: Layout) -> Table:
    """The table has no rows if the page shows no records, or if another engine learned the layout."""
    cuts = {name: by_hand(wrapper.fields[name], profile.cut) for name, profile in layout.profiles.items()}
    if wrapper.engine == "vex":
        return execute(page, layout, layout.vex, wrapper.fields, cuts) if layout.vex else Table([])
    return Matcher(page, wrapper.fields, cuts, wrapper.options).table(layout.deepdesign, single=layout.single)


def by_hand(spec: FieldSpec, learned: Cut) -> Cut:
    """A pattern that a person gave comes before the cut that was learned."""
    return Cut(attribute=learned.attribute, pattern=spec.pattern) if spec.pattern else learned
