import asyncio
import os

import pytest
from playwright.async_api import async_playwright

from tests.site import Reply, Site
from vexspider.browser import USER_AGENT, Download, Renderer
from vexspider.browser.chromium import driver_failure, find_chromium
from vexspider.errors import BrowserError, PageError


def test_a_download_follows_redirects_and_keeps_an_error_page(site, background, renderer):
    target = site.put("/new", Reply("<p>fermé".encode("latin-1"), 403, "text/html; charset=latin-1"))
    start = site.put("/old", Reply(status=302, headers={"Location": target}))
    assert background.run(renderer.download(start)) == Download(target, "<p>fermé", 403, encoding="cp1252")
    assert site.requests[0].headers["User-Agent"] == USER_AGENT


def test_what_cannot_be_downloaded_is_named_in_one_line(site, tmp_path, background, renderer):
    closed = Site()
    closed.close()
    for url, cause in [
        (closed.url(), "cannot reach .*Connect call failed"),
        (site.put("/data", Reply("{}", content_type="application/json")), "not an HTML page"),
        ((tmp_path / "gone.html").as_uri(), "cannot read .*gone.html"),
    ]:
        with pytest.raises(PageError, match=cause) as caught:
            background.run(renderer.download(url))
        assert "\n" not in str(caught.value)


def test_a_script_that_loops_costs_only_its_own_page(site, background):
    async def run():
        async with Renderer(tabs=1, timeout=4) as renderer:
            with pytest.raises(PageError, match="no answer in 4 seconds"):
                await renderer.run_live(site.put("/", "<script>for (;;);</script>"), bool)
            return await renderer.lay_out(Download(site.url("/next"), "<p>next"))

    assert background.run(run()).text == "next"


def test_a_page_is_not_lost_to_a_browser_that_still_answers_as_it_shuts_down(site, background, never):
    site.put("/tea.png", lambda request: never(request) if site.hits("/tea.png") == 1 else "")

    async def run():
        async with Renderer() as renderer:
            browser = await renderer.start()
            page = asyncio.create_task(renderer.lay_out(Download(site.url(), "<p>tea<img src=/tea.png>")))
            while not (site.hits("/tea.png") or page.done()):
                await asyncio.sleep(0.01)
            await browser.contexts[0].close()
            await asyncio.sleep(0.3)
            await browser.close()
            return (await page).text, renderer.restarts

    assert background.run(run()) == ("tea", 1)


def test_a_setting_comes_before_the_environment_and_that_before_path(tmp_path, monkeypatch):
    for name in ("chromium", "from-environment", "from-setting"):
        (tmp_path / name).touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("VEXSPIDER_CHROMIUM", raising=False)
    assert find_chromium() == str(tmp_path / "chromium")
    monkeypatch.setenv("VEXSPIDER_CHROMIUM", "from-environment")
    assert find_chromium() == str(tmp_path / "from-environment")
    assert find_chromium("from-setting") == str(tmp_path / "from-setting")


def test_a_program_that_is_no_browser_is_reported(background):
    with pytest.raises(BrowserError, match=r"does not start.*playwright install"):
        background.run(Renderer(chromium="false").start())


@pytest.mark.parametrize(("user", "sandboxed"), [(1000, [True, False]), (0, [False])])
def test_the_sandbox_is_tried_first_for_all_but_root(tmp_path, background, monkeypatch, caplog, user, sandboxed):
    """The program stands for a system that does not allow it."""
    program, calls = tmp_path / "chromium", tmp_path / "calls"
    real = background.run(real_program())
    program.write_text(f'#!/bin/sh\necho "$*" >>{calls}\ncase "$*" in *--no-sandbox*) exec {real} "$@";; esac\nexit 1')
    program.chmod(0o755)
    monkeypatch.setattr(os, "geteuid", lambda: user)

    async def text():
        async with Renderer(chromium=str(program)) as renderer:
            return (await renderer.lay_out(Download("http://127.0.0.1/", "<p>shown"))).text

    assert background.run(text()) == "shown"
    assert ["--no-sandbox" not in line for line in calls.read_text().splitlines()] == sandboxed
    assert ("sandbox does not work" in caplog.text) == bool(user)


async def real_program():
    async with async_playwright() as driver:
        return find_chromium() or driver.chromium.executable_path


def test_playwright_still_has_the_private_future_that_a_killed_driver_fails(background):
    async def is_there():
        async with (manager := async_playwright()):
            return asyncio.isfuture(driver_failure(manager))

    assert background.run(is_there())
