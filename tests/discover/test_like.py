import json

import pytest

from tests.discover import pages
from tests.engine.conftest import learned_from
from tests.saved import render  # noqa: F401
from vexspider.discover.like.choice import siblings_named
from vexspider.discover.like.meaning import Sibling, Siblings
from vexspider.discover.like.teach import learn_like
from vexspider.errors import ExampleError, WrapperError
from vexspider.layer import Layer
from vexspider.learn.example import examples_from
from vexspider.reader.reading import read
from vexspider.wrapper.data import DataField, DataRules
from vexspider.wrapper.model import FieldSpec, Wrapper
from vexspider.wrapper.navigation import Navigation
from vexspider.wrapper.store import Store


@pytest.fixture(scope="module")
def layer(render):  # noqa: F811
    return render


@pytest.fixture(scope="module")
def boards(layer):
    return [learned_from(layer(pages.board(kind, n)), pages.wanted(n)[0]) for n, kind in enumerate(["table", "cards"])]


@pytest.fixture(scope="module")
def flats(layer):
    return [learned_from(layer(pages.flat_page(kind, n)), pages.flat(n)) for n, kind in enumerate(["facts", "panel"])]


def like(wrappers, layer, typed=None, start=None):
    siblings = Siblings.of(list(map(Sibling.of, wrappers)))
    return learn_like(start or Wrapper(), layer, siblings, examples_from(typed, {})[0] if typed else {})


def test_a_list_is_learned_from_its_siblings_and_reads_later_pages(boards, layer):
    learned = like(boards, layer(pages.board("other", 5)))
    assert (list(learned.confidence), learned.missing) == (list(pages.FIELDS), [])
    later = read(learned.wrapper, layer(pages.board("other", 6)))
    assert (later.records, later.verdict.status) == (pages.wanted(6), "ok")


def test_a_single_record_is_learned_from_its_siblings(flats, layer):
    learned = like(flats, layer(pages.flat_page("other", 5)))
    assert read(learned.wrapper, layer(pages.flat_page("other", 6))).records == [pages.flat(6)]


def test_a_field_that_the_page_lacks_is_named_and_not_guessed(boards, layer):
    learned = like(boards, layer(pages.board("unpaid", 5)))
    assert (learned.missing, learned.is_sure) == (["salary"], False)
    assert read(learned.wrapper, layer(pages.board("unpaid", 5))).records == pages.wanted(5, learned.wrapper.fields)


def test_typed_values_of_any_record_supply_and_overrule_fields(boards, layer):
    job = pages.jobs(5)[6]
    learned = like(boards, page := layer(pages.board("other", 5)), {"title": job["town"], "role": job["title"]})
    records = read(learned.wrapper, page).records
    assert [(r["title"], r["role"], r["salary"]) for r in records] == [
        (each["town"], each["title"], each["salary"]) for each in pages.jobs(5)
    ]
    assert learned.confidence["role"] == 1


def test_a_page_of_other_records_is_refused(boards, flats, layer):
    with pytest.raises(ExampleError, match="has no records like the siblings', with title, reference"):
        like(boards, layer(pages.flat_page("other", 5)))
    with pytest.raises(ExampleError, match="has no records like"):
        like(flats, layer(pages.page("<h1>Sorry</h1><p>This page has moved.</p>")))


def test_types_and_keys_are_taken_over_and_selectors_are_not(boards, layer):
    fields = {"closes": FieldSpec(parse="date", selector="time"), "salary": FieldSpec(parse="price")}
    changes = (
        {"fields": each.fields | fields, "navigation": Navigation(keys=["reference", "_url"])} for each in boards
    )
    typed = [each.model_copy(update=own) for each, own in zip(boards, changes, strict=True)]
    wrapper = like(typed, layer(pages.board("other", 5))).wrapper
    assert (wrapper.fields["closes"].parse, wrapper.fields["closes"].selector) == ("date", None)
    assert (wrapper.fields["salary"].parse, wrapper.navigation.keys) == ("price", ["reference", "_url"])


def test_a_feed_is_learned_from_siblings_that_read_pages(boards):
    keys = {"title": "jobTitle", "reference": "ref", "salary": "salary", "closes": "closingDate", "town": "place"}
    text = json.dumps({"results": [{key: job[name] for name, key in keys.items()} for job in pages.jobs(5)]})
    feed = Layer.of_feed("http://127.0.0.1/jobs", text)
    assert read(like(boards, feed, start=Wrapper(render="none")).wrapper, feed).records == pages.wanted(5)


def test_a_sibling_may_read_an_object_that_has_no_type():
    rules = DataRules(path=["json-ld", "", "[0]"], fields={"code": DataField(path=["offers", "sku"])})
    siblings = Siblings.of([Sibling.of(Wrapper(fields={"code": FieldSpec()}, data=[rules]))])
    assert siblings.meanings["code"].paths == {"offers.sku": 1.0}


def test_siblings_go_by_names_patterns_and_verticals(boards, tmp_path):
    store = Store(tmp_path)
    for name, wrapper in zip(("jobs_a", "jobs_b", "jobs_new"), [*boards, boards[0]], strict=True):
        store.save(name, wrapper)
    (tmp_path / "verticals").mkdir()
    (tmp_path / "verticals" / "work.yaml").write_text(
        "format: 1\nfields: {role: text, reference: text, board: text}\nkeys: [board, reference]\n"
        "sources: {jobs_a: {rename: {title: role}, constants: {board: a}}, jobs_unlearned: {}}"
    )
    for text in ("jobs_*", "jobs_a, jobs_b,", "‘jobs_[ab]’"):
        assert len(siblings_named(text, store, ["jobs_new"]).meanings["title"].lessons) == 2
    of_vertical = siblings_named("work", store, [])
    assert (list(of_vertical.meanings), of_vertical.keys) == (["role", "reference"], ("reference",))
    with pytest.raises(WrapperError, match=r"--like job: no other wrapper goes by that; there are: .*jobs_a.*work"):
        siblings_named("jobs_a,job", store, [])
