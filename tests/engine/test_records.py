"""From one example, the other records of the page, whatever holds them."""

import pytest

from tests.engine.pages import cards, each, listing, page, table, teas

TEAS = teas()
CARD = '<div class="card"><h3>{name}</h3><p class="by">{grower}</p><b>{price}</b><time>{picked}</time></div>'
LAYOUTS = {
    "list": listing(TEAS),
    "grid": cards(TEAS),
    "table": table(TEAS),
    "runs": page(each("<h3>{name}</h3><p>{grower}</p><div><b>{price}</b> <i>{picked}</i></div><hr>", TEAS)),
    "runs under wrapped headings": page(each("<p><b>{name}</b></p><p>{grower}</p><p>{price} on {picked}</p>", TEAS)),
    "lines": page(each("<b>{name}</b><br>{grower}<br><i>{price}</i>, {picked}<br><br>", TEAS)),
    "two rows each": page(f"<table>{each('<tr><th>{name}<td>{price}<tr><td>{grower}<td>{picked}', TEAS)}</table>"),
    "rows of a grid": page("".join(f'<div style="display:flex">{each(CARD, TEAS[n : n + 4])}</div>' for n in (0, 4))),
    "two sections": page(
        f'<section id="black">{each(CARD, TEAS[:5])}</section><section id="green">{each(CARD, TEAS[5:])}</section>'
    ),
    "a strip of look-alikes": page(
        f"<div>{each(CARD, TEAS)}</div><h2>You may also like</h2><aside>{each(CARD, teas(4, later=True))}</aside>",
        "aside{display:flex}aside .card{width:150px}",
    ),
    "an unmarked heading row": page(
        '<table><tr style="background:#ccc"><td>Tea</td><td>Grower</td><td>Price</td><td>Picked</td></tr>'
        f"{each('<tr><td>{name}</td><td>{grower}</td><td>{price}</td><td>{picked}</td></tr>', TEAS)}</table>"
    ),
}


@pytest.mark.parametrize("taught", [0, 2])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_record_is_found(learned, layout, taught):
    assert learned(LAYOUTS[layout], TEAS[taught]) == TEAS


def test_equal_records_stay_apart(learned):
    records = [*TEAS[:3], TEAS[2], *TEAS[3:]]
    assert learned(listing(records), TEAS[0]) == records


def test_a_reply_inside_a_comment_is_a_record(learned):
    comment = '<li class="c"><b>{name}</b><p>{grower}</p>'
    html = "".join(
        f"{comment.format(**a)}<ul>{comment.format(**b)}</li></ul></li>"
        for a, b in zip(TEAS[::2], TEAS[1::2], strict=True)
    )
    wanted = [{"name": tea["name"], "grower": tea["grower"]} for tea in TEAS]
    assert learned(page(f"<ul>{html}</ul>"), wanted[0]) == wanted


@pytest.mark.parametrize("taught", [0, 1])
def test_a_heading_or_a_spanning_cell_belongs_to_all_its_records(learned, taught):
    groups = {"Black teas": TEAS[:3], "Green teas": TEAS[3:6], "Herbs": TEAS[6:]}
    wanted = [{"group": g, "name": tea["name"], "price": tea["price"]} for g, own in groups.items() for tea in own]
    headed = "".join(
        f"<h2>{g}</h2><ul>{each('<li><b>{name}</b> <i>{price}</i></li>', own)}</ul>" for g, own in groups.items()
    )
    spanned = "".join(
        each("<tr><td>{name}</td><td>{price}</td></tr>", own).replace(
            "<tr>", f'<tr><th rowspan="{len(own)}">{g}</th>', 1
        )
        for g, own in groups.items()
    )
    assert learned(page(headed), wanted[taught]) == wanted
    assert learned(page(f"<table>{spanned}</table>"), wanted[taught]) == wanted


def test_a_single_record_is_read_by_its_labels(teach, reading):
    def detail(tea, order):
        rows = "".join(f"<tr><th>{name.title()}</th><td>{tea[name]}</td></tr>" for name in order)
        return page(f"<nav>Teas › {tea['name']}</nav><h1>{tea['name']}</h1><table>{rows}</table>")

    wrapper = teach(detail(TEAS[0], ["grower", "price", "picked"]), TEAS[0])
    assert reading(wrapper, detail(TEAS[1], ["picked", "grower", "price"])).records == [TEAS[1]]
    lacking = reading(wrapper, detail(TEAS[2] | {"importer": "Ben Okafor"}, ["importer", "price", "picked"]))
    assert lacking.records == [TEAS[2] | {"grower": None}]
    assert lacking.verdict.reasons == ("grower: not found",)


def test_one_result_is_one_record(teach, reading):
    one = reading(teach(listing(TEAS), TEAS[0]), listing(teas(1, later=True)))
    assert (one.records, one.verdict.status) == (teas(1, later=True), "ok")


def test_types_and_quantifiers_come_from_the_whole_page(teach):
    records = [tea | {"picked": None} if n % 3 == 1 else tea for n, tea in enumerate(TEAS)]
    fields = teach(listing(records), records[0]).fields
    assert {name: (spec.type, spec.quantifier) for name, spec in fields.items()} == {
        "name": ("text", "1"),
        "grower": ("text", "1"),
        "price": ("number", "1"),
        "picked": ("text", "?"),
    }


def test_related_items_do_not_make_a_detail_page_a_list(teach, reading):
    def detail(tea, *related):
        subject = each("<div><h1>{name}</h1><p>{grower}</p><b>{price}</b></div>", [tea])
        others = each("<div><h4>{name}</h4><p>{grower}</p><b>{price}</b></div>", related)
        return page(subject + others, title=f"{tea['name']} | Kettle Lane")

    old, new = (
        [{name: tea[name] for name in ("name", "grower", "price")} for tea in teas(5, later=later)]
        for later in (False, True)
    )
    assert reading(teach(detail(*old), old[0]), detail(*new)).records == new[:1]


def test_another_section_beside_the_records_is_none_of_them(learned):
    notes = [{"by": tea["grower"], "text": f"{tea['name']} is a fine cup."} for tea in teas(3)]
    html = page(
        "<div class=about><p>We taste each tea ourselves.</p></div><h2>Notes</h2>"
        + each("<div class=note><b>{by}</b><p>{text}</p></div>", notes)
    )
    assert learned(html, notes[0]) == notes
