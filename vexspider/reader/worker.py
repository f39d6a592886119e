"""A process that reads layers for its parent, and can be killed in the middle of one."""

import gc
import os
import pickle
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import contextmanager
from functools import lru_cache

from loky import ProcessPoolExecutor
from loky.process_executor import ShutdownExecutorError

from vexspider.layer import Layer
from vexspider.limits import Limits
from vexspider.reader.reading import Reading, read
from vexspider.wrapper.model import Wrapper

STARTING = 120.0  # seconds after which a process that has not started is taken for dead
ENDING = 1.0  # seconds for a thread that has been told to end
WRAPPERS_KEPT = 256
_wrapper_from = lru_cache(WRAPPERS_KEPT)(pickle.loads)


class WorkerLostError(Exception):
    """The process has died, or has been killed."""


class Worker:
    """It is loky's, which does not run the user's script again. A death ends an executor, so each has its own."""

    def __init__(self) -> None:
        """Returns before the process is ready."""
        with _safe_path():
            self._executor = ProcessPoolExecutor(
                1,
                initializer=signal.signal,
                initargs=(signal.SIGINT, signal.SIG_IGN),  # Ctrl-C is for the parent, which may let pages finish
                env={"OPENBLAS_NUM_THREADS": "1"},
            )
            self._started: Future[None] = self._executor.submit(_prepare, os.getpid())

    @property
    def is_starting(self) -> bool:
        return not self._started.done()

    def read(self, wrapper: Wrapper, layer: Layer, limits: Limits) -> Reading:
        """Raises TimeoutError at the limit, which leaves out the time that the process takes to start."""
        sent = pickle.dumps(wrapper), layer.to_json(), limits
        try:
            self._wait_for_start()
            job: Future[Reading] = self._executor.submit(_read_sent, *sent)
            return job.result(min(limits.extraction_seconds, threading.TIMEOUT_MAX))
        except (BrokenExecutor, CancelledError, ShutdownExecutorError) as error:
            raise WorkerLostError from error

    def kill(self) -> None:
        """loky does not wait for its queue's thread, which frees semaphores. An exit meanwhile would warn of a leak."""
        queue = getattr(self._executor, "_call_queue", None)
        self._executor.shutdown(kill_workers=True)
        if feeder := getattr(queue, "_thread", None):
            feeder.join(ENDING)

    def _wait_for_start(self) -> None:
        try:
            self._started.result(STARTING)
        except TimeoutError as error:
            raise WorkerLostError from error


@contextmanager
def _safe_path() -> Iterator[None]:
    """Keeps the Pythons that loky starts from importing files of the current folder. Its `env` misses its trackers."""
    before = os.environ.get("PYTHONSAFEPATH")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        if before is None:
            del os.environ["PYTHONSAFEPATH"]
        else:
            os.environ["PYTHONSAFEPATH"] = before


def _prepare(parent: int) -> None:
    # A reading makes many objects and few cycles; collecting at the usual rate is slower the longer the page.
    gc.freeze()
    gc.set_threshold(100_000)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _read_sent(wrapper: bytes, layer: str, limits: Limits) -> Reading:
    """`wrapper` is a pickle, so that one that has been sent before is not built again."""
    return read(_wrapper_from(wrapper), Layer.from_json(layer), limits)


def _end_with(parent: int) -> None:
    """A pool's process would wait for ever for a parent that was killed."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)
