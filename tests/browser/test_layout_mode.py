import asyncio

import pytest

from tests.site import Reply
from vexspider.browser import Download, private, stylesheets, tab_settings

HIDING = Reply(".ad { display: none }", content_type="text/css", headers={"Cache-Control": "no-store"})
STYLED = "<link rel=stylesheet href=/site.css><p>kept</p><p class=ad>advert</p>"


def test_scripts_do_not_run_and_the_page_is_not_fetched_again(site, lay_out):
    html = "<p>plain</p><script>document.write('run')</script><img src=x onerror='document.body.remove()'>"
    assert lay_out(site.url("/page"), html).text == "plain"
    assert site.hits("/page") == 0


def test_a_meta_refresh_leads_nowhere(site, lay_out):
    site.put("/away", "<p>away")
    assert lay_out(site.url("/1"), "<meta http-equiv=refresh content='0; url=/away'><p>first").text == "first"
    assert lay_out(site.url("/2"), "<p>second").text == "second"
    assert site.hits("/away") == 0


@pytest.mark.parametrize(
    "head",
    [
        "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'\">",
        "<base href=/elsewhere/><style>p { display: none }</style>",
    ],
)
def test_nothing_of_one_page_reaches_the_next(site, lay_out, head):
    site.put("/site.css", HIDING)
    lay_out(site.url("/1"), f"{head}<p>first")
    layer = lay_out(site.url("/2"), STYLED.replace("/site.css", "site.css"))
    assert (layer.url, layer.text) == (site.url("/2"), "kept")


def test_each_page_has_its_own_doctype(site, lay_out):
    table = "<body style='font-size: 30px'><table><tr><td>x</table>"  # only a standards-mode table inherits its size
    sizes = [lay_out(site.url(), doctype + table).look(0).size for doctype in ("<!doctype html>", "") * 2]
    assert sizes == [30, 16, 30, 16]


def test_a_stylesheet_is_fetched_once_whatever_its_headers_say(site, background, renderer):
    site.put("/site.css", HIDING)

    async def pages(count):
        return await asyncio.gather(*(renderer.lay_out(Download(site.url(f"/{n}"), STYLED)) for n in range(count)))

    assert [layer.text for count in (1, 4) for layer in background.run(pages(count))] == ["kept"] * 5
    assert site.hits("/site.css") == 1


def test_a_stylesheet_may_come_from_another_origin(site, other_site, lay_out):
    assert lay_out(site.url(), STYLED.replace("/site.css", other_site.put("/site.css", HIDING))).text == "kept"


def test_a_stylesheet_that_failed_is_asked_for_again(site, lay_out):
    site.put("/site.css", Reply(status=503))
    unstyled = lay_out(site.url("/1"), STYLED)
    assert (unstyled.text, unstyled.missing_stylesheets) == ("kept advert", [site.url("/site.css")])
    site.put("/site.css", HIDING)
    assert lay_out(site.url("/2"), STYLED).text == "kept"


@pytest.mark.parametrize("encoding", ["utf-8", "windows-1252"])
def test_a_cached_stylesheet_keeps_its_characters(site, lay_out, encoding):
    css = ".é { display: none }".encode(encoding)
    site.put("/site.css", Reply(css, content_type=f"text/css; charset={encoding}"))
    assert [lay_out(site.url(), STYLED.replace("=ad", "=é")).text for _ in range(2)] == ["kept", "kept"]


def test_the_oldest_stylesheets_make_room(monkeypatch):
    monkeypatch.setattr(stylesheets, "CAPACITY", 10)
    sheets = stylesheets.Stylesheets()
    for url in "abc":
        sheets.put(url, [], "1234")
    assert [url for url in "abc" if sheets.get(url)] == ["b", "c"]


def test_an_image_that_never_ends_only_delays_the_page(site, lay_out, never, monkeypatch):
    monkeypatch.setitem(tab_settings.PATIENCE, "images", 200)
    site.put("/site.css", HIDING)
    site.put("/endless.png", never)
    assert lay_out(site.url("/1"), f"{STYLED}<img src=/endless.png>").text == "kept"
    assert lay_out(site.url("/2"), "<p>next").text == "next"


@pytest.mark.parametrize(("stalls", "text", "missing"), [(1, "kept", 0), (2, "kept advert", 1)])
def test_a_stylesheet_that_never_ends_is_asked_for_again_and_then_named(
    site, lay_out, never, monkeypatch, stalls, text, missing
):
    monkeypatch.setattr(tab_settings, "PATIENCE", {"images": 100, "stylesheets": 500})
    sheet = site.put("/site.css", lambda request: never(request) if site.hits("/site.css") <= stalls else HIDING)
    layer = lay_out(site.url(), f"{STYLED}<link rel=stylesheet href=/gone.css>")
    assert (layer.text, layer.missing_stylesheets, site.hits("/site.css")) == (text, [sheet] * missing, 2)


def test_the_viewport_decides_the_layout(render):
    html = "<style>@media (max-width: 500px) { b { display: none } }</style>any <b>wide</b>"
    assert [render(html, viewport=(width, 900)).text for width in (400, 1366)] == ["any", "any wide"]


def test_a_file_finds_the_files_beside_it(tmp_path, background, renderer):
    folder = tmp_path / "saved pagés"
    folder.mkdir()
    (folder / "site.css").write_text(HIDING.body)
    for name in ("one", "two"):
        page = folder / f"{name}.html"
        html = f"<meta charset=latin1>{STYLED.replace('/site.css', 'site.css')}<a href=x.html>café {name}</a>"
        page.write_bytes(html.encode("latin-1"))
        layer = background.run(renderer.lay_out(background.run(renderer.download(page.as_uri()))))
        assert (layer.url, layer.text) == (page.as_uri(), f"kept café {name}")
        assert list(layer.hrefs.values()) == [(folder / "x.html").as_uri()]


def test_an_address_may_have_a_fragment_or_a_password(site, lay_out):
    assert lay_out(site.url("/a#part"), "<p>one").text == "one"
    assert lay_out(site.url("/a#other"), "<p>two").text == "two"
    assert lay_out(site.url("/b").replace("//", "//ada:secret@"), "<p>three").text == "three"


def picture(width, height):
    svg = f"<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}'/>"
    return Reply(svg, content_type="image/svg+xml")


@pytest.mark.parametrize(
    ("image", "size", "fetched"),
    [
        ("width=80 height=40", [80, 40], 0),
        ("width=80 height=40 srcset='/a.svg 2x'", [80, 40], 0),
        ("width=80 height=40 style='width: 40px; height: auto'", [40, 20], 0),
        ("width=80 height=40 style='width: auto; height: auto'", [200, 100], 1),
        ("width=80", [80, 40], 1),
        ("", [200, 100], 1),
    ],
)
def test_an_image_is_fetched_only_for_its_size(site, lay_out, image, size, fetched):
    url = site.put("/a.svg", picture(200, 100))
    layer = lay_out(site.url(), f"<!doctype html><img src=/a.svg {image}>")
    assert (layer.texts, layer.token_boxes[0, 2:].tolist(), site.hits("/a.svg")) == ([url], size, fetched)
    assert layer.attributes[-1].get("srcset") == ("/a.svg 2x" if "srcset" in image else None)


def test_nothing_is_fetched_that_cannot_change_the_layer(site, lay_out):
    html = """<style>@font-face { font-family: f; src: url(/f.woff) } p { font-family: f; background: url(/b.png) }
    </style><link rel=preload as=script href=/s.js><p>text</p><video src=/v.mp4></video>
    <img src=/pixel.gif width=1 height=1><iframe src=/tracker style='display: none'></iframe>"""
    assert lay_out(site.url(), html).text == "text"
    assert [request.path for request in site.requests] == []


def test_a_page_that_is_looked_at_gets_its_images(site, background, renderer, lay_out):
    site.put("/a.svg", picture(80, 40))
    html = "<img src=/a.svg width=80 height=40>"

    async def look():
        async with renderer.laid_out(Download(site.url(), html)) as (_, page):
            return await page.locator("iframe").is_visible()

    lay_out(site.url(), html)
    assert (background.run(look()), site.hits("/a.svg")) == (True, 1)


def test_a_tab_is_replaced_after_its_share_of_pages(site, lay_out, monkeypatch, background, renderer):
    monkeypatch.setattr("vexspider.browser.pool.TAB_LIFE", 1)
    assert [lay_out(site.url(), f"<p>{n}").text for n in range(3)] == ["0", "1", "2"]
    assert not background.run(renderer.start()).contexts[0].pages


def test_a_private_page_gets_what_lies_on_its_network(site, other_site, lay_out, monkeypatch):
    # Without the permission that localhost gets, Chromium treats the second server as it would a private network.
    monkeypatch.setattr(private, "is_localhost", lambda _: False)
    sheet = other_site.put("/moved.css", Reply(status=302, headers={"Location": other_site.put("/site.css", HIDING)}))
    image = other_site.put("/a.svg", picture(200, 100))
    layer = lay_out(site.url(), f"{STYLED.replace('/site.css', sheet)}<img src={image}>")
    assert (layer.text, layer.token_boxes[-1, 2:].tolist()) == ("kept", [200, 100])
