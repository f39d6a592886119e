"""A line at the foot of the terminal that says how far the crawl has come. The log scrolls above it."""

import logging
import sys
from datetime import timedelta
from time import monotonic
from typing import TYPE_CHECKING, TextIO

from scrapy import signals
from scrapy.crawler import Crawler

from vexspider.crawl.monitor import Monitor

if TYPE_CHECKING:
    from rich.live import Live
    from rich.text import Text


class ProgressLine:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._began = monotonic()
        self._live: Live | None = None
        self._diverted: list[logging.StreamHandler[TextIO]] = []
        crawler.signals.connect(self._start, signals.spider_opened)

    def _start(self) -> None:
        if not sys.stderr.isatty():  # a scheduled crawl need not load rich
            return
        from rich.console import Console
        from rich.live import Live

        console = Console(file=sys.stderr, soft_wrap=True)  # a command in the log stays on one line
        records_shown = sys.stdout.isatty() and "stdout:" in self._crawler.settings.getdict("FEEDS")
        if not console.is_interactive or records_shown:
            return
        handlers = (handler for handler in logging.root.handlers if isinstance(handler, logging.StreamHandler))
        self._diverted = [handler for handler in handlers if handler.stream is sys.stderr]
        self._live = Live(
            console=console, get_renderable=self._line, transient=True, redirect_stdout=False, refresh_per_second=2
        )
        self._live.start()
        console.show_cursor()  # a crawl that is killed could not bring it back
        self._point_log_at_stderr()

    def stop(self) -> None:
        if self._live:
            self._live.stop()
            self._point_log_at_stderr()

    def _point_log_at_stderr(self) -> None:
        """While the line is shown, `sys.stderr` is a stream that writes above it."""
        for handler in self._diverted:
            handler.setStream(sys.stderr)

    def _line(self) -> "Text":
        from rich.text import Text

        stats = dict(self._crawler.stats.get_stats())  # another thread calls this
        pages = {key.rpartition("/")[2]: count for key, count in stats.items() if key.startswith("vexspider/pages/")}
        parts = [str(timedelta(seconds=int(monotonic() - self._began)))]
        if (monitor := self._crawler.get_extension(Monitor)) and len(monitor.sources) > 1:
            begun = {key.split("/")[2] for key in stats if key.startswith("vexspider/wrappers/")}
            parts.append(f"sources: {len(begun & set(monitor.sources))} of {len(monitor.sources)} begun")
        parts.append(f"records: {stats.get('vexspider/changes/seen') or stats.get('item_scraped_count', 0):,}")
        parts.append(f"pages: {', '.join(f'{count:,} {name}' for name, count in sorted(pages.items())) or 'none yet'}")
        line = Text("  ".join(parts), style="bold")
        line.truncate(self._live.console.width - 1 if self._live else 0, overflow="ellipsis")
        return line
