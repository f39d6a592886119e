"""Reading in worker processes, so that a page is cut short at its time limit and several cores are used."""

from __future__ import annotations

import logging
import multiprocessing
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from vexspider.errors import PageError, RefusedError
from vexspider.layer import Layer
from vexspider.limits import Limits, setting_of
from vexspider.reader import reading
from vexspider.reader.reading import Reading
from vexspider.wrapper.model import Wrapper

if TYPE_CHECKING:
    from vexspider.reader.worker import Worker

WORTH_A_PROCESS = 1.0  # seconds that pages wait for busy workers before one more is started, which costs about as much

logger = logging.getLogger("vexspider")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class ReadingPool:
    """Up to `most` workers, which are added as pages queue up. Any thread may use it."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._changed = threading.Condition()
        self._workers: set[Worker] = set()
        self._idle: list[Worker] = []
        self._users = 0
        self._closings = 0
        self._waited = 0.0
        self._has_warned = False

    @contextmanager
    def running(self) -> Iterator[None]:
        """Starts a worker without waiting for it. All are killed when the last such block is left."""
        with self._changed:
            if not self._workers:
                self._add()
            self._users += 1
        try:
            yield
        finally:
            with self._changed:
                self._users -= 1
                if not self._users:
                    self._closings += 1
                    for worker in list(self._workers):
                        self._kill(worker)

    def read(self, wrapper: Wrapper, layer: Layer, limits: Limits) -> Reading:
        """Blocks. A worker that dies costs the page one more try."""
        from vexspider.reader.worker import WorkerLostError

        closings = self._closings
        for _ in range(2):
            if not (worker := self._take(layer.url, closings)):
                return reading.read(wrapper, layer, limits)
            try:
                return worker.read(wrapper, layer, limits)
            except TimeoutError:
                self._kill(worker)
                raise limits.refusal("extraction_seconds", layer.url) from None
            except WorkerLostError:
                with self._changed:
                    for each in [worker, *self._idle]:  # what killed one may have killed all
                        self._kill(each)
            except KeyboardInterrupt:
                self._kill(worker)
                raise
            finally:
                self._give_back(worker)
        raise RefusedError(f"{layer.url} is refused: two processes have died while reading it")

    def _take(self, url: str, closings: int) -> Worker | None:
        """None if no process can be started."""
        with self._changed:
            while True:
                if closings != self._closings:
                    raise PageError(f"cannot read {url}: vexspider is closing")
                if not self._idle and self._needs_another():
                    self._add()
                if self._idle:
                    return self._idle.pop()
                if not self._workers:
                    return None
                self._wait()

    def _needs_another(self) -> bool:
        return not self._workers or (self._waited >= WORTH_A_PROCESS and len(self._workers) < self._most)

    def _wait(self) -> None:
        since, is_growing = time.monotonic(), any(worker.is_starting for worker in self._workers)
        self._changed.wait(WORTH_A_PROCESS)
        if not is_growing:
            self._waited += time.monotonic() - since

    def _give_back(self, worker: Worker) -> None:
        with self._changed:
            if worker in self._workers:
                self._idle.append(worker)
                self._changed.notify()

    def _add(self) -> None:
        from vexspider.reader.worker import Worker  # a crawl that renders nothing has none

        self._waited = 0.0
        if multiprocessing.current_process().daemon:
            self._warn("this one is a daemon of multiprocessing")
            return
        try:
            worker = Worker()
        except (OSError, NotImplementedError) as error:  # the system has no semaphores, or no room for a process
            self._warn(str(error))
            return
        self._workers.add(worker)
        self._idle.append(worker)

    def _warn(self, cause: str) -> None:
        if not self._workers and not self._has_warned:
            self._has_warned = True
            limit = setting_of("extraction_seconds")
            logger.warning(f"no process can be started to read pages in, so {limit} does not hold: {cause}")

    def _kill(self, worker: Worker) -> None:
        with self._changed:
            if worker in self._workers:
                self._workers.remove(worker)
                self._idle = [each for each in self._idle if each is not worker]
                worker.kill()
                self._changed.notify_all()


_pool: ReadingPool


def _begin_anew() -> None:
    """The program has one pool, and a fork of it has another. With two workers, one slow page holds up no other."""
    global _pool
    _pool = ReadingPool(max(cores(), 2))


_begin_anew()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_begin_anew)


@contextmanager
def running() -> Iterator[None]:
    """Enter it before the browser is launched, so that the first worker starts meanwhile."""
    with _pool.running():
        yield


def read(wrapper: Wrapper, layer: Layer, limits: Limits | None = None) -> Reading:
    """The one call that the crawl, the commands and the Python API all read a page through. It blocks.

    Outside a `running` block, its worker lasts until the program ends.
    """
    return _pool.read(wrapper, layer, limits or Limits.of())
