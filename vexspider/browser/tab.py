"""Layout mode: a warm tab that lays downloaded HTML out, scripts off."""

from functools import partial

from frostwork import resolve_label
from playwright.async_api import CDPSession, Page

from vexspider.browser.capture import CAPTURE, UNCHANGED, facts_of, with_frames
from vexspider.browser.download import Download
from vexspider.browser.intercept import Interceptor, site_of
from vexspider.browser.isolated import script
from vexspider.browser.stylesheets import FAILURES
from vexspider.browser.tab_settings import TabSettings
from vexspider.layer import Layer
from vexspider.view import View

_FUNCTIONS = f"layOut: ({script('layout.js')}), capture: ({CAPTURE}), unchanged: ({UNCHANGED})"
_INSTALL = f"() => {{ Object.assign(window, {{ {_FUNCTIONS} }}) }}"
_RENDER = """async job => {
  window.shown = await layOut(job);
  return capture(shown, job.facts, job.carrying && unchanged(window.kept ??= {}, shown));
}"""
_RECAPTURE = "facts => capture(window.shown, facts)"


class Tab:
    """Holds an empty document at a site's origin, so that pages shown in it resolve as they would there."""

    def __init__(self, page: Page, session: CDPSession, settings: TabSettings) -> None:
        self.page = page
        self.pages = 0
        self.crashed = False
        self._settings = settings
        self._requests = Interceptor(page, session, settings)
        page.on("crash", self._crash)

    def is_at(self, url: str) -> bool:
        return self._requests.site == site_of(url)

    async def lay_out(self, download: Download, view: View, *, sparing: bool, carrying: bool = False) -> Layer:
        """`sparing` is for a page that nobody will look at; layout.js says what that saves.

        With `carrying`, parts that are as on the last page are not measured again; unchanged.js says which.
        """
        url, settings, requests = download.url, self._settings, self._requests
        width, height = view.viewport
        if self.page.viewport_size != {"width": width, "height": height}:
            await self.page.set_viewport_size({"width": width, "height": height})
        if not self.is_at(url):
            await self._move_to(url)
        self.pages += 1
        facts = facts_of(download.status, settings.limits, view, live=False)
        job = {"html": download.html, "url": url, "patience": settings.patience, "sparing": sparing, "facts": facts}
        job |= {"encoding": resolve_label(download.encoding) or "UTF-8", "carrying": carrying}
        stalls = 0
        for retries in range(FAILURES + 1):
            if retries:
                await self._move_to(url)
            requests.begin_page()
            captured = await self.page.evaluate(_RENDER, job)
            stalled, failed = await requests.missing_stylesheets()
            stalls += bool(stalled)
            # Each failure counts, so none is skipped. The timeout has room for two waits.
            worth_a_try = [settings.stylesheets.failed(address) for address in stalled | failed]
            if not any(worth_a_try) or stalls > 1:
                break
        requests.keep_stylesheets()
        again = partial(self.page.evaluate, _RECAPTURE, facts)
        layer = await with_frames(self.page, captured, again, facts, settings.limits, download.html)
        return layer.lacking(stalled | failed)

    async def _move_to(self, url: str) -> None:
        await self._requests.move_to(url)
        await self.page.evaluate(_INSTALL)

    def _crash(self, _: Page) -> None:
        self.crashed = True
