"""Pages that are still read wrongly from one example. Move a test out of here once it passes."""

import pytest

from tests.engine.pages import each, page, teas, unequal_columns

pytestmark = pytest.mark.xfail(strict=True, raises=AssertionError)

TEAS = [
    tea | {"lot": f"B{7440 + 13 * n}", "shelf": ("Black", "Green", "Herbal")[n // 3]} for n, tea in enumerate(teas())
]
NAMES = [{"shelf": tea["shelf"], "name": tea["name"]} for tea in TEAS]


def shelves(item):
    names = dict.fromkeys(tea["shelf"] for tea in TEAS)
    return page("".join(f"<h4>{n}</h4>{each(item, [t for t in TEAS if t['shelf'] == n])}" for n in names))


def test_one_bare_line_of_several_under_a_heading(learned):
    assert learned(shelves("<a href=/t><b>{lot}</b></a><br>{name}<br>{grower}<br><br>"), NAMES[4]) == NAMES


def test_a_list_in_two_columns_of_unequal_width(learned):
    wanted = [{"name": tea["name"], "price": tea["price"]} for tea in TEAS]
    assert learned(unequal_columns(TEAS), wanted[1]) == wanted


def test_a_short_value_of_a_single_record_that_stands_in_a_list_of_other_facts(learned):
    html = page("<h1>Assam</h1><ul><li>Black</li><li>Loose</li><li>Organic</li><li>Malty</li><li>Indian</li></ul>")
    assert learned(html, {"kind": "Black"}) == [{"kind": "Black"}]


def test_a_note_in_brackets_after_the_value_s_own_is_not_taken(learned):
    records = [{"name": tea["name"], "age": age} for tea, age in zip(teas(), ["New", "Aged", "New"], strict=False)]
    lines = (f"<p>{own['name']} ({own['age']}){' (Sale)' * (n == 2)}</p>" for n, own in enumerate(records))
    assert learned(page("".join(lines)), records[0]) == records


def test_the_full_stop_after_a_code_may_be_absent(learned):
    names = ["Puerh of the Old Trees", "Tulsi by W. Liu", "Yunnan", "Mate", "Bancha"]
    records = [{"lot": f"K5-0{211 + 7 * n}", "name": name} for n, name in enumerate(names)]
    lines = (f"<p>{own['lot']}{'.' * (n != 1)} {own['name']}</p>" for n, own in enumerate(records))
    assert learned(page("".join(lines)), records[0]) == records


def test_another_sign_than_its_own_ends_a_list_of_links(teach, reading):
    def about(name, *notes):
        links = " | ".join(f"<a href=/note/{note}>{note}</a>" for note in notes)
        return page(f"<h1>{name}</h1><div class=bar>{links} - <a href=/harvests>Spring harvest</a></div>")

    wrapper = teach(about("Assam Blend", "Malty", "Brisk"), {"name": "Assam Blend", "notes": ["Malty", "Brisk"]})
    assert reading(wrapper, about("Sencha", "Grassy")).records[0]["notes"] == ["Grassy"]
