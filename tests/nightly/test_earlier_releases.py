"""What a release has stored is used by every later one."""

import pickle
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.nightly.conftest import rows_in
from tests.nightly.court import case
from vexspider.navigate.batches import key_of

pytestmark = pytest.mark.usefixtures("save")


async def test_changes_and_a_table_of_format_1(court, night):
    """The file has the cases 0 to 3."""
    with closing(sqlite3.connect("both.db")) as connection:
        connection.executescript(Path(__file__).with_name("format-1").joinpath("sqlite.sql").read_text())
    court.cases = {0: case(0), 1: case(1) | {"fee": "$1.00"}, 2: case(2)}
    outcome = await night(settings={"VEXSPIDER_DATABASE": "both.db", "VEXSPIDER_CHANGES": "both.db"})
    assert outcome.told == [("changed", 1, "fee"), ("gone", 3)]
    rows = [(row["fee"], bool(row["_gone"])) for row in rows_in("both.db", "cases", "docket")]
    assert rows == [("$100.50", False), ("$1.00", False), ("$102.50", False), ("$103.50", True)]


async def test_the_keys_in_a_paused_crawl_s_state(night):
    Path("job").mkdir()
    keys = {key_of(case(number), ["docket"]) for number in range(28)}
    Path("job/spider.state").write_bytes(pickle.dumps({"vexspider_keys": {"cases": keys}}))
    assert (await night(changes=None, settings={"JOBDIR": "job"})).told == [("", 28), ("", 29)]
