"""`vexspider verify`."""

from argparse import Namespace

from vexspider.cli.output import Exit, complain, counted, inert, print_json
from vexspider.cli.pages import for_each_page
from vexspider.reader.reading import Reading


def run(arguments: Namespace) -> int:
    broken = []

    def report(page: str, reading: Reading) -> None:
        verdict, records = reading.verdict, len(reading.records)
        if verdict.status == "broken":
            broken.append(page)
        if arguments.json:
            confidence = {name: round(chance, 3) for name, chance in verdict.confidence.items()}
            said = {"url": page, "status": verdict.status, "reasons": verdict.reasons, "records": records}
            print_json(said | {"confidence": confidence})
            return
        print(f"{verdict.status:9} {inert(page)} ({counted(records, 'record')})")
        for reason in verdict.reasons:
            print(f"{'':9} - {inert(reason)}")

    code = for_each_page(arguments, report)
    if not broken:
        return code
    complain("ERROR", f"wrapper {arguments.name} is broken on {len(broken)} of {counted(len(arguments.pages), 'page')}")
    return Exit.BROKEN
