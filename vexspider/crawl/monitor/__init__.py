"""The monitor: it counts a crawl's pages, has its state decided, stores that, and alerts. See docs/monitor.md."""

from vexspider.crawl.monitor.extension import Monitor

__all__ = ["Monitor"]
