"""Noticing that a live page got its records from a feed, which is far cheaper to crawl."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from vexspider.browser import Download
from vexspider.errors import RefusedError
from vexspider.layer import Layer
from vexspider.learn.data.induce import DataLearner
from vexspider.learn.example import Example
from vexspider.page.documents.feed import MalformedFeedError
from vexspider.page.model import Page


class FeedOffer(NamedTuple):
    url: str
    post: str | None
    lacking: list[str]
    """The example's fields that it does not have as the page shows them."""


def feed_offer(answers: Sequence[Download], example: Example) -> FeedOffer | None:
    """The answer that has the most of the example's fields, if that is at least half of them."""
    offers = []
    for answer in answers:
        with suppress(MalformedFeedError, RefusedError):
            data = DataLearner(Page(Layer.of_feed(answer.url, answer.html)), {})
            offers.append(
                FeedOffer(answer.url, answer.post, [name for name, own in example.items() if not data.has(own)])
            )
    best = min(offers, key=lambda offer: len(offer.lacking), default=None)
    return best if best and 2 * len(best.lacking) <= len(example) else None
