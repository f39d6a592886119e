"""Going through the pages of a command line, for `extract` and `verify`."""

import asyncio
import sys
from argparse import Namespace
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing, closing
from functools import partial
from itertools import groupby
from pathlib import Path

from vexspider.browser import Renderer
from vexspider.browser.access import Access, origin_of
from vexspider.cli.output import Exit, Progress, complain
from vexspider.errors import PageError
from vexspider.health.history.home import state_folder
from vexspider.health.verdict.page import Verdict
from vexspider.plan.kept import PlanFiles
from vexspider.reader import pool
from vexspider.reader.address import url_of
from vexspider.reader.address_login import split_login, with_login
from vexspider.reader.logins import Logins
from vexspider.reader.reading import Reading
from vexspider.reader.source import SourceReader
from vexspider.reader.visit import started, visit_each
from vexspider.wrapper.model import Wrapper
from vexspider.wrapper.store import Store


def for_each_page(arguments: Namespace, report: Callable[[str, Reading], None], *, by_plans: bool = False) -> Exit:
    """Report each page that can be read. One that cannot gets an error line, and makes the result an error.

    With `by_plans`, those that crawls have left are used.
    """
    wrapper = Store(arguments.wrappers).load(arguments.name)
    access = Logins(arguments.access).of(arguments.name)
    state = state_folder(arguments.state) if by_plans else None
    state = state if state and PlanFiles(state, wrapper).exist() else None

    async def go(progress: Progress) -> Exit:
        code, done, total = Exit.HEALTHY, 0, len(arguments.pages)
        progress.show(f"Reading page 1 of {total}")
        async with aclosing(_outcomes(arguments.name, wrapper, access, arguments.pages, state)) as outcomes:
            async for page, outcome in outcomes:
                progress.wipe()
                if isinstance(outcome, PageError):
                    complain("ERROR", str(outcome))
                    code = Exit.ERROR
                else:
                    report(page, outcome)
                    sys.stdout.flush()
                if (done := done + 1) < total:
                    progress.show(f"Reading page {done + 1} of {total}")
        return code

    with Progress() as progress:
        return asyncio.run(go(progress))


async def _outcomes(
    name: str, wrapper: Wrapper, access: Access, pages: Sequence[str], state: Path | None
) -> AsyncGenerator[tuple[str, Reading | PageError]]:
    """As `visit_each`, with each login taken out of its address. A browser has one, so a new login starts another."""
    with pool.running():
        for login, run in groupby(pages, _login_of):
            renderer = Renderer(access=with_login(access, *login) if login else access)
            addresses = [split_login(page)[0] for page in run]
            with closing(SourceReader(renderer, wrapper, name, state, partial(complain, "WARNING"))) as source:
                async with started(renderer), aclosing(visit_each(source.read, addresses)) as outcomes:
                    async for outcome in outcomes:
                        yield outcome


def _login_of(page: str) -> tuple[str, str] | None:
    """The origin and the Authorization header, if the address holds a login."""
    address, header = split_login(page)
    try:
        return (origin_of(url_of(address)), header) if header else None
    except PageError:  # its visit reports that
        return None


def warn_of(name: str, page: str, verdict: Verdict) -> None:
    """One line on standard error, if the verdict is bad."""
    if level := {"degraded": "WARNING", "broken": "ERROR"}.get(verdict.status):
        complain(level, f"wrapper {name} is {verdict.status} on {page}: {'; '.join(verdict.reasons)}")


def passed_on(arguments: Namespace) -> list[str]:
    """The options that a command which is suggested next needs too."""
    given = {"--wrappers": arguments.wrappers, "--access": arguments.access}
    return [word for option, path in given.items() if path for word in (option, str(path))]
