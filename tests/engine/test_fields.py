"""Each value comes out whole and alone, and an absent one as null."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engine.pages import GROWERS, KINDS, OTHER_KINDS, each, page, teas
from vexspider.extract.cut.search import find_cut
from vexspider.extract.cut.spans import Text, span_of
from vexspider.extract.cut.taught import Taught
from vexspider.page.values import kind_of
from vexspider.wrapper.cut import Cut

TEAS = teas()


def items(line, records, style=""):
    body = "".join(f'<li class="tea"><h3>{record["name"]}</h3>{line(record)}</li>' for record in records)
    return page(f"<ul>{body}</ul>", style)


def with_values(**columns):
    return [
        {"name": tea["name"]} | {name: own[n % len(own)] for name, own in columns.items()} for n, tea in enumerate(TEAS)
    ]


def test_parts_of_one_text(learned):
    records = with_values(
        grower=["Ida Marsh", "T. Reed (Jr.)", "Wen Liu, et al"],
        pack=["Tin", "Pouch", None, "Box"],
        year=["2004", "1999"],
    )

    def line(r):
        return f"<p>by {r['grower']} ({r['pack']} - {r['year']})</p>" if r["pack"] else f"<p>by {r['grower']}</p>"

    wanted = [r if r["pack"] else r | {"year": None} for r in records]
    assert learned(items(line, records), records[0]) == wanted


@pytest.mark.parametrize(
    "part",
    [
        lambda name, value: f"<li><b>{value}</b> {name}</li>",
        lambda name, value: f"<li>{name.title()}: <b>{value}</b></li>",
        lambda name, value: f'<li><i class="icon-{name}"></i><b>{value}</b></li>',
    ],
    ids=["unit", "label", "icon"],
)
def test_an_absent_value_is_not_filled_by_its_neighbour(learned, part):
    records = with_values(cups=["40", None, "25"], grams=["100", "250", "50", "75"])
    html = items(lambda r: f"<ul>{''.join(part(n, r[n]) for n in ('cups', 'grams') if r[n])}</ul>", records)
    only_cups = [{"name": r["name"], "cups": r["cups"]} for r in records]
    assert learned(html, records[0]) == records
    assert learned(html, only_cups[0]) == only_cups


def test_a_lone_price_is_not_the_old_price(learned):
    records = with_values(was=["$30.00", None, None], price=["$21.50", "$9.00", "$14.25", "$8.10"])

    def line(r):
        old = f'<span class="old"><span class="price">{r["was"]}</span></span> ' if r["was"] else ""
        return f'<p>{old}<span class="now"><span class="price">{r["price"]}</span></span></p>'

    assert learned(items(line, records, ".old{text-decoration:line-through}"), records[0]) == records


def test_a_badge_is_left_out_and_a_highlight_is_not(teach, reading):
    def shop(names):
        return page(
            each(
                '<div class="tea"><h3>{name}</h3><b>{price}</b></div>',
                [t | {"name": n} for t, n in zip(TEAS, names, strict=True)],
            )
        )

    names = [tea["name"] for tea in TEAS]
    wrapper = teach(shop(names), {"name": names[0], "price": TEAS[0]["price"]})
    marked = [f'<small class="new">New arrival</small> {name}' for name in names[:2]]
    marked += ['<span class="hit" style="color:red">{}</span> {}'.format(*name.split(" ", 1)) for name in names[2:]]
    assert [record["name"] for record in reading(wrapper, shop(marked)).records] == names


def test_a_value_that_only_some_records_link(learned):
    records = with_values(grower=GROWERS)
    html = items(
        lambda r: "<p>by " + (r["grower"] if "o" in r["grower"] else f'<a href="/g">{r["grower"]}</a>') + "</p>",
        records,
    )
    assert learned(html, records[0]) == records


def test_two_of_several_lines(learned):
    records = with_values(address=[f"{n} Wharf Road {town}" for n, town in enumerate(["Leith", "Hull", "Cork"], 7)])
    html = items(
        lambda r: f"<p>Warehouse<br>{r['address'].replace('Road ', 'Road<br>')}<br>{r['name'][:5]} dock</p>", records
    )
    assert learned(html, records[0]) == records


LISTS = {
    "links": lambda names: ", ".join(f'<a href="/g">{name}</a>' for name in names),
    "items": lambda names: f"<ul>{''.join(f'<li>{name}</li>' for name in names)}</ul>",
    "one text": lambda names: "Growers: " + ", ".join(names),
    "and": lambda names: " and ".join(filter(None, [", ".join(names[:-1]), names[-1]])),
    "one in bold": lambda names: ", ".join(f"<b>{name}</b>" if name == "Tomas Reed" else name for name in names),
    "chips": lambda names: "".join(
        f'<span class="chip chip-{name[0]}" style="color:#{len(name)}00">{name}</span>' for name in names
    ),
}


@pytest.mark.parametrize("form", LISTS)
def test_lists(learned, form):
    records = with_values(growers=[GROWERS[:3], GROWERS[3:4], GROWERS[1:6], GROWERS[5:]])
    html = items(
        lambda r: f'<div class="who">{LISTS[form](r["growers"])}</div><p>See <a href="/x">more</a></p>', records
    )
    assert learned(html, records[0]) == records


@pytest.mark.parametrize("form", ["links", "items", "one text"])
def test_one_labelled_value_yields_the_whole_list(learned, form):
    records = with_values(growers=[GROWERS[:3], GROWERS[3:4], GROWERS[1:6]])
    html = items(lambda r: f'<div class="who">{LISTS[form](r["growers"])}</div>', records)
    assert learned(html, records[0] | {"growers": GROWERS[:1]}) == records


@pytest.mark.parametrize(
    ("value", "kind"),
    [
        ("1.299,99 €", "price"),
        ("CHF 39.90", "price"),
        ("9 November, 2017", "date"),
        ("July 27, 2015, 6:03 p.m.", "date"),
        ("3 hours ago", "date"),
        ("16,768", "number"),
        ("3.4.11", "version"),
        ("(432) 555-0164", "phone"),
        ("{{ price }}", "placeholder"),
        ("Marzipan 12 pack", "text"),
    ],
)
def test_kinds(value, kind):
    assert kind_of(value) == kind


WORDS = st.lists(
    st.sampled_from(["tea", "Leaf", "12", "4.50", "$", "(", ")", "-", "by", "é", "茶", "*"]), max_size=5
).map(" ".join)


@given(WORDS, st.sampled_from(["Oolong", "$4.50", "2020-01-02", "a (b)", "7"]), WORDS)
def test_a_cut_gives_its_example_back(before, value, after):
    head = f"{before} ".lstrip()
    text = Text(f"{head}{value} {after}".rstrip())
    cut = find_cut([Taught(text, (len(head), len(head) + len(value)))], [text], Cut())
    assert text.string[slice(*span_of(text, cut))] == value


def test_a_badge_needs_no_class_to_be_left_out(learned):
    marked = [tea | {"badge": ' <font size="1">New</font>' * (n % 3 == 1)} for n, tea in enumerate(teas())]
    html = page(each("<div><h3><a href='/tea'>{name}</a>{badge}</h3><b>{price}</b></div>", marked))
    wanted = [{"name": tea["name"], "price": tea["price"]} for tea in marked]
    plain = page(each("<div><h3>{name}{badge}</h3><b>{price}</b></div>", marked))
    assert learned(html, wanted[0]) == learned(plain, wanted[0]) == wanted


def test_the_cell_around_a_list_is_not_one_of_its_values(learned):
    notes = KINDS + OTHER_KINDS
    wanted = [
        {"name": t["name"], "notes": random.Random(n).sample(notes, (1, 2, 1, 1, 3)[n % 5])}
        for n, t in enumerate(teas(24))
    ]
    rows = [tea | {"notes": " ".join(f"<span>{note}</span>" for note in tea["notes"])} for tea in wanted]
    html = page(f"<table>{each('<tr><td>{name}</td><td>{notes}</td></tr>', rows)}</table>")
    assert learned(html, wanted[1]) == wanted


def test_a_number_is_not_taken_from_the_rest_of_its_line(learned):
    wanted = [{"name": t["name"], "rating": f"{n % 4 + 1}.{n}" if n % 4 < 3 else None} for n, t in enumerate(teas())]
    rows = [tea | {"count": 120 + 31 * n} for n, tea in enumerate(wanted)]
    item = (
        '<div><h3>{name}</h3><p><span class="rating">{rating}</span> <span class="n">({count} votes)</span></p></div>'
    )
    assert learned(page(each(item, rows)), wanted[0]) == wanted


def test_a_line_that_moved_up_is_still_read(learned):
    kinds = ["Black", "Green", "White"]
    wanted = [{"name": t["name"], "kind": kinds[n % 3], "tins": str(12 + 7 * n)} for n, t in enumerate(teas(10))]
    rows = [
        tea | {"story": "<div>Picked by hand, and dried slowly.</div>" * (n % 3 != 1)} for n, tea in enumerate(wanted)
    ]
    item = "<article><div><b>{name}</b></div><div>Origin: India</div>{story}<div>{kind} · {tins} tins</div></article>"
    assert learned(page(each(item, rows)), wanted[0]) == wanted
