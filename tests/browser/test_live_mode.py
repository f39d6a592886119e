import time

import pytest

from tests.site import Reply, Site
from vexspider.browser import Renderer, live
from vexspider.errors import PageError

ADD = "const add = text => document.body.insertAdjacentHTML('beforeend', `<li>${text}</li>`);"


def records(layer):
    return [layer.element_text(element) for element, tag in enumerate(layer.tags) if tag == "li"]


def after(seconds, reply):
    return lambda _: time.sleep(seconds) or reply


@pytest.fixture
def run(site, background, renderer):
    def run(script, body="<p>Loading</p>"):
        url = site.put("/", f"<body>{body}<script>{ADD} {script}</script>")
        return background.run(renderer.run_live(url, records))

    return run


def test_records_that_are_still_on_their_way_are_waited_for(site, run, monkeypatch):
    monkeypatch.setattr(live, "PATIENCE", 0.6)
    site.put("/data", after(1.5, Reply("late")))
    layer = run("fetch('/data').then(reply => reply.text()).then(add)")
    assert records(layer) == ["late"]
    assert not layer.scripts_pending


def test_records_are_taken_once_they_stop_growing(run):
    assert records(run("for (let n = 0; n < 12; n++) setTimeout(add, n * 100, n)")) == [str(n) for n in range(12)]


def test_a_busy_network_and_a_ticking_clock_are_not_waited_for(site, run, never):
    site.put("/endless", never)
    script = """add('one'); fetch('/endless'); setTimeout(add, 12000, 'waited too long');
        setInterval(() => document.querySelector('p').textContent = Date.now(), 50)"""
    assert records(run(script, "<p></p><img src=/endless>")) == ["one"]


def test_a_late_stylesheet_is_waited_for(site, run):
    site.put("/site.css", after(1.5, Reply(".ad { display: none }", content_type="text/css")))
    script = "document.head.innerHTML = '<link rel=stylesheet href=/site.css>'"
    assert records(run(script, "<li>kept</li><li class=ad>advert</li>")) == ["kept"]


def test_an_idle_page_with_no_records_is_taken_as_it_is(run, monkeypatch):
    monkeypatch.setattr(live, "PATIENCE", 0.3)
    assert run("document.body.innerHTML = 'No results'").text == "No results"


def test_a_script_may_send_the_page_elsewhere(site, run):
    target = site.put("/results", "<li>there</li>")
    layer = run("setTimeout(() => location = '/results', 200)")
    assert (layer.url, records(layer)) == (target, ["there"])


def test_scripts_fill_shadow_roots_and_other_origins_frames(other_site, run):
    inner = other_site.put("/", f"<body><script>{ADD} add('framed')</script>")
    script = "document.querySelector('div').attachShadow({mode: 'open'}).innerHTML = '<li>shadowed</li>'"
    assert records(run(script, f"<div></div><iframe src={inner}></iframe>")) == ["shadowed", "framed"]


def test_what_a_page_redefines_does_not_reach_the_capture(other_site, run):
    tamper = "URL = JSON = Map = null; Array.prototype.toJSON = Element.prototype.getBoundingClientRect = () => 'no';"
    inner = other_site.put("/", f"<li><a href=/b>framed</a></li><script>{tamper}</script>")
    nested = other_site.put("/outer", f"<iframe src={inner}></iframe>").replace("127.0.0.1", "localhost")
    layer = run(tamper, f"<li><a href=/a>own</a></li><iframe srcdoc='<iframe src={nested}></iframe>'></iframe>")
    assert (records(layer), list(layer.hrefs.values())[1]) == (["own", "framed"], other_site.url("/b"))


def test_a_page_that_forwards_is_followed_and_has_the_status_of_where_it_ends(site, run, monkeypatch):
    monkeypatch.setattr(live, "STEADY", 0)
    target = site.put("/there", Reply("<li>there</li>", 404))
    layer = run("", "<meta http-equiv=refresh content='1; url=/there'><li>here</li>")
    assert (layer.url, layer.status, records(layer)) == (target, 404, ["there"])


def test_a_stylesheet_that_never_ends_is_asked_for_again_and_then_named(site, background, never):
    sheet = site.put("/site.css", never)

    async def load():
        async with Renderer(timeout=4) as renderer:
            return await renderer.run_live(site.put("/", f"<li>one<link rel=stylesheet href={sheet}><li>two"), records)

    layer = background.run(load())
    assert (records(layer), layer.missing_stylesheets, site.hits("/site.css")) == (["one", "two"], [sheet], 2)


def test_the_browsers_own_error_page_is_not_taken_for_the_page(run):
    closed = Site()
    closed.close()
    with pytest.raises(PageError, match="ERR_CONNECTION_REFUSED"):
        run(f"location = '{closed.url()}'")
