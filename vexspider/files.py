"""Writing a file whole or not at all, so that nobody reads half of it."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

DRAFTS = ".*.tmp"
"""The pattern of the names that files have while they are written. A process that is killed may leave one."""


def write_whole(path: Path, content: bytes, *, durable: bool = False) -> None:
    """Makes its folder too. A `durable` file is on the disk before it takes the place of the old one."""
    draft = path.with_name(DRAFTS.replace("*", secrets.token_hex(8)))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
