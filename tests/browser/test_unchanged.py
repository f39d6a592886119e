"""A part that is carried over from the last page must be as if it were measured."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from vexspider.browser import Download

LINKS = "".join(f"<li><a href='?tag={n}'>Tag <b>{n}</b></a> <img src=/dot.png width=9 height=9>" for n in range(6))
STYLE = """body{font:14px/1.4 serif} .dark li{color:red} .sale~footer b{visibility:hidden}
aside li{float:left} footer{clear:both}"""


def page(main="<p>One", *, before="", inside="", body="", style=""):
    return f"""<!doctype html><style>{STYLE}{style}</style><body {body}><nav><ul>{LINKS}</ul></nav>
    <main>{main}</main>{before}<footer><ul>{LINKS}</ul>{inside}</footer>"""


def parts_of(layer):
    parts = json.loads(layer.to_json())
    return parts | {"styleIndex": list(map(layer.style, range(len(layer.tags)))), "styles": [], "carriedOver": None}


@pytest.fixture
def carried(site, background, renderer):
    """The tags of the last page's parts that were not measured."""

    def after(*pages):
        for number, html in enumerate(pages):
            download = Download(site.url(f"/{number}/list"), html)
            layer = background.run(renderer.lay_out(download, carrying=True))
        assert parts_of(layer) == parts_of(measured := background.run(renderer.lay_out(download)))
        assert not measured.carried_over
        return [layer.tags[element] for element in layer.carried_over]

    return after


def test_unchanged_parts_are_moved_to_their_places_and_their_links_resolved_anew(carried):
    assert carried(page(), page("<p>Two<br>lines"), page("<p>Now<br>three<br>lines")) == ["nav", "footer"]


@pytest.mark.parametrize(
    ("changed", "kept"),
    [
        ({"body": "class=dark"}, []),
        ({"style": "li b{color:green}"}, []),
        ({"before": "<hr class=sale>"}, ["nav"]),
        ({"inside": "<p>Closed today"}, ["nav", "ul"]),
    ],
)
def test_a_part_is_measured_if_anything_that_can_style_it_has_changed(carried, changed, kept):
    assert carried(page(), page("<p>Two", **changed)) == kept


@pytest.mark.parametrize(
    "inside",
    [
        "<img src=logo.png width=9 height=9>",
        "<p style='position:fixed;top:0'>Help",
        "<input type=password>",
        "<iframe srcdoc='<a href=map>Map</a>'></iframe>",
        "<div><template shadowrootmode=open><a href=map>Map</a></template></div>",
    ],
)
def test_what_is_particular_to_a_page_is_measured(carried, inside):
    assert carried(page(inside=inside), page("<p>Two<br>lines", inside=inside)) == ["nav", "ul"]


@pytest.mark.parametrize(
    "main",
    [
        "<div style='float:left'><hr width={}></div><aside><ul>" + LINKS + "</ul></aside>",
        "<table width=900><thead><tr><th>" + "<i>a</i>" * 15 + "<th>b<tbody><tr><td><hr width={}><td>y</table>",
    ],
)
def test_what_its_neighbours_push_about_is_measured(carried, main):
    assert not {"aside", "thead", "tr"} & set(carried(page(main.format(100)), page(main.format(400))))


def test_any_series_of_pages_is_as_measured(carried):
    mains = st.lists(st.sampled_from(["<p>One", "<h1>Two</h1>", "three ", f"<ol>{LINKS}</ol>", "<br>"]), max_size=4)
    pages = st.builds(page, mains.map("".join), before=st.sampled_from(["", "x", "<hr class=sale>"]))

    @settings(max_examples=25, suppress_health_check=list(HealthCheck))
    @given(st.lists(pages, min_size=2, max_size=3))
    def check(series):
        assert carried(*series)

    check()
