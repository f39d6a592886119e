"""A page that lacks the records has other lists of links and texts, which a wrapper of few fields must not take."""

import pytest

from tests.engine.pages import each, page, teas

TOPICS = ["Orders and delivery", "Returns and refunds", "Wholesale accounts", "Gift card balance", "Brewing guide"]
LINKS = each("<li><a href=/help/{n}>{topic}</a>", [{"n": f"t{n}", "topic": topic} for n, topic in enumerate(TOPICS)])


@pytest.fixture(scope="module")
def wrapper(teach):
    records = [tea | {"url": f"/teas/tea-{n}"} for n, tea in enumerate(teas())]
    html = page(each("<div class=tea><a href={url}>{name}</a><p>{price}</div>", records))
    return teach(html, {"name": records[1]["name"], "url": records[1]["url"]})


@pytest.mark.parametrize("margin", ["nav", "aside", "footer"])
def test_records_do_not_move_to_a_menu(wrapper, reading, margin):
    found = reading(wrapper, page(f"<h1>Help</h1><{margin}><ul>{LINKS}</ul></{margin}>", title="Help"))
    assert (found.records, found.verdict.status) == ([], "broken")


def test_a_list_that_is_only_just_likely_is_not_ok(wrapper, reading):
    story = "<p>We have packed tea in the same lane for forty years, and answer every letter within a week.</p>" * 6
    assert reading(wrapper, page(f"<h1>Help</h1>{story}<ul>{LINKS}</ul>", title="Help")).verdict.status != "ok"
