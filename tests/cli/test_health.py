"""`health` and `rollback`, which need no browser."""

import json
import re

import pytest

from tests.health.goods import WRAPPER, figures, records
from vexspider.cli import main
from vexspider.health.history.crawls import History
from vexspider.health.history.series import Series
from vexspider.wrapper.revisions import Revisions
from vexspider.wrapper.store import Store

HOSTILE = "title: “<img src=x onerror=alert(1)>[bold]\x1b[2J”"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: (main(arguments), *capsys.readouterr())


@pytest.fixture
def history(tmp_path):
    for name in ("unused", "shop", "news"):
        Store(tmp_path / "wrappers").save(name, WRAPPER)
    history = History(str(tmp_path / ".vexspider" / "history.sqlite"))
    for series, status, priced, reasons in [
        (Series("shop", {"query": "maps"}), "ok", 80, []),
        (Series("shop", {"query": "maps"}), "degraded", 15, [HOSTILE]),
        (Series("shop", {"query": "books"}), "ok", 80, []),
        (Series("news", {}), "broken", 0, ["blocked"]),
    ]:
        history.set_state(series, status, reasons)
        history.add(series, WRAPPER, status, figures(records(priced=priced)), [])
    return history


def test_health_shows_the_worst_first_as_a_table_and_as_json(run, history):
    code, table, errors = run("health")
    assert (code, errors) == (4, "ERROR: news is broken\n")
    rows = [line for line in table.splitlines()[1:] if not re.match(" +[A-Z]", line)]  # less the cost and the commands
    assert [re.sub(r"( +\S+ \S+ UTC)+| +- +never", "", line).split(maxsplit=1) for line in rows] == [
        ["broken", "news"],
        ["-", "blocked"],
        ["degraded", "shop query=maps"],
        ["-", HOSTILE.replace("\x1b", "\ufffd")],
        ["ok", "shop query=books"],
        ["unknown", "unused"],
    ]
    code, line, _ = run("health", "shop", "--json")
    shop = json.loads(line)
    assert (code, shop["status"], shop["reasons"], shop["others"][0]["status"]) == (0, "degraded", [HOSTILE], "ok")


def test_the_report_shows_trends_and_keeps_text_as_text(run, history, render, tmp_path):
    run("health", "--html", "report.html")
    html = (tmp_path / "report.html").read_text("utf-8")
    assert 'aria-label="price, filled: 80%, 15%"' in html
    layer = render(html)
    assert "<img src=x onerror=alert(1)>" in layer.text
    assert not {"img", "script"} & set(layer.tags)


def test_accepting_ends_the_alarm(run, history):
    assert run("health", "shop", "--accept")[2] == "The degraded crawl of shop query=maps is the new baseline.\n"
    assert json.loads(run("health", "shop", "--json")[1])["status"] == "ok"


def test_health_with_no_history_writes_nothing(run, tmp_path):
    code, table, errors = run("health")
    assert (code, table, errors[:21], list(tmp_path.iterdir())) == (0, "", "No crawl is on record", [])


def test_rollback_lists_and_restores(run):
    Store().save("shop", WRAPPER)
    Revisions(Store(), "shop").add(WRAPPER.model_copy(update={"render": "live"}), "went live")
    assert re.fullmatch(r" +1 .* the first version\n\* +2 .* went live\n", run("rollback", "shop", "--list")[1])
    assert (run("rollback", "shop", "1"), Store().load("shop")) == (
        (0, "", "Revision 1 of shop is in force.\n"),
        WRAPPER,
    )


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ("health nobody", 1, "unknown wrapper"),
        ("health --accept", 2, "NAME"),
        ("health --html no/such/folder.html", 1, "cannot write"),
        ("health --history wrappers/unused.yaml", 1, "not a database"),
        ("rollback nobody", 1, "unknown wrapper"),
        ("rollback unused", 1, "no earlier revision"),
        ("rollback unused last", 2, "REVISION"),
    ],
)
def test_bad_input_is_one_line(run, history, arguments, code, words):
    done = run(*arguments.split())
    assert (done[0], done[1], done[2].count("\n")) == (code, "", 1)
    assert words in done[2]
