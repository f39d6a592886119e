"""Lists as manuals and reports set them: terms with their meanings, sections with ids, links within prose."""

import pytest

from tests.engine.pages import KINDS, page

NOTES = [f"{word} leaves from the {place} slopes" for word in ("dark", "fine", "rolled") for place in ("east", "upper")]
TERMS = [{"name": kind, "note": note} for kind, note in zip(KINDS, NOTES, strict=False)]


def items(template, records):
    return page(f"<div>{''.join(template.format(**record) for record in records)}</div>", "code{font-size:80%}")


@pytest.mark.parametrize("fields", [("name", "note"), ("note",)])
def test_a_term_before_a_colon_is_no_label(learned, fields):
    records = [{field: term[field] for field in fields} for term in TERMS]
    assert learned(items("<li><a href=/t>{name}</a>: {note}</li>", TERMS), records[0]) == records


def test_nor_is_one_that_some_records_share(learned):
    records = [{"note": note, "lot": f"B{n}07"} for n, note in enumerate(NOTES * 2)]
    terms = [record | {"name": KINDS[n % 4]} for n, record in enumerate(records)]
    assert learned(items("<div><b>{name}:</b> {note}<br><b>Lot:</b> {lot}</div>", terms), records[0]) == records


def test_labels_that_move_up_where_one_is_absent_stay_labels(learned):
    labels = ["Origin", "Grade", "Season", "Leaf", "Pack"]
    facts = ["".join(f"<p><b>{label}:</b> {label[0]}{label[-1]}o{n}" for label in labels[n % 5 :]) for n in range(10)]
    html = items("<div><h3>{name}</h3>{facts}</div>", [{"name": KINDS[n], "facts": own} for n, own in enumerate(facts)])
    records = [{"name": KINDS[n], "origin": None if n % 5 else f"Ono{n}"} for n in range(10)]
    assert learned(html, records[0]) == records


def test_code_at_the_edge_of_a_text_is_no_badge(learned):
    ends = ["", " <code class=literal>tins</code>", "", " <a href=/c><code>caddies</code></a>", "", ""]
    html = items("<div><h3>{name}</h3><p>{note}{end}</div>", [t | {"end": e} for t, e in zip(TERMS, ends, strict=True)])
    assert [record["note"].split()[-1] for record in learned(html, TERMS[0])[:4]] == [
        "slopes",
        "tins",
        "slopes",
        "caddies",
    ]


def test_a_text_of_one_paragraph_stands_for_those_of_several(learned):
    more = [term | {"more": "<p>Keep it dry." * (n % 2)} for n, term in enumerate(TERMS)]
    records = [term | {"note": term["note"] + " Keep it dry." * (n % 2)} for n, term in enumerate(TERMS)]
    assert learned(items("<dl><dt>{name}<dd><p>{note}{more}</dl>", more), TERMS[0]) == records


def test_a_link_that_the_text_repeats_is_the_titles(learned):
    prose = (
        "This lot was picked before the rains and dried within the day; see <a href=/{0}>the notes</a> for the rest."
    )
    titles = [f"<a href=/{kind}>{kind}</a>" if n < 3 else kind for n, kind in enumerate(KINDS)]
    blocks = [{"title": title, "n": n, "text": prose.format(n or "Assam")} for n, title in enumerate(titles)]
    html = items("<div><h3>2020-01-1{n} - {title}</h3><p>{text}</div>", blocks)
    read = learned(html, {"date": "2020-01-10", "url": "/Assam"})
    assert [bool(record["url"]) for record in read] == [n < 3 for n in range(10)]


def test_sections_that_each_have_an_id_may_lack_all_but_their_name(learned):
    records = [{"name": kind, "note": None if n in (2, 5) else NOTES[n % 6]} for n, kind in enumerate(KINDS)]
    noted = [r | {"note": f"<p class=doc>{r['note']}</p>" if r["note"] else ""} for r in records]
    html = items("<section id={name}><div class=head><b class=name>{name}</b></div>{note}</section>", noted)
    assert learned(html, records[0]) == records
