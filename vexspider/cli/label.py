"""`vexspider label`."""

import asyncio
import signal
import threading
import webbrowser
from argparse import Namespace
from functools import partial

from vexspider.browser import Renderer
from vexspider.cli.learn import crawl_command, fit_to_share
from vexspider.cli.memory import memory_of
from vexspider.cli.output import Exit, Progress, UsageError, complain, tell
from vexspider.discover.like.choice import siblings_named
from vexspider.discover.like.meaning import Siblings
from vexspider.errors import ExampleError
from vexspider.labeller import Session, serving
from vexspider.reader.address import url_of
from vexspider.reader.logins import Logins
from vexspider.reader.teaching import draft
from vexspider.reader.visit import started
from vexspider.wrapper.store import Store

TABS = 4  # a long page keeps one while its screenshots are taken


def run(arguments: Namespace) -> int:
    store, url = Store(arguments.wrappers), url_of(arguments.page)
    wrapper = store.load(arguments.name) if store.find(arguments.name) else fit_to_share(draft(start_url=url))
    if arguments.like is not None and wrapper.taught_counts:
        raise UsageError(f"--like starts a new wrapper, and {arguments.name} exists: leave it out to mend that one")
    siblings = None if arguments.like is None else siblings_named(arguments.like, store, [arguments.name])
    renderer = Renderer(access=Logins(arguments.access).of(arguments.name), tabs=TABS)
    session = Session(renderer, store, arguments.name, partial(crawl_command, arguments), partial(memory_of, arguments))

    async def go(progress: Progress) -> None:
        progress.show("Starting the browser")
        async with started(renderer):
            progress.show(f"Loading {arguments.page}")
            await session.start(wrapper, url, arguments.render and arguments.render == "live")
            progress.show("Looking for its records")
            trouble = None if wrapper.taught_counts else await _propose(session, siblings)
            progress.wipe()
            if trouble:
                complain("WARNING", trouble)
            async with serving(session) as address:
                stopped = _stop_signal()
                print(address, flush=True)
                tell("Open that address to point and click. Ctrl-C here ends it.")
                if not arguments.no_open:  # a browser in a terminal would not return until it is closed
                    threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
                await stopped.wait()

    with Progress() as progress:
        asyncio.run(go(progress))
    if session.unsaved:
        complain("WARNING", f"the last changes to {', '.join(session.unsaved)} were not saved")
    elif session.written:
        tell(f"Next: {session.command(session.results[session.name].wrapper)}")
    return Exit.HEALTHY


async def _propose(session: Session, siblings: Siblings | None) -> str | None:
    """The siblings' fields, or else the page's likeliest table, or nothing. Gives what went wrong, if anything."""
    trouble = None
    if siblings:
        try:
            await session.suggest_like(siblings)
            return None
        except ExampleError as error:
            trouble = str(error)
    try:
        await session.suggest()
    except ExampleError:
        pass
    except Exception as error:  # clicking from nothing is still possible
        trouble = f"no table could be suggested: {error!r}"
    return trouble


def _stop_signal() -> asyncio.Event:
    """Ctrl-C is how this command is meant to end. A second one does not wait for the browser to close."""
    stopped, loop = asyncio.Event(), asyncio.get_running_loop()

    def stop(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        loop.call_soon_threadsafe(stopped.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    return stopped
