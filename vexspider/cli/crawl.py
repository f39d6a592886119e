"""`vexspider crawl`."""

from argparse import Namespace

from vexspider.crawl.run import run_crawl


def run(arguments: Namespace) -> int:
    return run_crawl(arguments.name, arguments.scrapy, arguments.wrappers)
