"""Where a crawl goes besides next pages: its start, links to follow, a sitemap or a search."""

from typing import Any

from vexspider.errors import ExampleError
from vexspider.health.redaction import without_secrets
from vexspider.labeller.draft import Draft
from vexspider.labeller.pointing import Pointed, spot_of
from vexspider.labeller.result import DraftResult
from vexspider.navigate.form import submission
from vexspider.navigate.links import addresses_of, links_like
from vexspider.plan.document import HtmlDocument
from vexspider.reader.address import url_of
from vexspider.wrapper.checks import check_query_url
from vexspider.wrapper.navigation import Form, Sitemap

REACHES = ("start_here", "follow_links", "stop_following_links", "use_sitemap", "search_at", "search_by", "sort")
MOST_STEPS = 10  # of links to follow, as a wrapper's file allows


class Reach:
    """Each method gives the new draft, or refuses with one line."""

    def __init__(self, now: DraftResult) -> None:
        self._now, self._draft, self._snapshot = now, now.draft, now.draft.snapshot

    def start_here(self) -> Draft:
        return self._draft.with_base(start_url=_shareable(self._snapshot.url))

    def follow_links(self, pointed: Pointed, further: bool = False) -> Draft:
        """Crawls start on this page, or come to it by the links so far if `further`, and follow those like this one."""
        layer, navigation = self._snapshot.layer, self._draft.base.navigation
        around = layer.ancestors(spot_of(self._snapshot, pointed).element)
        if not (address := next((layer.hrefs[each] for each in around if each in layer.hrefs), None)):
            raise ExampleError("that is no link")
        if navigation.sitemap or (further and len(navigation.follow) == MOST_STEPS):
            raise ExampleError(f"links are followed from a start page, with no sitemap, {MOST_STEPS} deep at most")
        try:
            links, _ = links_like(_document(self._now), address)
        except ExampleError as error:
            raise ExampleError("that link is not in the page's HTML, or does not lead to another page") from error
        has_records = bool(self._now.reading and self._now.reading.verdict.status == "ok")
        steps = [*(navigation.follow if further else ()), links.model_copy(update={"records": has_records})]
        return (self._draft if further else self.start_here()).with_navigation(follow=steps)

    def stop_following_links(self) -> Draft:
        return self._draft.with_navigation(follow=[])

    def use_sitemap(self, address: str, match: str = "") -> Draft:
        """With no address, there is none."""
        if address.strip() and self._draft.base.navigation.follow:
            raise ExampleError("a sitemap takes the place of the links that are followed: stop following them first")
        sitemap = Sitemap(url=_shareable(url_of(address.strip())), match=match or None) if address.strip() else None
        return self._draft.with_navigation(sitemap=sitemap)

    def search_at(self, address: str) -> Draft:
        """A query goes to this address, or with none, nowhere."""
        if not address.strip():
            return self._draft.with_base(query_url=None)
        try:
            return self._draft.with_base(query_url=_shareable(check_query_url(address.strip()))).with_navigation(
                form=None
            )
        except ValueError as error:
            raise ExampleError(f"the address of a search {error}") from error

    def search_by(self, field: str) -> Draft:
        """A query is typed into the input of this name on the page on show, or with no name, into none."""
        if not field:
            return self._draft.with_navigation(form=None)
        layer = self._snapshot.layer
        submission(layer.url, layer.markup, layer.encoding, field, "", renamed=False)
        form = Form(url=_shareable(self._snapshot.url), field=field)
        return self._draft.with_base(query_url=None).with_navigation(form=form)

    def sort(self, newest_first: bool, newest_only: bool) -> Draft:
        return self._draft.with_navigation(newest_first=newest_first, newest_only=newest_only)


def reach_view(now: DraftResult) -> dict[str, Any]:
    base, layer = now.draft.base, now.draft.snapshot.layer
    navigation = base.navigation
    inputs = (own for tag, own in zip(layer.tags, layer.attributes, strict=True) if tag == "input")
    names = [own["name"] for own in inputs if own.get("name") and own.get("type", "text") in ("text", "search")]
    is_start = navigation.follow and base.start_url == now.draft.snapshot.url and not layer.is_feed
    return {
        "follow": [links.text for links in navigation.follow],
        "linksHere": len(addresses_of(navigation.follow[0], _document(now))) if is_start else None,
        "sitemap": navigation.sitemap and navigation.sitemap.model_dump(),
        "queryUrl": base.query_url,
        "form": navigation.form and navigation.form.field,
        "inputs": list(dict.fromkeys([*([navigation.form.field] if navigation.form else []), *names])),
        "newestFirst": navigation.newest_first,
        "newestOnly": navigation.newest_only,
    }


def _document(now: DraftResult) -> HtmlDocument:
    layer = now.draft.snapshot.layer
    return HtmlDocument(layer.url, layer.markup, layer.encoding)


def _shareable(url: str) -> str:
    if without_secrets(url) != url:
        raise ExampleError("this address seems to hold a secret, which no wrapper may: give the login with --access")
    return url
