"""Finding Chromium, and how to launch it."""

import os
import shutil
from typing import Any

from vexspider.errors import BrowserError

# The headless shell comes first: it starts faster, and full Chromium raises on an error page with no body.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
SETTING = "VEXSPIDER_CHROMIUM"
HOW_TO_GET = (
    f"install one with `playwright install chromium` or `apt-get install chromium-headless-shell`, or set {SETTING}"
)


def find_chromium(configured: str | None = None) -> str | None:
    """The path of the configured program or of one on PATH. None leaves it to Playwright to use its own download."""
    if wanted := configured or os.environ.get(SETTING):
        if found := shutil.which(wanted):
            return found
        raise BrowserError(f"no browser at {wanted}, which {SETTING} names: {HOW_TO_GET} to another path")
    return next(filter(None, map(shutil.which, PROGRAMS)), None)


def launch_options(configured: str | None = None) -> dict[str, Any]:
    """Arguments for Playwright's `launch`. Ctrl-C is ours to handle, so that pages in flight can finish."""
    return {"executable_path": find_chromium(configured), "handle_sigint": False, "args": ["--disable-quic"]}
