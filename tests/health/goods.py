"""Invented records, and a wrapper for them, for tests that need no page."""

from vexspider.health.history.counts import CrawlCounts
from vexspider.health.history.figures import Tally
from vexspider.health.history.outcome import outcome_of
from vexspider.health.verdict.page import Verdict
from vexspider.wrapper.model import FieldSpec, Layout, Wrapper
from vexspider.wrapper.profile import Profile

DAY = 86400
OUTAGE = Verdict("broken", ("the server answered with HTTP 503",), "error")
PROFILES = {
    "title": Profile(kinds={"text": 1}),
    "price": Profile(kinds={"price": 1}, fill=0.8),
    "cover": Profile(),
}
WRAPPER = Wrapper(
    fields={"title": FieldSpec(), "price": FieldSpec(quantifier="?"), "cover": FieldSpec(type="image")},
    layouts=[Layout(records=20, profiles=PROFILES)],
)


def records(count=100, priced=None, **changed):
    """Each of `changed` is a function of the record's number."""
    return [
        {
            "title": f"The Book of Day {n}",
            "price": f"${10 + n}.50" if priced is None or n < priced else None,
            "cover": f"http://127.0.0.1/{n}.jpg",
        }
        | {name: value(n) for name, value in changed.items()}
        for n in range(count)
    ]


def figures(*pages, wrapper=WRAPPER):
    tally = Tally(wrapper.fields)
    for page in pages:
        tally.add("ok" if page else "empty", page)
    return tally.figures()


def crawled(history, series, *pages, wrapper=WRAPPER, whole=True):
    """Judges and stores a crawl as the monitor does. A page is its records, or a verdict if it has none."""
    counts = CrawlCounts(wrapper)
    for page in pages:
        verdict, found = (page, []) if isinstance(page, Verdict) else (Verdict("ok" if page else "empty"), page)
        counts.add_page("http://127.0.0.1/page", verdict, found)
    outcome = outcome_of(counts, wrapper, history.baseline(series, wrapper, whole=whole))
    history.set_state(series, outcome.status, outcome.reasons, whole=whole)
    history.add(series, wrapper, outcome.status, outcome.figures, counts.tally.known, whole=whole)
    return outcome.reasons
