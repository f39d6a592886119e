"""`vexspider learn-all`."""

import asyncio
import csv
import re
import unicodedata
from argparse import Namespace
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

from w3lib.encoding import html_to_unicode

from vexspider.browser import Renderer
from vexspider.cli.learn import fit_to_share
from vexspider.cli.like import as_json, doubts_of
from vexspider.cli.output import Exit, Progress, UsageError, counted, print_json, tell
from vexspider.cli.preview import print_table
from vexspider.discover.like.choice import siblings_named
from vexspider.discover.like.meaning import Siblings
from vexspider.discover.like.teach import Learned
from vexspider.errors import BrowserError, VexspiderError
from vexspider.health.redaction import without_secrets
from vexspider.reader.address import url_of
from vexspider.reader.logins import Logins
from vexspider.reader.teaching import draft, teach
from vexspider.reader.visit import started
from vexspider.wrapper.checks import WRAPPER_NAME
from vexspider.wrapper.limits import byte_limit, read_within
from vexspider.wrapper.revisions import Revisions
from vexspider.wrapper.store import Store

State = Literal["sure", "look", "failed", "kept"]
WORDING: dict[State, str] = {"sure": "sure", "look": "needs a look", "failed": "failed", "kept": "exists"}
QUOTES = "\"'“”‘’"
HEADERS = ("url", "address", "page", "link")
_JOINT = re.compile(r"[^/,;\t]{0,200}([,;\t])")


class Outcome(NamedTuple):
    name: str
    state: State
    note: str = ""
    likeness: Learned | None = None
    records: int | None = None


def run(arguments: Namespace) -> int:
    store, logins = Store(arguments.wrappers), Logins(arguments.access)
    sources = sources_in(arguments.file)
    wanted = [name for name in sources if arguments.replace or not store.is_own(name)]
    siblings = siblings_named(arguments.like, store, sources)
    outcomes = {name: Outcome(name, "kept", "pass --replace to learn it again") for name in sources}

    async def go(progress: Progress) -> None:
        for access, names in groupby(wanted, logins.of):
            async with started(Renderer(access=access)) as renderer:
                for name in names:
                    progress.show(f"Learning {name}, {wanted.index(name) + 1} of {len(wanted)}")
                    outcomes[name] = await _learned(renderer, store, siblings, name, sources[name])

    with Progress() as progress:
        asyncio.run(go(progress))
    _sum_up(list(outcomes.values()), as_lines=arguments.json)
    return Exit.ERROR if any(each.state == "failed" for each in outcomes.values()) else Exit.HEALTHY


def sources_in(file: Path) -> dict[str, str]:
    """Each name with its address. A spreadsheet's CSV of two columns will do, with or without headings."""
    _, text = html_to_unicode("charset=utf-8", read_within(file, byte_limit(None), UsageError))
    sources: dict[str, str] = {}
    for number, cells in _entries(text):
        if len(cells) != 2 or not WRAPPER_NAME.fullmatch(cells[0]) or "\ufffd" in cells[1]:
            raise UsageError(f"{file}, line {number}: write a wrapper's name, then an address and no more, in UTF-8")
        name, address = cells
        if (sources or address.lower() not in HEADERS) and sources.setdefault(name, address) != address:
            raise UsageError(f"{file}, line {number}: {name} already has another address")
    if not sources:
        raise UsageError(f"{file} lists no sources")
    return sources


def _entries(text: str) -> Iterator[tuple[int, list[str]]]:
    """The cells of each line. What parts its first two parts all, but a path may have spaces in it."""
    for number, line in enumerate(unicodedata.normalize("NFC", text).splitlines(), 1):
        joint = len(line := line.strip()) <= csv.field_size_limit() and _JOINT.match(line)
        cells = next(csv.reader([line], delimiter=joint[1], skipinitialspace=True)) if joint else line.split(maxsplit=1)
        if (cells := [own for cell in cells if (own := cell.strip(f" {QUOTES}"))]) and not line.startswith("#"):
            yield number, cells


async def _learned(renderer: Renderer, store: Store, siblings: Siblings, name: str, page: str) -> Outcome:
    try:
        url = url_of(page)
        lesson = await teach(renderer, fit_to_share(draft(start_url=url)), url, [], like=siblings)
        Revisions(store, name).add(lesson.wrapper, without_secrets(f"learned anew from {page}"))
    except BrowserError:
        raise
    except VexspiderError as error:
        return Outcome(name, "failed", without_secrets(str(error)))
    assert lesson.likeness
    notes = [*doubts_of(lesson.likeness), *lesson.reading.verdict.reasons]
    notes += [f"goes on by {lesson.suggestion!r}"] if lesson.suggestion else []
    return Outcome(
        name,
        "sure" if lesson.likeness.is_sure else "look",
        "; ".join(notes),
        lesson.likeness,
        len(lesson.reading.records),
    )


def _sum_up(outcomes: list[Outcome], *, as_lines: bool) -> None:
    lines = [["source", "outcome", "records", "note"]]
    for name, state, note, likeness, records in sorted(outcomes, key=lambda each: list(WORDING).index(each.state)):
        lines.append([name, WORDING[state], str(records or ""), note])
        if as_lines:
            found = as_json(likeness) if likeness else {"sure": False, "fields": {}}
            print_json({"name": name, "outcome": state, **found, "records": records, "note": note})
    if not as_lines:
        print_table(lines)
    states = [each.state for each in outcomes]
    counts = ", ".join(f"{word}: {states.count(state)}" for state, word in WORDING.items() if state in states)
    tell(f"{counted(len(outcomes), 'source')}; {counts}.")
