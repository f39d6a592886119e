from itertools import groupby

import numpy as np
import pytest

from tests.baselines.vex.baseline import records, teach
from vexspider.baselines.vex.induction import THRESHOLDS
from vexspider.baselines.vex.sample import visual_invariant

COVER = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' id='{}'/>"
STYLE = "<!doctype html><style>img{width:50px;height:70px}td{vertical-align:top}b{color:maroon}</style>"

BOOKS = [
    {"title": "Tide Tables", "authors": ["Ann Vale", "Bo Reed"], "format": "Hardcover", "price": "$19.95"},
    {"title": "A Year of Moss", "authors": ["Cy Dunn"], "format": "Hardcover", "price": "$8.50"},
    {"title": "Salt", "authors": ["Di Fox", "Ed Gray", "Flo Hart"], "format": "Paperback", "price": "$112.00"},
    {"title": "Night Ferries", "authors": ["Gus Ives"], "format": "Paperback", "price": "$7.25"},
]
OTHERS = [
    {"title": "Kites", "authors": ["Hal Joy", "Ida Kerr", "Jo Lamb", "Kit Moor"], "format": "Spiral", "price": "$3.00"},
    {"title": "The Long Orchard", "authors": ["Lee Nash"], "format": "Hardcover", "price": "$41.10"},
]


def shop(books, beside=(), note=()):
    """Book results. The format stands beside the title in the books numbered in `beside`, and under it elsewhere."""
    rows = []
    for number, book in enumerate(books):
        authors = ", ".join(f"<u>{author}</u>" for author in book["authors"])
        price = f"<b>{book['price']}</b>" if "price" in book else "Sold out"
        rows.append(
            f'<tr><td><img src="{COVER.format(number)}"><td><a href="/{number}">{book["title"]}</a>'
            f"{' ' if number in beside else '<br>'}<i>{book['format']}</i><br>by {authors}<br>"
            f"{'A signed copy<br>in a slipcase<br>' * (number in note)}{price}"
        )
    menu = "".join(f'<a href="/{name}">{name}</a><br>' for name in ("Art", "Cooking", "Law", "Travel"))
    return f"{STYLE}<div style='float:left;width:150px'>{menu}</div><table>{''.join(rows)}</table>"


@pytest.fixture(scope="module")
def wrapper(render):
    return teach("vex", render(shop(BOOKS)), BOOKS[0])


def test_examples_1_and_2_give_the_schema_and_the_relations(render):
    layer = render(shop(BOOKS[:3], beside=[2]))
    wrapper = teach("vex", layer, *({"cover": {"image": COVER.format(n)}, **BOOKS[n]} for n in (0, 2)))
    layout = wrapper.layouts[0]
    assert {name: (spec.type, spec.quantifier) for name, spec in wrapper.fields.items()} == {
        "cover": ("image", "1"),
        "title": ("text", "1"),
        "authors": ("text", "+"),
        "format": ("text", "1"),
        "price": ("number", "1"),
    }
    assert layout.relation("left", "cover", "title") == layout.relation("top", "title", "price") == 1
    assert layout.relation("aligny", "cover", "title") == layout.relation("aligny", "title", "cover") == 1
    assert layout.relation("top", "cover", "title") == layout.relation("alignx", "cover", "title") == 0
    assert layout.relation("top", "title", "format") == 0.67
    assert [record["format"] for record in records(wrapper, layer)] == ["Hardcover", "Hardcover", "Paperback"]


def test_one_record_teaches_its_page_and_another(render, wrapper):
    assert records(wrapper, render(shop(BOOKS))) == BOOKS
    assert records(wrapper, render(shop(OTHERS))) == OTHERS


def test_one_value_of_a_list_labels_the_rest(render):
    layer = render(shop(BOOKS))
    assert records(teach("vex", layer, BOOKS[0] | {"authors": ["Bo Reed"]}), layer) == BOOKS


def test_even_records_are_read_through_their_clusters(wrapper):
    assert wrapper.layouts[0].vex.regular


def test_uneven_records_are_read_without_them(render):
    layer = render(shop(BOOKS, note=[1]))
    wrapper = teach("vex", layer, BOOKS[0])
    assert not wrapper.layouts[0].vex.regular
    assert records(wrapper, layer) == BOOKS


def test_an_absent_value_is_null_and_not_the_next_records(render):
    books = [BOOKS[0], {name: value for name, value in BOOKS[1].items() if name != "price"}, *BOOKS[2:]]
    layer = render(shop(books))
    wrapper = teach("vex", layer, BOOKS[0])
    assert wrapper.fields["price"].quantifier == "?"
    assert records(wrapper, layer) == books


def test_a_list_ends_at_the_instance_bound(render, wrapper):
    authors = [f"Al {letter}" for letter in "BCDEFG"]
    [record] = records(wrapper, render(shop([BOOKS[0] | {"authors": authors}])))
    assert record["authors"] == authors[: 1 + wrapper.layouts[0].vex.instance_bound]


def test_only_places_count_and_not_the_markup_around_them(render, wrapper):
    heap = [
        f"<div style='position:absolute;left:200px;top:{90 * number + 19 * line}px'>{text}</div>"
        for number, book in enumerate(BOOKS)
        for line, text in enumerate(
            [
                f"<a href='/b'>{book['title']}</a>",
                f"<i>{book['format']}</i>",
                "by " + ", ".join(f"<u>{author}</u>" for author in book["authors"]),
                f"<b>{book['price']}</b>",
            ]
        )
    ]
    found = records(wrapper, render(STYLE + "".join(heap[1::2] + heap[::2][::-1])))
    assert found == BOOKS


def test_the_threshold_admits_the_rare_configuration_that_a_higher_one_drops(render):
    layer = render(shop(BOOKS, beside=[2]))
    wrapper = teach("vex", layer, BOOKS[0], BOOKS[2])
    assert records(wrapper, layer) == BOOKS
    layouts = [wrapper.layouts[0].model_copy(update={"threshold": threshold}) for threshold in THRESHOLDS]
    found = [records(wrapper.model_copy(update={"layouts": [layout]}), layer) for layout in layouts]
    assert [own for own, _ in groupby(found)] == [[], [BOOKS[0], BOOKS[1], BOOKS[3]], BOOKS]


def test_a_page_of_one_record_gives_one(render):
    wrapper = teach("vex", render(shop(BOOKS[:1])), BOOKS[0])
    assert records(wrapper, render(shop(OTHERS[1:]))) == OTHERS[1:]


def test_a_page_without_records_gives_none(render, wrapper):
    assert records(wrapper, render(shop([]))) == records(wrapper, render("")) == []


def test_a_layout_of_another_engine_gives_none(render, wrapper):
    assert records(wrapper.model_copy(update={"engine": "deepdesign"}), render(shop(BOOKS))) == []


@pytest.mark.parametrize(
    ("example", "found", "holds"),
    [
        ([0, 20], [300, 90], True),
        ([0, 20], [60, 0], False),
        ([60, 0], [400, 4], True),
        ([60, 0], [-60, 0], False),
        ([60, 0], [60, 20], False),
    ],
)
def test_the_visual_invariant(example, found, holds):
    origin, one, other = (np.array([*corner, 50, 10]) for corner in ([0, 0], example, found))
    assert visual_invariant(origin, one, origin, other) == holds
