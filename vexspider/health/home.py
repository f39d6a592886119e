"""Where state is kept, and how times and addresses are written in it."""

import os
import re
from datetime import UTC, datetime
from pathlib import Path

SECRET = re.compile(r"(?i)passw|pwd|token|secret|api.?key|^key$|auth(?!or)|cookie|session|signature")
"""The names of arguments whose values are kept nowhere."""
_PARAMETER = re.compile(r"(?<=[?&])([\w.-]+)=[^&#\s]*(?<![:;,])")


def state_folder(given: str | Path | None = None) -> Path:
    return Path(given or os.environ.get("VEXSPIDER_STATE") or ".vexspider").expanduser()


def history_place(given: str | Path | None, state: Path) -> str:
    return str(given or os.environ.get("VEXSPIDER_HISTORY") or state.absolute() / "history.sqlite")


def moment(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M} UTC"


def without_secrets(text: str) -> str:
    """The text with no login in any of its URLs, and no value of a parameter that is named like a secret."""
    text = re.sub(r"(?<=://)[^/\s]*@|(?<!\S)[^/\s:@]+:[^/\s]+@", "", text)
    return _PARAMETER.sub(lambda m: f"{m[1]}=***" if SECRET.search(m[1]) else m[0], text)
