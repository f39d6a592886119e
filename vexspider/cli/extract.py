"""`vexspider extract`."""

from argparse import Namespace

from vexspider.cli.output import print_json, tell
from vexspider.cli.pages import for_each_page, warn_of
from vexspider.extract.rows import row_fields, rows_of
from vexspider.reader.reading import Reading
from vexspider.wrapper.store import Store


def run(arguments: Namespace) -> int:
    fields = Store(arguments.wrappers).load(arguments.name).fields if arguments.rows else {}
    if arguments.rows:
        row_fields(fields, arguments.rows)

    def report(page: str, reading: Reading) -> None:
        for record in reading.records:
            for row in rows_of(fields, arguments.rows, record) if arguments.rows else [record]:
                print_json({**row, "_url": page})
        warn_of(arguments.name, page, reading.verdict)
        if reading.verdict.status == "empty":
            tell(f"{page} has no results")

    return for_each_page(arguments, report, by_plans=not arguments.no_plans)
