"""The record of changes by itself."""

from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vexspider.errors import StoreError
from vexspider.store.change_tables import FORMAT, formats
from vexspider.store.changes import ChangeLog, Trust
from vexspider.store.database import Database
from vexspider.store.identity import Sighting, identity
from vexspider.store.seen import SeenKeys

SERIES = count()
WHOLE = Trust(is_complete=True)
SITES = st.dictionaries(st.sampled_from("abcd"), st.fixed_dictionaries({"x": st.none() | st.text(max_size=1)}))


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    database = Database(str(tmp_path_factory.mktemp("changes") / "changes.sqlite"), "record of changes")
    database.prepare(formats, FORMAT)
    yield database
    database.close()


def crawled(database, series, token, site):
    log = ChangeLog(database, series, token, ["x"])
    log.note(Sighting(key, record) for key, record in site.items())
    assert log.claim()
    return log


@settings(max_examples=20)
@given(st.lists(st.tuples(SITES, st.booleans()), max_size=4))
def test_the_changes_that_were_delivered_add_up_to_the_site(database, nights):
    index = {}
    series = str(next(SERIES))
    for number, (site, is_killed) in enumerate(nights):
        changes = list((log := crawled(database, series, str(number), site)).changes(WHOLE))
        if is_killed:
            continue
        log.commit(WHOLE, None)
        for kind, key, record, _ in changes:
            assert kind == ("new" if key not in index else "gone" if record == index[key] else "changed")
            index = {own: kept for own, kept in (index | {key: record}).items() if own != key or kind != "gone"}
        assert index == site


def test_a_crawl_that_a_later_one_has_overtaken_says_nothing(database):
    crawled(database, "twice", "1", {"a": {"x": "1"}}).commit(WHOLE, None)
    slow = crawled(database, "twice", "2", {"a": {"x": "1"}})
    crawled(database, "twice", "3", {})
    with pytest.raises(StoreError, match="a later crawl with the same arguments has begun"):
        list(slow.changes(WHOLE))


def test_an_id_is_the_same_in_every_release():
    assert identity("cases", ["S26A0001", 7, "é"]) == "1e516c5aa63613b47efc21cb"


def test_keys_outlast_a_pause(tmp_path):
    for expected in ({"a", "b"}, set()):
        seen = SeenKeys(tmp_path / "keys.sqlite")
        assert (seen.add("shop", {"a", "b"}), seen.add("shop", {"a"})) == (expected, set())
        seen.close()
