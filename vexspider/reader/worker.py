"""What a process does that reads layers for its parent."""

import gc
import os
import pickle
import signal
import threading
import time
from functools import lru_cache

from vexspider.layer import Layer
from vexspider.limits import Limits
from vexspider.reader.reading import Reading, read

WRAPPERS_KEPT = 256
_wrapper_from = lru_cache(WRAPPERS_KEPT)(pickle.loads)


def prepare(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent lets pages in flight finish
    # A reading makes many objects and few cycles; collecting at the usual rate is slower the longer the page.
    gc.freeze()
    gc.set_threshold(100_000)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def read_sent(wrapper: bytes, layer: str, limits: Limits) -> Reading:
    """`wrapper` is a pickle, so that one that has been sent before is not built again."""
    return read(_wrapper_from(wrapper), Layer.from_json(layer), limits)


def _end_with(parent: int) -> None:
    """A pool's process would wait for ever for a parent that was killed."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)
