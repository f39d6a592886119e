"""An invented court that serves its cases as JSON, so that no crawl of it needs a browser."""

import hashlib
import json
from urllib.parse import parse_qs, urlsplit

from tests.site import Reply
from vexspider.layer import Layer
from vexspider.learn.example import examples_from
from vexspider.learn.induce import learn
from vexspider.wrapper.model import Wrapper
from vexspider.wrapper.navigation import NextPage

PARTIES = ["Alder", "Birch Mills", "Cedar", "Damson Freight", "Elm", "Fir Holdings", "Gorse"]
ROW = ("docket", "title", "fee", "url")


def as_json(value, **options):
    return Reply(json.dumps(value), content_type="application/json", **options)


def taught(data, example, **navigation):
    layer = Layer.of_feed("http://127.0.0.1/", json.dumps(data))
    wrapper = learn(Wrapper(render="none"), layer, examples_from(example, {}))
    return going(wrapper, **navigation)


def going(wrapper, **navigation):
    return wrapper.model_copy(update={"navigation": wrapper.navigation.model_copy(update=navigation)})


def case(number, origin="http://127.0.0.1"):
    return {
        "docket": f"S26A{number:04}",
        "title": f"{PARTIES[number % 7]} v. {PARTIES[number // 7 % 7]} and Others",
        "fee": f"${100 + number}.50",
        "url": f"{origin}/case?n={number}",
        "judge": f"Justice {PARTIES[number % 5]}",
        "summary": f"The judgment of division {number} is affirmed.",
    }


def row(found):
    return {name: found[name] for name in ROW if name in found}


def detail(found):
    return {"case": {name: found[name] for name in ("judge", "summary") if name in found}}


def list_wrapper():
    example = row(case(0)) | {"url": {"link": case(0)["url"]}}
    rows = {"cases": [row(case(number)) for number in range(10)]}
    return taught(rows, example, keys=["docket"], next_page=NextPage(by="link", path=["next"]))


def detail_wrapper():
    return taught(detail(case(0)), detail(case(0))["case"])


class Court:
    """`/cases` lists `cases` page by page, and `/case?n=N` has the details of one."""

    def __init__(self, site, count=30):
        self.site = site
        self.cases = {number: self.case(number) for number in range(count)}
        self.size = 10
        self.has_etags = False
        self.url = site.put("/cases", self._list)
        site.put("/case", self._detail)

    def case(self, number):
        return case(number, self.site.url(""))

    def asked(self, path):
        """The queries with which the path was asked for, since the last call for it."""
        own = [request for request in self.site.requests if request.path.partition("?")[0] == path]
        self.site.requests[:] = [request for request in self.site.requests if request not in own]
        return sorted(request.path.partition("?")[2] for request in own)

    def _list(self, request):
        start = _number(request, "from")
        more = f"?from={start + self.size}" if start + self.size < len(self.cases) else None
        shown = list(self.cases.values())[start : start + self.size]
        return self._reply(request, {"cases": list(map(row, shown)), "next": more})

    def _detail(self, request):
        found = self.cases.get(_number(request, "n"))
        return self._reply(request, detail(found)) if found else Reply("Not found", 404)

    def _reply(self, request, data):
        if not self.has_etags:
            return as_json(data)
        tag = f'"{hashlib.sha1(json.dumps(data).encode()).hexdigest()}"'
        return Reply(status=304) if request.headers["If-None-Match"] == tag else as_json(data, headers={"ETag": tag})


def _number(request, name):
    return int(parse_qs(urlsplit(request.path).query).get(name, ["0"])[0])
