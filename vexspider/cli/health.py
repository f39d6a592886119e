"""`vexspider health`."""

import os
from argparse import Namespace
from datetime import UTC, datetime

from rich.console import Console
from rich.table import Table
from rich.text import Text

from vexspider.cli.output import Exit, UsageError, complain, inert, print_json, tell
from vexspider.cli.preview import UNBOUNDED
from vexspider.errors import VexspiderError
from vexspider.health.course import SEVERITY
from vexspider.health.history import History, Standing
from vexspider.health.home import history_place, moment, state_folder
from vexspider.health.overview import Entry, overview
from vexspider.wrapper.store import Store

_COLOURS = {"ok": "green", "degraded": "yellow", "failed": "red", "broken": "bold red"}


def run(arguments: Namespace) -> int:
    if arguments.accept and not arguments.name:
        raise UsageError("--accept needs a wrapper's NAME")
    state = state_folder(arguments.state)
    history = History(history_place(arguments.history, state))
    store = Store(arguments.wrappers)
    entries = overview(history, store, arguments.name)
    if arguments.accept:
        _accept(history, entries)
        entries = overview(history, store, arguments.name)
    if arguments.html:
        from vexspider.health.report import report

        try:
            arguments.html.write_text(report(history, state, entries), encoding="utf-8", errors="replace")
        except OSError as error:
            raise VexspiderError(f"cannot write {arguments.html}: {error.strerror}") from error
    if arguments.json:
        for entry in entries:
            others = [_as_json(standing) for standing in entry.standings[1:]]
            print_json({"wrapper": entry.name, **_as_json(next(iter(entry.standings), None)), "others": others})
    elif entries:
        _print_table(entries)
    else:
        tell(f"No crawl is on record, and there are no wrappers in {store.folder}.")
    if arguments.html:
        tell(f"Wrote {arguments.html}.")
    if broken := [entry.name for entry in entries if entry.status == "broken"]:
        complain("ERROR", f"{', '.join(broken)} {'is' if len(broken) == 1 else 'are'} broken")
    return Exit.BROKEN if broken else Exit.HEALTHY


def _accept(history: History, entries: list[Entry]) -> None:
    bad = [standing for entry in entries for standing in entry.standings if SEVERITY[standing.status]]
    for standing in bad:
        outcome = "is the new baseline" if history.accept(standing.series) else "is forgotten"
        tell(f"The {standing.status} crawl of {standing.series} {outcome}.")
    if not bad:
        tell("There is nothing to accept.")


def _as_json(standing: Standing | None) -> dict[str, object]:
    if not standing:
        return {"status": "unknown", "since": None, "last_crawl": None, "reasons": [], "arguments": {}}
    since, checked = (datetime.fromtimestamp(int(time), UTC).isoformat() for time in (standing.since, standing.checked))
    return {
        "status": standing.status,
        "since": since,
        "last_crawl": checked,
        "reasons": standing.reasons,
        "arguments": standing.series.arguments,
    }


def _print_table(entries: list[Entry]) -> None:
    console = Console()
    if not console.is_terminal and "COLUMNS" not in os.environ:
        console.width = 5 * UNBOUNDED
    table = Table(box=None, pad_edge=False)
    table.add_column("wrapper", overflow="fold")
    table.add_column("state", no_wrap=True)
    for heading in ("since (UTC)", "last crawl"):
        table.add_column(heading, min_width=10)
    table.add_column("why", overflow="fold")
    for entry in entries:
        if not entry.standings:
            table.add_row(Text(inert(entry.name)), "unknown", "", "never")
        for standing in entry.standings:
            times = (moment(time).removesuffix(" UTC") for time in (standing.since, standing.checked))
            state = Text(standing.status, _COLOURS.get(standing.status, ""))
            table.add_row(Text(inert(str(standing.series))), state, *times, Text(inert("; ".join(standing.reasons))))
    with console.capture() as drawn:
        console.print(table)
    print(*(line.rstrip() for line in drawn.get().splitlines()), sep="\n")
