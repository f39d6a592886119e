import logging
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from scrapy import signals
from scrapy.crawler import CrawlerRunner
from scrapy.settings import Settings

from tests import in_process
from tests.crawl import shop
from tests.site import Site
from vexspider.crawl.monitor import Monitor, recheck
from vexspider.learn.example import Given
from vexspider.learn.induce import learn
from vexspider.wrapper.model import Wrapper
from vexspider.wrapper.store import Store

PROJECT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def teas(render):
    example = {name: Given((value,)) for name, value in shop.TEAS[0].items()}
    return learn(Wrapper(), render(shop.listing()), [example])


@pytest.fixture(scope="session")
def menu(render):
    example = {name: Given((value,)) for name, value in shop.MENU[0].items()}
    return learn(Wrapper(), render(shop.listing(shop.MENU)), [example])


@pytest.fixture
def store(teas, tmp_path, monkeypatch):
    """./wrappers in an empty folder, with `teas`, and `live_teas`, which always runs scripts."""
    monkeypatch.chdir(tmp_path)
    store = Store(tmp_path / "wrappers")
    store.save("teas", teas)
    store.save("live_teas", teas.model_copy(update={"render": "live"}))
    return store


@pytest.fixture
def closed_url():
    """An address at which nothing listens."""
    site = Site()
    site.close()
    return site.url("/teas")


@dataclass
class Outcome:
    items: list = field(default_factory=list)
    stats: dict = field(default_factory=dict)
    alerts: list = field(default_factory=list)
    """Each line logged at WARNING or above, as "LEVEL message"."""
    exit_code: int = 0


@pytest.fixture
def crawl(store, warm, caplog, monkeypatch):
    """Runs a spider in this process: `source` with our settings and no throttle, any other with only the add-on.

    It makes no pause before a second try, and keeps evidence only if its settings ask for it.
    """
    monkeypatch.setattr(recheck, "PAUSE", 0)

    async def crawl(spider="source", settings=None, **arguments):
        merged = Settings({"TELNETCONSOLE_ENABLED": False, "REMOTE_CONTROL_ENABLED": False})
        merged.set("VEXSPIDER_EVIDENCE_BYTES", 0)
        if spider == "source":
            merged.setmodule("vexspider.crawl.settings")
        merged.update({"ADDONS": {"vexspider.crawl.Addon": 500}, "AUTOTHROTTLE_ENABLED": False, **(settings or {})})
        outcome = Outcome()

        def keep(item):
            outcome.items.append(item)

        runner = CrawlerRunner(merged)
        crawler = runner.create_crawler(spider)
        crawler.signals.connect(keep, signals.item_scraped)
        caplog.clear()
        await runner.crawl(crawler, **arguments)
        outcome.stats = crawler.stats.get_stats()
        outcome.exit_code = crawler.get_extension(Monitor).exit_code
        outcome.alerts = [f"{r.levelname} {r.getMessage()}" for r in caplog.records if r.levelno >= logging.WARNING]
        return outcome

    return crawl


@pytest.fixture
def command(tmp_path, warm):
    """Runs `python -m ARGUMENTS…`, which must show no traceback. Those of ours that can run in this process do."""

    def command(*arguments, cwd=tmp_path, timeout=120):
        if arguments[0] == "vexspider" and arguments[1] not in in_process.NEED_A_PROCESS:
            done = in_process.run(cwd, *arguments[1:])
        else:
            line = [sys.executable, "-m", *map(str, arguments)]
            done = subprocess.run(line, cwd=cwd, capture_output=True, text=True, timeout=timeout)
        assert "Traceback" not in done.stderr, done.stderr
        done.errors = [line for line in done.stderr.splitlines() if " ERROR: " in line]
        return done

    return command
