"""A time limit for work in any thread."""

import ctypes
import threading
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class _Overdue(BaseException):
    """No `except Exception` in the work can swallow it."""


def within(seconds: float, work: Callable[[], T]) -> T:
    """Raises TimeoutError. A call into C is not cut short, and so runs to its end."""
    thread = ctypes.c_ulong(threading.get_ident())
    unfinished = threading.Lock()
    interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc

    def expire() -> None:
        if unfinished.acquire(blocking=False):
            interrupt(thread, ctypes.py_object(_Overdue))

    timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), expire)
    timer.daemon = True
    try:
        timer.start()
        try:
            return work()
        finally:
            timer.cancel()
            if not unfinished.acquire(blocking=False):
                timer.join()  # its exception arrives here at the latest
    except _Overdue:
        raise TimeoutError from None
