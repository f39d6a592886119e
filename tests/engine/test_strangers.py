"""A wrapper of one or two fields says little of what a record is. The rest of the records says more."""

import pytest

from tests.engine.pages import each, page, teas

TEAS = teas(10)
ITEM = "<li><a href=/t>{name}</a><br>by {grower} | {price} | {picked}</li>"
ROW = "<tr><td><a href=/t>{name}</a><td>{grower}<td>{price}<td>{picked}"
LIST, ROWS = f"<ul>{each(ITEM, TEAS)}</ul>", each(ROW, TEAS)
PAGES = {
    "the page's menu": LIST,
    "a pager": LIST + f"<ul class=pager>{each('<li><a href=?p={n}>{n}</a>', [{'n': n} for n in (1, 2, 'Next')])}</ul>",
    "crumbs": f"<ul><li><a href=/shop>Shop</a><li><a href=/teas>Teas</a></ul>{LIST}",
    "an advertisement": LIST.replace("</li>", "</li><li class=ad><a href=/club>Join our club</a> today</li>", 1),
    "a row across the table": f"<table>{ROWS}<tr><td colspan=4><a href=/2>Show more</a></table>",
}


@pytest.mark.parametrize("stranger", PAGES)
@pytest.mark.parametrize("names", [["name"], ["name", "price"]])
def test_a_mere_line_is_no_record_where_records_have_several(teach, reading, learned, stranger, names):
    wanted = [{name: tea[name] for name in names} for tea in TEAS]
    html, plain = page(PAGES[stranger]), page(f"<table>{ROWS}</table>" if "table" in stranger else LIST)
    assert learned(html, wanted[1]) == wanted
    assert reading(teach(plain, wanted[1]), html).records == wanted


def test_a_record_that_has_only_its_name_stays(learned):
    html = page(LIST.replace("</ul>", "<li><a href=/t>Plain Mint</a></li></ul>"))
    assert learned(html, {"name": TEAS[0]["name"]})[-2:] == [{"name": TEAS[-1]["name"]}, {"name": "Plain Mint"}]


def test_one_value_elsewhere_is_no_record_where_all_records_have_several(teach, reading):
    records = [{name: tea[name] for name in ("name", "price")} for tea in TEAS]
    item, topic = "<div><p><b>{name}</b></p><p>{price}</p></div>", "<div><p style=color:grey><b>{name}</b></p></div>"
    wrapper = teach(page(f"<div>{each(item, records)}</div>"), records[1])
    few = f"<div>{each(item, records[:3])}</div><h2>Guides</h2><section>{each(topic, teas(5, later=True))}</section>"
    assert reading(wrapper, page(few)).records == records[:3]
