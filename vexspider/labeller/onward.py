"""The way to the next page: a page's control, or a feed's link, cursor or number."""

from dataclasses import replace
from typing import Any

from vexspider.errors import ExampleError, PageError
from vexspider.labeller.draft import Draft
from vexspider.labeller.pointing import Pointed, line_at, spot_of
from vexspider.labeller.result import DraftResult
from vexspider.navigate.control import Next, control_at, find_next
from vexspider.navigate.feeds import likely_next, next_page_named, next_request
from vexspider.wrapper.changes import next_page_in_words


def with_next(now: DraftResult, pointed: Pointed | None) -> Draft:
    """With the way on that is pointed at, or else the one that seems to be it."""
    draft, snapshot = now.draft, now.draft.snapshot
    layer, table = snapshot.layer, now.table
    if layer.is_feed:
        line = pointed and line_at(snapshot, pointed)
        if text := line.value if line else likely_next(layer, draft.base.post):
            try:
                return draft.with_navigation(next_page=next_page_named(layer, draft.base.post, text))
            except ExampleError:  # its advice is about the options of `learn`
                pass
        raise ExampleError("that does not lead to a next page; click a link or a cursor outside the records")
    if not table:
        raise ExampleError("name a record's values first: the control is known by where it stands beside them")
    likely = find_next(layer, table)
    hint = f"did you mean {likely.text!r}?" if likely else "teach it on a page that has a next one"
    if (element := spot_of(snapshot, pointed).element if pointed else likely.element if likely else None) is not None:
        control = control_at(layer, table, element)
        link = next((layer.hrefs[each] for each in layer.ancestors(element) if each in layer.hrefs), None)
        found = find_next(layer, table, control)
        if found and (found.text == control.text or (link and found.url == link)):
            return without_next(draft).with_marks(replace(now.marks, control=element))
    raise ExampleError(f"that does not lead to a next page; {hint}")


def without_next(draft: Draft) -> Draft:
    return draft.with_navigation(next=None, next_page=None).without_controls()


def next_address(now: DraftResult) -> str:
    found = _control(now)
    if not (url := found.url if found else _next_of_feed(now)):
        raise PageError("this page has no link to a next one")
    return url


def next_view(now: DraftResult) -> dict[str, Any]:
    """The way on that the wrapper has, and the one on this page: by the wrapper, or else as a suggestion."""
    navigation, snapshot = now.wrapper.navigation, now.draft.snapshot
    if snapshot.layer.is_feed:
        way, url = navigation.next_page, _next_of_feed(now)
        likely = None if way else likely_next(snapshot.layer, now.wrapper.post)
        return {
            "taught": way and {"text": next_page_in_words(way)},
            "found": {"text": likely, "url": url} if likely or url else None,
        }
    found = _control(now)
    return {
        "taught": navigation.next and {"text": navigation.next.text},
        "found": found and {"text": found.text, "url": found.url, "box": snapshot.boxes.of(found.element)},
    }


def _control(now: DraftResult) -> Next | None:
    taught, table = now.wrapper.navigation.next, now.table
    if not table or now.is_partial or not (taught or len(table.rows) > 1):
        return None
    return find_next(now.draft.snapshot.layer, table, taught)


def _next_of_feed(now: DraftResult) -> str | None:
    """None too if the next page is asked for with another body."""
    way, post = now.wrapper.navigation.next_page, now.wrapper.post
    request = way and now.reading and next_request(way, now.draft.snapshot.layer, post, len(now.reading.records))
    return request.url if request and request.post == post else None
