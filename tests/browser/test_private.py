"""Where a page may lead."""

import pytest

from tests.public import play_public
from tests.site import Reply
from vexspider.browser import Download, Renderer, private
from vexspider.errors import PageError, RefusedError

NAMES = {"shop.example": ["8.8.8.8"], "intranet": ["10.0.0.5"], "both.example": ["8.8.8.8", "10.0.0.5"]}


async def look_up(host):
    if host not in NAMES:
        raise OSError
    return NAMES[host]


@pytest.mark.parametrize(
    ("page", "target", "allowed"),
    [
        ("https://shop.example/", "http://8.8.4.4/", True),
        ("https://shop.example/", "http://unknown.example/", True),
        ("https://shop.example/", "http://intranet/", False),
        ("https://shop.example/", "http://both.example/", False),
        ("https://shop.example/", "http://100.64.0.1/", False),
        ("https://shop.example/", "http://169.254.1.1/", False),
        ("https://shop.example/", "http://0.0.0.0/", False),
        ("https://shop.example/", "http://0x7f.1/", False),
        ("https://shop.example/", "http://2130706433/", False),
        ("https://shop.example/", "http://shop.example@127.0.0.1/", False),
        ("https://shop.example/", "http://8.8.8.8\\@127.0.0.1/", False),
        ("https://shop.example/", "http://[::1]/", False),
        ("https://shop.example/", "http://[::ffff:10.0.0.5]/", False),
        ("https://shop.example/", "ftp://8.8.8.8/", False),
        ("https://shop.example/", "file:///saved/b.html", False),
        ("http://unknown.example/", "http://intranet/", False),
        ("http://both.example/", "http://intranet/", False),
        ("http://intranet/", "https://shop.example/", True),
        ("http://intranet/", "http://[fd00::1]/", True),
        ("http://intranet/", "http://127.0.0.1/", False),
        ("http://127.0.0.1/", "http://intranet/", True),
        ("http://127.0.0.1/", "http://169.254.1.1/", False),
        ("http://127.0.0.1/", "file:///saved/b.html", False),
        ("file:///saved/a.html", "https://shop.example/", True),
        ("file:///saved/a.html", "http://intranet/", False),
        ("file:///saved/a.html", "file:///saved/more/b.HTM?x#y", True),
        ("file:///saved/a.html", "file:///saved/notes.txt", False),
        ("file:///saved/a.html", "file:///saved/%2e%2e/b.html", False),
        ("file:///saved/a.html", "file://host/saved/b.html", False),
    ],
)
def test_the_decision(background, page, target, allowed):
    try:
        background.run(private.Network(look_up).check_step(page, target))
    except RefusedError:
        assert not allowed
    else:
        assert allowed


@pytest.fixture
def public(site, monkeypatch):
    play_public(monkeypatch)
    return lambda path, page: site.put(path, page).replace("127.0.0.1", "localhost")


@pytest.fixture
def own(background):
    renderer = Renderer()
    yield renderer
    background.run(renderer.close())


def test_a_public_page_fetches_nothing_private_in_any_way(public, other_site, background, own):
    inner = other_site.put("/inner", "<p>secret")
    sheet = public("/site.css", Reply(".ad { display: none }", content_type="text/css"))
    away = public("/away", Reply(status=302, headers={"Location": inner}))
    html = f"""<link rel=stylesheet href={sheet}><link rel=stylesheet href={inner}><p>shown<p class=ad>advert</p>
        <img src={inner}><img src={away}><iframe src={inner}></iframe><iframe src={away}></iframe>
        <script>fetch("{inner}"); new WebSocket("{inner.replace("http", "ws")}"); open("{inner}");
        navigator.sendBeacon("{inner}"); new Worker(URL.createObjectURL(new Blob(["fetch('{inner}')"])))</script>"""
    url = public("/page", html)
    laid_out = background.run(own.lay_out(background.run(own.download(url))))
    live = background.run(own.run_live(url, lambda layer: layer.texts))
    assert (laid_out.text, live.text, other_site.requests) == ("shown", "shown", [])

    with pytest.raises(RefusedError, match=f"{inner} is refused: {away} may not lead to a private address"):
        background.run(own.download(away))
    with pytest.raises(PageError, match="out of reach"):
        background.run(own.run_live(away, bool))
    assert other_site.requests == []


def test_a_name_that_turns_private_on_connecting_gets_no_request(site, background, own, monkeypatch):
    play_public(monkeypatch, on_connecting=False)
    with pytest.raises(PageError, match="localhost is a private address"):
        background.run(own.run_live(site.put("/page", "<p>secret").replace("127.0.0.1", "localhost"), bool))
    assert site.requests == []


@pytest.mark.parametrize("mode", ["layout", "live"])
def test_a_frame_shows_no_local_file_but_a_saved_pages_own(site, tmp_path, background, renderer, mode):
    (tmp_path / "saved").mkdir()
    files = {"saved/part.html": "own", "saved/notes.txt": "secret", "other.html": "secret"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    html = "<p>page</p>" + "".join(f"<iframe src={(tmp_path / name).as_uri()}></iframe>" for name in files)
    (saved := tmp_path / "saved" / "page.html").write_text(html)

    def text(url):
        reading = renderer.run_live(url, lambda layer: layer.texts) if mode == "live" else None
        return background.run(reading or renderer.lay_out(Download(url, html))).text.split()

    assert (text(site.put("/page", html)), text(saved.as_uri())) == (["page"], ["page", "own"])
