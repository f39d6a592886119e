"""Going through the pages of a command line, for `extract` and `verify`."""

import asyncio
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import aclosing

from vexspider.browser import Renderer
from vexspider.cli.output import Exit, Progress, complain
from vexspider.errors import PageError
from vexspider.health.verdict.page import Verdict
from vexspider.reader.logins import Logins
from vexspider.reader.reading import Reading
from vexspider.reader.visit import visit_each
from vexspider.wrapper.store import Store


def for_each_page(arguments: Namespace, report: Callable[[str, Reading], None]) -> Exit:
    """Report each page that can be read. One that cannot gets an error line, and makes the result an error."""
    wrapper = Store(arguments.wrappers).load(arguments.name)

    async def go(progress: Progress) -> Exit:
        code, done, total = Exit.HEALTHY, 0, len(arguments.pages)
        progress.show(f"Reading page 1 of {total}")
        renderer = Renderer(access=Logins(arguments.access).of(arguments.name))
        async with renderer, aclosing(visit_each(renderer, wrapper, arguments.pages)) as outcomes:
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


def warn_of(name: str, page: str, verdict: Verdict) -> None:
    """One line on standard error, if the verdict is bad."""
    if level := {"degraded": "WARNING", "broken": "ERROR"}.get(verdict.status):
        complain(level, f"wrapper {name} is {verdict.status} on {page}: {'; '.join(verdict.reasons)}")


def passed_on(arguments: Namespace) -> list[str]:
    """The options that a command which is suggested next needs too."""
    given = {"--wrappers": arguments.wrappers, "--access": arguments.access}
    return [word for option, path in given.items() if path for word in (option, str(path))]
