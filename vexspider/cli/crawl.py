"""`vexspider crawl`."""

from argparse import Namespace

# Scrapy inspects the call stack as this loads, which takes a tenth of a second deep within our own imports.
import scrapy.core.downloader.contextfactory  # noqa: F401

from vexspider.crawl.commands.run import run_crawl


def run(arguments: Namespace) -> int:
    access = ["-s", f"VEXSPIDER_ACCESS={arguments.access}"] if arguments.access else []
    return run_crawl(arguments.name, [*arguments.scrapy, *access], arguments.wrappers)
