"""A field's baseline follows it through renames, layouts and new lessons."""

import pytest

from tests.health.goods import OUTAGE, crawled, records
from vexspider.health.history import pruning
from vexspider.health.history.crawls import History
from vexspider.health.history.series import Series
from vexspider.wrapper.model import FieldSpec, Layout, Wrapper
from vexspider.wrapper.profile import Profile

NIGHTLY = Series("shop", {})
DEARER = {"price": lambda n: f"${6000 + n}.50"}
PRICES_ROSE = "price: prices are around 6012, usually 22"


def layout_of(page, title="shop"):
    """What learning keeps of a page, with its first record as the example."""
    names = [name for name in page[0] if page[0][name] is not None]
    profiles = {
        name: Profile(fill=sum(bool(r[name]) for r in page) / len(page), taught=[("", page[0][name], "")])
        for name in names
    }
    known = [{name: record[name] for name in names if record[name]} for record in page[:4]]
    return Layout(records=len(page), title=title, profiles=profiles, known=known)


def taught(*pages):
    layouts = [layout_of(page, f"look {number}") for number, page in enumerate(pages)]
    return Wrapper(
        fields={name: FieldSpec(type="image" if name == "cover" else "text") for name in pages[0][0]}, layouts=layouts
    )


def renamed(page, **names):
    return [{names.get(name, name): value for name, value in record.items()} for record in page]


@pytest.fixture
def place(tmp_path):
    return str(tmp_path / "history")


@pytest.fixture
def night(history):
    """Gives the reasons of a crawl of one page. Three healthy ones of 24 records have gone before."""

    def night(wrapper, page):
        return crawled(history, NIGHTLY, page, wrapper=wrapper)

    assert [night(taught(records(24)), records(24)) for _ in range(3)] == [[]] * 3
    return night


def test_a_source_that_is_mended_is_healthy_from_the_next_crawl_and_still_watched(night):
    new_look = records(8, title=lambda n: f"The Book of Day {n}, in a fine new edition with notes and all the maps")
    mended = taught(records(24), new_look)
    assert night(taught(records(24)), OUTAGE)
    assert [night(mended, new_look) for _ in range(12)] == [[]] * 12
    assert night(mended, new_look[:3]) == ["records: 3 a page, usually 8"]
    assert (
        night(mended, [record | {"price": "$900." + record["price"][1:3]} for record in new_look])[0][:14]
        == "price: prices "
    )


def test_a_new_layout_excuses_only_what_its_page_showed(night):
    mended = taught(records(24), records(20, price=lambda n: f"${11 + n}.00"))
    assert night(mended, records(6)) == ["records: 6 a page, usually 24"]
    assert night(mended, records(24, **DEARER)) == [PRICES_ROSE]


def test_a_layout_that_was_learned_with_no_new_example_excuses_no_values(night):
    wrapper, page = taught(records(24)), records(24, **DEARER)
    unasked = layout_of(page, "other").model_copy(update={"profiles": wrapper.layouts[0].profiles})
    assert night(wrapper.model_copy(update={"layouts": [*wrapper.layouts, unasked]}), page) == [PRICES_ROSE]


@pytest.mark.parametrize("names", [{"title": "name"}, {"price": "cost"}, {"title": "price", "price": "title"}])
def test_renaming_keeps_the_baseline_of_every_field(night, history, names):
    wrapper, price = taught(renamed(records(24), **names)), names.get("price", "price")
    past, known = history.memory("shop", wrapper)
    assert (past[0].fields[price].amount, known[0]) == (22, renamed(records(1), **names)[0])
    assert night(wrapper, renamed(records(24, **DEARER), **names)) == [PRICES_ROSE.replace("price:", f"{price}:")]
    assert night(wrapper, renamed(records(24), **names)) == []
    assert {crawl.figures.fields[price].amount for crawl in history.crawls(NIGHTLY)} == {22, 6012}


def test_a_field_is_followed_through_one_change_after_another_and_back(night, history):
    first, other_page = taught(records(24)), renamed(records(48)[24:], price="cost")
    assert night(taught(renamed(records(24), price="cost")), other_page) == []
    relearned = taught(other_page)
    assert [len(history.baseline(NIGHTLY, each).recent[0].figures.fields) for each in (relearned, first)] == [3, 3]
    assert night(relearned, renamed(records(24, priced=2), price="cost")) == [
        "cost: filled in 8% of records, usually 100%"
    ]


@pytest.mark.parametrize("priced", [0, 2])
def test_saving_a_wrapper_while_a_field_is_lost_does_not_end_its_alarm(night, history, priced):
    page = records(24, priced=priced)
    alarm = [f"price: filled in {priced / 24:.0%} of records, usually 100%"]
    relearned = taught(records(24)).model_copy(update={"layouts": [layout_of(page, "other")]})
    assert [night(wrapper, page) for wrapper in (taught(records(24), page), relearned, relearned)] == [alarm] * 3
    assert history.accept(NIGHTLY)
    assert night(relearned, page) == []


def test_nor_does_it_for_a_single_record_or_with_no_healthy_crawl(history):
    one, none = records(1), records(1, priced=0)
    assert crawled(history, NIGHTLY, one, wrapper=taught(one)) == []
    assert crawled(history, NIGHTLY, none, wrapper=taught(one, none)) == [
        "price: filled in 0% of records, usually 100%"
    ]
    young, page = Series("young", {}), records(24, priced=0)
    alarm = ["price: filled in 0% of records, on the training page 100%"]
    assert [crawled(history, young, page, wrapper=w) for w in (taught(records(24)), taught(records(24), page))] == [
        alarm
    ] * 2


def test_a_field_with_another_pattern_keeps_its_fill_and_starts_its_values_anew(night):
    wrapper = taught(records(24))
    wrapper = wrapper.model_copy(update={"fields": wrapper.fields | {"title": FieldSpec(pattern=r"\d+")}})
    assert night(wrapper, records(24, title=lambda n: str(n) if n < 2 else None))[0].startswith("title: filled in 8%")
    assert night(wrapper, records(24, title=str)) == []


def test_a_field_that_is_added_gets_earliest_crawls_of_its_own(night, history, monkeypatch):
    monkeypatch.setattr(pruning, "KEPT", 1)
    for _ in range(3):
        night(taught(records(24)), records(24))
    wrapper = taught(records(100, note=lambda n: f"Note {n}"))
    fills = range(100, 60, -2)
    found = [
        night(wrapper, records(100, note=lambda n, fill=fill: f"Note {n}" if n < fill else None)) for fill in fills
    ]
    assert next(filter(None, found)) == ["note: filled in 72% of records, at first 96%"]


def test_another_source_under_the_same_name_has_no_baseline(night, place):
    other = taught([{"headline": f"News of day {n}"} for n in range(5)])
    assert History(place).baseline(NIGHTLY, other).recent == []
