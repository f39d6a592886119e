"""A crawl of many sources: one that fails does so alone, and the crawl says how all went, and closes in time."""

import os
import pty
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from pytest_twisted import ensureDeferred

from tests.crawl import shop
from vexspider.crawl.monitor import budget
from vexspider.crawl.monitor.summary import tally_line
from vexspider.crawl.sources.selection import Selection, SpiderArguments
from vexspider.errors import VexspiderError
from vexspider.health.history.crawls import History
from vexspider.wrapper.navigation import Navigation


@pytest.fixture
def shops(site, store, teas):
    def shops(**pages):
        for name, page in pages.items():
            store.save(name, teas.model_copy(update={"start_url": site.put(f"/{name}", page)}))

    return shops


def selected(argument, store, url=None):
    return Selection(SpiderArguments(argument, url), store)


def test_a_source_that_cannot_take_part_is_left_out_alone(shops, store, teas):
    shops(x_good="")
    store.path("x_torn").write_text("fields: [")
    store.save("x_nowhere", teas)
    linked = {"fields": teas.fields | {"name": teas.fields["name"].model_copy(update={"type": "link"})}}
    store.save(
        "x_list", store.load("x_good").model_copy(update=linked | {"navigation": Navigation(details={"name": "gone"})})
    )
    chosen = selected("x_*", store)
    assert (list(chosen.sources), list(chosen.refused)) == (["x_good"], ["x_list", "x_nowhere", "x_torn"])


@pytest.mark.parametrize(
    ("argument", "url", "error"),
    [
        ("x_good,typo", None, "unknown wrapper 'typo'"),
        ("x_good,teas", "ftp://a", "give an http"),
        ("torn,", None, "torn"),
    ],
)
def test_a_fault_of_the_command_refuses_the_whole_crawl(shops, store, argument, url, error):
    shops(x_good="")
    store.path("torn").write_text("fields: [")
    with pytest.raises(VexspiderError, match=error):
        selected(argument, store, url)


def test_the_tally_counts_a_source_once_in_the_worst_state_of_its_wrappers():
    sources = {"a": ["detail"], "b": [], "c": [], "late": [], **{f"x{number:02}": [] for number in range(11)}}
    states = {"a": "ok", "detail": "broken", "b": "ok", "c": "empty", **{f"x{n:02}": "failed" for n in range(11)}}
    failed = "11 failed (x00, x01, x02, x03, x04, x05, x06, x07, x08, x09, …)"
    assert tally_line(sources, states) == f"15 sources: 1 ok; 1 empty (c); {failed}; 1 broken (a); 1 not reached (late)"


@pytest.mark.parametrize(("crawled", "turns"), [(17, 3), (1000, 60)])
def test_closing_takes_a_few_seconds_or_a_share_of_a_long_crawl(crawled, turns):
    now = [crawled]
    closing = budget.ClosingBudget(0, lambda: now[0])
    while closing.take_turn():
        now[0] += 1
    assert now[0] - crawled == turns


@ensureDeferred
async def test_a_crawl_with_no_time_to_spare_serves_the_worst_first_and_the_next_crawl_catches_up(
    shops, crawl, monkeypatch
):
    for name, value in {"LEAST": 0, "SHARE": 0, "ALWAYS": 1}.items():
        monkeypatch.setattr(budget, name, value)
    shops(a=shop.listing(), b=shop.listing(), z=shop.BLOCKED)

    async def pictures_after(wrappers):
        await crawl(wrapper=wrappers, settings={"VEXSPIDER_EVIDENCE_BYTES": 10**6, "RETRY_ENABLED": False})
        return sorted(path.parent.name for path in Path(".vexspider/evidence").glob("*/*.png"))

    assert await pictures_after("a,b,z") == ["z"]
    assert len(list(Path(".vexspider/evidence").glob("*/healthy.html"))) == 2
    assert await pictures_after("a,b") == ["a", "z"]


def test_on_a_terminal_there_is_progress_and_a_malformed_wrapper_fails_alone(shops, store, tmp_path):
    shops(x_one=shop.listing(), x_two=shop.listing())
    store.path("x_torn").write_text("fields: [")
    line = [sys.executable, "-m", "vexspider", "crawl", "x_*", "-O", "out.jsonl"]
    line += ["-s", "AUTOTHROTTLE_ENABLED=0", "-s", "VEXSPIDER_EVIDENCE_BYTES=0"]
    screen, terminal = pty.openpty()
    shown = b""
    with subprocess.Popen(line, stderr=terminal, env={**os.environ, "TERM": "xterm", "COLUMNS": "100"}) as crawl:
        os.close(terminal)
        with open(screen, "rb", buffering=0) as output, suppress(OSError):  # noqa: PTH123
            while chunk := output.read(65536):
                shown += chunk
    text = shown.decode()
    assert (crawl.returncode, len((tmp_path / "out.jsonl").read_text().splitlines())) == (1, 12)
    (error,) = re.findall("ERROR: (.*)", text)
    assert re.match(r"source x_torn is left out: .*x_torn\.yaml", error)
    assert "sources: 3 of 3 begun  records: 12  pages: 2 ok" in text
    assert re.findall("INFO: (.*)\r", text)[-1] == "3 sources: 2 ok; 1 failed (x_torn)"
    states = {state.series.wrapper: state.status for state in History(".vexspider/history.sqlite").states()}
    assert states == {"x_one": "ok", "x_two": "ok", "x_torn": "failed"}
