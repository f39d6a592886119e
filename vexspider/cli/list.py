"""`vexspider list`."""

from argparse import Namespace

from vexspider.cli.output import Exit, complain, counted, inert, tell
from vexspider.errors import WrapperError
from vexspider.wrapper.store import Store
from vexspider.wrapper.vertical import Verticals


def run(arguments: Namespace) -> int:
    store = Store(arguments.wrappers)
    names = store.names()
    if not names:
        tell(f"There are no wrappers in {store.folder}. `vexspider learn` makes one.")
    code, rows = Exit.HEALTHY, []
    for name in names:
        try:
            wrapper = store.load(name)
        except WrapperError as error:
            complain("ERROR", str(error))
            code = Exit.ERROR
            continue
        where = str(store.folder) if store.is_own(name) else "bundled"
        rows.append((name, where, counted(len(wrapper.taught_counts), "layout"), ", ".join(wrapper.fields)))
    verticals = Verticals(store)
    for name in verticals.names():
        try:
            vertical = verticals.load(name)
        except WrapperError as error:
            complain("ERROR", str(error))
            code = Exit.ERROR
            continue
        sources = counted(len(vertical.sources), "source")
        rows.append((name, str(verticals.path(name).parent), sources, ", ".join(vertical.fields)))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print(inert("  ".join(map(str.ljust, row, widths)).rstrip()))
    return code
