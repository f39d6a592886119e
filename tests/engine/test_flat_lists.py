"""Lists that are kept by hand, or that have no element around each record."""

from tests.engine.pages import each, page, teas

TEAS = teas(8)


def only(*names, records=TEAS):
    return [{name: record[name] for name in names} for record in records]


def test_records_may_be_runs_of_labelled_rows(learned):
    rows = "<tr><td colspan=2>A lot<tr><th>Tea:<td>{name}<tr><th>Grower:<td>{grower}<tr><th>Picked:<td>{picked}"
    records = only("name", "grower", "picked")
    assert learned(page(f"<table>{each(rows, TEAS)}</table>"), records[0]) == records


def test_runs_may_be_striped(learned):
    rows = "<p class='head {stripe}'>{name}<p class='cost {stripe}'>{price}<p class={stripe}>{grower}"
    html = each(rows, [tea | {"stripe": ("row-odd", "row-even")[n % 2]} for n, tea in enumerate(TEAS)])
    records = only("name", "price", "grower")
    assert learned(page(f"<div>{html}</div>"), records[0]) == records


def test_the_example_may_be_the_only_run_of_its_group(learned):
    groups = (each("<dt>{name}<dd>{grower}", own) for own in (TEAS[:1], TEAS[1:4], TEAS[4:5], TEAS[5:]))
    html = page("".join(f"<h2>Shelf {number}</h2><dl>{group}</dl>" for number, group in enumerate(groups)))
    assert learned(html, only("name", "grower")[0]) == only("name", "grower")


def test_an_indented_result_is_one_of_them(learned):
    results = [tea | {"tag": "p" if n % 3 < 2 else "blockquote"} for n, tea in enumerate(TEAS)]
    html = page(each("<{tag}><a href=/t>{name}</a><br><small>{grower}</small></{tag}>", results))
    assert learned(html, only("name", "grower")[0]) == only("name", "grower")


def test_a_cell_keeps_its_field_when_it_looks_like_its_neighbour(learned):
    rows = [
        tea | {"shown": f"<a href=/g>{tea['grower']}</a>" if n % 3 else tea["grower"]} for n, tea in enumerate(TEAS)
    ]
    html = page(
        f"<table>{each('<tr><td>{picked}<td><font><a href=/t>{name}</a><td><font>{shown}</font>', rows)}</table>"
    )
    assert learned(html, only("name", "grower")[0]) == only("name", "grower")


def test_a_list_of_one_keeps_to_its_column(learned):
    records = [{"name": tea["name"], "growers": [tea["grower"]]} for tea in TEAS]
    html = page(f"<table>{each('<tr><td>{name}<td>{grower}<td>{price}', TEAS)}</table>")
    assert learned(html, records[0]) == records


def test_a_links_text_leaves_out_what_other_records_set_after_it(learned):
    rows = [tea | {"size": f" (PDF, {n}7 KB)" * (n % 4 > 0), "wrap": "<p>" * (n % 3 > 1)} for n, tea in enumerate(TEAS)]
    html = page(f"<table>{each('<tr><td>{picked}<td>{wrap}<a href=/t>{name}</a>{size}<td>{grower}', rows)}</table>")
    assert learned(html, only("picked", "name")[0]) == only("picked", "name")


def test_a_value_with_a_number_is_not_held_to_the_examples_words(learned):
    streets = ["12 N. Mill Lane", "7 Harbour Road", "310 Kiln Street", "45 Old Quay", "9 Canal Walk", "28 Rope Yard"]
    records = [{"street": street, "price": tea["price"]} for street, tea in zip(streets, TEAS, strict=False)]
    rows = "<tr><td><b>{street}, Eastport</b><tr><td>Open daily<td>{price}"
    assert learned(page(f"<table>{each(rows, records)}</table>"), records[0]) == records


def test_the_word_before_a_number_tells_it_on_any_line(learned):
    records = [{"name": tea["name"], "lot": f"B-{n}4-10{n}"} for n, tea in enumerate(TEAS)]
    rows = [record | {"joint": "<br>" if n % 3 < 2 else " "} for n, record in enumerate(records)]
    html = page(f"<table>{each('<tr><td>Sold<td><a href=/t>{name}</a>{joint}(No. {lot})', rows)}</table>")
    assert learned(html, records[0]) == records


def test_an_absent_number_is_not_its_neighbour(learned):
    records = [
        {"tins": str(n + 2), "bags": str(n + 11), "grams": f"{n + 1}50" if n % 4 < 3 else None} for n in range(8)
    ]
    rows = [r | {"more": r["grams"] and f", {r['grams']} Gr.", **tea} for r, tea in zip(records, TEAS, strict=True)]
    html = page(each("<div><h3>{name}</h3><p>{tins} Tins, {bags} Bags{more}</div>", rows))
    assert learned(html, records[0]) == records


def test_a_number_keeps_its_caption_when_a_note_after_it_is_absent(learned):
    records = [{"name": tea["name"], "cups": str(n + 2)} for n, tea in enumerate(TEAS)]
    rows = [r | {"note": " - Gift box" * (n % 3 < 2), **TEAS[n]} for n, r in enumerate(records)]
    html = page(each("<div><b>{name}</b><br>{grower}<br>Serves {cups}{note}<br>from {price}</div>", rows))
    assert learned(html, records[0]) == records
