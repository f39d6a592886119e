"""`scrapy crawl` in this project and `vexspider crawl` elsewhere, each in a process of its own."""

import json
import re
from urllib.parse import urljoin

import pytest
from scrapy import Selector

from tests.crawl import shop
from tests.crawl.conftest import PROJECT
from tests.site import Reply
from vexspider.crawl.sources.addresses import DEMOS

FAST = ("-s", "AUTOTHROTTLE_ENABLED=0")


def test_the_demo_gives_whole_books_and_says_that_they_are_invented(command, tmp_path):
    feed = tmp_path / "books.json"
    done = command("scrapy", "crawl", "source", "-a", "wrapper=amazon_books", "-O", feed, cwd=PROJECT)
    assert (done.returncode, done.errors) == (0, [])
    (warning,) = re.findall(" WARNING: .*", done.stderr)
    assert re.search("invented.*query=", warning)
    assert "'vexspider/pages/ok': 1" in done.stderr
    page = DEMOS / "amazon_books.html"
    texts = {
        "title": ".title",
        "author": ".author",
        "format": ".byline b",
        "price": ".offer .price",
        "used_price": ".second-hand .price",
    }
    books = [
        {name: book.css(f"{selector}::text").get() for name, selector in texts.items()}
        | {"cover": urljoin(page.as_uri(), book.css("img").attrib["src"]), "_url": page.as_uri()}
        for book in Selector(text=page.read_text("utf-8")).css(".book")
    ]
    assert len(books) == 24
    assert json.loads(feed.read_bytes()) == books


def test_a_broken_wrapper_exits_4_with_one_line_and_a_whole_feed(site, store, command, tmp_path):
    good = site.put("/teas", shop.listing())
    blocked = [site.put(f"/{n}", Reply(shop.BLOCKED, 403)) for n in range(3)]
    (tmp_path / "urls.txt").write_text("\n".join([*blocked, good]))
    folder = store.folder.rename(tmp_path / "elsewhere")
    done = command("vexspider", "crawl", "teas", "--wrappers", folder, "-a", "urls=urls.txt", "-O", "out.json", *FAST)
    assert (done.returncode, len(done.errors)) == (4, 1)
    assert re.search("ERROR.*teas.*broken", done.errors[0])
    assert json.loads((tmp_path / "out.json").read_bytes()) == shop.items(good)


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        ("coffee", "unknown wrapper 'coffee'.*teas"),
        ("coffee -s FORCE_CRAWLER_PROCESS=1", "unknown wrapper 'coffee'"),
        ("torn", r"torn\.yaml"),
        ("teas -a url={url} -s VEXSPIDER_CHROMIUM=/no/such/browser", "no browser.*playwright install"),
        ("teas -a url={url} -s VEXSPIDER_TABS=many", "VEXSPIDER_TABS"),
        ("teas -a url={url}", "cannot reach http://127.*refused"),
    ],
)
def test_a_refused_crawl_is_one_line_and_leaves_the_feed(store, command, closed_url, tmp_path, arguments, line):
    store.path("torn").write_text("fields: [")
    feed = tmp_path / "out.jsonl"
    feed.write_text("yesterday")
    done = command("vexspider", "crawl", *arguments.format(url=closed_url).split(), "-O", feed, *FAST)
    assert (done.returncode, len(done.errors), feed.read_text()) == (1, 1, "yesterday")
    assert re.search(line, done.errors[0])
    assert "finished" not in done.stderr


def test_a_wrapper_in_the_place_of_a_spider_gets_a_hint(command):
    done = command("scrapy", "crawl", "amazon_books", cwd=PROJECT)
    assert done.returncode == 2
    assert "source -a wrapper=amazon_books" in done.stderr
