"""Extraction in processes of its own, so that it neither holds the reactor's interpreter nor keeps to one core."""

import asyncio
import os
import pickle
import time
from concurrent.futures import BrokenExecutor, Future
from typing import TypeVar

from loky import ProcessPoolExecutor

from vexspider.layer import Layer
from vexspider.limits import Limits
from vexspider.reader import worker
from vexspider.reader.reading import Reading, read
from vexspider.wrapper.model import Wrapper

T = TypeVar("T")

WORTH_A_PROCESS = 1.0  # CPU seconds of extraction in a thread before a process is started, which costs about as much
GRACE = 5.0  # seconds past its limit after which a process that has not given up by itself is killed
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "PYTHONSAFEPATH": "1"}


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


async def _result(job: Future[T]) -> T:
    """The job itself is never cancelled: loky would fail on that when it kills the process."""
    return await asyncio.shield(asyncio.wrap_future(job))


class ReadingPool:
    """Processes are added as pages queue up. While there is none, a thread does the work.

    They are loky's, which do not run the user's script again. Each has an executor to itself, since a process that
    dies or is killed takes its executor with it.
    """

    def __init__(self, most: int, limits: Limits) -> None:
        self._most = most
        self._limits = limits
        self._pickles: dict[str, tuple[Wrapper, bytes]] = {}
        self._processes: set[ProcessPoolExecutor] = set()
        self._idle: list[ProcessPoolExecutor] = []
        self._changed = asyncio.Event()
        self._starting: asyncio.Task[None] | None = None
        self._thread = asyncio.Lock()
        self._spent = 0.0

    async def read(self, name: str, wrapper: Wrapper, layer: Layer) -> Reading:
        if self._spent > WORTH_A_PROCESS and not self._idle and len(self._processes) < self._most:
            self._starting = self._starting or asyncio.create_task(self._start())
        while not self._idle and (self._processes or self._thread.locked()):
            self._changed.clear()
            await self._changed.wait()
        try:
            reading = await self._in_a_process(self._idle.pop(), name, wrapper, layer) if self._idle else None
            return reading or await self._in_the_thread(wrapper, layer)
        finally:
            self._changed.set()

    async def _in_the_thread(self, wrapper: Wrapper, layer: Layer) -> Reading:
        async with self._thread:
            return await asyncio.to_thread(self._timed, wrapper, layer)

    def _timed(self, wrapper: Wrapper, layer: Layer) -> Reading:
        started = time.thread_time()
        reading = read(wrapper, layer, self._limits)
        self._spent += time.thread_time() - started
        return reading

    async def close(self) -> None:
        if self._starting:
            self._starting.cancel()
        self._most = 0
        for process in list(self._processes):
            self._end(process, at_once=process not in self._idle)
        self._idle.clear()

    async def _start(self) -> None:
        """If it fails, `_starting` stays set, so no other is tried."""
        try:
            process = ProcessPoolExecutor(1, initializer=worker.prepare, initargs=(os.getpid(),), env=_ENVIRONMENT)
        except (OSError, NotImplementedError):  # the system has no semaphores
            return
        try:
            await _result(process.submit(os.getpid))
        except (OSError, BrokenExecutor, asyncio.CancelledError):
            self._end(process, at_once=True)
            return
        self._processes.add(process)
        self._idle.append(process)
        self._changed.set()
        self._starting = None

    async def _in_a_process(
        self, process: ProcessPoolExecutor, name: str, wrapper: Wrapper, layer: Layer
    ) -> Reading | None:
        """None if the process has died."""
        if name not in self._pickles or self._pickles[name][0] is not wrapper:
            self._pickles[name] = wrapper, pickle.dumps(wrapper)
        try:
            job: Future[Reading] = process.submit(
                worker.read_sent, self._pickles[name][1], layer.to_json(), self._limits
            )
            return await asyncio.wait_for(_result(job), self._limits.extraction_seconds + GRACE)
        except BrokenExecutor:
            self._end(process, at_once=True)
            return None
        except TimeoutError:
            self._end(process, at_once=True)
            raise self._limits.refusal("extraction_seconds", layer.url) from None
        finally:
            if process in self._processes:
                self._idle.append(process)

    def _end(self, process: ProcessPoolExecutor, *, at_once: bool) -> None:
        self._processes.discard(process)
        process.shutdown(wait=False, kill_workers=at_once)
