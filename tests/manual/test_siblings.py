"""The commands of docs/siblings.md, as they are printed there, and their bad input."""

import json
import shlex

import pytest

from tests import in_process
from tests.discover import pages
from tests.engine.conftest import learned_from
from tests.manual.test_manual import blocks, commands
from tests.saved import render  # noqa: F401
from vexspider.cli.learn_all import sources_in
from vexspider.cli.output import UsageError
from vexspider.wrapper.store import Store

PAGE = "docs/siblings.md"


@pytest.fixture
def run(site, tmp_path, warm, render):  # noqa: F811
    for number, kind in enumerate(["table", "cards"]):
        wrapper = learned_from(render(pages.board(kind, number)), pages.wanted(number)[0])
        Store(tmp_path / "wrappers").save(f"jobs_{kind}", wrapper)
    for path, html in {"/works": pages.board("other", 5), "/council": pages.board("unpaid", 5)}.items():
        site.put(path, html)
    site.put("/about", pages.flat_page("other", 5))
    (tmp_path / "new.txt").write_text(blocks(PAGE, "text")[0].replace("https://jobs.example/", site.url()))
    return lambda line: in_process.run(tmp_path, *shlex.split(line.replace("https://jobs.example/", site.url()))[1:])


def test_the_manuals_page(run, tmp_path):
    suggested, learned, supplied, many = map(run, commands(PAGE))
    [lesson] = [line for line in suggested.stderr.splitlines() if line.startswith("To learn it: ")][:1]
    assert "Found 8 records" in run(lesson.removeprefix("To learn it: ")).stderr
    assert "% sure" in learned.stdout
    assert "--next Next" in learned.stderr
    assert json.loads(supplied.stdout)["fields"]["town"] == 1
    assert (many.returncode, many.stderr.splitlines()[-1]) == (1, "3 sources; needs a look: 1, failed: 1, exists: 1.")
    assert "not found: salary" in many.stdout
    assert {path.stem for path in tmp_path.glob("wrappers/jobs_*.yaml")} == {
        f"jobs_{name}" for name in ("table", "cards", "works", "council")
    }


def test_suggest_prints_a_line_for_each_table(run):
    first = json.loads(run("vexspider suggest https://jobs.example/council --json").stdout.splitlines()[0])
    assert (first["fields"], len(first["records"])) == (["closing", "ref", "post", "url"], 8)


@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        ("learn new https://jobs.example/about --like jobs_*", 1, "has no records like the siblings'"),
        ("learn new https://jobs.example/works --like work", 1, "no other wrapper goes by that"),
        ("learn new https://jobs.example/works --like ,", 1, "names no wrapper"),
        ("learn new https://jobs.example/works --like jobs_* --field town=Nowhere", 1, "town"),
        ("learn jobs_table https://jobs.example/works --like jobs_* --correct", 2, "learns a new wrapper"),
        ("learn new https://jobs.example/works --field a=b --json", 2, "--json goes with --like"),
        ("learn-all none.txt --like jobs_*", 2, "none.txt"),
        ("suggest https://jobs.example/none", 1, "HTTP status 404"),
    ],
)
def test_bad_input_gets_one_line_and_writes_no_wrapper(run, tmp_path, line, code, message):
    done = run(f"vexspider {line}")
    [said] = done.stderr.splitlines()
    assert (done.returncode, message in said, (tmp_path / "wrappers/new.yaml").exists()) == (code, True, False)


@pytest.mark.parametrize(
    "content",
    [
        b"a http://127.0.0.1/x?q=1,2\nb my page.html",
        b"\xef\xbb\xbf# new ones\r\n\r\n  a\thttp://127.0.0.1/x?q=1,2 \r\nb  my page.html\r\n\r\n",
        b'Name,URL\r\n"a","http://127.0.0.1/x?q=1,2"\r\nb,my page.html\r\n,\r\n',
        "a;“http://127.0.0.1/x?q=1,2”\nb;my page.html\nb;my page.html".encode("utf-16"),
    ],
)
def test_a_list_of_sources_as_people_save_it(tmp_path, content):
    (tmp_path / "new.txt").write_bytes(content)
    assert sources_in(tmp_path / "new.txt") == {"a": "http://127.0.0.1/x?q=1,2", "b": "my page.html"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a", "line 1: write a"),
        ("a,http://127.0.0.1/,new", "line 1: write a"),
        ("http://127.0.0.1/ a", "line 1: write a"),
        ("a x\na y", "line 2: a already"),
        ("#", "no"),
    ],
)
def test_a_malformed_list_is_named_with_its_line(tmp_path, content, message):
    (tmp_path / "new.txt").write_text(content)
    with pytest.raises(UsageError, match=message):
        sources_in(tmp_path / "new.txt")
