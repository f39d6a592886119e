"""Where another reading of the taught page gives the example back too, no page is `ok` until a person chooses."""

import pytest

from tests.engine.conftest import example_of
from tests.engine.pages import cards, each, facts, listing, page, table, teas, unequal_columns
from vexspider.learn.doubt import cross_checked
from vexspider.learn.induce import learn
from vexspider.reader.mend import propose
from vexspider.wrapper.file import dump, parse
from vexspider.wrapper.model import Wrapper

TEAS = teas()
LEADS = [{"title": f"{tea['name']} is in", "lead": f"{tea['grower']} has sent the new harvest"} for tea in TEAS]
AGES = [{"name": tea["name"], "age": age} for tea, age in zip(TEAS, ["New", "Aged", "New"], strict=False)]
BRACKETS = page("".join(f"<p>{own['name']} ({own['age']}){' (Sale)' * (n == 2)}</p>" for n, own in enumerate(AGES)))
PACKS = (
    "<table><tr><th>Pack<td>Pouch<td>Tin<td>Chest<tr><th>Price<td>$4.50<td>$9.00<td>$38.00"
    "<tr><th>Stock<td>4<td>1<td>9</table>"
)
KIND, POUCH = {"kind": "Black"}, {"pack": "Pouch", "price": "$4.50"}


def news():
    """Each title has up to five further lines, which are no sentences."""
    more = ("".join(f"<p>Steep it for {n + k + 2} minutes, and no longer</p>" for k in range(n % 6)) for n in range(8))
    return page("".join(each("<h2>{title}</h2><p>{lead}</p>", [own]) + next(more) for own in LEADS))


@pytest.fixture
def doubted(render):
    def doubted(html, record, records=None):
        layer, example = render(html), example_of(record)
        wrapper = learn(Wrapper(), layer, [example], records=records)
        wrapper, doubt = cross_checked(wrapper, layer, example, is_counted=bool(records))
        return parse(dump(wrapper).encode(), "w.yaml"), doubt

    return doubted


@pytest.mark.parametrize("design", [listing, cards, table])
@pytest.mark.parametrize("names", [["name"], ["price"], list(TEAS[0])])
def test_a_plain_list_leaves_no_doubt(doubted, reading, design, names):
    wrapper, doubt = doubted(design(TEAS), {name: TEAS[1][name] for name in names})
    assert (doubt, reading(wrapper, design(TEAS)).verdict.status) == (None, "ok")


def test_a_table_on_its_side_is_not_doubted_for_its_labelled_rows(doubted):
    wrapper, doubt = doubted(PACKS, POUCH)
    assert (wrapper.layouts[0].records, doubt) == (3, None)


@pytest.mark.parametrize(
    ("html", "record", "counts"),
    [(facts(3), KIND, {1, 3}), (facts(4), KIND, {1, 4}), (news(), LEADS[0], {8, 24}), (page(PACKS), POUCH, {1, 3})],
    ids=["a record or a list", "a list or a record", "titles or headings of groups", "one column or each"],
)
def test_a_close_choice_of_the_records_is_a_doubt_that_their_number_settles(doubted, reading, html, record, counts):
    wrapper, doubt = doubted(html, record)
    found = reading(wrapper, html)
    assert ({len(found.records), doubt.records}, found.verdict.status) == (counts, "degraded")
    assert all(str(count) in found.verdict.reasons[0] for count in counts)
    for count in counts:
        settled = reading(doubted(html, record, records=count)[0], html)
        assert (len(settled.records), settled.records[0], settled.verdict.status) == (count, record, "ok")


def test_a_cut_that_another_record_would_teach_otherwise_is_a_doubt_that_a_correction_settles(doubted, teach, reading):
    wrapper, doubt = doubted(BRACKETS, AGES[0])
    assert doubt.question.row["name"][0].value == AGES[2]["name"]
    assert reading(wrapper, BRACKETS).verdict.status == "degraded"
    settled = reading(teach(BRACKETS, AGES[2], onto=wrapper, correct=True), BRACKETS)
    assert (settled.records, settled.verdict.status) == (AGES, "ok")


def test_blocks_like_the_records_that_are_left_over_on_the_taught_page_are_a_doubt(doubted, teach, reading):
    html, wanted = unequal_columns(TEAS), [{n: t[n] for n in ("name", "price")} for t in TEAS]
    wrapper, doubt = doubted(html, wanted[1])
    assert (doubt.records, reading(wrapper, html).verdict.status) == (8, "degraded")
    all_of_them = reading(teach(html, wanted[5], onto=wrapper, correct=True), html)
    only_those = reading(doubted(html, wanted[1], records=4)[0], html)
    assert [(own.records, own.verdict.status) for own in (all_of_them, only_those)] == [
        (wanted, "ok"),
        (wanted[:4], "ok"),
    ]


def test_the_number_of_records_does_not_settle_a_cut(doubted):
    assert doubted(BRACKETS, AGES[0], records=3)[0].doubt.startswith("name: ")


def test_a_doubt_asks_for_no_scripts_and_no_repair(doubted, reading, render, workers):
    html = facts(4) + "<script src=/app.js></script>"
    wrapper, _ = doubted(html, KIND)
    found, proposal = reading(wrapper, html), propose(wrapper, render(html))
    assert (render(html).scripts_pending, found.verdict.status, found.needs_live) == (True, "degraded", False)
    assert (proposal.offers, proposal.reasons) == ((), found.verdict.reasons)
