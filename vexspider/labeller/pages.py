"""The steps that open a page, or load it again. Each method gives the new draft, or refuses with one line."""

from contextlib import suppress
from dataclasses import replace

from vexspider.errors import ExampleError, PageError
from vexspider.labeller.carrying import carried
from vexspider.labeller.details import within_reach
from vexspider.labeller.draft import Draft
from vexspider.labeller.loading import Loader
from vexspider.labeller.onward import next_address
from vexspider.labeller.pointing import Pointed, dialog_button, hidden_holder
from vexspider.labeller.renaming import without
from vexspider.labeller.result import DraftResult
from vexspider.labeller.suggesting import suggested
from vexspider.labeller.threads import in_thread
from vexspider.reader.address import url_of
from vexspider.reader.teaching import check_status
from vexspider.wrapper.model import Wrapper

LOADS = ("open", "open_next", "close_page", "run_scripts", "look_again", "press", "reveal", "unfold")


class Pages:
    def __init__(self, now: DraftResult, loader: Loader) -> None:
        self._now, self._draft, self._loader = now, now.draft, loader

    async def open(self, address: str) -> Draft:
        """Try the wrapper on a further page, or go back to one that is open."""
        url, draft = url_of(address.strip()), self._draft
        snapshot = next((each for each in reversed(draft.pages) if each.url == url), None)
        snapshot = snapshot or await self._loader.load(self._now.wrapper, url)
        if (is_feed := snapshot.layer.is_feed) == draft.base.is_feed:
            return draft.showing(snapshot)
        return replace(draft, base=for_feed(draft.base, is_feed), pages=()).showing(snapshot)

    async def open_next(self) -> Draft:
        return await self.open(within_reach(next_address(self._now), self._draft.snapshot.url))

    async def close_page(self, key: str) -> Draft:
        draft = self._draft
        pages = tuple(each for each in draft.pages if each.key != key)
        if not pages or any(marks.snapshot.key == key for marks in draft.marks):
            raise PageError("the wrapper is taught on this page, so it stays open")
        return replace(draft, pages=pages, snapshot=draft.snapshot if draft.snapshot in pages else pages[0])

    async def run_scripts(self, on: bool) -> Draft:
        """Load the page again in the other mode, which the wrapper then has."""
        draft = await self._again(on, render="live" if on else "layout", dismiss=self._draft.base.dismiss if on else [])
        if not on and any(marks.snapshot.live for marks in draft.marks):
            raise PageError("values were named that are only there when scripts run, so the wrapper needs them")
        return draft

    async def look_again(self) -> Draft:
        return await self._again(self._draft.snapshot.live, patient=True)

    async def press(self, pointed: Pointed) -> Draft:
        """Have the button of a dialog pressed, here and in every crawl."""
        texts = dict.fromkeys([*self._draft.base.dismiss, dialog_button(self._draft.snapshot, pointed)])
        return await self._again(True, render="live", dismiss=list(texts))

    async def reveal(self, pointed: Pointed) -> Draft:
        """Have a hidden text and its like shown, here and in every crawl."""
        folds = dict.fromkeys([*self._draft.base.folds, hidden_holder(self._draft.snapshot, pointed)])
        return await self._again(self._draft.snapshot.live, unfold=True, folds=list(folds))

    async def unfold(self, on: bool) -> Draft:
        return await self._again(self._draft.snapshot.live, unfold=on)

    async def _again(self, live: bool, *, patient: bool = False, **settings: object) -> Draft:
        """With these settings. A suggestion that nobody has touched is made anew, and all else is carried over."""
        if settings and self._draft.base.is_feed:
            raise PageError("a feed is read as it is: it has no scripts, and nothing is folded")
        draft = self._draft.with_base(**settings)
        snapshot = await self._loader.reload(draft.base, draft.snapshot, live, patient=patient)
        check_status(snapshot.url, snapshot.layer.status)
        if not draft.is_untouched:
            return await in_thread(carried, draft, snapshot)
        draft = carried(without(draft, draft.base.fields), snapshot)
        with suppress(ExampleError):
            draft = (await in_thread(suggested, draft, 0)).draft
        return draft


def for_feed(wrapper: Wrapper, is_feed: bool) -> Wrapper:
    return wrapper.model_copy(update={"render": "none" if is_feed else "layout", "unfold": not is_feed})
