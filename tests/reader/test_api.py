import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import vexspider
from tests.engine.pages import facts
from tests.reader import shop
from tests.site import Reply
from vexspider.errors import BrowserError, ExampleError, PageError
from vexspider.reader.address import url_of


@pytest.fixture(scope="module")
def reader():
    with vexspider.Reader() as reader:
        yield reader


@pytest.fixture(scope="module")
def wrapper(reader, tmp_path_factory):
    page = tmp_path_factory.mktemp("shop") / "new books #1.html"
    page.write_text(shop.listing())
    return reader.learn(page, shop.EXAMPLE)


def test_a_stored_wrapper_reads_a_url_a_file_and_html(reader, wrapper, site, tmp_path):
    vexspider.Store(tmp_path).save("books", wrapper)
    stored = vexspider.Store(tmp_path).load("books")
    html = shop.listing(shop.OTHER_TITLES)
    (tmp_path / "page.html").write_text(html)
    for reading in (
        reader.read(stored, site.put("/more", html)),
        reader.read(stored, tmp_path / "page.html"),
        reader.read(stored, site.url("/never-fetched"), html=html),
    ):
        assert (reading.records, reading.verdict.status) == (shop.books(shop.OTHER_TITLES), "ok")
    assert (site.hits("/more"), site.hits("/never-fetched")) == (1, 0)


def test_the_number_of_records_settles_a_doubt(reader, site):
    url = site.put("/tea", facts(4))
    assert "--records" in reader.learn(url, {"kind": "Black"}).doubt
    reading = reader.read(reader.learn(url, {"kind": "Black"}, records=1), url)
    assert (reading.records, reading.verdict.status) == ([{"kind": "Black"}], "ok")


def test_threads_share_a_reader(reader, wrapper, site):
    urls = [site.put(f"/{n}", shop.listing(shop.TITLES[:n])) for n in (3, 4, 5, 6)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda url: len(reader.read(wrapper, url).records), urls)) == [3, 4, 5, 6]


def test_a_page_that_turned_to_scripts_is_read_live(reader, wrapper, site):
    assert wrapper.render == "layout"
    assert reader.read(wrapper, site.put("/", shop.scripted())).records == shop.books()


def test_learning_sees_that_a_page_needs_live(reader, site):
    wrapper = reader.learn(site.put("/", shop.scripted()), shop.EXAMPLE)
    assert (wrapper.render, wrapper.start_url) == ("live", site.url("/"))
    assert reader.read(wrapper, site.put("/2", shop.scripted(shop.OTHER_TITLES))).records == shop.books(
        shop.OTHER_TITLES
    )
    assert site.hits("/2") == 1


def test_scripts_that_are_not_needed_are_not_run(reader, site):
    url = site.put("/", shop.listing() + "<script>fetch('/beacon')</script>")
    assert reader.learn(url, shop.EXAMPLE).render == "layout"
    assert site.hits("/beacon") == 0
    assert reader.learn(url, shop.EXAMPLE, live=True).render == "live"


def test_a_wrapper_gains_a_layout(reader, wrapper, site):
    assert len(reader.learn(site.put("/", shop.table()), shop.EXAMPLE, wrapper=wrapper).layouts) == 2
    assert len(wrapper.layouts) == 1


@pytest.mark.parametrize("live", [False, True])
def test_an_error_page_teaches_nothing(reader, site, live):
    with pytest.raises(PageError, match="HTTP status 503"):
        reader.learn(site.put("/", Reply(shop.listing(), 503)), shop.EXAMPLE, live=live)


def test_a_value_that_is_not_on_the_page_is_named(reader, site):
    with pytest.raises(ExampleError, match="author"):
        reader.learn(site.put("/", shop.listing()), shop.EXAMPLE | {"author": "Nobody Whatsoever"})


def test_a_closed_reader_says_so(wrapper):
    reader = vexspider.Reader()
    reader.close()
    reader.close()
    with pytest.raises(BrowserError, match="closed"):
        reader.read(wrapper, "page.html")


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ("ftp://127.0.0.1/a", "give an http"),
        ("shop.example/new", "starts with http://"),
        ("http://[", "IPv6"),
        ("", "empty"),
    ],
)
def test_what_is_no_page_is_named(page, message):
    with pytest.raises(PageError, match=message):
        url_of(page)


def test_the_public_names_load_on_first_use():
    assert all(getattr(vexspider, name).__name__ == name for name in vexspider.__all__)
    code = "import sys, vexspider; assert not {'pydantic', 'numpy', 'playwright'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_manuals_example_runs(tmp_path, monkeypatch, capsys):
    manual = (Path(__file__).parents[2] / "docs" / "python-api.md").read_text(encoding="utf-8")
    (tmp_path / "page.html").write_text(shop.listing())
    monkeypatch.chdir(tmp_path)
    exec(manual.split("```python")[1].partition("```")[0], {})
    assert capsys.readouterr().out.startswith("ok 6\nSalt Roads $10.50\n")


@pytest.mark.parametrize("live", [False, True])
def test_a_link_is_taught_as_it_is_written_and_read_as_a_browser_sends_it(reader, site, live):
    html = shop.listing().replace("href=/b/", "href=/b?чай=").encode("cp1251")
    url = site.put("/", Reply(html, content_type="text/html; charset=windows-1251"))
    wrapper = reader.learn(url, shop.EXAMPLE | {"url": {"link": "/b?чай=0"}}, live=live)
    assert reader.read(wrapper, url).records[1]["url"] == site.url("/b?%F7%E0%E9=1")
