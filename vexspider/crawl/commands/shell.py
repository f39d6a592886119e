"""`scrapy shell`, which can show what a wrapper reads on each page that it fetches."""

import argparse
from typing import Any, Self

from scrapy import Request
from scrapy.commands import shell
from scrapy.crawler import Crawler
from scrapy.exceptions import UsageError

from vexspider.crawl.reading.page import WRAPPER, RenderedResponse
from vexspider.crawl.resources import store_of
from vexspider.errors import VexspiderError

_NAME = "_VEXSPIDER_SHELL_WRAPPER"


class Command(shell.Command):
    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--wrapper", metavar="NAME", help="read each page with it, into records, verdict and layer")

    def process_options(self, args: list[str], opts: argparse.Namespace) -> None:
        super().process_options(args, opts)
        assert self.settings is not None
        if opts.wrapper:
            try:
                store_of(self.settings).load(opts.wrapper)
            except VexspiderError as error:
                raise UsageError(str(error), print_help=False) from error
            self.settings.setdict({_NAME: opts.wrapper, "VEXSPIDER_COMPILE": False}, "cmdline")
            self.settings.setdefault_in_component_priority_dict("DOWNLOADER_MIDDLEWARES", _Naming, 0)

    def update_vars(self, vars: dict[str, Any]) -> None:
        page = vars["response"] if isinstance(vars["response"], RenderedResponse) else None
        vars["records"] = page.reading.records if page else None
        vars["verdict"] = page.reading.verdict if page else None
        vars["layer"] = page.layer if page else None


class _Naming:
    def __init__(self, name: str) -> None:
        self._name = name

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler.settings[_NAME])

    def process_request(self, request: Request) -> None:
        if not request.meta.get("dont_obey_robotstxt"):
            request.meta.setdefault(WRAPPER, self._name)
