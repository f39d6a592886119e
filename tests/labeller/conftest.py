import json
from contextlib import AsyncExitStack
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from tests.labeller.hand import THREAD, Hand
from vexspider.browser.chromium import find_chromium
from vexspider.labeller import Session, serving
from vexspider.reader.teaching import draft
from vexspider.wrapper.store import Store


class RefusedError(Exception):
    pass


class Labeller:
    """A running labeller, used as its own page uses it."""

    def __init__(self, address, session):
        self.address, self.session = address, session
        self.host, self.token = urlsplit(address).netloc, address.rpartition("=")[2]

    def request(self, path, body=None, **headers):
        connection = HTTPConnection(self.host)
        try:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            response.body = response.read()
            return response
        finally:
            connection.close()

    def ask(self, path, body=None):
        content = None if body is None else json.dumps(body)
        response = self.request(f"/{self.token}/{path}", content, **{"Content-Type": "application/json"})
        answer = json.loads(response.body)
        if response.status != 200:
            raise RefusedError(f"{response.status} {answer['error']}")
        return answer

    def do(self, action, **body):
        return self.ask(f"do/{action}", body)

    def at(self, text, nth=0, sheet="sheet"):
        sheet = self.ask(sheet)
        return {"sheet": sheet["key"], "spot": [n for n, s in enumerate(sheet["spots"]) if s["name"] == text][nth]}

    def mark(self, text, name, nth=0, kind="text", sheet="sheet", **more):
        """`kind` may also be the label of a choice."""
        pointed = self.at(text, nth, sheet)
        choices = self.ask("choices", {"pointed": pointed})
        choice = [kind in (each["kind"], each["label"]) for each in choices].index(True)
        return self.do("mark", pointed=pointed, name=name, choice=choice, **more)

    @property
    def view(self):
        return self.ask("view")

    @property
    def records(self):
        return [row["record"] for row in self.view["rows"]]

    def column(self, name):
        return [record[name] for record in self.records]


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "wrappers")


@pytest.fixture
def labeller(background, renderer, workers, site, store, monkeypatch):
    """HTML in, a labeller on it out. It opens the wrapper `papers` if the store has one."""
    servers = AsyncExitStack()
    monkeypatch.setattr("vexspider.browser.live.PATIENCE", 0.7)

    def start(html, path="/list", *, suggests=False, live=None):
        url = site.put(path, html)
        session = Session(renderer, store, "papers", lambda _: "vexspider crawl papers")
        background.run(session.start(store.load("papers") if store.find("papers") else draft(start_url=url), url, live))
        if suggests:
            background.run(session.suggest())
        return Labeller(background.run(servers.enter_async_context(serving(session))), session)

    yield start
    background.run(servers.aclose())


@pytest.fixture(scope="package")
def browser():
    playwright = THREAD.submit(lambda: sync_playwright().start()).result()
    browser = THREAD.submit(playwright.chromium.launch, executable_path=find_chromium()).result()
    yield browser
    THREAD.submit(browser.close).result()
    THREAD.submit(playwright.stop).result()


@pytest.fixture
def at(browser):
    """A labeller in, a person at it out, in a narrow window. None of its scripts may fail."""
    hands = []

    def sit_down(labeller):
        hands.append(Hand(browser, labeller.address, width=1024))
        return hands[-1]

    yield sit_down
    for hand in hands:
        THREAD.submit(hand.page.close).result()
    assert not [fault for hand in hands for fault in hand.faults]
