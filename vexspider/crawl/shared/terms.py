"""What all workers of a run must have in common."""

from scrapy import Spider

from vexspider.crawl.monitor.arguments import arguments_of
from vexspider.health.history.versions import lineage
from vexspider.navigate.batches import digest
from vexspider.wrapper.model import Wrapper


def spider_terms(spider: Spider) -> tuple[list[str], dict[str, str]]:
    """The wrappers that it is known to use, and digests of the rest by what a message calls them."""
    terms: dict[str, object] = {"the spider": spider.name, "the arguments": sorted(arguments_of(spider).items())}
    wrappers, own = spider.vexspider_terms() if hasattr(spider, "vexspider_terms") else ([], {})
    terms |= own
    return wrappers, {name: digest(value) for name, value in terms.items()}


def wrapper_terms(name: str, wrapper: Wrapper) -> dict[str, str]:
    """A repair changes none of this, so a run can be resumed after one."""
    way = wrapper.navigation
    meaning = lineage(wrapper), list(wrapper.fields), list(way.keys), list(way.details.items()), way.is_paged
    return {f"wrapper {name}": digest(meaning)}
