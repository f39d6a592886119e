import struct
import threading

import pytest

from tests.cli.conftest import run_in
from tests.crawl.test_address_logins import guarded, with_login
from tests.reader import shop
from tests.site import Reply
from vexspider.cli.output import print_json


def test_extract_reads_pages_at_once_and_prints_them_in_order(vexspider, books, site):
    second_asked = threading.Event()
    slow = site.put("/slow", lambda _: shop.listing() if second_asked.wait(30) else Reply("", 500))
    quick = site.put("/quick", lambda _: second_asked.set() or shop.listing(shop.OTHER_TITLES))
    done = vexspider("extract", "books", slow, quick, site.put("/login", shop.LOGIN), "./page.html")
    assert done.returncode == 0
    assert done.rows == [
        book | {"_url": page}
        for page, titles in ((slow, shop.TITLES), (quick, shop.OTHER_TITLES), ("./page.html", shop.TITLES))
        for book in shop.books(titles)
    ]
    assert "ERROR: wrapper books is broken on" in done.stderr


def test_a_page_that_cannot_be_read_does_not_lose_the_others(vexspider, books, site):
    def hang_up(_):
        raise ConnectionError

    pages = [site.put("/down", hang_up), "gone.html", site.put("/data", Reply("{}", content_type="application/json"))]
    done = vexspider("extract", "books", *pages, "page.html")
    assert (done.returncode, len(done.rows)) == (1, 6)
    assert all(page in line for page, line in zip(pages, done.stderr.splitlines(), strict=True))


@pytest.mark.parametrize("command", ["extract", "verify"])
def test_a_login_in_an_address_is_sent_to_its_origin_and_never_shown(vexspider, books, site, other_site, command):
    url, locked = site.put("/books", guarded(shop.listing())), site.put("/login", guarded(shop.LOGIN))
    moved = site.put("/moved", guarded(Reply(status=302, headers={"Location": other_site.put("/", shop.listing())})))
    pages = [url, moved, locked, site.put("/data", Reply("{}", content_type="application/json")), "http://[", "ftp://a"]
    done = vexspider(command, "books", *map(with_login, pages), *(["--json"] if command == "verify" else []))
    if command == "extract":
        assert done.rows == [book | {"_url": page} for page in (url, moved) for book in shop.books()]
    else:
        assert [(row["url"], row["status"]) for row in done.rows] == [(url, "ok"), (moved, "ok"), (locked, "broken")]
    assert all(page in done.stderr for page in pages[3:])
    assert "s3cret" not in done.stdout + done.stderr
    assert {request.headers["Authorization"] for request in other_site.requests} == {None}


def test_verify_exits_4_on_a_broken_page(vexspider, books, site):
    login = site.put("/login", shop.LOGIN)
    done = vexspider("verify", "books", login, "--json", "page.html")
    assert [(row["url"], row["status"], row["records"]) for row in done.rows] == [
        (login, "broken", 0),
        ("page.html", "ok", 6),
    ]
    assert done.rows[0]["reasons"]
    assert done.rows[0]["confidence"] == {}
    assert [name for name, chance in done.rows[1]["confidence"].items() if 0.9 < chance <= 1] == [*shop.EXAMPLE]
    assert (done.returncode, done.stderr) == (4, "ERROR: wrapper books is broken on 1 of 2 pages\n")


def test_verify_exits_0_on_a_healthy_page(books, tmp_path):
    done = run_in(tmp_path, "verify", "books", "page.html")
    assert (done.returncode, done.stdout.split(), done.stderr) == (0, ["ok", "page.html", "(6", "records)"], "")


def test_crawl_takes_scrapys_options(books, tmp_path):
    books.parent.rename(tmp_path / "shops")
    done = run_in(tmp_path, "crawl", "-O", "out.csv", "books", "--wrappers", "shops", "--nolog")
    assert (done.returncode, done.stderr) == (0, "")
    assert len((tmp_path / "out.csv").read_text().splitlines()) == 7


def test_list_goes_on_past_a_malformed_wrapper(vexspider, books):
    books.with_name("bad.yaml").write_text("format: 9")
    done = vexspider("list")
    assert ["books", "wrappers", "1", "layout", "title,", "author,", "price"] in map(
        str.split, done.stdout.splitlines()
    )
    assert done.returncode == 1
    assert "bad.yaml, line 1" in done.stderr


def test_explain_says_where_each_field_lies(vexspider, books):
    words = vexspider("explain", "books").stdout
    assert "learned from a page of 6 records" in words
    assert "above price; below title" in words


@pytest.mark.parametrize("make", [shop.listing, shop.scripted])
def test_explain_draws_records_below_the_first_screen(vexspider, books, site, tmp_path, make):
    done = vexspider("explain", "books", site.put("/", make() + "<style>.book { margin-bottom: 200px }</style>"))
    assert "6 records" in done.stdout.rpartition("On http")[2]
    width, height = struct.unpack(">II", (tmp_path / "books.png").read_bytes()[16:24])
    assert width == 1366
    assert height > 1500


def test_json_lines_hold_nothing_that_breaks_a_line_or_steers_a_terminal(capsys):
    print_json({"a": "é\u2028\x85\x9b\x1b"})
    assert capsys.readouterr().out == '{"a": "é\\u2028\\u0085\\u009b\\u001b"}\n'


def test_a_repair_that_is_unsure_shows_its_readings_and_a_command_picks_one(vexspider, books, tmp_path):
    rows = [book | {"other": f"${70 + n}.25"} for n, book in enumerate(shop.books(shop.OTHER_TITLES))]
    item = "<section><h2>{title}</h2><i>{author}</i><div><b>{price}</b> <b>{other}</b></div></section>"
    (tmp_path / "new.html").write_text(shop.page("".join(map(item.format_map, rows))))
    taught, unsure = books.read_text(), vexspider("repair", "books", "new.html")
    assert books.read_text() == taught
    assert "take one or teach it by clicks: vexspider label books new.html" in unsure.stderr
    readings = unsure.stdout.split("Reading ")[1:]
    [wanted] = [number for number, shown in enumerate(readings, 1) if "$70.25" in shown]
    command = unsure.stderr.partition(f"If reading {wanted} is right: vexspider ")[2].splitlines()[0].split()
    assert vexspider(*command, "--json").rows[0]["repaired"]
    assert [row["price"] for row in vexspider("extract", "books", "new.html").rows] == [row["other"] for row in rows]
