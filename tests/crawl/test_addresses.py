from urllib.parse import unquote

import pytest

from vexspider.crawl.sources.addresses import starts_of
from vexspider.errors import PageError
from vexspider.wrapper.model import Wrapper

SHOP = Wrapper(start_url="https://shop.example/", query_url="https://shop.example/s?q={query}")


def starts(wrapper=SHOP, url=None, urls=None, query=None, queries=None):
    return [start.url for start in starts_of("shop", wrapper, url, urls, query, queries)]


def test_arguments_replace_the_start_url_and_add_up():
    assert starts() == ["https://shop.example/"]
    assert starts(url="http://a.example/", query="x") == ["http://a.example/", "https://shop.example/s?q=x"]


def test_a_query_is_encoded_for_its_place():
    assert starts(query="thé & c++") == ["https://shop.example/s?q=th%C3%A9+%26+c%2B%2B"]
    in_path = Wrapper(query_url="https://shop.example/s/{query}?p=1")
    assert starts(in_path, query="a/b c") == ["https://shop.example/s/a%2Fb%20c?p=1"]


def test_a_query_url_is_no_template_but_for_its_query():
    wrapper = Wrapper(query_url="https://shop.example/s?q={query}&a={query.__class__}&b={{7*7}}&c=%(x)s")
    assert [unquote(url) for url in starts(wrapper, query="tea")] == [wrapper.query_url.replace("{query}", "tea")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_list_is_read_as_people_save_it(tmp_path, encoding, newline):
    lines = ["http://a.example/é", "", "# later", ' "http://b.example/?x=1,2" ', "“http://a.example/é”"]
    (tmp_path / "urls").write_bytes(newline.join(lines).encode(encoding))
    assert starts(urls=str(tmp_path / "urls")) == ["http://a.example/%C3%A9", "http://b.example/?x=1,2"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_queries_are_read_as_people_save_them_and_stay_text(tmp_path, encoding):
    (tmp_path / "q").write_bytes('thé\r\n\r\n #1 \r\n"a b"\r\n{query}\r\nthé'.encode(encoding))
    found = [url.removeprefix("https://shop.example/s?q=") for url in starts(queries=str(tmp_path / "q"))]
    assert found == ["th%C3%A9", "%231", "%22a+b%22", "%7Bquery%7D"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\n\n", "lists no addresses"),
        (b"http://a.example/\nb.example/x", "line 2: .*starts with http"),
        (b"http://a.example/ http://b.example/", "line 1: .*not one address"),
        (b"http://a.example/\xe9", "line 1: .*UTF-8"),
        (b"http://a.example/\nhttp://a.example/th\xe9-vert\n", "line 2: .*UTF-8"),
    ],
)
def test_a_bad_list_is_refused_by_line(tmp_path, content, message):
    (tmp_path / "urls").write_bytes(content)
    with pytest.raises(PageError, match=message):
        starts(urls=str(tmp_path / "urls"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"url": ""}, "empty"),
        ({"url": "http://"}, "no host"),
        ({"url": "http://a.example:port/"}, "a.example:port"),
        ({"url": "gone.html"}, "no such file"),
        ({"url": "x" * 5000}, "cannot read"),
        ({"urls": "gone.txt"}, "gone.txt.*No such file"),
        ({"urls": "~no-such-user/urls.txt"}, "no such user"),
        ({"query": " "}, "empty"),
        ({"wrapper": Wrapper(), "query": "tea"}, "takes no query"),
        ({"wrapper": Wrapper()}, "no start URL"),
    ],
)
def test_a_bad_argument_names_its_cause(arguments, message):
    with pytest.raises(PageError, match=message):
        starts(**arguments)
