"""Pages that go wrong, each in one way, and whose records can be read all the same."""

import json
import threading
from contextlib import suppress

import psutil

from tests.crawl import shop
from tests.site import Reply

ROLES = {
    "renderer": lambda line: "--type=renderer" in line,
    "browser": lambda line: "--remote-debugging-pipe" in line and "--type=" not in line,
    "driver": lambda line: "run-driver" in line,
}


def descendants(root=None):
    """Each process below `root`, or below this one, with its command line."""
    found = {}
    for process in psutil.Process(root).children(recursive=True):
        with suppress(psutil.Error):
            found[process] = " ".join(process.cmdline())
    return found


def drop(request, body=None):
    """Hangs up at once, or part of the way through the body."""
    if body:
        request.send_response(200)
        request.send_header("Content-Type", "text/html; charset=utf-8")
        request.send_header("Content-Length", str(len(body.encode())))
        request.end_headers()
        request.wfile.write(body.encode()[: len(body) * 2 // 3])
    raise ConnectionAbortedError


class Faults:
    """`put` serves a page with the fault of that name. It kills only processes that are started after it is made."""

    def __init__(self, site):
        self.waiting = set()
        """The paths whose fault has not happened yet."""
        self._site = site
        self._older = set(descendants())
        self._over = threading.Event()

    def close(self):
        self._over.set()

    def put(self, fault, path, teas=shop.TEAS):
        self.waiting.add(path)
        return self._site.put(path, KINDS[fault](self, path, teas))

    def first(self, path):
        """True once."""
        with suppress(KeyError):
            self.waiting.remove(path)
            return True
        return False

    def part(self, path, name, reply):
        """The address of something that the page fetches. `reply` is told whether it is asked for the first time."""
        return self._site.put(f"{path}/{name}", lambda request: reply(request, self.first(path)))

    def never(self, *_):
        self._over.wait()
        return Reply()

    def signal(self, role, how):
        for process, line in descendants().items():
            if process not in self._older and ROLES[role](line):
                with suppress(psutil.Error):
                    how(process)


def _struck(role, markup, how=psutil.Process.kill):
    def page(faults, path, teas):
        def strike(_, first):
            if first:
                faults.signal(role, how)
            return Reply(content_type="text/javascript")

        source = faults.part(path, "strike", strike)
        return markup(teas) + (f"<img src={source}>" if markup is shop.listing else f"<script src={source}></script>")

    return page


def _running(script):
    def page(faults, path, teas):
        file = faults.part(path, "file", lambda *_: Reply("a,b", headers={"Content-Disposition": "attachment"}))
        done = faults.part(path, "done", lambda *_: "")
        return shop.scripted(teas) + f"<script>const file = {json.dumps(file)}; {script}; fetch('{done}')</script>"

    return page


def _endless(tag, markup):
    return lambda faults, path, teas: markup(teas) + tag.format(faults.part(path, "endless", faults.never))


def _looping(faults, path, teas):
    """It loops for the first visitor who runs its scripts."""
    script = faults.part(path, "loop", lambda _, first: Reply("for (;;);" * first, content_type="text/javascript"))
    return shop.scripted(teas) + f"<script src={script}></script>"


def _dropped(*, midway):
    def page(faults, path, teas):
        html = shop.listing(teas)
        return lambda request: drop(request, html if midway else None) if faults.first(path) else html

    return page


def _dropped_styles(faults, path, teas):
    rules = f".tea:last-child {{ display: none }} /* {'-' * 100} */"
    sheet = faults.part(
        path, "css", lambda r, first: drop(r, rules) if first else Reply(rules, content_type="text/css")
    )
    sold_out = {"name": "Sold Out Yellow", "origin": "Hunan", "price": "$1.00"}
    return shop.listing([*teas, sold_out]) + f"<link rel=stylesheet href={sheet}>"


def _dropped_data(faults, path, teas):
    rest = shop.rows(teas[4:])
    data = faults.part(path, "data", lambda request, first: drop(request, rest) if first else rest)
    add = "text => setTimeout(() => document.querySelector('ul').insertAdjacentHTML('beforeend', text), 150)"
    return shop.scripted(teas[:4]) + f"<script>fetch('{data}').then(reply => reply.text()).then({add})</script>"


def _aborted(faults, path, teas):
    """The browser's first visit ends with no page and no error of the network, as when its renderer dies early."""
    html = shop.scripted(teas)
    return lambda request: Reply(status=204) if "Sec-Fetch-Mode" in request.headers and faults.first(path) else html


KINDS = {
    **{f"{role} killed in layout mode": _struck(role, shop.listing) for role in ROLES},
    **{f"{role} killed in live mode": _struck(role, shop.scripted) for role in ROLES},
    "browser frozen": _struck("browser", shop.listing, psutil.Process.suspend),
    "script loops": _looping,
    "dialogs": _running("alert(1); confirm(2); prompt(3); onbeforeunload = () => 'Stay!'"),
    "popup": _running("open('about:blank').document.write('<h1>You have won')"),
    "download": _running("Object.assign(document.createElement('a'), { href: file, download: '' }).click()"),
    "endless image": _endless("<img src={}>", shop.listing),
    "endless stylesheet": _endless("<link rel=stylesheet href={}>", shop.listing),
    "endless frame": _endless("<iframe src={}></iframe>", shop.listing),
    "endless script": _endless("<script src={}></script>", shop.scripted),
    "connection dropped": _dropped(midway=False),
    "connection dropped midway": _dropped(midway=True),
    "stylesheet dropped": _dropped_styles,
    "data dropped": _dropped_data,
    "visit aborted": _aborted,
}
