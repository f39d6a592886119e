"""What the report and the `health` command tell someone on call."""

import json
import shlex
import time
from pathlib import Path

import pytest

from tests.health.goods import DAY, OUTAGE, PROFILES, WRAPPER, crawled, records
from tests.health.viewer import view
from vexspider.cli import main
from vexspider.health.history.crawls import History
from vexspider.health.history.series import Advice, Launch, Series
from vexspider.health.report.evidence import Caption, EvidenceStore
from vexspider.health.verdict.page import Verdict
from vexspider.wrapper.model import FieldSpec, Layout, Wrapper
from vexspider.wrapper.navigation import Navigation
from vexspider.wrapper.profile import Profile
from vexspider.wrapper.revisions import Revisions
from vexspider.wrapper.store import Store

URL = "http://127.0.0.1/list?q=a b&x=$(id)"
SHOP = WRAPPER.model_copy(update={"start_url": "http://127.0.0.1/"})
LONG = "regional_marketplace_listings_second_hand_agricultural_machinery_and_spare_parts"
WORDY = Wrapper(
    fields=SHOP.fields | {LONG[:60]: FieldSpec(quantifier="?")},
    layouts=[Layout(records=20, profiles=PROFILES | {LONG[:60]: Profile(fill=0.1)})],
)
CHANGED = Verdict("broken", ("no records look like the wrapper's", "title: not found", "price: not found"), "changed")
FULL, UNPRICED = records(20), records(20, priced=0)


class Fleet:
    """Wrappers in ./wrappers, and their nightly crawls up to last night."""

    def __init__(self, place, clock):
        self.store, self.history, self.clock, self.now = Store(), History(place, clock), clock, time.time()

    def add(self, name, *nights, wrapper=SHOP, remedy=None, every=DAY, until=DAY, **arguments):
        series = Series(name, arguments)
        self.store.save(name, wrapper)
        for left, page in zip(range(len(nights))[::-1], nights, strict=True):
            self.clock.now = self.now - until - left * every
            crawled(self.history, series, page, wrapper=wrapper)
        advice = remedy and Advice(status=self.history.crawls(series)[-1].status, remedy=remedy, url=URL)
        self.history.annotate(series, Launch(folder=str(self.store.folder.resolve())), advice)


@pytest.fixture
def fleet(place, clock, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("VEXSPIDER_HISTORY", place)
    return Fleet(place, clock)


@pytest.fixture
def health(capsys):
    """Gives the exit code, and the JSON lines by wrapper."""

    def health(*arguments):
        code = main(["health", "--json", *arguments])
        return code, {line["wrapper"]: line for line in map(json.loads, capsys.readouterr().out.splitlines())}

    return health


def add_every_kind(fleet):
    fleet.add("redesigned", FULL, FULL, CHANGED, CHANGED, remedy="repair")
    fleet.add(LONG, FULL, FULL, UNPRICED, OUTAGE, UNPRICED, wrapper=WORDY, remedy="label", url=URL * 4)
    fleet.add("sold_out", FULL, FULL, [])
    fleet.add("always_empty", [], [])
    fleet.add("deleted", FULL, OUTAGE)
    fleet.store.path("deleted").unlink()
    fleet.add("queried", FULL, FULL, FULL)
    fleet.add("queried", records(2), until=60, query="ferns")
    fleet.add("mended", FULL, CHANGED, remedy="repair")
    Revisions(fleet.store, "mended").add(SHOP.model_copy(update={"navigation": Navigation(keys=["title"])}), "by hand")
    fleet.store.save("unused", SHOP)


def commands(line):
    return [step["command"] for step in line["next"]]


def test_the_report_says_what_broke_since_when_at_what_cost_and_what_to_type(
    fleet, health, capsys, background, renderer, tmp_path
):
    add_every_kind(fleet)
    for name, taken in (("redesigned", fleet.now - DAY), ("sold_out", fleet.now - 30 * DAY)):
        EvidenceStore(Path(".vexspider"), name).keep("failing", Caption(url=URL, taken=taken), "", b"picture")
    code, lines = health("--html", "report.html")
    shown = view(background, renderer, tmp_path / "report.html", 390)
    assert (code, [(name, entry["status"], entry["attention"]) for name, entry in shown.items()]) == (
        4,
        [
            ("mended", "broken", True),
            ("redesigned", "broken", True),
            (LONG, "degraded", True),
            ("sold_out", "degraded", True),
            ("always_empty", "empty", False),
            ("queried", "ok", False),
            ("unused", "unknown", False),
            ("deleted", "removed", False),
        ],
    )
    redesigned = shown["redesigned"]
    assert redesigned["reasons"] == [f"http://127.0.0.1/page: {CHANGED.reasons[0]}", *CHANGED.reasons[1:]]
    assert redesigned["cost"] == [
        "about 40 records not delivered: 2 crawls gave 0 of the usual 40",
        "2 of 2 pages could not be read",
    ]
    assert list(map(shlex.split, redesigned["commands"])) == [
        ["vexspider", "repair", "redesigned", URL],
        ["vexspider", "crawl", "redesigned"],
    ]
    assert redesigned["trends"][:2] == ["records 0", "title, filled no records"]
    assert (redesigned["pictures"], shown["sold_out"]["pictures"]) == (1, 0)
    assert "about 40 records went out without price" in shown[LONG]["cost"]
    assert [shlex.split(command)[1] for command in shown[LONG]["commands"]] == ["label", "crawl", "health"]
    assert shown["sold_out"]["reasons"] == ["records: none, usually 20"]
    assert shown["sold_out"]["commands"][0] == "vexspider verify sold_out http://127.0.0.1/"
    assert shown["mended"]["commands"] == ["vexspider crawl mended"]
    assert shown["mended"]["revision"] == ["keys: none → title layout 1 is kept"]
    assert (shown["queried"]["series"], shown["queried"]["trends"][0]) == (["query=ferns"], "records 20")

    main(["health"])
    table = capsys.readouterr().out
    assert list(lines) == list(shown)
    for name, entry in shown.items():
        line = lines[name]
        assert (line["status"], line["needs_attention"]) == (entry["status"], entry["attention"])
        assert (line["cost"], commands(line)) == (entry["cost"], entry["commands"])
        if entry["attention"]:
            assert line["reasons"] == entry["reasons"]
            assert [text for text in entry["reasons"] + entry["cost"] + entry["commands"] if text not in table] == []


on_sqlite = pytest.mark.parametrize("place", ["sqlite"], indirect=True)


@on_sqlite
def test_a_hundred_sources_fit_any_screen_with_the_troubled_ones_first(fleet, health, background, renderer, tmp_path):
    for number in range(100):
        fleet.add(f"{LONG[: number % 80 + 1]}{number}", CHANGED if number % 10 == 9 else FULL, wrapper=WORDY)
    health("--html", "report.html")
    for width in (390, 1366):
        shown = view(background, renderer, tmp_path / "report.html", width)
        assert [entry["status"] for entry in shown.values()] == ["broken"] * 10 + ["ok"] * 90


@on_sqlite
def test_a_deleted_wrapper_is_no_alarm_and_one_of_another_folder_still_is(fleet, health):
    fleet.add("shop", OUTAGE)
    Store("other").save("unused", SHOP)
    assert [health(*options)[0] for options in ([], ["--wrappers", "other"], ["--wrappers", "absent"])] == [4, 4, 4]
    fleet.store.path("shop").unlink()
    code, lines = health()
    assert (code, lines["shop"]["status"]) == (0, "removed")
    assert health(*shlex.split(commands(lines["shop"])[0])[2:]) == (0, {})
    assert fleet.history.states() == []


@on_sqlite
def test_a_single_crawl_hides_no_series_that_is_still_due(fleet, health):
    fleet.add("shop", FULL, OUTAGE, OUTAGE, every=30 * DAY, until=20 * DAY, query="monthly")
    fleet.add("shop", OUTAGE, OUTAGE, until=20 * DAY, query="given up")
    fleet.add("shop", FULL, until=2 * DAY, query="once")
    fleet.add("shop", FULL, FULL, query="nightly")
    fleet.add("shop", FULL, until=60, query="just now")
    line = health()[1]["shop"]
    assert [row["arguments"]["query"] for row in (line, *line["others"])] == ["monthly", "nightly", "just now"]
    assert len(health("shop")[1]["shop"]["others"]) == 4


@on_sqlite
def test_an_empty_source_can_be_accepted(fleet, health):
    fleet.add("shop", FULL, [])
    assert health()[1]["shop"]["needs_attention"]
    health("shop", "--accept")
    fleet.add("shop", [], until=60)
    line = health()[1]["shop"]
    assert (line["status"], line["needs_attention"], line["reasons"]) == ("empty", False, [])


@on_sqlite
def test_commands_name_the_same_places_and_the_crawl_that_was_run(fleet, health, place):
    fleet.add("book", OUTAGE, remedy="repair", query="tide tables")
    fleet.history.annotate(Series("book", {"query": "tide tables"}), Launch(folder="", wrappers="books"), None)
    fleet.add("own", OUTAGE, spider="mine", region="north")
    lines = health("--wrappers", "./wrappers", "--history", place)[1]
    assert commands(lines["book"]) == [
        f"vexspider repair book '{URL}' --wrappers wrappers --history {place}",
        f"vexspider crawl books -a 'query=tide tables' --wrappers wrappers -s VEXSPIDER_HISTORY={place}",
    ]
    assert commands(lines["own"]) == ["scrapy crawl mine -a region=north"]
