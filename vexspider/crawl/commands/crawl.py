"""`scrapy crawl`, with an exit code that says how the crawl went."""

import argparse
import asyncio
import gc
import sys

from scrapy.commands import crawl
from scrapy.exceptions import UsageError
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from vexspider.crawl.commands.progress import ProgressLine
from vexspider.crawl.monitor import Monitor
from vexspider.crawl.monitor.alerts import logger, plain
from vexspider.crawl.monitor.errors import ERROR, HEALTHY
from vexspider.errors import VexspiderError


class Command(crawl.Command):
    requires_project = False

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.crawler_process
        if not args:
            raise UsageError
        if len(args) > 1:
            raise UsageError(f"unrecognized arguments: {' '.join(args[1:])}")
        if args[0] not in (spiders := self.crawler_process.spider_loader.list()):
            hint = f"; for a wrapper, use `source -a wrapper={args[0]}`" if "source" in spiders else ""
            raise UsageError(f"no spider is named {args[0]!r}{hint}")
        crawler = self._create_crawler(args[0])
        progress = ProgressLine(crawler)
        try:
            self._run_to_end(self.crawler_process.crawl(crawler, **opts.spargs))
        except VexspiderError as error:
            logger.error("%s", plain(error))
            if crawler.settings.get("LOG_FILE") or not crawler.settings.getbool("LOG_ENABLED"):
                print(plain(error), file=sys.stderr)
            self.exitcode = ERROR
        else:
            monitor = crawler.get_extension(Monitor)
            self.exitcode = monitor.exit_code if monitor else HEALTHY
        finally:
            progress.stop()

    def _run_to_end(self, crawling: object) -> None:
        """Raises what kept the crawl from starting."""
        assert self.crawler_process
        failures: list[Failure] = []
        if isinstance(crawling, Deferred):
            crawling.addErrback(failures.append)
        gc.freeze()  # all that has been imported stays, so no collection need go through it
        gc.set_threshold(20_000)  # most of a page's objects are gone by then
        self.crawler_process.start()
        if isinstance(crawling, asyncio.Task) and crawling.done() and not crawling.cancelled():
            crawling.result()
        if failures:
            failures[0].raiseException()
