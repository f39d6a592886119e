"""`vexspider health`."""

from argparse import Namespace
from collections.abc import Sequence
from datetime import UTC, datetime

from vexspider.cli.output import Exit, UsageError, complain, inert, print_json, tell
from vexspider.errors import VexspiderError
from vexspider.health.history.course import SEVERITY
from vexspider.health.history.crawls import History, Standing
from vexspider.health.history.home import history_place, state_folder
from vexspider.health.report.overview import Entry, moment, overview
from vexspider.wrapper.store import Store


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
        from vexspider.health.report.html import report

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
    """Reasons are long, so they get lines of their own under their row."""
    rows: list[tuple[list[str], Sequence[str]]] = [(["state", "since", "last crawl", "wrapper"], ())]
    for entry in entries:
        rows += [] if entry.standings else [(["unknown", "-", "never", entry.name], ())]
        rows += [([s.status, moment(s.since), moment(s.checked), str(s.series)], s.reasons) for s in entry.standings]
    widths = [max(len(cells[column]) for cells, _ in rows) for column in range(3)]
    for cells, reasons in rows:
        print(inert("  ".join([*map(str.ljust, cells, widths), cells[-1]])))
        for reason in reasons:
            print(f"{'':{widths[0]}}  - {inert(reason)}")
