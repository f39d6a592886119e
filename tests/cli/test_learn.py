import shlex

import pytest

from tests.engine.pages import facts
from tests.reader import shop
from vexspider.cli.preview import print_preview
from vexspider.wrapper.store import Store


def test_learn_previews_and_writes_what_the_options_say(vexspider, site, tmp_path):
    url = site.put("/", shop.listing())
    fields = ["--field", "title=salt roads", "--field", "price=$10.50", "--field", "url:link=/b/0"]
    options = ["--parse", "price=price", "--tolerance", "0.7", "--query-url", site.url("/s?q={query}")]
    done = vexspider("learn", "books", url, *fields, *options, "--wrappers", "shops")
    assert (done.returncode, done.rows) == (0, [])
    assert all(title in done.stdout for title in shop.TITLES)
    assert "vexspider crawl books -a query=WORDS --wrappers shops" in done.stderr
    wrapper = Store(tmp_path / "shops").load("books")
    assert list(wrapper.fields) == ["title", "price", "url"]
    assert (wrapper.start_url, wrapper.query_url, wrapper.options.tolerance) == (None, site.url("/s?q={query}"), 0.7)
    assert vexspider("extract", "books", url, "--wrappers", "shops").rows[1] == {
        "title": "The Quiet Harbour",
        "price": {"amount": 13.5, "currency": "$"},
        "url": site.url("/b/1"),
        "_url": url,
    }


def test_an_existing_wrapper_is_extended_corrected_or_replaced(vexspider, books, tmp_path):
    def learn(page, *arguments):
        done = vexspider("learn", "books", page, *arguments)
        assert done.returncode == 0, done.stderr
        wrapper = Store(books.parent).load("books")
        return len(wrapper.layouts), wrapper.start_url.rpartition("/")[2]

    (tmp_path / "table.html").write_text(shop.table())
    assert learn("table.html", "--example", "example.json", "--add-layout") == (2, "page.html")
    further = ["--field", "title=Notes on Ferns", "--field", "author=Mei Lindqvist", "--field", "price=$16.50"]
    assert learn("page.html", *further, "--correct") == (2, "page.html")
    assert learn("table.html", "--example", "example.json", "--replace") == (1, "table.html")


def test_a_correction_says_what_else_it_changes(vexspider, tmp_path):
    titles = ["Salt Roads", "Tide Tables (used)", "Old Maps", "Night Ferry (used)", "Low Water (used)"]
    items = "".join(f"<li><h3>{title}</h3><p>${10 + n}.50</p>" for n, title in enumerate(titles))
    (tmp_path / "page.html").write_text(f"<!doctype html><ul>{items}</ul>")

    def learn(title, price, *more):
        return vexspider("learn", "books", "page.html", "--field", f"title={title}", "--field", f"price={price}", *more)

    assert "also changes" not in learn("Salt Roads", "$10.50").stderr
    said = " ".join(learn("Tide Tables", "$11.50", "--correct").stderr.split())
    assert "title: this also changes 2 other records. One had 'Night Ferry (used)', and now has 'Night Ferry'." in said
    assert "price: this" not in said


def test_a_selector_and_a_pattern_are_followed(vexspider, books):
    by_hand = ["--selector", "dollars=.price", "--pattern", r"dollars=\$(\d+)"]
    done = vexspider("learn", "own", "page.html", "--field", "title=Salt Roads", "--field", "dollars=10", *by_hand)
    assert done.returncode == 0, done.stderr
    assert [row["dollars"] for row in vexspider("extract", "own", "page.html").rows] == [
        "10",
        "13",
        "16",
        "19",
        "22",
        "25",
    ]


def test_a_value_that_is_not_on_the_page_changes_nothing(vexspider, books):
    before = books.read_bytes()
    done = vexspider("learn", "books", "page.html", "--replace", "--field", "title=Salty Toads of Rome")
    [line] = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    assert "title" in line
    assert "Salt Roads" in line
    assert books.read_bytes() == before


@pytest.mark.parametrize("count", [1, 2, 50])
@pytest.mark.parametrize("columns", [30, 80])
def test_the_preview_shows_page_text_as_text(capsys, monkeypatch, count, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    print_preview([{"a": '{"x": 1}\n{[/b] :cat: \x1b[2J\x9b', "b": None, "c": ["é" * 99, "z"]}] * count)
    lines = capsys.readouterr().out.splitlines()
    assert all(line.isprintable() and len(line) <= columns and line[0] in "╭│├╰" for line in lines)
    assert len(lines) < 30
    assert columns < 80 or any("[/b] :cat:" in line for line in lines)


def test_learn_asks_what_further_pages_leave_open_and_its_command_settles_it(vexspider, tmp_path):
    def post(heading, card):
        return shop.page(f"<h1>{heading}</h1><div class=card><h2 class=name>{card}</h2><ul><li>Tea<li>Milk</ul></div>")

    (tmp_path / "first.html").write_text(post("Masala chai", "Masala chai"))
    (tmp_path / "second page.html").write_text(post("Why it's mint for me", "Mint tea"))
    fields = ["--field", "name=Masala chai", "--field", "needs:list=Tea"]
    done = vexspider("learn", "brews", "first.html", *fields, "--check", "second page.html")
    assert "needs: the example gives 1 of a run of 2 like items" in done.stderr
    [command] = [shlex.split(line) for line in done.stderr.splitlines() if line.startswith("  vexspider learn")]
    [before] = vexspider("extract", "brews", "second page.html").rows
    assert vexspider(*command[1:]).returncode == 0
    first, after = vexspider("extract", "brews", "first.html", "second page.html").rows
    assert (first["name"], {before["name"], after["name"]}) == ("Masala chai", {"Why it's mint for me", "Mint tea"})


def test_each_command_that_learn_prints_for_a_doubt_settles_it(vexspider, tmp_path):
    (tmp_path / "a tea.html").write_text(facts(4))
    done = vexspider("learn", "tea", "a tea.html", "--field", "kind=Black")
    assert "WARNING: wrapper tea is degraded" in done.stderr
    assert "No page is ok until" in vexspider("explain", "tea").stdout
    counts = set()
    for line in (line for line in done.stderr.splitlines() if line.startswith("  vexspider learn")):
        assert "WARNING" not in vexspider(*shlex.split(line)[1:]).stderr
        counts.add(len(vexspider("extract", "tea", "a tea.html").rows))
    assert counts == {1, 4}


def test_a_number_of_records_that_no_reading_has_is_refused(vexspider, tmp_path):
    (tmp_path / "tea.html").write_text(facts(4))
    done = vexspider("learn", "tea", "tea.html", "--field", "kind=Black", "--records", "40")
    assert (done.returncode, "and not 40 records" in done.stderr) == (1, True)
    assert not (tmp_path / "wrappers" / "tea.yaml").exists()
    assert vexspider("learn", "tea", "tea.html", "--field", "kind=Black", "--records", "0").returncode == 2
