"""What a page states of its subject in structured data, by names that mean the same on every site."""

from collections import defaultdict
from functools import lru_cache

from vexspider.page.data import collect
from vexspider.page.model import Page

Stated = dict[str, list[str]]


@lru_cache(maxsize=2)
def stated_values(page: Page) -> Stated:
    """As `Page.data`, with microdata too."""
    data: Stated = defaultdict(list)
    for items in page.document(["microdata"]).value["microdata"].values():
        collect(items, [], data)
    return dict(data) | page.data
