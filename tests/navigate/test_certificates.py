"""A site whose certificate is signed by a CA that the system does not know."""

import ssl
from contextlib import closing
from pathlib import Path

import pytest
import trustme
from pytest_twisted import ensureDeferred

from tests.navigate import pages
from tests.navigate.test_lists import found
from tests.site import Reply, Site
from vexspider.browser import Download, Renderer
from vexspider.browser.access import Access
from vexspider.errors import RefusedError
from vexspider.reader.logins import Logins

STYLED = pages.page(pages.BOOKS[:6]) + "<link rel=stylesheet href=/look.css>"
VERIFY = {"strict": "", "lax": "verify: false", "ca": "verify: ca.pem", "wrong": "verify: other.pem"}


@pytest.fixture
def secure(store):
    """Its stylesheet hides the last book. The access file has a login for it, with each kind of `verify`."""
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path("ca.pem")
    trustme.CA().cert_pem.write_to_path("other.pem")
    with closing(Site(tls)) as site:
        site.put("/look.css", Reply(".book:last-child { display: none }", content_type="text/css"))
        site.put("/books", STYLED)
        login = "{0}_*: {{site: '{1}', headers: {{X-Key: {0}}}, cookies: {{sid: {0}}}, {2}}}"
        Path("access.yaml").write_text("\n".join(login.format(name, site.url(), how) for name, how in VERIFY.items()))
        yield site


def logins_sent(site):
    return {(request.headers["X-Key"], request.headers["Cookie"]) for request in site.requests} - {(None, None)}


@ensureDeferred
async def test_a_login_goes_only_to_a_server_that_is_verified_and_the_browser_trusts_alike(secure, crawl, save):
    for name in (*VERIFY, "open"):
        for mode in ("layout", "live"):
            html = STYLED.replace("look.css", f"look.css?{name}")  # tabs share the stylesheets that they have fetched
            save(f"{name}_{mode}", {"start_url": secure.put(f"/{name}", html), "render": mode})
    done = await crawl(wrapper="*_layout,*_live", settings={"VEXSPIDER_ACCESS": "access.yaml"})
    trusted = [f"{name}_{mode}" for name in ("lax", "ca", "open") for mode in ("layout", "live")]
    assert {item["_wrapper"] for item in done.items} == set(trusted)
    assert [found(done, _wrapper=name) for name in trusted] == [pages.BOOKS[:5]] * 6
    assert logins_sent(secure) == {("lax", "sid=lax"), ("ca", "sid=ca")}
    refusals = [line for line in done.alerts if line.startswith("ERROR cannot reach")]
    assert ["`verify: false`" in line for line in refusals] == [True] * 4
    assert "retry/count" not in done.stats
    assert (secure.hits("/ca"), [line for line in done.alerts if "ca_" in line or "/ca" in line]) == (2, [])


def test_the_commands_verify_unless_the_access_file_says_otherwise(secure, background):
    async def fetch(name):
        async with Renderer(access=Logins("access.yaml").of(name)) as renderer:
            return (await renderer.download(secure.url("/books"))).status

    assert background.run(fetch("ca_books")) == 200
    with pytest.raises(RefusedError, match=r"certificate cannot be verified.*`verify: false`"):
        background.run(fetch("strict_books"))
    assert logins_sent(secure) == {("ca", "sid=ca")}


def test_a_stylesheet_that_is_not_trusted_is_named(secure, site, background, renderer):
    page = Download(site.url(), f"<link rel=stylesheet href={secure.url('/look.css')}>")
    assert background.run(renderer.lay_out(page)).missing_stylesheets == [secure.url("/look.css")]


def test_only_a_login_or_the_access_file_overrules_what_scrapy_does():
    origin = "https://a.example"
    for others in (False, True):
        login = Access(origins=(origin,), headers={"X-Key": "k"}, verify_others=others)
        assert (login.trust(f"{origin}/x"), login.trust(f"{origin}:8443/x")) == (True, others)
        assert Access(origins=(origin,), verify_others=others).trust(origin) == others
        assert Access(origins=(origin,), verify=False, verify_others=others).trust(origin) is False
