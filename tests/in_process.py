"""The `vexspider` command without a process of its own, whose start would cost most of a test's time."""

import gc
import io
import logging
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest.mock import patch

from vexspider.cli import main

NEED_A_PROCESS = ("crawl", "label")  # one for a reactor of its own, and one to wait for a signal


def run(folder, *arguments, **environment):
    line, out, err = list(map(str, arguments)), io.StringIO(), io.StringIO()
    # This thread has the reactor's event loop, so the command needs another.
    with (
        chdir(folder),
        patch.dict(os.environ, environment),
        redirect_stdout(out),
        redirect_stderr(err),
        _as_new(),
        ThreadPoolExecutor(1) as thread,
    ):
        code = thread.submit(_exit_code, line).result()
    return CompletedProcess(line, code, out.getvalue(), err.getvalue())


def _exit_code(line):
    try:
        return main(line)
    except SystemExit as end:
        return end.code or 0


@contextmanager
def _as_new():
    """Warnings go to standard error, as in a new process, and what the command does to the collector is undone."""
    threshold, root = gc.get_threshold(), logging.getLogger()
    root.addHandler(logging.lastResort)
    try:
        yield
    finally:
        root.removeHandler(logging.lastResort)
        gc.unfreeze()
        gc.set_threshold(*threshold)
