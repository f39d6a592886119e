"""docs/vertical.md, as it is printed. The first two nights are crawled in this process, which is far cheaper."""

import json
import shlex
from pathlib import Path

import pytest

from tests import in_process
from tests.crawl.conftest import crawl  # noqa: F401
from tests.manual import courts
from tests.manual.test_manual import Terminal, blocks, commands
from tests.nightly.conftest import store  # noqa: F401
from tests.site import Reply, Site

PAGE = "docs/vertical.md"


@pytest.fixture
def sites():
    sites = {name: Site() for name in ("supreme", "appeals", "claims")}
    yield sites
    for site in sites.values():
        site.close()


async def test_from_nothing_to_a_search_with_a_bad_third_night(sites, crawl, tmp_path, caplog):  # noqa: F811
    caplog.set_level("INFO")
    supreme, appeals, claims = sites.values()
    courts.supreme(supreme, {2: "Unpub.", 3: "Unpub.", 9: "Withdrawn"})
    courts.appeals(appeals)
    courts.claims(claims, 501)
    for line in commands(PAGE):
        for name, site in sites.items():
            line = line.replace(f"https://{name}.example/", site.url())
        done = in_process.run(tmp_path, *shlex.split(line)[1:])
        assert (done.returncode, "WARNING" in done.stderr) == (0, False), done.stderr
    assert "3 pages: 3 the same" in done.stderr
    Path("wrappers/verticals").mkdir()
    files = ["wrappers/verticals/courts.yaml", "nightly.sh", "index.py", "search.py"]
    for name, text in zip(files, blocks(PAGE, "yaml", "bash", "python"), strict=True):
        Path(name).write_text(text)
    first, second, third = (log.splitlines() for log in blocks(PAGE, "text"))

    async def night():
        _, _, wrapper, *words = shlex.split(Path("nightly.sh").read_text().replace("\\\n", "").splitlines()[0])
        pairs = list(zip(words[::2], words[1::2], strict=True))
        arguments, settings = (dict(value.split("=", 1) for own, value in pairs if own == key) for key in ("-a", "-s"))
        outcome = await crawl(
            wrapper=wrapper, settings=settings | {"FEEDS": {"a.jsonl": {"format": "jl"}}}, **arguments
        )
        assert outcome.alerts == []
        return [f"INFO: {record.getMessage()}" for record in caplog.records]

    assert set(first) <= set(await night())

    courts.supreme(supreme, {2: "Unpub.", 5: "Withdrawn", 9: "Withdrawn"})
    courts.claims(claims, 502)
    appeals.requests.clear()
    assert set(second) <= set(await night())
    assert {request.path for request in appeals.requests} == {"/robots.txt", "/sitemap.xml"}

    supreme.put("/opinions", Reply(courts.page("Supreme Court", "<h1>Error</h1><p>Something went wrong.</p>")))
    courts.claims(claims, 503)
    terminal = Terminal(tmp_path, supreme)
    said = terminal.run("sh nightly.sh", 4)
    assert [line for line in third if line not in said] == [], said
    [feed] = Path("changes").iterdir()
    assert [(item["_change"], item["docket"]) for item in map(json.loads, feed.read_text().splitlines())] == [
        ("new", "C-503")
    ]

    search, *found = blocks(PAGE, "console")[0].splitlines()
    assert terminal.run(search.removeprefix("$ ")).splitlines() == found
    counts = [len(terminal.run(f"python search.py {name}").splitlines()) for name in sites]
    assert counts == [10, 6, 7]
