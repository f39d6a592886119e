"""How much a wrapper, example or access file may hold. docs/wrapper-format.md lists these for people."""

import os
import re
from importlib.resources.abc import Traversable

from vexspider.errors import VexspiderError

SETTING = "VEXSPIDER_MAX_WRAPPER_BYTES"
MOST_BYTES = 1_000_000
MOST_DEPTH = 32  # of lists and mappings; a learned wrapper has about 10
MOST_FIELDS = 500  # each is related to every other
MOST_ALIASED = 100_000  # characters that all YAML aliases of a file may stand for


def byte_limit(given: int | str | None = None) -> int:
    """The one given, or else the environment's, or else the default."""
    text = str(os.environ.get(SETTING) or MOST_BYTES if given is None else given).strip()
    if not re.fullmatch(r"[1-9][0-9]{0,8}", text):
        raise VexspiderError(f"{SETTING} is {text!r}, and must be a whole number from 1 to 999999999")
    return int(text)


def too_large(file: object, most: int) -> str:
    return f"{file} is larger than {most} bytes; {SETTING} raises the limit"


def read_within(file: Traversable, most: int, refusal: type[VexspiderError]) -> bytes:
    """The file's content. No more than the limit is read, so a file that never ends is refused too."""
    try:
        with file.open("rb") as stream:
            content = stream.read(most + 1)
    except OSError as error:
        raise refusal(f"cannot read {file}: {error.strerror}") from error
    except ValueError as error:  # a NUL in its name
        raise refusal(f"cannot read {str(file)!r}: {error}") from error
    if len(content) > most:
        raise refusal(too_large(file, most))
    return content
