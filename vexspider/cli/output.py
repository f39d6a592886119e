"""What all commands share in talking to a terminal: exit codes, messages and progress."""

import json
import re
import shutil
import sys
import time
from enum import IntEnum
from typing import Self

from vexspider.errors import VexspiderError

QUIET = 15.0  # seconds between lines of progress in a log, where they cannot overwrite each other

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class Exit(IntEnum):
    HEALTHY = 0
    ERROR = 1
    USAGE = 2
    BROKEN = 4
    INTERRUPTED = 130


class UsageError(VexspiderError):
    """The command line itself is wrong."""


def inert(text: str) -> str:
    """Text from a page or a file on one line, with nothing that a terminal would obey."""
    return _CONTROLS.sub(lambda control: " " if control[0].isspace() else "\ufffd", text)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def print_json(value: object) -> None:
    line = json.dumps(value, ensure_ascii=False)
    print(_CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", line))


def tell(message: str) -> None:
    sys.stdout.flush()
    print(inert(message), file=sys.stderr)


def complain(level: str, message: str) -> None:
    tell(f"{level}: {message}")


class Progress:
    """A line on standard error that says what is going on. It is wiped at the end of a `with` block."""

    def __init__(self) -> None:
        self._terminal = sys.stderr.isatty()
        self._last = time.monotonic()

    def show(self, message: str) -> None:
        if self._terminal:
            self._overwrite(inert(message)[: shutil.get_terminal_size().columns - 2] + "…")
        elif time.monotonic() - self._last >= QUIET:
            self._last = time.monotonic()
            tell(message)

    def wipe(self) -> None:
        if self._terminal:
            self._overwrite("")

    def _overwrite(self, line: str) -> None:
        print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.wipe()
