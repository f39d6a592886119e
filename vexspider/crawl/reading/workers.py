"""Extraction in processes of its own, so that it neither holds the reactor's interpreter nor keeps to one core."""

import asyncio
import os
import pickle
import sys
import time
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

from vexspider.errors import RefusedError
from vexspider.layer import Layer
from vexspider.limits import Limits
from vexspider.reader import worker
from vexspider.reader.reading import Reading, read
from vexspider.wrapper.model import Wrapper

WORTH_A_PROCESS = 1.0  # CPU seconds of extraction in a thread before a process is started, which costs about as much
GRACE = 5.0  # seconds past its limit after which a process that has not given up by itself is killed


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """Processes are added as pages queue up. While there is none, a thread does the work.

    They are not `multiprocessing`'s, which would run the user's script again in each.
    """

    def __init__(self, most: int, limits: Limits) -> None:
        self._most = most
        self._limits = limits
        self._processes: dict[Process, dict[str, Wrapper]] = {}
        """Each with the wrappers that it holds."""
        self._ready = 0
        self._idle: list[Process] = []
        self._changed = asyncio.Event()
        self._starting: asyncio.Task[None] | None = None
        self._thread = asyncio.Lock()
        self._spent = 0.0

    async def read(self, name: str, wrapper: Wrapper, layer: Layer) -> Reading:
        if self._spent > WORTH_A_PROCESS and not self._idle and len(self._processes) < self._most:
            self._starting = self._starting or asyncio.create_task(self._start())
        while not self._idle and (self._ready or self._thread.locked()):
            self._changed.clear()
            await self._changed.wait()
        try:
            reading = await self._in_a_process(self._idle.pop(), name, wrapper, layer) if self._idle else None
            # An error in a process is met again in the thread, and raised with its traceback.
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
        self._idle.clear()
        for process in list(self._processes):
            self._lose(process)
            await process.wait()
        self._ready = self._most = 0

    async def _start(self) -> None:
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
        try:
            process = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-m", worker.__name__, stdin=PIPE, stdout=PIPE, env=environment
            )
            self._processes[process] = {}
            await _receive(process)
        except (OSError, EOFError):
            return  # `_starting` stays set, so no other is tried
        self._ready += 1
        self._idle.append(process)
        self._changed.set()
        self._starting = None

    async def _in_a_process(self, process: Process, name: str, wrapper: Wrapper, layer: Layer) -> Reading | None:
        assert process.stdin
        held = self._processes[process]
        question = name, None if held.get(name) is wrapper else wrapper, layer.to_json(), self._limits
        try:
            process.stdin.write(worker.packed(question))
            held[name] = wrapper
            async with asyncio.timeout(self._limits.extraction_seconds + GRACE):
                await process.stdin.drain()
                answer = await _receive(process)
        except TimeoutError:
            self._lose(process)
            raise self._limits.refusal("extraction_seconds", layer.url) from None
        except (OSError, EOFError):
            self._lose(process)
            return None
        except BaseException:
            self._lose(process)  # its answer would go to the next page
            raise
        self._idle.append(process)
        if isinstance(answer, RefusedError):
            raise answer
        return answer

    def _lose(self, process: Process) -> None:
        with suppress(ProcessLookupError):
            process.kill()
        if self._processes.pop(process, None) is not None:
            self._ready -= 1


async def _receive(process: Process) -> Reading | RefusedError | None:
    assert process.stdout
    (size,) = worker.HEADER.unpack(await process.stdout.readexactly(worker.HEADER.size))
    answer: Reading | RefusedError | None = pickle.loads(await process.stdout.readexactly(size))
    return answer
