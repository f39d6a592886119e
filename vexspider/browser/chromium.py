"""Finding Chromium, launching it, and ending it."""

import asyncio
import logging
import os
import re
import shutil
import signal
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from playwright.async_api import Browser, CDPSession, Error, Playwright, async_playwright

from vexspider.browser.scratch import ScratchFolder
from vexspider.errors import BrowserError

# The headless shell comes first: it starts faster, and full Chromium raises on an error page with no body.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
SETTING = "VEXSPIDER_CHROMIUM"
HOW_TO_GET = (
    f"install one with `playwright install chromium` or `apt-get install chromium-headless-shell`, or set {SETTING}"
)
PATIENCE = 10.0  # seconds after which a browser that does not answer, or does not close, is given up
CLOSING = 3.0  # seconds for a browser to be gone, once it has closed a tab by itself
DROPPED = re.compile("EMPTY_RESPONSE|CONNECTION_(RESET|CLOSED)|LENGTH_MISMATCH|INCOMPLETE_CHUNKED|HTTP2_PROTOCOL")
"""In the failure of a request whose connection was lost."""
UNTRUSTED = re.compile(r"net::ERR_CERT_\w+")
"""In the failure of a request to a server whose certificate is not accepted."""
# Only TCP goes through a proxy.
_ARGUMENTS = ["--disable-quic", "--force-webrtc-ip-handling-policy=disable_non_proxied_udp"]

logger = logging.getLogger("vexspider")


def find_chromium(configured: str | None = None) -> str | None:
    """The path of the configured program or of one on PATH. None leaves it to Playwright to use its own download."""
    if wanted := configured or os.environ.get(SETTING):
        if found := shutil.which(wanted):
            return found
        raise BrowserError(f"no browser at {wanted}, which {SETTING} names: {HOW_TO_GET} to another path")
    return next(filter(None, map(shutil.which, PROGRAMS)), None)


def first_line(error: Error) -> str:
    """Playwright's message without the name of its call and its log."""
    return error.message.partition("\n")[0].split(": ", 1)[-1]


async def attempt(call: Awaitable[object]) -> bool:
    """Whether a call succeeds that may meet a dead or frozen browser."""
    try:
        async with asyncio.timeout(PATIENCE):
            await call
    except (Error, TimeoutError):
        return False
    return True


async def let_close(browser: Browser, error: Exception) -> None:
    """One that shuts down, as on SIGTERM, closes its tabs first and answers a little longer."""
    deadline = time.monotonic() + CLOSING
    while "has been closed" in str(error) and browser.is_connected() and time.monotonic() < deadline:
        await asyncio.sleep(0.05)


class Chromium:
    """One launch: Playwright's driver and the browser that it runs."""

    def __init__(
        self, driver: Playwright, browser: Browser, session: CDPSession, process: int, scratch: ScratchFolder
    ) -> None:
        self.browser = browser
        self._driver = driver
        self._session = session
        self._process = process
        self._scratch = scratch
        scratch.note_profile(process)

    @classmethod
    async def launch(cls, configured: str | None, on_crash: Callable[[], None] = lambda: None) -> Self:
        """`on_crash` is called for each page whose process dies."""
        program = find_chromium(configured)
        try:
            scratch = ScratchFolder()
        except OSError as error:
            raise BrowserError(f"the browser has no temporary folder: {error}") from error
        driver = await _start_driver()
        try:
            browser = await _sandboxed_if_possible(driver, program, scratch.path)
            session = await browser.new_browser_cdp_session()
            processes = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
            session.on("Target.targetCrashed", lambda _: on_crash())
            await session.send("Target.setDiscoverTargets", {"discover": True, "filter": [{"type": "page"}]})
        except Error as error:
            await attempt(driver.stop())
            scratch.remove()
            missing = "Executable doesn't exist" in error.message
            cause = "no Chromium browser found" if missing else f"the browser does not start ({first_line(error)})"
            raise BrowserError(f"{cause}: {HOW_TO_GET}") from error
        process = next(each["id"] for each in processes if each["type"] == "browser")
        return cls(driver, browser, session, process, scratch)

    async def answers(self) -> bool:
        return await attempt(self._session.send("Browser.getVersion"))

    async def close(self) -> None:
        closing = asyncio.ensure_future(attempt(self.browser.close()))
        if not (await asyncio.wait([closing], timeout=PATIENCE / 2))[0]:
            with suppress(OSError):  # it is frozen; its other processes end with it
                os.kill(self._process, getattr(signal, "SIGKILL", signal.SIGTERM))
        await closing
        await attempt(self._driver.stop())
        self._scratch.remove()


async def _start_driver() -> Playwright:
    manager = async_playwright()
    driver = await manager.start()
    # A killed driver's error goes into a future that nobody awaits, which asyncio would log as an ERROR.
    with suppress(AttributeError):
        driver_failure(manager).add_done_callback(lambda done: done.cancelled() or done.exception())
    return driver


def driver_failure(manager: Any) -> asyncio.Future[None]:
    """The one private name of Playwright's that we use."""
    failure: asyncio.Future[None] = manager._client._transport.on_error_future
    return failure


async def _sandboxed_if_possible(driver: Playwright, program: str | None, scratch: Path) -> Browser:
    async def launch(*, sandbox: bool) -> Browser:
        # Signals are ours to handle, so that pages in flight can finish. The browser ends when the driver does.
        return await driver.chromium.launch(
            executable_path=program,
            args=_ARGUMENTS,
            chromium_sandbox=sandbox,
            handle_sigint=False,
            artifacts_dir=scratch / "artifacts",
            env={**os.environ, "TMPDIR": str(scratch)},
        )

    if hasattr(os, "geteuid") and os.geteuid() == 0:  # Chromium has no sandbox for root
        return await launch(sandbox=False)
    try:
        return await launch(sandbox=True)
    except Error:
        browser = await launch(sandbox=False)
    logger.warning("Chromium's sandbox does not work on this system, so pages are rendered without it")
    return browser
