import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.discover import pages
from tests.saved import render  # noqa: F401
from vexspider.discover.naming import free_name
from vexspider.discover.tables import suggest
from vexspider.layer import Layer
from vexspider.learn.induce import learn
from vexspider.page.model import Page
from vexspider.reader.reading import read
from vexspider.wrapper.checks import check_field_name
from vexspider.wrapper.model import Wrapper


@pytest.fixture
def layer(render):  # noqa: F811
    return render


@pytest.mark.parametrize(
    ("kind", "names"),
    [("table", ["job_title", "reference", "salary", "closing_date"]), ("cards", ["title", "ref", "salary", "closes"])],
)
def test_the_main_table_comes_first_with_its_columns_named_and_can_be_learned(layer, kind, names):
    first = suggest(Page(page := layer(pages.board(kind, 5))))[0]
    assert set(first.columns) == {*names, "url"}
    assert [[record[name] for name in names] for record in first.records] == [
        [*job.values()] for job in pages.wanted(5)
    ]
    assert read(learn(Wrapper(), page, [first.example]), page).records == first.records


def test_a_page_of_one_record_gives_its_labelled_values_and_its_data(layer):
    flat = pages.flat(5)
    data = {"@type": "Apartment", "name": flat["name"], "numberOfRooms": 3, "address": {"postalCode": "AB1 2CD"}}
    assert suggest(Page(layer(pages.flat_page("other", 5, data))))[0].records == [
        {"title": flat["name"], "deposit": "£2,100", "monthly_rent": flat["rent"]}
        | {"number_of_rooms": "3", "postal_code": "AB1 2CD"}
    ]


def test_a_feed_gives_its_longest_list():
    items = [{"jobTitle": job["title"], "link": f"/j/{job['number']}", "tags": ["a", "b"]} for job in pages.jobs(1)]
    feed = Layer.of_feed("http://127.0.0.1/jobs", json.dumps({"pages": [{"n": 1}, {"n": 2}], "items": items}))
    first = {"job_title": items[0]["jobTitle"], "link": "http://127.0.0.1/j/100", "tags": ["a", "b"]}
    assert [(len(table.records), table.records[0]) for table in suggest(Page(feed))] == [(8, first), (2, {"n": "1"})]


@given(st.lists(st.text(max_size=50), max_size=5))
def test_any_labels_give_different_field_names(labels):
    taken = []
    for label in labels * 2:
        taken.append(check_field_name(free_name([label, "value"], taken)))
    assert len(set(taken)) == len(taken)
