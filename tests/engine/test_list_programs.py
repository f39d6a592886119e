"""In a list, programs that name a field's piece come before what its values happened to have in common."""

import pytest

from tests.engine.pages import each, page, teas
from vexspider.errors import WrapperError
from vexspider.wrapper.file import dump, parse

TEAS = [{"name": tea["name"], "price": tea["price"]} for tea in teas()]


def shelf(states):
    item = '<li><h3>{name}</h3><b class="price">{price}</b>{state}</li>'
    records = [tea | {"state": state} for tea, state in zip(TEAS, states, strict=False)]
    return page(f"<ul>{each(item, records)}</ul>", ".yes{color:green}.no{color:red;font-weight:bold}")


IN_STOCK = '<p class="stock yes"><i class="tick"></i> In stock</p>'


def test_the_file_shows_each_field_s_programs(teach):
    wrapper = teach(shelf([IN_STOCK] * 4), TEAS[0])
    assert "{take: b.price}" in dump(wrapper)
    assert [each.anchor for each in wrapper.layouts[0].template.slots["price"].programs] == ["take", "path", "look"]


def test_a_value_in_another_state_is_read_by_its_class(teach, reading):
    wrapper = teach(shelf([IN_STOCK] * 4), TEAS[0] | {"stock": "In stock"})
    later = shelf([IN_STOCK, '<p class="stock no"><i class="cross"></i> Sold out</p>', "", IN_STOCK, IN_STOCK])
    stock = [record["stock"] for record in reading(wrapper, later).records]
    assert stock == ["In stock", "Sold out", None, "In stock", "In stock"]


def test_a_program_that_takes_a_neighbour_too_is_not_kept(teach):
    item = '<li><h3>{name}</h3><span class="fact">{grower}</span> <span class="fact">{price}</span></li>'
    wrapper = teach(page(f"<ul>{each(item, teas())}</ul>"), TEAS[0])
    assert wrapper.layouts[0].template.slots["price"].programs == []


def lots(numbers):
    rows = [tea | {"lot": lot} for tea, lot in zip(TEAS, numbers, strict=False)]
    row = '<tr><td><a href="/lots/{lot}">{lot}</a><td>{name}<td>{price}'
    return page(f"<table><tr><th>Lot<th>Tea<th>Price{each(row, rows)}</table>"), rows


def test_a_column_keeps_numbers_of_another_form(teach, reading):
    first, rows = lots(["12ag-14", "33ag-15", "5ag-15", "22ag-14"])
    later, wanted = lots(["85-14", "7ag-15", "93-14", "S3272", "88-14", "43-14"])
    found = reading(teach(first, rows[0] | {"url": "/lots/12ag-14"}), later)
    assert [{name: record[name] for name in rows[0]} for record in found.records] == wanted
    assert found.verdict.status == "ok"


def test_a_program_of_single_records_is_refused_in_a_slot(teach):
    text = dump(teach(shelf([IN_STOCK] * 4), TEAS[0])).replace("{take: b.price}", "{heading: price}")
    with pytest.raises(WrapperError, match=r"slots\.price\.programs: a list's program has no follows, heading"):
        parse(text.encode(), "w.yaml")
