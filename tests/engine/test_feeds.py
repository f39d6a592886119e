"""JSON, RSS and Atom, which need no browser."""

import json
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.conftest import learned_from
from tests.engine.pages import teas
from vexspider.errors import ExampleError, RefusedError
from vexspider.layer import Layer
from vexspider.learn.repair.whole import repair
from vexspider.navigate.feeds import likely_next, next_page_named, next_request
from vexspider.reader.reading import read

URL = "http://127.0.0.1:9"


def feed(content, path="/feed", **parts):
    return Layer.of_feed(URL + path, content if isinstance(content, str) else json.dumps(content), **parts)


def entries(count=6, *, later=False):
    return [
        {"name": tea["name"], "picked": tea["picked"], "url": f"{URL}/t/{700 + n + 50 * later}"}
        for n, tea in enumerate(teas(count, later=later))
    ]


def example(own):
    return own | {"url": {"link": own["url"]}}


def rss(own):
    item = "<item><title>{name}</title><link>{url}</link><d:date kind='day'>{picked}T09:00:00Z</d:date></item>"
    items = "".join(item.format_map(each) for each in own)
    return f'\n<?xml version="1.0"?><rss xmlns:d="urn:d"><channel><link>{URL}</link>{items}</channel></rss>'


def atom(own, links=""):
    entry = (
        '<entry><title type="html">&lt;b&gt;{name}&lt;/b&gt;</title><updated>{picked}</updated>'
        '<link rel="edit" href="/e"/><link rel="alternate" href="{url}"/></entry>'
    )
    return f'<feed xmlns="http://www.w3.org/2005/Atom">{links}{"".join(entry.format_map(each) for each in own)}</feed>'


FORMS = {
    "a list": lambda own: own,
    "objects in an envelope": lambda own: {
        "total": len(own),
        "data": {
            "hits": [{"doc": {"title": e["name"], "when": [e["picked"]]}, "href": e["url"][len(URL) :]} for e in own]
        },
    },
    "rows with HTML": lambda own: {"data": [[e["picked"], f'<a href="{e["url"]}">{e["name"]}</a>'] for e in own]},
    "objects by their ids": lambda own: {e["url"][-3:]: e for e in own},
    "only an id for the address": lambda own: [
        {"id": int(e["url"][-3:]), "line": f"{e['picked']} – {e['name']}"} for e in own
    ],
    "JSON within JSON": lambda own: {"d": json.dumps(own)},
    "named values in any order": lambda own: [
        {"fields": [{"name": key, "value": e[key]} for key in sorted(e, reverse=n % 2)]} for n, e in enumerate(own)
    ],
    "other XML": lambda own: "<?xml version='1.0'?><all>{}</all>".format(
        "".join("<tea day='{picked}'><n>{name}</n><u>{url}</u></tea>".format_map(each) for each in own)
    ),
    "RSS": rss,
    "Atom": atom,
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize("count", [1, 9])
def test_records_from_one_example(form, count):
    wrapper = learned_from(feed(form(entries())), example(entries()[1]))
    found = read(wrapper, feed(form(entries(count, later=True))))
    assert (found.records, found.verdict.status) == (entries(count, later=True), "ok")


@pytest.mark.parametrize("form", ["a list", "objects in an envelope", "RSS", "Atom"])
def test_a_feed_with_one_entry_teaches_a_list_and_one_with_none_is_empty(form):
    wrapper = learned_from(feed(FORMS[form](entries(1))), example(entries()[0]))
    assert read(wrapper, feed(FORMS[form](entries()))).records == entries()
    assert read(wrapper, feed(FORMS[form]([]))).verdict.status == "empty"


@pytest.fixture(scope="module")
def listed():
    return learned_from(feed({"items": entries()}), example(entries()[0]))


def with_keys(names, own):
    return [{names.get(key, key): value for key, value in each.items()} for each in own]


@pytest.mark.parametrize(
    ("top", "names"),
    [("items", {"name": "headline"}), ("results", {}), ("rows", {"name": "a", "picked": "b", "url": "c"})],
)
def test_renamed_keys_are_followed_reported_and_repaired(listed, top, names):
    later = feed({top: with_keys(names, entries(later=True)), "facets": [{"label": "Green", "count": 4}] * 3})
    found = read(listed, later)
    assert (found.records, found.verdict.status) == (entries(later=True), "degraded")
    assert read(repair(listed, later).wrapper, later).verdict.status == "ok"


def test_a_key_that_two_new_ones_could_be_is_not_guessed(listed):
    later = [
        {"name": e["name"], "url": e["url"], "opened": e["picked"], "closed": "2031" + e["picked"][4:]}
        for e in entries(later=True)
    ]
    found = read(listed, feed({"items": later}))
    assert {record["picked"] for record in found.records} == {None}
    assert found.verdict.reasons == ("picked: filled in 0% of records, usually 100%",)


def test_a_key_that_was_always_there_does_not_stand_in_for_a_lost_one():
    wrapper = learned_from(feed([e | {"sent": "1999" + e["picked"][4:]} for e in entries()]), example(entries()[0]))
    found = read(wrapper, feed(with_keys({"picked": "sent"}, entries(later=True))))
    assert ({record["picked"] for record in found.records}, found.verdict.status) == ({None}, "degraded")


def test_a_key_that_holds_something_else_is_left_out(listed):
    found = read(listed, feed({"items": [e | {"picked": "in the morning"} for e in entries()]}))
    assert {record["picked"] for record in found.records} == {None}
    assert "items[].picked holds text, such as 'in the morning', and used to hold dates" in found.verdict.reasons[0]


@pytest.mark.parametrize(
    ("content", "status", "cause", "words"),
    [
        ({"error": "try later"}, 200, "changed", "no records are like the wrapper's"),
        ({"items": entries()}, 503, "error", "its HTTP status is 503"),
        ('{"items": [{"name": "Ass', 200, "error", "its JSON is malformed at line 1"),
        (rss(entries())[:300], 200, "error", "its XML is malformed"),
        ("<html><h1>Maintenance</h1>", 200, "error", "neither JSON, RSS nor Atom"),
    ],
)
def test_other_answers_are_broken(listed, content, status, cause, words):
    found = read(listed, feed(content, status=status))
    assert (found.records, found.verdict.status, found.verdict.cause) == ([], "broken", cause)
    assert words in found.verdict.reasons[0]


@pytest.mark.parametrize(
    "content",
    ["[" * 101 + "]" * 101, "[" * 100_000, "<rss>" + "<a>" * 101 + "</a>" * 101 + "</rss>", "<rss>" + "<a>" * 5000],
)
def test_data_that_is_too_deep_is_refused(listed, content):
    with pytest.raises(RefusedError, match="nested more than 100 deep"):
        read(listed, feed(content))


def test_entities_are_not_expanded_and_a_bare_ampersand_is_text(tmp_path):
    (tmp_path / "secret").write_text("hidden")
    wrapper = learned_from(feed(rss(entries())), example(entries()[0]))
    doctype = f'<!DOCTYPE rss [<!ENTITY big "lol"><!ENTITY file SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    own = [entries()[0] | {"name": "Black & Gold &big; &file; caf&eacute;"}]
    found = read(wrapper, feed(rss(own).replace("<rss", doctype + "<rss")))
    assert found.records[0]["name"] == "Black & Gold &big; &file; café"


def test_nested_records_a_mapping_a_list_and_a_shared_value():
    def days(start):
        return [
            {
                "day": f"2025-03-{start + d}",
                "cases": [
                    {
                        "no": f"A-{start}{d}{n}",
                        "open": bool(n),
                        "judges": "Marsh, Reed",
                        "facts": {"Room": str(start + n), f"Note {n}": "none"},
                        "papers": [{"title": f"Paper {start}{d}{n}{k}", "pages": k + 1} for k in range(n + 1)],
                    }
                    for n in range(2)
                ],
            }
            for d in range(2)
        ]

    given = {"day": "2025-03-10", "no": "A-1000", "open": False, "judges": ["Marsh", "Reed"], "facts": {"Room": "10"}}
    wrapper = learned_from(feed(days(10)), given | {"papers": [{"title": "Paper 10000", "pages": 1}]})
    records = read(wrapper, feed(days(20))).records
    assert len(records) == 4
    assert records[3] == {
        "day": "2025-03-21",
        "no": "A-2011",
        "open": "true",
        "judges": ["Marsh", "Reed"],
        "facts": {"Room": "21", "Note 1": "none"},
        "papers": [{"title": "Paper 20110", "pages": "1"}, {"title": "Paper 20111", "pages": "2"}],
    }


def test_a_long_text_in_html():
    def posts(*bodies):
        items = "".join(
            f"<item><title>Post {n}</title><description>{escape(body)}</description></item>"
            for n, body in enumerate(bodies)
        )
        return feed(f"<rss><channel>{items}</channel></rss>")

    wrapper = learned_from(posts("<p>Warm the pot.</p><p>Then wait.</p>"), {"title": "Post 0", "body": "Warm … wait."})
    assert (
        read(wrapper, posts("<p>One &amp; <i>all</i>.</p><script>x()</script><p>Two.</p>")).records[0]["body"]
        == "One & all.\n\nTwo."
    )


def test_a_value_that_is_not_there_gets_the_nearest():
    with pytest.raises(
        ExampleError, match="name: 'Asam Morning Blend' is not in the data; the nearest value is 'Assam"
    ):
        learned_from(feed(entries()), {"name": "Asam Morning Blend"})


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["items", "name", "url", "*", "#text"]), inner)
    ),
    max_leaves=12,
)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(JSON)
def test_any_json_gets_a_verdict_and_only_texts_are_emitted(listed, value):
    found = read(listed, feed(json.dumps({"items": value})))
    assert bool(found.records) == (found.verdict.status in ("ok", "degraded"))
    assert all(isinstance(own, str | None) for record in found.records for own in record.values())


@pytest.mark.parametrize(
    ("layer", "post", "name", "following"),
    [
        (feed({"links": {"next": "?p=2"}, "items": entries()}), None, "next", (f"{URL}/feed?p=2", None)),
        (feed(atom(entries(), '<link rel="next" href="/2"/>')), None, "next", (f"{URL}/2", None)),
        (
            feed(atom(entries(), '<link rel="self" href="/1"/><link rel="next" href="/2"/>')),
            None,
            "next",
            (f"{URL}/2", None),
        ),
        (feed(entries(), link_header='</0>; rel="prev", </2>; rel="next"'), None, "next", (f"{URL}/2", None)),
        (feed({"next_cursor": "a b", "items": entries()}), None, "next_cursor", (f"{URL}/feed?cursor=a+b", None)),
        (feed({"nextPageToken": "x"}), '{"q": 1}', "nextpagetoken", (f"{URL}/feed", '{"q": 1, "pageToken": "x"}')),
        (feed(entries(), "/feed?limit=6&offset=6"), None, "offset", (f"{URL}/feed?limit=6&offset=12", None)),
        (feed(entries()), "q=tea&page=1", "page", (f"{URL}/feed", "q=tea&page=2")),
        (feed(entries()), '{"variables": {"skip": 0}}', "skip", (f"{URL}/feed", '{"variables": {"skip": 6}}')),
    ],
)
def test_the_way_on_is_suggested_and_followed(layer, post, name, following):
    assert likely_next(layer, post) == name
    assert next_request(next_page_named(layer, post, name), layer, post, 6) == following


def test_a_cursor_can_be_sent_under_another_name_and_ends_at_null():
    way = next_page_named(layer := feed({"info": {"end": "c1"}}), None, "after=end")
    assert next_request(way, layer, None, 6).url == f"{URL}/feed?after=c1"
    assert next_request(way, feed({"info": {"end": None}}), None, 6) is None
    with pytest.raises(ExampleError, match=r"--next 'more' is no key .* there are: end"):
        next_page_named(layer, None, "more")


def test_a_feed_cannot_lead_on_to_a_file():
    way = next_page_named(feed({"next": "/2"}), None, "next")
    assert next_request(way, feed({"next": "file:///data.json"}), None, 6) is None
