import pytest

from tests.baselines.vex.baseline import records, teach
from vexspider.wrapper.model import Options

PAPERS = [
    {"authors": ["Ann Vale", "Bo Reed", "Cy Dunn"], "title": "On Sorting Tides", "pages": "11-19"},
    {"authors": ["Di Fox"], "title": "Moss as a Data Structure", "pages": "20-34"},
    {"authors": ["Ed Gray", "Flo Hart"], "title": "Ferries, Revisited", "pages": "135-140"},
    {"authors": [f"Al {letter}" for letter in "BCDEFG"], "title": "Six Views of Salt", "pages": "7-8"},
]
EXAMPLE = PAPERS[0] | {"authors": ["Bo Reed"]}
MENU = "<nav><div><a href='/'>Home</a></div><div><a href='/help'>Help</a></div></nav>"


def entry(paper):
    authors = ", ".join(f"<a href='/who'>{author}</a>" for author in paper["authors"])
    pages = f" <small>{paper['pages']}</small>" if "pages" in paper else ""
    return f"{authors}: <span style='font-weight:bold'>{paper['title']}</span>{pages}"


def wrapped(papers, extra=""):
    return f"{MENU}<main>{''.join(f'<div>{entry(paper)}{extra}</div>' for paper in papers)}</main>"


def flat(papers):
    return f"{MENU}<div><h2>Proceedings</h2>{'<br>'.join(map(entry, papers))}<p>Last updated in May</p></div>"


def tuned(wrapper, **options):
    return wrapper.model_copy(update={"options": Options(**options)})


@pytest.fixture(scope="module")
def wrapper(render):
    return teach("deepdesign", render(wrapped(PAPERS)), EXAMPLE)


def test_one_labelled_author_yields_them_all(render, wrapper):
    assert wrapper.layouts[0].deepdesign[0].boundaries is None
    assert records(wrapper, render(wrapped(PAPERS))) == PAPERS


def test_a_second_example_bounds_records_that_nothing_wraps(render):
    wrapper = teach("deepdesign", render(flat(PAPERS[:2])), PAPERS[0], PAPERS[1])
    assert all(example.boundaries for example in wrapper.layouts[0].deepdesign)
    assert records(wrapper, render(flat(PAPERS))) == PAPERS


def test_one_example_does_where_its_siblings_repeat(render):
    layer = render(flat(PAPERS))
    assert records(teach("deepdesign", layer, EXAMPLE), layer) == PAPERS


def test_a_list_stops_at_links_of_another_field(render):
    layer = render(wrapped(PAPERS, extra=" <a href='/pdf'>PDF</a>"))
    assert records(teach("deepdesign", layer, EXAMPLE), layer) == PAPERS


def test_grouping_sets_how_far_a_list_reaches(render, wrapper):
    layer = render(wrapped(PAPERS[1:2], extra=" <a href='/pdf'>PDF</a>"))
    assert records(wrapper, layer)[0]["authors"] == ["Di Fox"]
    assert records(tuned(wrapper, grouping=9), layer)[0]["authors"] == ["Di Fox", "PDF"]


def test_tolerance_sets_how_unlike_a_record_may_be(render, wrapper):
    assert records(tuned(wrapper, tolerance=0), render(wrapped(PAPERS))) == PAPERS[:1]


def test_optionality_sets_how_many_labels_a_record_needs(render, wrapper):
    papers = [PAPERS[0], {"authors": ["Di Fox"], "title": "Still in Press"}]
    layer = render(wrapped(papers))
    assert records(wrapper, layer) == papers
    assert records(tuned(wrapper, optionality=1), layer) == papers[:1]


def test_two_fields_are_cut_from_one_text_node(render):
    rows = [("Tide Tables", "Ann Vale", "2004"), ("Salt", "Bo de Reed", "1999"), ("Kites", "Cy Dunn", "2011")]
    layer = render("".join(f"<p><b>{title}</b><br>by {who} ({year})</p>" for title, who, year in rows))
    expected = [dict(zip(("title", "author", "year"), row, strict=True)) for row in rows]
    assert records(teach("deepdesign", layer, expected[0]), layer) == expected


def test_a_page_without_records_gives_none(render, wrapper):
    assert records(wrapper, render(wrapped([]))) == records(wrapper, render("")) == []
