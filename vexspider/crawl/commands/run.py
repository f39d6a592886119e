"""Running the `source` spider from any folder."""

from pathlib import Path

from scrapy.cmdline import execute
from scrapy.settings import Settings


def run_crawl(name: str, arguments: list[str], wrappers: Path | None) -> int:
    """Run `scrapy crawl source -a wrapper=NAME ARGUMENTS…` with our settings, once a process; give its exit code."""
    settings = Settings()
    settings.setmodule("vexspider.crawl.settings", priority="project")
    if wrappers is not None:
        settings.set("VEXSPIDER_WRAPPERS", str(wrappers), priority="project")
    try:
        execute(["scrapy", "crawl", "source", *arguments, "-a", f"wrapper={name}"], settings)
    except SystemExit as ending:
        return int(ending.code or 0)
    return 0
