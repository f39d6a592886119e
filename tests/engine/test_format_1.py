"""Wrappers that release 1cc49ba wrote, each taught on the first of a pair of pages, open and read as they did."""

from pathlib import Path

import pytest

from tests.engine.pages import cards, each, listing, page, table, teas
from vexspider.wrapper.file import dump, parse

OLD, NEW = teas(), teas(9, later=True)


def detail(tea):
    rows = "".join(f"<tr><th>{name.title()}</th><td>{tea[name]}</td></tr>" for name in ("grower", "price", "picked"))
    return page(f"<h1>{tea['name']}</h1><table>{rows}</table>")


def row_headings(records):
    row = "<tr><th>{name}</th><td>{grower}</td><td>{price}</td><td>{picked}</td></tr>"
    return page(f"<table>{each(row, records)}</table>")


def runs(records):
    return page(each("<h3>{name}</h3><p>by {grower} ({picked})</p><p><b>{price}</b></p>", records))


def brewing(name, needs, steps, item="<li>{}</li>"):
    lists = ("".join(map(form.format, texts)) for form, texts in (("<li>{}</li>", needs), (item, steps)))
    around = "<ul>{}</ul>" if item.startswith("<li>") else "{}"
    return page(f"<h1>{name}</h1><h2>Needs</h2><ul>{next(lists)}</ul><h2>Method</h2>{around.format(next(lists))}")


PAGES = {
    "list": (listing(OLD), listing(NEW), NEW),
    "redesigned": (listing(OLD), cards(NEW), NEW),
    "table": (table(OLD), table(NEW, ("picked", "grower", "price", "name")), NEW),
    "row-headings": (row_headings(OLD), row_headings(NEW), NEW),
    "runs": (runs(OLD), runs(NEW), NEW),
    "detail": (detail(OLD[0]), detail(NEW[1]), NEW[1:2]),
}


def opened(name):
    content = (Path(__file__).with_name("format-1") / f"{name}.yaml").read_bytes()
    assert content.startswith(b"format: 1\n")
    return parse(content, name)


@pytest.mark.parametrize("name", PAGES)
def test_it_reads_a_later_page(reading, name):
    _, later, records = PAGES[name]
    assert reading(opened(name), later).records == records


@pytest.mark.parametrize("name", PAGES)
def test_it_is_written_back_whole_as_format_2(name):
    wrapper = opened(name)
    assert dump(wrapper).startswith("format: 2\n")
    assert parse(dump(wrapper).encode(), name) == wrapper
    assert all(profile.looks for profile in wrapper.layouts[0].profiles.values())


@pytest.mark.parametrize("name", ["list", "detail"])
def test_it_takes_a_correction(teach, reading, name):
    first, later, records = PAGES[name]
    corrected = teach(later, records[0], onto=opened(name), correct=True)
    assert (reading(corrected, later).records, reading(corrected, first).records[0]) == (records, OLD[0])


def test_a_detail_page_is_trusted_with_values_unlike_the_taught_ones(reading):
    tea = NEW[1] | {"name": "No. 7", "grower": "The 3 Hills Co-operative Society of Growers & Packers, Ltd."}
    found = reading(opened("detail"), detail(tea))
    assert (found.records, found.verdict.status) == ([tea], "ok")


def test_a_list_is_doubted_if_other_lines_follow_its_heading(reading):
    needs = ["Fresh mint, with its stalks", "Some brown sugar, to taste", "Green tea, loosely rolled"]
    steps = ["Rinse the leaves in hot water.", "Add the mint, and let it steep."]
    built_alike, as_paragraphs = (brewing("Mint tea", needs, steps, item) for item in ("<li>{}</li>", "<p>{}</p>"))
    found = reading(opened("steps"), built_alike)
    assert (found.records, found.verdict.status) == ([{"name": "Mint tea", "steps": steps}], "ok")
    found = reading(opened("steps"), as_paragraphs)
    assert found.verdict.status != "ok" or found.records[0]["steps"] == steps


def test_its_slots_become_programs():
    by_class, by_column = (opened(name).layouts[0].template.slots["price"].programs[0] for name in ("list", "table"))
    assert (by_class.path, by_column.column) == ("p.price", "price")
