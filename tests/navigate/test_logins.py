import json
import logging
from contextlib import closing
from pathlib import Path

import pytest
from pytest_twisted import ensureDeferred

from tests.navigate import pages
from tests.navigate.proxy import Proxy
from tests.navigate.test_lists import found, paged
from tests.site import Reply
from vexspider.errors import VexspiderError
from vexspider.reader.logins import Logins


@pytest.fixture
def proxy(site, other_site):
    with closing(Proxy(site, other_site)) as proxy:
        yield proxy


@pytest.fixture
def guarded(site, other_site, proxy, store):
    """Puts a list behind a login, with a stylesheet and an image that leads to another origin."""
    cookies = [{"name": "saved", "value": "state-secret", "domain": "127.0.0.1", "path": "/", "expires": -1}]
    Path("state.json").write_text(json.dumps({"cookies": cookies}), encoding="utf-8-sig")
    entry = {"site": site.url(), "headers": {"X-Key": "key-secret"}, "cookies": {"sid": "sid-secret"}}
    Path("access.yaml").write_text(json.dumps({"own_*": entry | {"state": "state.json", "proxy": proxy.url}}))
    site.put("/picture", Reply(status=302, headers={"Location": other_site.url("/picture")}))
    site.put("/look.css", Reply("h1 { color: navy }", content_type="text/css"))

    def guarded(path, markup):
        def reply(request):
            sent = f"{request.headers['X-Key']} {request.headers['Cookie']}"
            if not all(secret in sent for secret in ("key-secret", "sid-secret", "state-secret")):
                return Reply("Please log in", 401)
            return paged(pages.worded, 2, markup)(request) + "<link rel=stylesheet href=/look.css><img src=/picture>"

        return site.put(path, reply)

    return guarded


@ensureDeferred
async def test_a_login_and_a_proxy_hold_in_every_mode_and_go_nowhere_else(
    site, other_site, proxy, guarded, crawl, save, control, caplog, tmp_path
):
    caplog.set_level(logging.DEBUG)
    taught = control("Next", pages.worded(1, 2))
    save("own_layout", {"start_url": guarded("/layout", "first")}, next=taught)
    save("own_live", {"start_url": guarded("/live", "renamed"), "render": "live"}, next=taught)
    away = Reply(status=302, headers={"Location": other_site.put("/away", pages.page(pages.chunk(3)))})
    save("own_away", {"start_url": site.put("/away", away)})
    save("own_away_live", {"start_url": site.url("/away"), "render": "live"})
    save("stranger", {"start_url": site.put("/open", pages.page(pages.chunk(4)))})
    done = await crawl(wrapper="own_*,stranger", settings={"VEXSPIDER_ACCESS": "access.yaml", "JOBDIR": "job"})
    assert (done.alerts, len(done.items)) == ([], 35)
    assert found(done, _wrapper="own_layout") == found(done, _wrapper="own_live") == pages.BOOKS[:10]
    direct = {r.path for r in site.requests + other_site.requests if r.client_address[1] not in proxy.ports}
    assert direct == {"/open"}
    assert {r.headers["X-Key"] for r in site.requests if r.path in ("/look.css", "/picture")} == {"key-secret"}
    assert [(r.path, r.headers["Referer"]) for r in other_site.requests if r.headers["X-Key"]] == []
    assert ["secret" in str(r.headers) for r in site.requests if r.path == "/open"] == [False]
    assert None in [r.headers["Cookie"] for r in other_site.requests if r.path == "/away"]
    kept = [file for name in (".vexspider", "job") for file in (tmp_path / name).rglob("*") if file.is_file()]
    assert b"-secret" not in b"".join(file.read_bytes() for file in kept) + caplog.text.encode()


def test_learn_has_the_login_and_suggests_the_control(site, other_site, proxy, guarded, command):
    fields = [f"--field={name}={value}" for name, value in pages.BOOKS[1].items()]
    done = command("vexspider", "learn", "own_books", guarded("/books", "first"), *fields, "--access", "access.yaml")
    assert (done.returncode, "--next 'Next ›'" in done.stderr) == (0, True), done.stderr
    assert all(request.client_address[1] in proxy.ports for request in site.requests + other_site.requests)
    wrapper = Path("wrappers/own_books.yaml").read_text()
    assert ("secret" in wrapper, "navigation" in wrapper) == (False, False)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a: {cookies: {sid: hush}}", "say where"),
        ('a: {site: "http://a.example", headers: {X: "hush\\r\\nY: 1"}}', "headers.X: should be one line"),
        ("a: {proxy: 'me:hush@nowhere'}", "proxy: should be an http"),
        ("a: {hush", "not valid YAML"),
        ("a: {site: 'http://a.example', state: gone.json}", "cannot read"),
        ("a: {verify: false}", "say whose certificate"),
        ("a: {site: 'https://a.example', verify: gone.pem}", "there is no such file"),
        ("a: {site: 'https://a.example', verify: access.yaml}", "no certificate in PEM form"),
        ("a: {site: 'https://a.example', verify: [hush]}", "verify: should be true, false, or the file"),
        ("", "should map"),
    ],
)
def test_a_bad_access_file_is_refused_without_its_secrets(tmp_path, content, message):
    (tmp_path / "access.yaml").write_text(content)
    with pytest.raises(VexspiderError, match=message) as refusal:
        Logins(tmp_path / "access.yaml")
    assert "hush" not in str(refusal.value)
