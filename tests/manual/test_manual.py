"""The manual's commands and programs run as they are printed, against a local shop, and its links lead somewhere."""

import csv
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest

from tests import in_process
from tests.manual import catalogue, shop
from tests.site import Site

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ALL_TITLES = sorted(book["title"] for book in shop.books() + shop.books(second=True))
LIVE_SITE = "amazon_books -a query"


def blocks(page, *languages):
    return re.findall(rf"^```(?:{'|'.join(languages)})\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)


def commands(page):
    lines = "".join(blocks(page, "sh", "console")).replace("\\\n", "").splitlines()
    lines = [line.removeprefix("$ ") for line in lines]
    return [line for line in lines if line.startswith(("vexspider ", "scrapy ")) and LIVE_SITE not in line]


class Terminal:
    def __init__(self, folder, site, is_warm=False):
        """If it `is_warm`, the commands that can are run in this process."""
        self.folder, self.site, self.is_warm = folder, site, is_warm
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        self.environment = os.environ | {"PATH": path, "BROWSER": "true"}

    def local(self, text):
        return text.replace("https://shop.example/", self.site.url())

    def run(self, line, code=0):
        """Gives what it printed. The labeller is opened, and then ended as a person would end it."""
        program, verb, *rest = shlex.split(self.local(line), comments=True)
        if self.is_warm and program == "vexspider" and verb not in in_process.NEED_A_PROCESS:
            done = in_process.run(self.folder, verb, *rest)
            assert done.returncode == code, f"{line}\n{done.stderr}"
            return done.stdout + done.stderr
        command = ["bash", "-c", f"exec {self.local(line)}"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, cwd=self.folder, env=self.environment, **pipes) as process:
            try:
                if line.startswith("vexspider label"):
                    assert urlopen(process.stdout.readline()).status == 200
                    process.send_signal(signal.SIGINT)
                said = "".join(process.communicate(timeout=120))
            finally:
                process.kill()
        assert (process.returncode, "Traceback" in said) == (code, False), f"{line}\n{said}"
        return said

    def follow(self, page):
        return [self.run(line) for line in commands(page)]

    def records(self, name):
        lines = (self.folder / name).read_text().splitlines()
        return list(csv.DictReader(lines) if name.endswith(".csv") else map(json.loads, lines))

    def titles(self, name):
        return sorted(record["title"] for record in self.records(name))


@pytest.fixture(scope="module")
def site():
    site = Site()
    yield site
    site.close()


@pytest.fixture(scope="module")
def books(site, tmp_path_factory):
    """The wrapper that the README teaches."""
    shop.stock(site)
    terminal = Terminal(tmp_path_factory.mktemp("taught"), site)
    [lesson] = [line for line in commands("README.md") if " learn " in line]
    terminal.run(f"{lesson} --start-url https://shop.example/new --query-url 'https://shop.example/search?q={{query}}'")
    return terminal.folder / "wrappers" / "books.yaml"


@pytest.fixture
def newcomer(site, tmp_path, warm):
    shop.stock(site)
    (tmp_path / "page.html").write_text(shop.listing())
    (tmp_path / "page2.html").write_text(shop.listing(second=True))
    return Terminal(tmp_path, site, is_warm=True)


@pytest.fixture
def terminal(newcomer, books):
    shutil.copytree(books.parent, newcomer.folder / "wrappers")
    return newcomer


def test_the_readme_teaches_crawls_and_repairs(newcomer, site):
    *start, repair = commands("README.md")
    [crawl] = [line for line in start if " crawl " in line]
    for line in start:
        newcomer.run(line)
    assert newcomer.titles("books.jsonl") == ALL_TITLES
    shop.stock(site, shop.REDESIGNED)
    assert re.search("WARNING: wrapper books is degraded.*vexspider repair books", newcomer.run(crawl), re.S)
    newcomer.run(repair)
    assert "has recovered" in newcomer.run(crawl)
    assert newcomer.titles("books.jsonl") == ALL_TITLES


def test_a_refused_repair_names_the_next_step(terminal, site):
    shop.stock(site, "<p><tt>{number}</tt> of <i>{year}</i></p>")
    advice = f"vexspider label books {site.url('/new')}"
    assert advice in terminal.run("vexspider crawl books", 4)
    assert advice in terminal.run("vexspider repair books https://shop.example/new", 4)


def test_teach(newcomer):
    said = newcomer.follow("docs/teach.md")
    assert "Under the Larches" in said[2]
    assert (newcomer.folder / "books.png").exists()
    assert "2009" in said[-1]


def test_data(newcomer, site, workers):
    catalogue.stock(site)
    assert commands("docs/data.md")
    for name, example in zip(["reviews", "groups", "facts"], blocks("docs/data.md", "json"), strict=True):
        (newcomer.folder / f"{name}.json").write_text(example)
    said = ""
    for line in "".join(blocks("docs/data.md", "console")).splitlines():
        if not line.startswith("$"):
            assert line in said
        elif " crawl " in line:
            newcomer.run(line.removeprefix("$ "))
        else:
            done = in_process.run(newcomer.folder, *shlex.split(newcomer.local(line))[2:])
            assert (done.returncode, "WARNING" in done.stderr) == (0, False), done.stderr
            said = done.stdout
    crawled = {record["title"]: record["url"] for record in newcomer.records("api.jsonl")}
    assert crawled == {title: site.url(f"/book/{number}") for number, title in catalogue.TITLES.items()}


def test_crawl(terminal):
    shutil.copy(ROOT / "scrapy.cfg", terminal.folder)
    shutil.copytree(ROOT / "settings", terminal.folder / "settings")
    counts = []
    for line in commands("docs/crawl.md"):
        terminal.run(line)
        counts.append(len(terminal.records("books.jsonl")))
    assert counts == [len(ALL_TITLES), len(ALL_TITLES), 24]


def test_navigate(newcomer, books):
    (newcomer.folder / "topics.txt").write_text("sailing\nferns\n")
    (newcomer.folder / "wrappers").mkdir()
    for name in ("maps", "shop_slow"):
        shutil.copy(books, newcomer.folder / "wrappers" / f"{name}.yaml")
    newcomer.follow("docs/navigate.md")
    assert newcomer.titles("books.csv") == newcomer.titles("all.jsonl") == ALL_TITLES
    assert len({record["isbn"] for record in newcomer.records("books.csv")}) == len(ALL_TITLES)
    assert newcomer.titles("all.csv") == sorted(ALL_TITLES * 2)


def test_monitor(terminal):
    assert "summary of books: ok" in terminal.follow("docs/monitor.md")[0]
    assert "books" in (terminal.folder / "report.html").read_text()


def test_commands(terminal):
    said = "".join(terminal.follow("docs/commands.md"))
    printed = [line for line in "".join(blocks("docs/commands.md", "console")).splitlines() if line.startswith("{")]
    assert printed
    assert [line for line in printed if line not in said] == []


def test_speed(terminal, site):
    (unchecked := terminal.folder / ".vexspider" / "unchecked").mkdir(parents=True)
    (unchecked / "FILE.txt").write_text(site.url("/new"))
    terminal.follow("docs/speed.md")
    assert terminal.titles("again.jsonl") == ALL_TITLES


def test_scale(terminal, site, redis):
    (terminal.folder / "shops.txt").write_text(site.url("/new"))
    [line] = commands("docs/scale.md")
    terminal.run(re.sub(r"redis://\S+", redis.url, line))
    [feed] = terminal.folder.glob("books-*.jsonl")
    assert terminal.titles(feed.name) == ALL_TITLES


def test_papers(newcomer):
    (newcomer.folder / "book.json").write_text('{"title": "Salt Roads", "price": "$10.50"}')
    assert ["Seven Small Rivers" in said for said in newcomer.follow("docs/papers.md")] == [True, True]


def test_python_api(newcomer):
    (newcomer.folder / "read.py").write_text(*blocks("docs/python-api.md", "python"))
    assert newcomer.run("python read.py").splitlines()[:2] == ["ok 6", "Salt Roads $10.50"]


def test_own_project(terminal, books):
    addon, spider, _ = blocks("docs/own-project.md", "python")
    shutil.copy(books, terminal.folder / "wrappers" / "teas.yaml")
    terminal.site.put("/teas", shop.listing().replace(">Next", " rel=next>Next"))
    (terminal.folder / "scrapy.cfg").write_text("[settings]\ndefault = mine")
    (terminal.folder / "mine.py").write_text(f"{addon}SPIDER_MODULES = ['teas']")
    (terminal.folder / "teas.py").write_text(terminal.local(spider))
    terminal.run("scrapy crawl teas -O teas.jsonl")
    assert terminal.titles("teas.jsonl") == ALL_TITLES


def test_every_page_with_commands_has_a_test():
    tested = "".join(file.read_text() for file in Path(__file__).parent.glob("test_*.py"))
    assert [page.name for page in PAGES if commands(page) and f'{page.name}"' not in tested] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.M) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings], path
