"""An example can fit a rule by accident. The rest of its page shows that the rule is not the one that was meant."""

import pytest

from tests.engine.pages import each, page, teas

TEAS = teas(10)
TILE = "<a href=/t><b>{name}</b></a><br><span>{price}</span>"


def only(records, *names):
    return [{name: record[name] for name in names} for record in records]


def test_a_badge_that_some_records_lack_is_not_handed_down(learned):
    cuts = ["-20%", "-20%", None, "-35%", "-20%", None, None, "-10%", "-10%", None]
    records = [tea | {"cut": cut} for tea, cut in zip(TEAS, cuts, strict=True)]
    card = "<div class=card><div class=cut>{cut}</div><h3>{name}</h3><p class=by>{grower}<p class=cost>{price}</div>"
    wanted = only(records, "cut", "name", "grower", "price")
    assert learned(page(each(card, records)), wanted[3]) == wanted


def test_the_last_value_of_a_record_does_not_head_the_next(learned):
    scores = ["4.2", "4.1", "4.1", "3.9", "4.6", "4.4"]
    records = [{"photo": f"http://127.0.0.1:9/stars-{n}.png", "score": score} for n, score in enumerate(scores)]
    about = "<h3>Garden tea</h3><p>Loose leaf<p>In a tin<p>Ships today"
    card = f"<div class=tea>{about}<div class=rating><img class=stars src={{photo}} width=80 height=16>"
    card += "<div class=votes><span><span class=score>{score}</span>/ 5</span> <span>reviews</span></div></div></div>"
    seal = "<div class=seal><img src=/seal.png width=80 height=16></div>"
    assert learned(page(each(card, records) + seal), records[2]) == records


@pytest.mark.parametrize("sign", ["– ", "| ", "» "])
def test_a_sign_typed_before_a_value_does_not_tie_it_to_its_neighbour(learned, sign):
    records = [tea | {"note": f"picked by {tea['grower']} in spring"} for tea in TEAS]
    html = page(f"<ul>{each('<li><b>{name}</b> ' + sign + '{note}</li>', records)}</ul>")
    assert learned(html, {"name": TEAS[1]["name"], "note": sign + records[1]["note"]}) == only(records, "name", "note")


def test_a_number_is_not_tied_to_a_unit_that_varies(learned):
    units = ["bags", "tins", "bags", "cakes", "tins", "bags", "pouches", "bags", "tins", "cakes"]
    records = [tea | {"size": str(12 + 7 * n), "unit": units[n]} for n, tea in enumerate(TEAS)]
    html = page(each("<div class=tea><h3>{name}</h3><p class=pack>Box of {size} {unit}</div>", records))
    assert learned(html, only(records, "name", "size")[0]) == only(records, "name", "size")


def test_values_that_carry_their_labels_do_not_shift(learned):
    records = [
        {"name": tea["name"], "cost": f"Cost: {tea['price']}" if n % 3 else None, "leaf": f"Leaf: grade {'ABC'[n % 3]}"}
        for n, tea in enumerate(TEAS)
    ]
    facts = "<span>Origin: India</span> <span>{cost}</span> <span>{leaf}</span> <span>Stock: {name}</span>"
    html = page(each(f"<div class=tea><h3>{{name}}</h3><p>{facts}</div>", records).replace("<span></span>", ""))
    assert learned(html, records[1]) == records


def test_an_absent_value_is_not_taken_from_the_box_around_another(learned):
    records = [tea | {"kind": tea["name"].split()[0] + " teas" if n < 4 else None} for n, tea in enumerate(TEAS)]
    text = "<div class=text><div>{kind}</div><div><a href=/t>{name}</a></div></div>"
    card = f"<div class=c><b>{{price}}</b>{text}</div>"
    wanted = only(records, "price", "kind", "name")
    assert learned(page(each(card, records).replace("<div></div>", "")), wanted[1]) == wanted


def test_a_saving_that_one_record_lacks_is_not_handed_down(learned):
    records = [tea | {"saving": f"${n + 2}" if n != 2 else None} for n, tea in enumerate(TEAS[:4])]
    card = "<div class=c><span class=off>{saving} off</span><h3>{name}</h3><p><span class=now>{price}</span></div>"
    wanted = only(records, "saving", "name", "price")
    assert learned(page(each(card, records).replace("<span class=off> off</span>", "")), wanted[1]) == wanted


def test_labels_that_are_taught_as_values_make_a_list(learned):
    facts = {"Origin:": "Assam, India", "Weight:": "250 g", "Harvest:": "Second flush", "Caffeine:": "High"}
    wanted = [{"fact": label, "value": value} for label, value in facts.items()]
    rows = each("<tr><td><b>{fact}</b><td>{value}", wanted)
    about = "<p>A strong and malty tea from the plains, which takes milk well and keeps for two years.</p>" * 8
    assert learned(page(f"<h1>Assam</h1>{about}<table>{rows}</table>"), wanted[1]) == wanted


def test_an_age_in_two_units_is_one_date(learned):
    records = [
        tea | {"age": f"{n + 2} days ago" if n % 4 else f"1 day {n + 2} hours ago"} for n, tea in enumerate(TEAS)
    ]
    html = page(
        each("<div class=tea><h3>{name}</h3><p><a href=/g>{grower}</a> {age} <a href=/c>Reply</a></div>", records)
    )
    assert learned(html, only(records, "name", "age")[1]) == only(records, "name", "age")


@pytest.mark.parametrize(
    ("line", "small", "large"),
    [
        ("{} zł", "249,00", "1 099,00"),
        ("Prix {} €", "45", "2 450"),
        ("{} views", "812", "12 345"),
        ("({})", "7", "1 204"),
    ],
)
def test_a_later_number_keeps_the_thousands_that_a_space_parts(teach, reading, line, small, large):
    def shop(numbers):
        records = [{"name": tea["name"], "number": number} for tea, number in zip(TEAS, numbers, strict=False)]
        return page(each(f"<div class=tea><h3>{{name}}</h3><p>{line.format('{number}')}</div>", records)), records

    html, records = shop(f"{n + 1}{small[1:]}" for n in range(6))
    later, wanted = shop([small, large, small, small, large, small])
    assert reading(teach(html, records[1]), later).records == wanted


def test_a_grid_s_cells_are_records_however_wide_each_table_makes_them(learned):
    def grid(records, cell, widths):
        cells = [f"<td width={widths[n % 2]} class='{cell}'>{each(TILE, [r])}" for n, r in enumerate(records)]
        return f"<table>{''.join(f'<tr>{a}{b}' for a, b in zip(cells[::2], cells[1::2], strict=True))}</table>"

    records = only(teas(10) + teas(10, later=True), "name", "price")
    html = page(f"<h2>New</h2>{grid(records[:4], 'tile new', (700, 200))}{grid(records[4:], 'tile', (430, 470))}")
    assert learned(html, records[0]) == records


def test_a_tag_before_a_linked_title_is_no_part_of_it(learned):
    records = [tea | {"tag": "<span>Sold:</span> " * (n % 3 == 1)} for n, tea in enumerate(TEAS)]
    item = "<li><div>{tag}<span><a href=/t><b>{name}</b></a></span></div><div>by {grower}</div></li>"
    wanted = only(TEAS, "name", "grower")
    assert learned(page(f"<ul>{each(item, records)}</ul>"), wanted[0]) == wanted


def test_a_count_is_the_record_s_own_though_the_page_states_the_same_above(learned):
    records = [tea | {"lots": str(10 + 37 * n)} for n, tea in enumerate(TEAS)]
    item = "<div class=tea><p class=lots>{lots} lots</p><h3>{name}</h3><p>{grower}</p><p>{picked}</p></div>"
    html = page(f"<p>Teas: <strong>10</strong></p><div>{each(item, records)}</div>")
    wanted = only(records, "lots", "name", "picked")
    assert learned(html, wanted[0]) == wanted


def test_all_that_follows_a_label_is_its_value_though_the_example_s_is_a_number(learned):
    sizes = ["36", "S / M / L", "Comes in 3 sizes", "XL", "Comes in 5 sizes", "One size"]
    records = [tea | {"size": size} for tea, size in zip(TEAS, sizes, strict=False)]
    item = "<div class=cosy><h3>{name}</h3><div class=size>Size: {size}</div><div class=cost>{price}</div></div>"
    wanted = only(records, "name", "size")
    assert learned(page(each(item, records)), wanted[0]) == wanted


def test_a_picture_that_has_no_size_yet_is_taken(learned):
    sides = ["width=0 height=0" if n in (3, 7) else "width=200 height=150" for n in range(len(TEAS))]
    records = [tea | {"photo": f"http://127.0.0.1:9/teas/{n}.jpg", "sides": sides[n]} for n, tea in enumerate(TEAS)]
    item = "<div class=tea><img class=tin src={photo} {sides}><h3>{name}</h3><img src=/buy.png width=20 height=9></div>"
    wanted = only(records, "photo", "name")
    assert learned(page(each(item, records)), wanted[0]) == wanted
