"""One sitting at the labeller: a wrapper and those of its detail pages, with every step kept for undoing."""

import asyncio
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count

from pydantic import NonNegativeInt

from vexspider.browser import Renderer
from vexspider.discover.like.meaning import Siblings
from vexspider.errors import ExampleError, PageError, WrapperError
from vexspider.labeller.asking import AnswerNeededError, losses
from vexspider.labeller.details import DetailPreview, links_to_try, within_reach
from vexspider.labeller.draft import Draft
from vexspider.labeller.files import Files
from vexspider.labeller.history import History
from vexspider.labeller.loading import Loader
from vexspider.labeller.merging import Side, merged_draft
from vexspider.labeller.pages import for_feed
from vexspider.labeller.repairs import Memory, Repairs, repaired
from vexspider.labeller.result import DraftResult, first_result_of, result_of
from vexspider.labeller.suggesting import like_siblings, suggested
from vexspider.labeller.threads import in_thread, unless_stopped
from vexspider.reader import teaching
from vexspider.wrapper.model import Wrapper
from vexspider.wrapper.store import Store

STEPS = ("show_page", "suggest", "repair", "follow", "unfollow", "switch", "undo", "redo", "save")


class Session:
    """`command` gives the command line that crawls a wrapper of this name. Only `complete` may run beside a step."""

    def __init__(
        self,
        renderer: Renderer,
        store: Store,
        name: str,
        command: Callable[[Wrapper], str],
        memory: Memory = lambda *_: ((), ()),
    ) -> None:
        self.name = name
        self.store = store
        self.command = command
        self.history = History()
        self.details = DetailPreview(renderer)
        self.repairs = Repairs(memory)
        self.written: dict[str, int | None] = {}
        """The wrappers that the last save wrote, each with its revision."""
        self.merged: list[str] = []
        """Those into which it took an edit of their file."""
        self.loader = Loader(renderer)
        self._files = Files(store)
        self._completing = asyncio.Lock()

    async def start(self, wrapper: Wrapper, url: str, live: bool | None) -> None:
        self._push(await self._opened(self.name, wrapper, url, live))

    async def close(self) -> None:
        await self.loader.close()

    @property
    def now(self) -> DraftResult:
        return self.history.now.results[self.history.now.shown]

    @property
    def results(self) -> dict[str, DraftResult]:
        """Of the list, and of the detail pages that it leads to and that have been opened."""
        results = self.history.now.results
        names = [self.name, *results[self.name].draft.base.navigation.details.values()]
        return {name: results[name] for name in names if name in results}

    @property
    def unsaved(self) -> list[str]:
        changed = ((name, each.wrapper) for name, each in self.results.items() if each.wrapper.taught_counts)
        return [name for name, wrapper in changed if not self._files.holds(name, wrapper)]

    @property
    def obstacle(self) -> str | None:
        """Why the wrappers cannot be saved as they are."""
        for name, result in self.results.items():
            if result.problem:
                return f"{name} cannot be saved: {result.problem}"
            if not result.wrapper.taught_counts:
                return f"{name} has no field yet: click a value of its page, and name it"
        return None

    async def complete(self, stop: threading.Event | None = None) -> None:
        """Put the result of the whole page in place of each that is partial, unless `stop` is set meanwhile."""
        stop = stop or threading.Event()
        async with self._completing:
            while not stop.is_set() and (old := next((r for r in self.results.values() if r.is_partial), None)):
                if whole := await unless_stopped(stop, partial(result_of, old.draft, old.wrapper)):
                    self.history.amend(old, whole)

    async def edit(self, draft: Draft, sure: bool) -> None:
        if not sure and (lost := losses(self.now.draft.base, draft.base)):
            raise AnswerNeededError("; ".join(lost), {"Go ahead": {"sure": True}})
        draft, now = replace(draft, is_untouched=False), self.now
        if replace(draft, suggested={}) == replace(now.draft, suggested={}, is_untouched=False):
            self._push(replace(now, draft=draft))  # there is nothing new to learn from
        else:
            await self.change(draft)

    async def change(self, draft: Draft) -> None:
        with self.loader.paused():
            self._push(await _worked_out(draft, self.now.wrapper))

    async def suggest(self, number: NonNegativeInt = 0, sure: bool = False) -> None:
        """Start anew, with one of the page's likely tables."""
        draft = self.now.draft
        if not sure and (own := [name for name in draft.base.fields if name not in draft.suggested]):
            raise AnswerNeededError(f"this takes the place of {', '.join(own)}", {"Go ahead": {"sure": True}})
        with self.loader.paused():
            self._push(await in_thread(suggested, draft, number))

    async def suggest_like(self, siblings: Siblings) -> None:
        self._push(await in_thread(like_siblings, self.now.draft, siblings))

    async def repair(self, number: NonNegativeInt = 0) -> None:
        """Take one of the readings that a repair offers for the page on show."""
        proposal = await self.repairs.proposal_for(self.now)
        if not proposal or number >= len(proposal.offers):
            raise ExampleError("no such repair is on offer for this page")
        await self.change(repaired(self.now.draft, proposal.offers[number]))

    async def show_page(self, key: str) -> None:
        """Show another of the open pages. That is no step to undo."""
        now = self.now
        if not (snapshot := next((each for each in now.draft.pages if each.key == key), None)):
            raise PageError("that page is not open")
        result = await _worked_out(now.draft.showing(snapshot), now.wrapper)
        self.history.amend(self.now, result)

    async def follow(self, field: str) -> None:
        """Teach the page behind a link field of the list."""
        listing = self.results[self.name]
        draft, spec = listing.draft, listing.draft.base.fields.get(field)
        if not spec or spec.type != "link" or spec.many:
            raise ExampleError(f"a detail page needs a field that holds one link, and {field!r} is none")
        details = draft.base.navigation.details
        name = details.get(field) or self._free_name()
        detail = self.history.now.results.get(name) or await self._opened_detail(name, listing, field)
        draft = draft.with_field([field], spec).with_navigation(details=details | {field: name})
        listing = await _worked_out(
            replace(draft, guessed=draft.guessed - {field}, is_untouched=False), listing.wrapper
        )
        self.history.push(listing, detail, shown=name)

    async def unfollow(self, field: str) -> None:
        draft = self.results[self.name].draft
        details = {link: name for link, name in draft.base.navigation.details.items() if link != field}
        await self.change(draft.with_navigation(details=details))

    async def switch(self, name: str) -> None:
        """Show another of the wrappers. That is no step to undo."""
        if name not in self.results:
            raise WrapperError(f"{name!r} is not open")
        self.history.show(name)

    async def undo(self) -> None:
        self.history.undo()

    async def redo(self) -> None:
        self.history.redo()

    async def save(self, keep: Side | None = None) -> None:
        """Detail wrappers go first, so that the list's never names one that is not there."""
        await self.complete()
        self._check_obstacle()
        merged = [await self._with_edits(result, keep) for result in self.results.values()]
        self.merged = [result.draft.name for result in merged if result not in self.results.values()]
        if self.merged:
            self.history.push(*merged, shown=self.name)
            self._check_obstacle()
        self.written = {name: self._files.write(self.results[name]) for name in reversed(self.unsaved)}

    def _check_obstacle(self) -> None:
        if obstacle := self.obstacle:
            raise WrapperError(obstacle)

    async def _with_edits(self, result: DraftResult, keep: Side | None) -> DraftResult:
        for before, after in self._files.edits(result.draft.name, keep)[result.draft.merged :]:
            draft = merged_draft(result, before, after, keep)
            result = await in_thread(result_of, replace(draft, merged=draft.merged + 1), result.wrapper)
        return result

    def _push(self, result: DraftResult) -> None:
        self.history.push(result, shown=result.draft.name)

    async def _opened(self, name: str, wrapper: Wrapper, url: str, live: bool | None) -> DraftResult:
        if wrapper.engine != "default":
            raise WrapperError(f"{name} uses the engine {wrapper.engine!r}, which only `vexspider learn` teaches")
        snapshot = await self.loader.load(wrapper, url, live and not wrapper.is_feed)
        teaching.check_status(url, snapshot.layer.status)
        self._files.opened(name, wrapper)
        base = wrapper if live is None else wrapper.model_copy(update={"render": "live" if live else "layout"})
        base = for_feed(base, True) if snapshot.layer.is_feed else base
        return await _worked_out(Draft(name, base, snapshot, (snapshot,), is_detail=name != self.name), wrapper)

    async def _opened_detail(self, name: str, listing: DraftResult, field: str) -> DraftResult:
        """On the page of the first record whose link leads to one."""
        wrapper = self.store.load(name) if self.store.find(name) else teaching.draft()
        if not (links := links_to_try(listing, field)):
            raise ExampleError(f"no record of this page has a link in {field}")
        errors = []
        for link in links:
            try:
                return await self._opened(name, wrapper, within_reach(link, listing.draft.snapshot.url), None)
            except PageError as error:
                errors.append(error)
        raise PageError(f"{errors[0]}{f'; the next {len(errors) - 1} links fail too' * (len(errors) > 1)}")

    def _free_name(self) -> str:
        names = (f"{self.name}_detail{number if number > 1 else ''}" for number in count(1))
        return next(name for name in names if name not in self.results and not self.store.find(name))


async def _worked_out(draft: Draft, last: Wrapper) -> DraftResult:
    return await in_thread(first_result_of, draft, last)
