"""`-a changes=1`, night after night."""

import csv
import re
from pathlib import Path

import pytest

from tests.nightly.conftest import lines_in, new
from tests.nightly.court import as_json, row
from tests.site import Reply
from vexspider.errors import WrapperError
from vexspider.store.identity import identity

pytestmark = pytest.mark.usefixtures("save")


class Marking:
    """A pipeline of the user's, which must still be open when the changes come."""

    is_closed = False

    def process_item(self, item):
        return item | {"in_time": not self.is_closed}

    def close_spider(self):
        self.is_closed = True


async def test_new_changed_and_gone(court, night):
    first = await night(settings={"ITEM_PIPELINES": {Marking: 100}})
    assert (first.told, first.alerts) == (new(*range(30)), [])
    own = {"_url": court.url, "_id": identity("cases", ["S26A0000"]), "_change": "new", "_changed": []}
    assert lines_in("night.jsonl")[0] == row(court.cases[0]) | own | {"in_time": True}

    last = row(court.cases.pop(3))  # every later case moves up, and some to another page
    court.cases[12] |= {"fee": "$9.00", "title": "Elm v. Oak"}
    court.cases[30] = court.case(30)
    second = await night(settings={"FEEDS": {"night.csv": {"format": "csv"}}})
    assert second.told == [("changed", 12, "title", "fee"), ("gone", 3), ("new", 30)]
    assert row(second.items[-1]) == last
    assert second.items[0]["_id"] == next(item["_id"] for item in first.items if item["docket"] == "S26A0012")
    assert next(csv.DictReader(Path("night.csv").read_text().splitlines()))["_changed"] == "title,fee"

    assert ((await night()).told, lines_in("night.jsonl")) == ([], [])


async def test_a_broken_site_never_empties_the_index(court, site, night):
    await night()
    del court.cases[29]
    bad_nights = [
        ("/cases", Reply("<h1>Access denied</h1>", 403), "broken"),
        ("/cases", as_json({"cases": []}), "degraded.*records: none, usually 30"),
        ("/cases", as_json({"cases": [row(court.cases[0])]}), "degraded.*records: 1 a page, usually 10"),
        ("/cases?from=10", Reply("Down", 500), "degraded.*its next page"),
    ]
    for path, reply, alert in bad_nights:
        well = dict(site.pages)
        site.put(path, reply)
        outcome = await night()
        assert outcome.told == [] and re.search(alert, outcome.alerts[0]), outcome.alerts
        site.pages = well
    for limit in ({"CLOSESPIDER_PAGECOUNT": 1}, {"CLOSESPIDER_ITEMCOUNT": 5}, {"DEPTH_LIMIT": 1}):
        assert (await night(settings=limit)).told == []
    assert (await night()).told == [("gone", 29)]


async def test_max_pages_and_a_list_of_the_newest_make_nothing_gone(court, night, save):
    save("latest", newest_only=True)
    await night(max_pages="2")
    await night("latest")
    del court.cases[0]
    assert (await night(max_pages="2")).told == new(20)
    assert (await night("latest")).told == []


@pytest.mark.parametrize("spoil", [lambda case: case.pop("fee"), lambda case: case.update(fee="N/A")])
async def test_a_lost_field_is_no_change_and_keeps_its_good_value(court, night, spoil):
    await night()
    for case in court.cases.values():
        spoil(case)
    court.cases[4]["title"] = "Elm v. Oak"
    bad = await night()
    assert (bad.told, bad.items[0]["fee"]) == ([("changed", 4, "title")], "$104.50")
    assert "fee" in bad.alerts[0]

    court.cases = {number: court.case(number) | {"title": case["title"]} for number, case in court.cases.items()}
    del court.cases[7]["fee"]  # one case alone may well lose it
    assert (await night()).told == [("changed", 7, "fee")]


async def test_a_lost_key_makes_nothing_new_or_gone(court, night):
    await night()
    for case in court.cases.values():
        del case["docket"]
    lost = await night()
    assert (lost.told, lost.stats["vexspider/rejected"]) == ([], 30)


async def test_a_record_that_lacks_its_key_is_known_by_its_values(court, night):
    del court.cases[5]["docket"]
    assert ("new", -1) in (await night()).told
    assert (await night()).told == []


async def test_state_moves_on_only_once_the_feed_is_written(night):
    full = await night(settings={"FEEDS": {"/dev/full": {"format": "jsonl"}}})
    assert full.exit_code == 1
    nowhere = await night(settings={"FEEDS": {}})
    assert nowhere.alerts == ["WARNING the next crawl gives these changes again, since nothing took them: add -O FILE"]
    assert (await night()).told == new(*range(30))


async def test_a_session_id_in_a_link_is_no_change(court, night, save):
    save(keys=["url"])
    for token in "ab":
        for number, case in court.cases.items():
            case["url"] = f"{court.case(number)['url']}&sid={token * 20}"
        assert len((await night()).items) == (30 if token == "a" else 0)


async def test_other_arguments_have_other_changes(court, night):
    await night()
    assert (await night(url=f"{court.url}?from=20")).told == new(*range(20, 30))
    assert (await night()).told == []


async def test_with_no_keys_it_refuses_and_suggests_some(night, save):
    save(keys=[])
    with pytest.raises(WrapperError, match=r"cases has no keys .*these were unique: url, docket, .*--key url"):
        await night()
