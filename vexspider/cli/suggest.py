"""`vexspider suggest`."""

import asyncio
import shlex
from argparse import Namespace
from collections.abc import Iterator

from vexspider.browser import Renderer
from vexspider.cli.output import Exit, Progress, counted, print_json, tell
from vexspider.cli.pages import passed_on
from vexspider.cli.preview import print_preview
from vexspider.discover.tables import Suggestion
from vexspider.errors import PageError
from vexspider.health.redaction import without_secrets
from vexspider.reader.address import url_of
from vexspider.reader.logins import Logins
from vexspider.reader.suggesting import suggestions
from vexspider.reader.visit import started

ITEMS = 3  # of a list, which stand for its whole run


def run(arguments: Namespace) -> int:
    url, access = url_of(arguments.page), Logins(arguments.access).of(arguments.name)

    async def go() -> tuple[list[Suggestion], str]:
        async with started(Renderer(access=access)) as renderer:
            return await suggestions(renderer, url, arguments.render)

    with Progress() as progress:
        progress.show(f"Loading {without_secrets(url)}")
        tables, mode = asyncio.run(go())
    if not tables:
        raise PageError(
            f"{without_secrets(arguments.page)} has no repeated records, labelled values or structured data"
        )
    for number, table in enumerate(tables, 1):
        records = table.records
        if arguments.json:
            print_json({"fields": list(table.columns), "records": records})
            continue
        tell(f"Table {number} of {len(tables)}: {counted(len(records), 'record')}")
        print_preview(records)
        command = ["vexspider", "learn", arguments.name, arguments.page, *passed_on(arguments)]
        command += ["--render", mode] * (mode == "live")
        tell(f"To learn it: {shlex.join([*command, *_fields(table)])}")
    return Exit.HEALTHY


def _fields(table: Suggestion) -> Iterator[str]:
    for name, given in table.example.items():
        key = name + f":{given.kind}" * (given.kind != "text") + ":list" * given.many
        for value in given.values[:ITEMS]:
            yield from ("--field", f"{key}={value}")
