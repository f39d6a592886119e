"""The contexts and warm tabs of one launch of the browser."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from vexspider.browser.access import Access
from vexspider.browser.chromium import attempt
from vexspider.browser.contexts import Contexts, Cookies
from vexspider.browser.download import Download
from vexspider.browser.requests import RequestFilter
from vexspider.browser.tab import Tab
from vexspider.browser.tab_settings import TabSettings

TAB_LIFE = 200  # pages; closing a tab gives back all that its process and Playwright have gathered


class TabPool:
    def __init__(self, contexts: Contexts, settings: TabSettings, most_idle: int) -> None:
        self.contexts = contexts
        self._settings = settings
        self._most_idle = most_idle
        self._cookies = Cookies()
        self._idle: list[Tab] = []

    @asynccontextmanager
    async def tab(self, access: Access, download: Download) -> AsyncIterator[Tab]:
        """One that meets an error is not used again."""
        tab = await self._take(access, download)
        try:
            yield tab
        except BaseException:
            await attempt(tab.page.close())
            raise
        if tab.pages < TAB_LIFE:
            self._idle.append(tab)
        else:
            await attempt(tab.page.close())

    async def _take(self, access: Access, download: Download) -> Tab:
        context = await self.contexts.of(access)
        await self._cookies.hand(context, download.url, download.cookies)
        while dead := next((tab for tab in self._idle if tab.crashed), None):
            self._idle.remove(dead)
            await attempt(dead.page.close())
        if own := [tab for tab in self._idle if tab.page.context == context]:
            tab = next((tab for tab in own if tab.is_at(download.url)), own[0])
            self._idle.remove(tab)
            return tab
        if len(self._idle) >= self._most_idle:
            await self._idle.pop(0).page.close()
        page = await context.new_page()
        if access.origins:  # first, which puts it nearer to the network than the tab's own interception
            await RequestFilter.install(page, access, self._settings.limits)
        return Tab(page, await context.new_cdp_session(page), self._settings)
