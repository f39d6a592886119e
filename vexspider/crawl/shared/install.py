"""The settings that turn a crawl into a worker. Components are named, so that only a worker imports Redis."""

from importlib.util import find_spec

from scrapy import Spider
from scrapy.settings import BaseSettings

from vexspider.crawl.monitor.alerts import logger
from vexspider.crawl.shared.options import run_of
from vexspider.errors import VexspiderError

_REPLACED = {
    "SCHEDULER": f"{__package__}.scheduler.SharedScheduler",
    "DOWNLOADER": f"{__package__}.downloader.SharedDownloader",
}


def install_sharing(settings: BaseSettings, spider: Spider) -> None:
    if not settings.get("REDIS_URL"):
        if run_of(spider):
            logger.warning("without -s REDIS_URL=…, -a run shares nothing: this process crawls it all")
        return
    if settings.getpriority("SCHEDULER") and not run_of(spider):
        return  # the project uses Redis in a way of its own
    if not (find_spec("redis") and find_spec("scrapy_redis")):
        raise VexspiderError("REDIS_URL needs `pip install vexspider[redis]`")
    for name, ours in _REPLACED.items():
        if settings.getpriority(name):
            raise VexspiderError(f"a shared crawl has its own {name}: leave that setting out")
        settings.set(name, ours, "addon")
    settings["EXTENSIONS"][f"{__package__}.worker.Worker"] = 1  # after the feeds
    settings["SPIDER_MIDDLEWARES"][f"{__package__}.middleware.SharingMiddleware"] = 0  # next to the engine
