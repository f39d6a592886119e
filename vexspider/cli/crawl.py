"""`vexspider crawl`."""

from argparse import Namespace

from vexspider.crawl.commands.run import run_crawl


def run(arguments: Namespace) -> int:
    access = ["-s", f"VEXSPIDER_ACCESS={arguments.access}"] if arguments.access else []
    return run_crawl(arguments.name, [*arguments.scrapy, *access], arguments.wrappers)
