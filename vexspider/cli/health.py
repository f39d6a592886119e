"""`vexspider health`."""

import time
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime

from vexspider.cli.output import Exit, UsageError, complain, inert, print_json, tell
from vexspider.errors import VexspiderError
from vexspider.health.history.crawls import History
from vexspider.health.history.home import history_place, state_folder
from vexspider.health.report.overview import Entry, Overview, WrapperRow
from vexspider.health.report.steps import Commands, Step
from vexspider.health.report.wording import moment
from vexspider.wrapper.store import Store
from vexspider.wrapper.vertical import Verticals


def run(arguments: Namespace) -> int:
    if arguments.accept and not arguments.name:
        raise UsageError("--accept needs a wrapper's NAME")
    state, store, now = state_folder(arguments.state), Store(arguments.wrappers), time.time()
    history = History(history_place(arguments.history, state))
    commands = Commands(arguments.wrappers, arguments.state, arguments.history and history.name)
    overview = Overview(history, store, commands, now)
    if arguments.name in (verticals := Verticals(store)) and not store.find(arguments.name):
        if arguments.accept:
            raise UsageError(f"{arguments.name} is a vertical: --accept needs the name of one wrapper")
        sources = verticals.load(arguments.name).sources
        entries = [
            entry for entry in overview.entries() if entry.name in sources or entry.is_crawled_as(arguments.name)
        ]
    else:
        entries = overview.entries(arguments.name)
    if arguments.accept:
        _accept(history, entries[0])
        on_record = any(state.series.wrapper == arguments.name for state in history.states())
        entries = overview.entries(arguments.name) if on_record or store.find(arguments.name) else []
    if arguments.html:
        from vexspider.health.report.html import report

        try:
            arguments.html.write_text(report(entries, store, state, now), encoding="utf-8", errors="replace")
        except OSError as error:
            raise VexspiderError(f"cannot write {arguments.html}: {error.strerror}") from error
    if arguments.json:
        for entry in entries:
            print_json(_entry_as_json(entry))
    elif entries:
        _print_table(entries)
    elif not arguments.accept:
        tell(f"No crawl is on record, and there are no wrappers in {store.folder}.")
    if arguments.html:
        tell(f"Wrote {arguments.html}.")
    if broken := [entry.name for entry in entries if entry.status == "broken"]:
        complain("ERROR", f"{', '.join(broken)} {'is' if len(broken) == 1 else 'are'} broken")
    return Exit.BROKEN if broken else Exit.HEALTHY


def _accept(history: History, entry: Entry) -> None:
    if entry.removed:
        history.forget(entry.name)
        tell(f"The removed wrapper {entry.name} is forgotten.")
    elif not entry.needs_attention:
        tell("There is nothing to accept.")
    for state in (row.state for row in entry.rows if row.needs_attention):
        outcome = "is the new baseline" if history.accept(state.series) else "is forgotten"
        tell(f"The {state.status} crawl of {state.series} {outcome}.")


def _entry_as_json(entry: Entry) -> dict[str, object]:
    worst = _row_as_json(entry.rows[0] if entry.rows else None)
    worst |= {"status": entry.status, "next": list(map(asdict, entry.steps))}
    return {"wrapper": entry.name, **worst, "others": list(map(_row_as_json, entry.rows[1:]))}


def _row_as_json(row: WrapperRow | None) -> dict[str, object]:
    return {
        "status": row and row.state.status,
        "since": row and _iso(row.state.since),
        "last_crawl": row and _iso(row.state.checked),
        "reasons": row.reasons if row else [],
        "arguments": row.state.series.arguments if row else {},
        "records": row and row.records,
        "needs_attention": bool(row and row.needs_attention),
        "cost": row.cost if row else [],
        "next": list(map(asdict, row.steps if row else ())),
    }


def _iso(seconds: float) -> str:
    return datetime.fromtimestamp(int(seconds), UTC).isoformat()


def _print_table(entries: Sequence[Entry]) -> None:
    """Reasons, cost and commands are long, so they get lines of their own under their row."""
    rows: list[tuple[list[str], list[str]]] = [(["state", "since", "last crawl", "wrapper"], [])]
    for entry in entries:
        if not entry.rows:
            rows.append(([entry.status, "-", "never", entry.name], []))
        elif entry.removed:
            cells = [entry.status, "-", moment(entry.rows[0].state.checked), entry.name]
            rows.append((cells, _notes(entry.rows[0], entry.steps)))
        else:
            for row in entry.rows:
                cells = [row.state.status, moment(row.state.since), moment(row.state.checked), str(row.state.series)]
                rows.append((cells, _notes(row, row.steps)))
    widths = [max(len(cells[column]) for cells, _ in rows) for column in range(3)]
    for cells, notes in rows:
        print(inert("  ".join([*map(str.ljust, cells, widths), cells[-1]])))
        for note in notes:
            print(f"{'':{widths[0]}}  {inert(note)}")


def _notes(row: WrapperRow, steps: Sequence[Step]) -> list[str]:
    notes = [*(f"- {reason}" for reason in row.reasons), *(f"Cost: {line}" for line in row.cost)]
    return notes + [f"{step.purpose}: {step.command}" for step in steps]
