"""Where state is kept."""

import os
from pathlib import Path


def state_folder(given: str | Path | None = None) -> Path:
    return Path(given or os.environ.get("VEXSPIDER_STATE") or ".vexspider").expanduser()


def history_place(given: str | Path | None, state: Path) -> str:
    return str(given or os.environ.get("VEXSPIDER_HISTORY") or state.absolute() / "history.sqlite")
