"""What a second night need not fetch."""

import time

import pytest

from tests.nightly.conftest import new
from tests.nightly.court import as_json, going, row
from tests.site import Reply

pytestmark = pytest.mark.usefixtures("save")


@pytest.fixture
def later(monkeypatch):
    now = time.time
    return lambda days: monkeypatch.setattr(time, "time", lambda: now() + days * 86400)


async def test_a_page_that_the_server_calls_unchanged_counts_as_seen(court, night, store):
    court.has_etags = True
    await night()
    del court.cases[29]
    second = await night()
    assert (second.told, second.alerts, second.stats["vexspider/not_modified"]) == ([("gone", 29)], [], 2)
    assert "vexspider/not_modified" not in (await night(changes=None)).stats

    store.save("cases", going(store.load("cases"), newest_only=True))  # it might read the same page otherwise
    assert "vexspider/not_modified" not in (await night()).stats


async def test_last_modified_goes_to_the_address_that_a_redirect_leads_to(court, site, night):
    when, data = "Mon, 02 Mar 2026 10:00:00 GMT", {"cases": list(map(row, court.cases.values()))}
    site.put("/cases", Reply(status=302, headers={"Location": "/moved"}))
    full = as_json(data, headers={"Last-Modified": when})
    site.put("/moved", lambda request: Reply(status=304) if request.headers["If-Modified-Since"] == when else full)
    await night()
    second = await night()
    assert (second.told, second.stats["vexspider/not_modified"]) == ([], 1)
    assert [request.headers["If-Modified-Since"] for request in site.requests] == [None, None, None, when]


async def test_a_detail_page_is_fetched_if_its_row_has_changed_or_it_is_old(court, night, save, later):
    save(details={"url": "case"})
    await night()
    assert len(court.asked("/case")) == 30
    court.cases[1] |= {"fee": "$1.00", "judge": "Justice Oak"}
    court.cases[2]["judge"] = "Justice Yew"
    del court.cases[3]
    second = await night()
    assert (second.told, second.alerts) == ([("changed", 1, "fee", "judge"), ("gone", 3)], [])
    assert (court.asked("/case"), second.items[1]["judge"]) == (["n=1"], court.case(3)["judge"])
    later(8)
    assert ((await night()).told, len(court.asked("/case"))) == ([("changed", 2, "judge")], 29)


async def test_a_dead_detail_page_keeps_its_values_and_is_no_alarm(court, site, night, save):
    save(details={"url": "case"})
    await night()
    court.cases[1]["fee"] = "$1.00"
    site.put("/case?n=1", Reply("Not found", 404))
    dead = await night()
    assert (dead.told, dead.alerts, dead.exit_code) == ([("changed", 1, "fee")], [], 0)
    assert dead.items[0]["judge"] == court.cases[1]["judge"]


async def test_a_redesign_of_detail_pages_is_noticed_though_few_are_fetched(court, site, night, save):
    court.cases |= {number: court.case(number) for number in range(30, 50)}
    save(details={"url": "case"})
    await night()
    court.cases[50] = court.case(50)
    site.put("/case", as_json({"message": 7}))
    outcome = await night()
    assert (outcome.told, outcome.items[0]["_incomplete"]) == (new(50), True)
    assert "wrapper case is degraded" in outcome.alerts[0] and "was read well before" in outcome.alerts[0]


async def test_a_newest_first_list_is_left_at_a_page_with_nothing_new(court, site, night, save, later):
    save(newest_first=True)
    site.put("/cases?from=20", Reply("Down", 500))
    await night()
    del site.pages["/cases?from=20"]
    assert (await night()).told == new(*range(20, 30))  # the first night did not reach the end

    court.asked("/cases")
    court.cases = {30: court.case(30), **court.cases}
    del court.cases[29]
    early = await night()
    assert (early.told, early.alerts, court.asked("/cases")) == (new(30), [], ["", "from=10"])
    again = await night()
    assert (again.told, again.alerts, court.asked("/cases")) == ([], [], [""])
    later(8)
    assert (await night()).told == [("gone", 29)]
