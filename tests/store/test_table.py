"""A table of records, in both databases."""

from datetime import UTC, date, datetime

import pytest

from tests.nightly.conftest import database, rows_in  # noqa: F401
from vexspider.errors import StoreError
from vexspider.store.changes import Trust
from vexspider.store.columns import columns_of
from vexspider.store.database import Database
from vexspider.store.identity import Sighting
from vexspider.store.table import RecordTable
from vexspider.store.table_layout import FORMAT, formats

ATTACK = '\'); DROP TABLE "order"; -- %s :name ? \\u0000'


@pytest.fixture
def opened(database):  # noqa: F811
    opened = Database(database, "database")
    opened.prepare(formats, FORMAT)
    yield opened
    opened.close()


@pytest.fixture
def night(opened, database):  # noqa: F811
    """One whole crawl into the table `order`. Gives its rows, and the values that did not fit."""
    tokens = iter(range(100))

    def night(types, records, series="", doubted=(), lost=()):
        table, unfit = RecordTable(opened, "order", columns_of(types)), []
        crawl = table.begin("shop", series, str(next(tokens)))
        seen = [Sighting(key, record and record | {"_url": "u"}, doubted) for key, record in records.items()]
        for _ in range(2):  # as after a worker's death
            table.write(crawl, {each.id: table.row(each, lambda _, *why: unfit.append(why)) for each in seen})
        table.settle(crawl, Trust(lost, is_complete=True))
        return {row["_id"]: row for row in rows_in(database, "order")}, set(unfit)

    return night


def test_columns_are_typed_and_text_stays_text(night):
    types = {"select": "text", "a b.c": "integer", "Price": "price", "day": "date", "at": "datetime"}
    types |= {"value": "boolean", "items": "json", "rows": "text"}
    record = {"select": ATTACK, "a b.c": 2**62 + 1, "Price": {"amount": 0.1, "currency": "€"}, "day": "2026-03-02"}
    record |= {"at": "2026-03-02T10:00:00+02:00", "value": False, "items": [{ATTACK: "é\0"}], "rows": "007\0\ud800"}
    rows, unfit = night(types, {"a": record, "b": dict.fromkeys(types) | {"Price": "Call us", "day": "soon"}})
    stored = {name: value for name, value in rows["a"].items() if not name.startswith("_")}
    at = stored.pop("at")
    assert at.replace(tzinfo=at.tzinfo or UTC) == datetime(2026, 3, 2, 8, tzinfo=UTC)
    assert stored == {
        "select": ATTACK,
        "a b.c": 2**62 + 1,
        "Price": 0.1,
        "Price_currency": "€",
        "day": date(2026, 3, 2),
        "value": False,
        "items": [{ATTACK: "é\ufffd"}],
        "rows": "007\ufffd\ufffd",
    }
    assert (rows["b"]["Price"], unfit) == (None, {("Price", "'Call us' is no number"), ("day", "'soon' is no date")})


def test_a_new_field_adds_a_column_and_none_is_dropped_or_retyped(night):
    night({"old": "text"}, {"a": {"old": "1"}})
    rows, _ = night({"New one": "number"}, {"a": {"New one": 2}})
    assert (rows["a"]["old"], rows["a"]["New one"]) == ("1", 2)
    with pytest.raises(StoreError, match="the column old of order is TEXT, and the field now holds date"):
        night({"old": "date"}, {})


def test_doubts_keep_values_and_gone_is_for_the_same_arguments(night):
    types = dict.fromkeys("xyz", "text")
    night(types, {key: dict.fromkeys("xyz", "1") for key in "abc"})
    rows, _ = night(types, {"d": dict.fromkeys("xyz", "1")}, series="other")
    assert not any(row["_gone"] for row in rows.values())
    rows, _ = night(types, {"a": dict.fromkeys("xyz", "2"), "b": None}, doubted=["x"], lost=["y"])
    assert [key for key, row in rows.items() if row["_gone"]] == ["c"]
    assert ["".join(rows[key][name] for name in "xyz") for key in "ab"] == ["112", "111"]
    assert night(types, {"c": dict.fromkeys("xyz", "3")})[0]["c"]["_gone"] is None


def test_what_is_not_ours_or_is_newer_is_left_alone(opened, night):
    with opened.writing() as connection:
        connection.exec_driver_sql('CREATE TABLE "order" (total INTEGER)')
        connection.execute(formats.update().values(version=FORMAT + 1))
    with pytest.raises(StoreError, match="a table order that is not one of vexspider's"):
        night({"x": "text"}, {})
    with pytest.raises(StoreError, match="upgrade vexspider"):
        opened.prepare(formats, FORMAT)
