"""`vexspider list`."""

from argparse import Namespace
from functools import partial

from vexspider.cli.output import Exit, complain, counted, inert, tell
from vexspider.errors import WrapperError
from vexspider.wrapper.store import Store
from vexspider.wrapper.vertical import Verticals


def run(arguments: Namespace) -> int:
    store = Store(arguments.wrappers)
    names = store.names()
    if not names:
        tell(f"There are no wrappers in {store.folder}. `vexspider learn` makes one.")
    verticals, code, rows = Verticals(store), Exit.HEALTHY, []
    wanted = [partial(_of_wrapper, store, name) for name in names]
    for row_of in wanted + [partial(_of_vertical, verticals, name) for name in verticals.names()]:
        try:
            rows.append(row_of())
        except WrapperError as error:
            complain("ERROR", str(error))
            code = Exit.ERROR
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print(inert("  ".join(map(str.ljust, row, widths)).rstrip()))
    return code


def _of_wrapper(store: Store, name: str) -> tuple[str, ...]:
    wrapper, where = store.load(name), str(store.folder) if store.is_own(name) else "bundled"
    return name, where, counted(len(wrapper.taught_counts), "layout"), ", ".join(wrapper.fields)


def _of_vertical(verticals: Verticals, name: str) -> tuple[str, ...]:
    vertical = verticals.load(name)
    return name, str(verticals.path(name).parent), counted(len(vertical.sources), "source"), ", ".join(vertical.fields)
