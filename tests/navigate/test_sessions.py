import pytest

from vexspider.navigate.sessions import telling_parts, without_sessions


def page(link, token, names=("Kettle", "Stool")):
    return [{"name": name, "url": f"http://a.example{link.format(n, token)}"} for n, name in enumerate(names)]


@pytest.mark.parametrize(
    "link", ["/item;jsessionid={1}?id={0}", "/item?PHPSESSID={1}&id={0}", "/(S({1}))/item/{0}", "/item/{0}?sid={1}"]
)
def test_records_are_the_same_under_another_session(link):
    first, second = (without_sessions(page(link, token * 24)) for token in "ab")
    assert first == second
    assert first[0]["url"] != first[1]["url"]


def test_an_id_that_differs_from_record_to_record_is_no_session():
    records = page("/story?sid={1}{0}", "a" * 24)
    assert without_sessions(records) == records


def test_a_page_is_known_again_under_any_token_unless_only_links_tell_its_records_apart():
    assert telling_parts(page("/item/{}?t={}", "a")) == telling_parts(page("/item/{}?t={}", "b"))
    assert telling_parts(page("/{}{}.pdf", "a", ["PDF"] * 2)) != telling_parts(page("/{}{}.pdf", "b", ["PDF"] * 2))
