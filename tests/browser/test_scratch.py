"""The temporary files of a browser that was killed."""

import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from vexspider.browser.scratch import ScratchFolder

HOLD_A_BROWSER = """
import asyncio
from vexspider.browser.chromium import Chromium

async def hold():
    chromium = await Chromium.launch(None)
    print(flush=True)
    await asyncio.sleep(100)

asyncio.run(hold())
"""


def test_the_next_launch_clears_what_a_killed_one_left_and_nothing_that_is_in_use(monkeypatch):
    with tempfile.TemporaryDirectory() as temporary:  # pytest's own path is too long for Chromium's sockets
        monkeypatch.setattr(tempfile, "tempdir", temporary)
        anothers = tempfile.mkdtemp(prefix="playwright_chromiumdev_profile-")
        line = [sys.executable, "-c", HOLD_A_BROWSER]
        with subprocess.Popen(line, stdout=subprocess.PIPE, env=os.environ | {"TMPDIR": temporary}) as holder:
            holder.stdout.readline()
            in_use = set(Path(temporary).iterdir())
            ScratchFolder().remove()
            still = set(Path(temporary).iterdir())
            family = [psutil.Process(holder.pid), *psutil.Process(holder.pid).children(recursive=True)]
            for how in (psutil.Process.suspend, psutil.Process.kill):  # or the driver would see the others die
                for process in family:
                    with suppress(psutil.NoSuchProcess):
                        how(process)
        assert still == in_use == set(Path(temporary).iterdir())
        assert len(in_use) > 1
        ScratchFolder().remove()
        assert list(Path(temporary).iterdir()) == [Path(anothers)]
