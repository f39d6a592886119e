"""Teaching a wrapper for the invented shop, and the four ways to crawl it."""

import json
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from benchmarks import pages
from vexspider.browser.chromium import find_chromium

VEXSPIDER = [sys.executable, "-m", "vexspider"]
# The same for every way: no throttle, since the site is ours.
SETTINGS = {
    "AUTOTHROTTLE_ENABLED": 0,
    "DOWNLOAD_DELAY": 0,
    "ROBOTSTXT_OBEY": 0,
    "CONCURRENT_REQUESTS": 16,
    "CONCURRENT_REQUESTS_PER_DOMAIN": 8,
    "LOG_LEVEL": "INFO",
    "TELNETCONSOLE_ENABLED": 0,
    "REMOTE_CONTROL_ENABLED": 0,
}


def teach(origin: str, kind: str, folder: Path) -> None:
    """Write the wrapper `kind` into `folder`, from the first record of the first page."""
    example = pages.records(kind, 0)[0]
    for name, unit in (("url", "link"), ("photo", "image")):
        if name in example:
            example[name] = {unit: origin + example[name]}
    (folder / "example.json").write_text(json.dumps(example))
    line = [*VEXSPIDER, "learn", kind, f"{origin}/{kind}/0", "--example", "example.json"]
    if (done := subprocess.run(line, cwd=folder, capture_output=True, text=True)).returncode:
        raise SystemExit(done.stderr)


def command(way: str, kind: str, urls: list[str], folder: Path) -> list[str]:
    """A crawl that writes `folder`/items.jsonl. The ways are `default`, `rendered`, `plain` and `playwright`."""
    (folder / "urls.txt").write_text("\n".join(urls))
    settings: dict[str, object] = dict(SETTINGS)
    line = [sys.executable, "-m", "benchmarks.plain"]
    if way == "playwright":
        handler = "scrapy_playwright.handler.ScrapyPlaywrightDownloadHandler"
        settings["DOWNLOAD_HANDLERS"] = json.dumps({"http": handler})
        settings["PLAYWRIGHT_LAUNCH_OPTIONS"] = json.dumps({"executable_path": find_chromium()})
        line += ["-a", "browser=1"]
    elif way != "plain":
        line = [*VEXSPIDER, "crawl", kind]
        settings |= {"VEXSPIDER_COMPILE": 0} if way == "rendered" else {}
    return [*line, "-a", "urls=urls.txt", "-O", "items.jsonl", *options(settings)]


def options(settings: Mapping[str, object]) -> list[str]:
    return [part for name, value in settings.items() for part in ("-s", f"{name}={value}")]


def check_items(origin: str, kind: str, count: int, folder: Path) -> None:
    """Exit unless the feed has exactly the records of pages 1 to `count`, each page's in order."""
    found: dict[str, list[int]] = {}
    with (folder / "items.jsonl").open() as feed:
        for item in map(json.loads, feed):
            found.setdefault(item.pop("_url"), []).append(hash(frozenset(item.items())))
    for page in range(1, count + 1):
        wanted = [
            hash(frozenset((name, origin + value if name in ("url", "photo") else value) for name, value in r.items()))
            for r in pages.records(kind, page)
        ]
        if found.pop(f"{origin}/{kind}/{page}", None) != wanted:
            raise SystemExit(f"wrong records for /{kind}/{page}")
    if found:
        raise SystemExit(f"records from pages that were not asked for: {', '.join(found)}")
