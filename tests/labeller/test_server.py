"""Who is answered, what bad input gets, and how records leave."""

import csv
import io
import json

import pytest

from tests.labeller import shop
from tests.labeller.conftest import RefusedError
from tests.labeller.test_examples import TITLES, titled
from tests.site import Reply

JSON = {"Content-Type": "application/json"}


@pytest.fixture
def tool(labeller):
    return titled(labeller, shop.listing(shop.items()))


def test_only_its_own_page_is_answered(tool, store):
    token, port = tool.token, tool.host.partition(":")[2]
    assert tool.host == f"127.0.0.1:{port}"
    for path in ["/", "/?token=", "/?token=%C3%A9", f"/?token={token[:-1]}", "/static/app.js", "/x/view", "/a/b/c/d"]:
        assert tool.request(path).status == 403, path
    for headers in [{"Host": "rebound.example"}, {"Host": f"rebound.example:{port}"}, {"Origin": "null"}]:
        assert tool.request(f"/{token}/view", **headers).status == 403, headers
    assert tool.request(f"/{token}/do/save", "{}", Origin="http://127.0.0.1:1", **JSON).status == 403
    assert tool.request(f"/{token}/do/save", "{}").status == 400
    assert tool.request(f"/{token}/static/..%2Fserver.py").status == 404
    assert not store.find("papers")
    page = tool.request(f"/?token={token}", Origin=f"http://{tool.host}")
    assert page.status == 200
    assert page.getheader("Content-Security-Policy").startswith("default-src 'none'; script-src 'self';")


def test_bad_input_gets_one_line_and_changes_nothing(tool):
    before, title = tool.view, tool.at(TITLES[0])
    for action, body, message in [
        ("mark", {"pointed": title, "name": " "}, "give the field a name"),
        ("mark", {"pointed": title, "name": "_url"}, "is no field name"),
        ("mark", {"pointed": title, "name": "a", "part": "Other words"}, "must be a part of"),
        ("mark", {"pointed": title, "name": "price", "choice": 3}, "price holds texts"),
        ("mark", {"pointed": title, "name": "a", "choice": 99}, "no value there"),
        ("mark", {"pointed": title | {"span": [5, 10**9]}, "name": "a"}, "no part of the page's text"),
        ("mark", {"pointed": title | {"sheet": "old"}, "name": "a"}, "not on the page that is now shown"),
        ("mark", {"name": "a"}, "400 pointed"),
        ("reject", {"row": 99}, "no such value"),
        ("rename", {"name": "title", "to": "price"}, "there is a field price already"),
        ("remove", {"name": "isbn"}, "there is no field 'isbn'"),
        ("tune", {"options": {"tolerance": 3}}, "400 options.tolerance"),
        ("follow", {"field": "title"}, "needs a field that holds one link"),
        ("lead_on", {}, "teach it on a page that has a next one"),
        ("open", {"address": "ftp://127.0.0.1/"}, "give an http or https URL"),
        ("switch", {"name": "other"}, "is not open"),
        ("start", {}, "404"),
    ]:
        with pytest.raises(RefusedError, match=message) as refusal:
            tool.do(action, **body)
        assert "\n" not in str(refusal.value)
    assert tool.view == before


def test_a_folder_that_cannot_be_written_is_said_so(tool, store):
    store.folder.write_text("a file")
    with pytest.raises(RefusedError, match="422 cannot"):
        tool.do("save")
    assert tool.view["unsaved"]


def test_csv_keeps_formulas_as_text_and_numbers_as_numbers(labeller):
    papers = shop.papers()
    papers[1] |= {"title": '=HYPERLINK("x","é")', "price": "-5"}
    tool = titled(labeller, shop.listing(shop.item(paper, n) for n, paper in enumerate(papers)))
    rows = list(csv.DictReader(io.StringIO(tool.request(f"/{tool.token}/records.csv").body.decode("utf-8-sig"))))
    assert (rows[1]["title"], rows[1]["price"], len(rows)) == ('\'=HYPERLINK("x","é")', "-5", 7)
    assert tool.ask("records.json")[1]["title"] == '=HYPERLINK("x","é")'


def test_records_are_sent_only_to_the_address_given(tool, other_site):
    received = other_site.inbox("/in")
    assert tool.ask("send", {"address": other_site.url("/in")}) == {"sent": 7}
    moved = other_site.put("/moved", Reply(status=307, headers={"Location": "/in"}))
    for address, message in [(moved, "status 307"), ("file:///x", "starts with http"), ("http://", "not a valid")]:
        with pytest.raises(RefusedError, match=message):
            tool.ask("send", {"address": address})
    assert list(map(json.loads, received)) == [tool.ask("records.json")]
