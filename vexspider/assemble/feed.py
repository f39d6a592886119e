"""What a feed without records seems to be."""

from vexspider.health.verdict.kind import trouble_by_status
from vexspider.health.verdict.page import Verdict
from vexspider.page.documents.feed import MalformedFeedError, is_xml
from vexspider.page.documents.tree import MEMBERS, VALUES, select
from vexspider.page.model import Page
from vexspider.wrapper.data import DataRules


def feed_trouble(page: Page) -> Verdict | None:
    """The verdict on an answer that cannot be read at all."""
    if trouble := trouble_by_status(page):
        return Verdict("broken", (trouble[1],), trouble[0])
    try:
        page.document()
    except MalformedFeedError as error:
        return Verdict("broken", (f"the answer is no feed: {error}",), "error")
    return None


def is_xml_feed(page: Page) -> bool:
    return page.layer.is_feed and is_xml(page.layer.markup)


def has_empty_list(page: Page, rules: DataRules) -> bool:
    """True if the list of records is there, and has no members. In XML, that leaves only the element around it."""
    if not (lists := [place for place, step in enumerate(rules.path) if step in (MEMBERS, VALUES)]):
        return False
    top = page.document(rules.path[:1])
    for place in lists:
        if (found := select([top], rules.path[:place])) and not any(node.value for node in found):
            return True
    return is_xml_feed(page) and bool(select([top], rules.path[: lists[-1] - 1])) and not select([top], rules.path)
