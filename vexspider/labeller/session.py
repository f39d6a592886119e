"""One sitting at the labeller: a wrapper and those of its detail pages, with every step kept for undoing."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import count
from urllib.parse import urlsplit

from vexspider.browser import Renderer
from vexspider.errors import ExampleError, PageError, WrapperError
from vexspider.labeller.asking import AnswerNeededError, losses
from vexspider.labeller.draft import Draft
from vexspider.labeller.files import Files
from vexspider.labeller.merging import Side, merged_draft
from vexspider.labeller.renaming import pruned
from vexspider.labeller.result import DraftResult, result_of
from vexspider.labeller.snapshot import load
from vexspider.navigate.control import find_next
from vexspider.reader import teaching
from vexspider.reader.address import url_of
from vexspider.wrapper.model import Wrapper
from vexspider.wrapper.store import Store

STEPS = ("open", "open_next", "run_scripts", "follow", "unfollow", "switch", "undo", "redo", "save")
UNDOS = 200  # steps that are kept; each may hold a page and its screenshots


@dataclass(frozen=True)
class _UndoStep:
    results: Mapping[str, DraftResult]
    """By the wrapper's name, the list's first."""
    shown: str


class Session:
    """`command` gives the command line that crawls a wrapper of this name. Its methods must not run at once."""

    def __init__(self, renderer: Renderer, store: Store, name: str, command: Callable[[Wrapper], str]) -> None:
        self.name = name
        self.store = store
        self.command = command
        self.version = 0
        self.written: dict[str, int | None] = {}
        """The wrappers that the last save wrote, each with its revision."""
        self.merged: list[str] = []
        """Those into which it took an edit of their file."""
        self._renderer = renderer
        self._files = Files(store)
        self._past: list[_UndoStep] = []
        self._undone: list[_UndoStep] = []

    async def start(self, wrapper: Wrapper, url: str, live: bool | None) -> None:
        result = await self._opened(self.name, wrapper, url, live)
        self._push(_UndoStep({self.name: result}, self.name))

    @property
    def now(self) -> DraftResult:
        return self._past[-1].results[self._past[-1].shown]

    @property
    def results(self) -> dict[str, DraftResult]:
        """Of the list, and of the detail pages that it leads to and that have been opened."""
        results = self._past[-1].results
        names = [self.name, *results[self.name].draft.base.navigation.details.values()]
        return {name: results[name] for name in names if name in results}

    @property
    def can_undo(self) -> bool:
        return len(self._past) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def unsaved(self) -> list[str]:
        changed = ((name, each.wrapper) for name, each in self.results.items() if each.wrapper.layouts)
        return [name for name, wrapper in changed if not self._files.holds(name, wrapper)]

    @property
    def obstacle(self) -> str | None:
        """Why the wrappers cannot be saved as they are."""
        for name, result in self.results.items():
            if result.problem:
                return f"{name} cannot be saved: {result.problem}"
            if not result.wrapper.layouts:
                return f"{name} has no field yet: click a value of its page, and name it"
            if name != self.name and not any(layout.single for layout in result.wrapper.layouts):
                return f"{name} finds several records, and a detail page has one: name more of its values"
        return None

    async def edit(self, draft: Draft, sure: bool) -> None:
        if not sure and (lost := losses(self.now.draft.base, draft.base)):
            raise AnswerNeededError("; ".join(lost), {"Go ahead": {"sure": True}})
        await self.change(draft)

    async def change(self, draft: Draft) -> None:
        result = await _worked_out(draft, self.now.wrapper)
        self._push(_UndoStep({**self._past[-1].results, draft.name: result}, draft.name))

    async def open(self, address: str) -> None:
        """Try the wrapper on another page, or go back to one that was taught."""
        url, draft = url_of(address.strip()), self.now.draft
        taught = next((marks.snapshot for marks in draft.marks if marks.snapshot.url == url), None)
        await self.change(replace(draft, snapshot=taught or await load(self._renderer, self.now.wrapper, url)))

    async def open_next(self) -> None:
        now = self.now
        found = now.table and find_next(now.draft.snapshot.layer, now.table, now.wrapper.navigation.next)
        if not found or not found.url:
            raise PageError("this page has no link to a next one")
        await self.open(self._within_reach(found.url))

    async def run_scripts(self, on: bool) -> None:
        """Load the page again in the other mode, which the wrapper then has. Marks on the old render go."""
        draft = self.now.draft
        others = tuple(marks for marks in draft.marks if marks.snapshot is not draft.snapshot)
        if not on and any(marks.snapshot.live for marks in others):
            raise PageError("another page was taught with its scripts running, so the wrapper needs them")
        snapshot = await load(self._renderer, self.now.wrapper, draft.snapshot.url, on)
        draft = replace(draft, snapshot=snapshot, marks=others).with_base(render="live" if on else "layout")
        await self.change(pruned(draft))

    async def follow(self, field: str) -> None:
        """Teach the page behind a link field of the list."""
        state = self._past[-1]
        listing = state.results[self.name]
        draft, spec = listing.draft, listing.draft.base.fields.get(field)
        if not spec or spec.type != "link" or spec.many:
            raise ExampleError(f"a detail page needs a field that holds one link, and {field!r} is none")
        details = draft.base.navigation.details
        name = details.get(field) or self._free_name()
        results = dict(state.results)
        if name not in results:
            if not (links := listing.table.column(field) if listing.table else []):
                raise ExampleError(f"no record of this page has a link in {field}")
            wrapper = self.store.load(name) if self.store.find(name) else teaching.draft()
            results[name] = await self._opened(name, wrapper, self._within_reach(links[0].value), None)
        draft = replace(draft.with_navigation(details=details | {field: name}), guessed=draft.guessed - {field})
        self._push(_UndoStep(results | {self.name: await _worked_out(draft, listing.wrapper)}, name))

    async def unfollow(self, field: str) -> None:
        draft = self._past[-1].results[self.name].draft
        details = {link: name for link, name in draft.base.navigation.details.items() if link != field}
        await self.change(draft.with_navigation(details=details))

    async def switch(self, name: str) -> None:
        """Show another of the wrappers. That is no step to undo."""
        if name not in self.results:
            raise WrapperError(f"{name!r} is not open")
        self._past[-1] = replace(self._past[-1], shown=name)
        self.version += 1

    async def undo(self) -> None:
        if self.can_undo:
            self._undone.append(self._past.pop())
            self.version += 1

    async def redo(self) -> None:
        if self.can_redo:
            self._past.append(self._undone.pop())
            self.version += 1

    async def save(self, keep: Side | None = None) -> None:
        """Detail wrappers go first, so that the list's never names one that is not there."""
        if obstacle := self.obstacle:
            raise WrapperError(obstacle)
        merged = {name: await self._with_edits(result, keep) for name, result in self.results.items()}
        self.merged = [name for name, result in self.results.items() if merged[name] is not result]
        if self.merged:
            self._push(_UndoStep({**self._past[-1].results, **merged}, self.name))
        if obstacle := self.obstacle:
            raise WrapperError(obstacle)
        self.written = {name: self._files.write(self.results[name]) for name in reversed(self.unsaved)}

    async def _with_edits(self, result: DraftResult, keep: Side | None) -> DraftResult:
        for before, after in self._files.edits(result.draft.name, keep)[result.draft.merged :]:
            draft = merged_draft(result, before, after, keep)
            result = await _worked_out(replace(draft, merged=draft.merged + 1), result.wrapper)
        return result

    def _push(self, state: _UndoStep) -> None:
        self._past = [*self._past[-UNDOS:], state]
        self._undone.clear()
        self.version += 1

    async def _opened(self, name: str, wrapper: Wrapper, url: str, live: bool | None) -> DraftResult:
        if wrapper.engine != "default":
            raise WrapperError(f"{name} uses the engine {wrapper.engine!r}, which only `vexspider learn` teaches")
        snapshot = await load(self._renderer, wrapper, url, live)
        teaching.check_status(url, snapshot.layer.status)
        self._files.opened(name, wrapper)
        base = wrapper if live is None else wrapper.model_copy(update={"render": "live" if live else "layout"})
        return await _worked_out(Draft(name, base, snapshot), wrapper)

    def _free_name(self) -> str:
        names = (f"{self.name}_detail{number if number > 1 else ''}" for number in count(1))
        return next(name for name in names if name not in self.results and not self.store.find(name))

    def _within_reach(self, link: str) -> str:
        """A page may lead to the web, and only a file to a file."""
        scheme = urlsplit(link).scheme
        if scheme not in ("http", "https") and not scheme == "file" == urlsplit(self.now.draft.snapshot.url).scheme:
            raise PageError(f"cannot follow {link[:200]}: it is no http or https address")
        return link


async def _worked_out(draft: Draft, last: Wrapper) -> DraftResult:
    return await asyncio.to_thread(result_of, draft, last)
