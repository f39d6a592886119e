"""A browser's temporary files. Playwright removes them unless it is killed, and then the next launch does."""

import re
import secrets
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
from filelock import FileLock

_PREFIX = "vexspider-browser-"
_PROFILE = re.compile(r"playwright_\w+_profile-\w+")


class ScratchFolder:
    """It is in use for as long as the file beside it is locked. The lock ends with the process, however that ends."""

    def __init__(self) -> None:
        self.path = Path(tempfile.gettempdir(), f"{_PREFIX}{secrets.token_hex(4)}")
        self._lock = _lock_of(self.path)
        self._lock.acquire()
        self.path.mkdir(mode=0o700)
        self._clear_abandoned()

    def note_profile(self, process: int) -> None:
        """Playwright chooses the browser's profile folder itself, beside this one."""
        with suppress(psutil.Error, OSError):
            if profile := _PROFILE.search(" ".join(psutil.Process(process).cmdline())):
                (self.path / profile[0]).touch()

    def remove(self) -> None:
        _remove(self.path, self._lock)

    def _clear_abandoned(self) -> None:
        for folder in self.path.parent.glob(f"{_PREFIX}{'?' * 8}"):
            with suppress(OSError):  # a lock that is held is one too
                if not folder.is_symlink() and folder.stat().st_uid == self.path.stat().st_uid:
                    (lock := _lock_of(folder)).acquire()
                    _remove(folder, lock)


def _lock_of(folder: Path) -> FileLock:
    return FileLock(folder.with_suffix(".lock"), timeout=0, thread_local=False)


def _remove(folder: Path, lock: FileLock) -> None:
    for note in folder.glob("playwright_*"):
        if _PROFILE.fullmatch(note.name):
            shutil.rmtree(folder.parent / note.name, ignore_errors=True)
    shutil.rmtree(folder, ignore_errors=True)
    lock.release()
    with suppress(OSError):
        Path(lock.lock_file).unlink()
