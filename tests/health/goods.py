"""Invented records, and a wrapper for them, for tests that need no page."""

from vexspider.health.history.figures import Tally
from vexspider.wrapper.model import FieldSpec, Layout, Profile, Wrapper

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
