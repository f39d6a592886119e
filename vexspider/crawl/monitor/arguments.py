"""What tells a crawl from the others of its wrapper, and what would start it again."""

from scrapy import Spider

from vexspider.health.history.series import Launch
from vexspider.health.redaction import SECRET, without_secrets
from vexspider.wrapper.store import Store

_NOT_ARGUMENTS = ("name", "wrapper", "run")


def arguments_of(spider: Spider) -> dict[str, str]:
    """What tells a crawl from others of its wrapper. Scrapy keeps a spider's arguments only as its attributes."""
    given = {name: value for name, value in vars(spider).items() if isinstance(value, str)}
    if domains := vars(spider).get("allowed_domains"):
        given["allowed_domains"] = ",".join(domains)
    if isinstance(names := getattr(spider, "vexspider_arguments", None), tuple | list):
        chosen = {name: given[name] for name in names if name in given}
    else:
        chosen = {"spider": spider.name, **given}
    return {
        name: without_secrets(value)
        for name, value in chosen.items()
        if not (name.startswith("_") or name in _NOT_ARGUMENTS or SECRET.search(name))
    }


def launch_of(spider: Spider, store: Store) -> Launch:
    wrappers = vars(spider).get("wrapper")
    return Launch(folder=str(store.folder.resolve()), wrappers=wrappers if isinstance(wrappers, str) else None)
