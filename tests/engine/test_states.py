"""A field is built and set otherwise in some records, or its place is taken by another that is built as it is."""

from itertools import starmap

import pytest

from tests.engine.pages import KINDS, page, teas

STYLE = (
    ".now,.out{color:#c00;font-weight:bold} .was{text-decoration:line-through} .in{color:#080} sup,.diet{font-size:9px}"
)
PRICES = [
    (
        "<div><span class=usual>{price}</span></div>",
        "<div><p><s>{was}</s></p><p class=offer><b class=now>{price}</b></div>",
    ),
    ("<span class=price>{price}</span>", "<span class=was>{was}</span> <span class=now>{price}</span>"),
    ("<p class=price>{price}</p>", "<p class=now>{price}</p><p class=was>{was}</p>"),
]
TEAS = teas(9)


def shelf(parts):
    cards = (
        f"<li class=tea><h3>{tea['name']}</h3>{part}<div>Add to basket</div>"
        for tea, part in zip(TEAS, parts, strict=True)
    )
    return page(f"<ul>{''.join(cards)}</ul>", STYLE)


def named(**columns):
    return [{"name": tea["name"]} | {field: own[n] for field, own in columns.items()} for n, tea in enumerate(TEAS)]


def column(field, absent=()):
    return [None if n in absent else tea[field] for n, tea in enumerate(TEAS)]


@pytest.mark.parametrize("forms", PRICES)
def test_an_example_on_sale_stands_for_the_records_that_are_not(learned, forms):
    records = named(price=column("price"), was=[None if n % 3 else f"${60 + n}.00" for n in range(9)])
    assert learned(shelf(forms[bool(r["was"])].format(**r) for r in records), records[0]) == records


def test_a_state_that_the_taught_page_lacked_is_read(teach, reading):
    def stocked(states):
        return shelf(f"<p><span class={state.split()[0].lower()}>{state}</span></p>" for state in states)

    later = ["Out of stock" if n in (2, 5) else "In stock" for n in range(9)]
    wrapper = teach(stocked(["In stock"] * 9), named(stock=["In stock"] * 9)[0])
    assert reading(wrapper, stocked(later)).records == named(stock=later)


def test_a_struck_price_is_never_taken_for_one_that_was_not(learned):
    prices = column("price", absent=[4])
    html = shelf(price or "<s>$99.00</s>" for price in prices)
    assert learned(html, named(price=prices)[0]) == named(price=prices)


@pytest.mark.parametrize("bare", [(), (2, 5)])
def test_a_value_after_its_label_may_lack_its_link(teach, reading, bare):
    def grown(bare):
        growers = (name if n in bare else f"<a href=/g>{name}</a>" for n, name in enumerate(column("grower", [7])))
        return shelf("" if n == 7 else f"<div class=by>Grower: {name}</div>" for n, name in enumerate(growers))

    records = named(grower=column("grower", [7]))
    assert reading(teach(grown(bare), records[0]), grown((1, 2, 6))).records == records


def test_a_value_may_follow_a_link_of_another_class(learned):
    links = (f"<a class={'staff' if n == 3 else 'user'} href=/u>{tea['grower']}</a>" for n, tea in enumerate(TEAS))
    notes = [f"Lot {tea['name'][0]} {n} of the spring" for n, tea in enumerate(TEAS)]
    html = shelf(f"<p>{link} {note}</p>" for link, note in zip(links, notes, strict=True))
    assert learned(html, named(note=notes)[0]) == named(note=notes)


def test_a_line_with_a_neighbour_s_label_is_not_the_absent_line_above_it(learned):
    places = [None if n in (2, 3, 6) else f"Shelf {40 + n}" for n in range(9)]
    lines = (
        [place, f"Grower: {tea['grower']}", "Sold loose" * (not place)] for tea, place in zip(TEAS, places, strict=True)
    )
    html = shelf(f"<p>In stock<br>{'<br>'.join(filter(None, own))}</p>" for own in lines)
    records = named(shelf=places, grower=column("grower"))
    assert learned(html, records[0]) == records


def test_a_link_with_another_text_is_not_the_absent_one_before_it(learned):
    urls = [None if n in (3, 7) else f"http://127.0.0.1:9/files/{n}.pdf" for n in range(9)]
    html = shelf(
        f"<p>{f'[<a href={url}>label</a>] ' * bool(url)}[<a href=/files/r{n}.pdf>recipe</a>]"
        for n, url in enumerate(urls)
    )
    assert learned(html, named(url=urls)[0]) == named(url=urls)


@pytest.mark.parametrize("mark", ["<sup><a href=#n>[12]</a></sup>", " <span class=diet>V</span>"])
def test_a_footnote_s_mark_or_small_initials_are_no_part_of_a_value(teach, reading, mark):
    def marked(mark):
        return shelf(f"<p class=by>{tea['grower']}{mark * (n % 3 == 1)}</p>" for n, tea in enumerate(TEAS))

    records = named(grower=column("grower"))
    assert reading(teach(marked(""), records[0]), marked(mark)).records == records


def test_the_last_part_of_a_line_ends_where_another_record_has_one_more(learned):
    html = shelf(f"<p>{tea['picked']} · {tea['grower']}{' · Organic' * (n == 4)}</p>" for n, tea in enumerate(TEAS))
    assert learned(html, named(grower=column("grower"))[0]) == named(grower=column("grower"))


def test_a_value_ends_at_an_element_that_a_full_stop_parts_it_from(learned):
    growers = [
        ", ".join(f"{name[0]}. {name.split()[1]}" for name in column("grower")[n : n + 1 + n % 3]) for n in range(9)
    ]
    html = shelf(f"<p>{own}. <i>{KINDS[-n]} harvest</i>. Sold loose.</p>" for n, own in enumerate(growers))
    assert learned(html, named(growers=growers)[1]) == named(growers=growers)


def test_a_number_with_another_unit_is_not_the_absent_one(learned):
    def facts(n):
        parts = [(2 + n, "crates")] if n == 4 else [(3 + n, "tins"), (20 + n, "cups")]
        return "".join(f"<div><b>{count}</b> <abbr>{unit}</abbr></div>" for count, unit in parts)

    records = named(tins=[None if n == 4 else str(3 + n) for n in range(9)])
    assert learned(shelf(f"<div>{facts(n)}</div>" for n in range(9)), records[0]) == records


def test_words_in_place_of_several_fields_are_none_of_them(learned):
    def lot(n, tea):
        sold = (
            f"<b class=price>{tea['price']}</b> <i class=day>{tea['picked']}</i> <span class=by>{tea['grower']}</span>"
        )
        rest = "<u class=soon>Due soon</u>" if n == 5 else sold
        return f"<div class=lot><span class=no>T{40 + n}</span> <span class=name>{tea['name']}</span> {rest}</div>"

    records = [{"lot": f"T{40 + n}"} | tea for n, tea in enumerate(TEAS)]
    records[5] |= dict.fromkeys(("price", "picked", "grower"))
    assert learned(page("".join(starmap(lot, enumerate(TEAS)))), records[0]) == records


def test_a_number_is_not_taken_from_another_link_on_its_line(learned):
    counts = [None if n in (3, 6) else str(20 + 7 * n) for n in range(9)]
    links = (
        f"<a href=/l>Liked by {count}</a> " * bool(count) + f"<a href=/s>All {n + 2} sizes</a>"
        for n, count in enumerate(counts)
    )
    assert learned(shelf(f"<div>{own}</div>" for own in links), named(likes=counts)[0]) == named(likes=counts)


def test_ranges_are_not_cut_short_to_look_like_the_taught_prices(teach, reading):
    later = [f"{price} to $99.00" if n % 2 else price for n, price in enumerate(column("price"))]
    wrapper = teach(shelf(f"<p class=price>{price}</p>" for price in column("price")), named(price=column("price"))[0])
    assert reading(wrapper, shelf(f"<p class=price>{price}</p>" for price in later)).records == named(price=later)


def test_the_lines_of_preformatted_text_are_records(learned):
    records = [{"name": f"{tea['name'].split()[0]}.zip", "picked": tea["picked"]} for tea in TEAS]
    lines = "".join(f"<a href=/f>{r['name']}</a>    {r['picked']}    {40 + n}K\n" for n, r in enumerate(records))
    assert learned(page(f"<pre>{lines}</pre>"), records[1]) == records
