"""`learn --keep`, `vexspider test`, and the response for a user's own tests."""

import json
from pathlib import Path

import pytest

from tests.crawl import shop
from tests.manual.test_manual import blocks
from tests.nightly.court import going
from vexspider.crawl import response_with

NO_BROWSER = "/no/such/browser"


def test_kept_pages_are_read_again_with_no_network_and_no_browser(court, site, store, wrappers, command, monkeypatch):
    fields = [f"--field={name}={value}" for name, value in shop.MENU[0].items()]
    page = site.put("/teas", shop.listing(shop.MENU))
    assert command("vexspider", "learn", "teas", page, *fields, "--keep").returncode == 0
    for again in ([], ["--replace"]):
        command("vexspider", "learn", "cases", court.url, "--field=docket=S26A0000", "--keep", *again)
    site.requests.clear()
    monkeypatch.setenv("VEXSPIDER_CHROMIUM", NO_BROWSER)

    def test(*arguments):
        done = command("vexspider", "test", *arguments)
        return done.returncode, [" ".join(line.split()) for line in done.stdout.splitlines()], done.stderr

    same = ["same cases wrappers/tests/cases/1.json (10 records)", "same teas wrappers/tests/teas/1.json (6 records)"]
    assert test()[:2] == (0, same)
    store.save("outer", going(wrappers[0], details={"url": "teas"}))
    Path("wrappers/verticals").mkdir()
    Path("wrappers/verticals/all.yaml").write_text("{format: 1, fields: {name: text}, sources: [outer]}")
    assert test("all")[:2] == (0, same[1:])

    kept = Path("wrappers/tests/teas/1.json")
    content = json.loads(kept.read_text())
    content["records"][1]["price"] = "$1.00"
    del content["records"][4]
    kept.write_bytes(json.dumps(content, indent=2).replace("\n", "\r\n").encode("utf-8-sig"))
    code, lines, _ = test("te*")
    assert (code, lines[1:]) == (
        4,
        ['record 2, price: "$1.00" → "$18.00"', f"record 5 is new: {json.dumps(shop.MENU[4])}"],
    )
    assert (test("teas", "--accept")[0], test()[:2]) == (0, (0, same))

    store.save("teas", store.load("cases"))
    code, lines, _ = test("teas", "--accept")
    assert code == 4 and lines[1].startswith("the page was ok, and is broken")

    store.save("other", store.load("cases"))
    Path("wrappers/tests/teas/1.layer").write_text("spoilt")
    for name, cause in (("other", "no page is kept for other"), ("teas", "cannot read wrappers/tests/teas/1.layer")):
        code, _, said = test(name)
        assert code == 1 and cause in said
    assert site.requests == []


def test_the_manual_s_own_test_passes():
    exec(*blocks("docs/testing.md", "python"), names := {})
    names["test_teas_with_no_price_are_left_out"]()


@pytest.mark.parametrize(("records", "status"), [(shop.MENU, "ok"), ([], "empty")])
def test_a_response_for_a_callback(records, status):
    response = response_with(records, url="https://a.example/x/", html="<a href=2>Next</a>", meta={"page": 1})
    assert (response.reading.records, response.reading.verdict.status, response.meta["page"]) == (records, status, 1)
    assert [request.url for request in response.follow_all(css="a")] == ["https://a.example/x/2"]
