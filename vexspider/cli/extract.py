"""`vexspider extract`."""

from argparse import Namespace

from vexspider.cli.output import print_json, tell
from vexspider.cli.pages import for_each_page, warn_of
from vexspider.reader.reading import Reading


def run(arguments: Namespace) -> int:
    def report(page: str, reading: Reading) -> None:
        for record in reading.records:
            print_json({**record, "_url": page})
        warn_of(arguments.name, page, reading.verdict)
        if reading.verdict.status == "empty":
            tell(f"{page} has no results")

    return for_each_page(arguments, report)
