"""Browsers that outlast a crawl or a command, since a launch costs more than most tests do."""

import asyncio

from vexspider.browser.chromium import Chromium, attempt

_launch = Chromium.launch


class KeptBrowsers:
    """Those of one event loop. Each serves one user at a time, and comes back with no context, and so no state."""

    def __init__(self, loop):
        self.loop = loop
        self._idle = []

    async def lend(self, on_crash):
        while self._idle and not await self._idle[-1].answers():
            await self._idle.pop().chromium.close()
        kept = self._idle.pop() if self._idle else await _Kept.launch(self._idle)
        kept.on_crash = on_crash
        return kept

    async def close(self):
        while self._idle:
            await self._idle.pop().chromium.close()


class _Kept:
    """Stands in for a `Chromium`."""

    @classmethod
    async def launch(cls, idle):
        kept = cls()
        kept.on_crash, kept._idle = lambda: None, idle
        kept.chromium = await _launch(None, lambda: kept.on_crash())
        kept.browser, kept.answers = kept.chromium.browser, kept.chromium.answers
        return kept

    async def close(self):
        self.on_crash = lambda: None
        if all([await attempt(context.close()) for context in self.browser.contexts]):
            self._idle.append(self)
        else:
            await self.chromium.close()


def lend_in_place_of_launching(monkeypatch, *shelves):
    """Another loop, or a setting that names a browser, still gets a real launch."""

    async def launch(configured, on_crash):
        for shelf in shelves:
            if shelf.loop is asyncio.get_running_loop() and not configured:
                return await shelf.lend(on_crash)
        return await _launch(configured, on_crash)

    monkeypatch.setattr(Chromium, "launch", launch)
