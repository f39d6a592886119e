"""What a command costs, over all the processes that it starts."""

import os
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.server import ROOT

INTERVAL = 0.2  # seconds between looks; a process that ends loses the CPU time that it used since the last


@dataclass(frozen=True)
class Usage:
    seconds: float
    cpu_seconds: float
    peak_bytes: int


def memory_of(processes: Sequence[psutil.Process]) -> int:
    """Shared pages count once where the system says how they are shared, as Linux does."""
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            info = process.memory_full_info()
            total += getattr(info, "pss", info.uss)
    return total


def family(root: psutil.Process) -> list[psutil.Process]:
    with suppress(psutil.Error):
        return [root, *root.children(recursive=True)]
    return []


def cpu_by_process(processes: Sequence[psutil.Process]) -> dict[int, float]:
    used = {}
    for process in processes:
        with suppress(psutil.Error):
            used[process.pid] = sum(process.cpu_times()[:2])
    return used


def measure(
    command: Sequence[str], folder: Path, watch: Callable[[int], None] = lambda _: None, exit_code: int = 0
) -> Usage:
    """Run it in `folder`, which gets its log. `watch` is told the memory in use, at least each second."""
    environment = os.environ | {"PYTHONPATH": str(ROOT), "TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS": ""}
    cpu: dict[int, float] = {}
    peak = looks = 0
    started = time.monotonic()
    with (folder / "log.txt").open("w") as log:
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        root = psutil.Process(process.pid)
        while process.poll() is None:
            processes = family(root)
            cpu |= cpu_by_process(processes)
            # A lone process is quick to look at, and may not last a second.
            if (looks := looks + 1) % round(1 / INTERVAL) == 0 or len(processes) == 1:
                watch(memory := memory_of(processes))
                peak = max(peak, memory)
            with suppress(subprocess.TimeoutExpired):
                process.wait(INTERVAL)
    if process.returncode != exit_code:
        raise SystemExit(f"{' '.join(command)} failed:\n{(folder / 'log.txt').read_text()[-3000:]}")
    return Usage(time.monotonic() - started, sum(cpu.values()), peak)
