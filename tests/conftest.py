import asyncio
import os
import secrets
import threading

import pytest
from hypothesis import settings
from pytest_twisted import blockon
from twisted.internet.defer import Deferred

from tests import postgres
from tests.kept_browsers import KeptBrowsers, lend_in_place_of_launching
from tests.redis_server import RedisServer
from tests.site import Reply, Site
from vexspider.browser import Download, Renderer
from vexspider.browser.blocking import Background
from vexspider.reader import pool
from vexspider.view import View

# Scrapy's cookie middleware would fetch the public suffix list.
os.environ["TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS"] = ""

# No test may write to the history of whoever runs it, or send them an alert.
for name in ("VEXSPIDER_STATE", "VEXSPIDER_HISTORY", "VEXSPIDER_ALERTS"):
    os.environ.pop(name, None)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "own_browser: its crawls and commands launch and close a browser for real")


def _failed_if_skipped_in_ci(report):
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI") == "true":
        report.outcome, report.longrepr = "failed", f"No test may skip with CI=true. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _failed_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failed_if_skipped_in_ci((yield))


@pytest.fixture
def site():
    site = Site()
    yield site
    site.close()


@pytest.fixture
def other_site():
    """A second origin."""
    site = Site()
    yield site
    site.close()


@pytest.fixture
def never():
    """A page for a site that gives no answer while the test runs."""
    over = threading.Event()
    yield lambda _: over.wait() and Reply()
    over.set()


@pytest.fixture(scope="session")
def background():
    background = Background()
    yield background
    background.close()


@pytest.fixture(scope="session")
def renderer(background):
    renderer = Renderer()
    background.run(renderer.start())
    yield renderer
    background.run(renderer.close())


@pytest.fixture(scope="session")
def workers():
    """Keeps the processes that read pages from one crawl or command to the next."""
    with pool.running():
        yield


@pytest.fixture(scope="session")
def kept_browsers(background):
    """For crawls, on the reactor's loop, and for commands, on that of `background`."""

    async def own_loop():
        return asyncio.get_running_loop()

    for_crawls, for_commands = KeptBrowsers(asyncio.get_event_loop()), KeptBrowsers(background.run(own_loop()))
    yield for_crawls, for_commands
    background.run(for_commands.close())
    blockon(Deferred.fromFuture(for_crawls.loop.create_task(for_crawls.close())))


@pytest.fixture
def warm(request, workers, kept_browsers, background, monkeypatch):
    """Crawls and commands in this process find a browser and a worker running, unless the test has `own_browser`."""
    if not request.node.get_closest_marker("own_browser"):
        lend_in_place_of_launching(monkeypatch, *kept_browsers)
        monkeypatch.setattr(asyncio, "run", background.run)


@pytest.fixture(scope="session")
def render(background, renderer):
    """HTML in, layer out. The page's address is on a site that has nothing else."""
    site = Site()

    def render(html, status=200, viewport=(1366, 900), unfold=False):
        return background.run(renderer.lay_out(Download(site.url("/page"), html, status), View(viewport, unfold)))

    yield render
    site.close()


@pytest.fixture
def redis():
    """An empty server, which the test may kill and start again."""
    if not RedisServer.is_installed():
        pytest.skip("Redis is not installed: there is no redis-server")
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="session")
def postgres_server():
    with postgres.server() as url:
        yield url


@pytest.fixture
def postgres_url(postgres_server):
    """An empty database."""
    import psycopg

    name = f"test_{secrets.token_hex(4)}"
    with psycopg.connect(f"{postgres_server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{postgres_server}/{name}"
