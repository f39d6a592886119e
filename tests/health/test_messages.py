import json

from tests.site import Reply
from vexspider.health.report.messages import Messenger

LIMIT = 4000  # characters that Mattermost takes


def test_a_long_alert_is_cut_to_what_its_service_takes_unless_its_address_says_otherwise(site):
    taken = []

    def hook(request):
        text = json.loads(request.rfile.read(int(request.headers["Content-Length"])))["text"]
        if len(text) > LIMIT:
            return Reply("Too long", 400)
        taken.append(text)
        return "ok"

    site.put("/hooks/token", hook)
    url, body = site.url("/token").replace("http", "mmost"), "price: not found; " * 300
    assert Messenger([url]).send("broken", "shop is broken", body) == []
    (text,) = taken
    assert (text.split()[:4], len(text) > 0.9 * LIMIT) == (["shop", "is", "broken", "price:"], True)
    assert Messenger([f"{url}?overflow=split"]).send("broken", "shop is broken", body) == []
    assert "".join(taken[1:]).count(";") == 300
