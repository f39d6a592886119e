"""One source, crawled night after night, while things happen to it."""

import json
import re

from pytest_twisted import ensureDeferred

from tests.crawl import shop
from tests.site import Reply


@ensureDeferred
async def test_a_source_through_its_bad_nights(site, other_site, menu, store, crawl, command, caplog, tmp_path):
    caplog.set_level("DEBUG")
    url = site.url("/teas")
    store.save("teas", menu.model_copy(update={"start_url": url}))
    sent = other_site.inbox("/hook/s3cret")
    alerts = other_site.url("/hook/s3cret").replace("http", "json")

    async def night(*replies):
        """The site gives the replies in turn, and keeps to the last. Gives the exit code, items and our log lines."""
        queue = list(replies)
        site.put("/teas", lambda _: queue.pop(0) if len(queue) > 1 else queue[0])
        feeds = {"teas.json": {"format": "json", "overwrite": True}}
        settings = {"FEEDS": feeds, "VEXSPIDER_ALERTS": alerts, "VEXSPIDER_EVIDENCE_BYTES": 5_000_000}
        done = await crawl(wrapper="teas", settings=settings)
        assert "s3cret" not in caplog.text
        logged = "\n".join(f"[{each.name}] {each.levelname}: {each.getMessage()}" for each in caplog.records)
        lines = re.findall(r"\[vexspider\] (INFO: (?!Stored).*)|\] ((?:WARNING|ERROR): .*)", logged)
        log = "\n".join(map("".join, lines)).replace(url, "URL")
        return done.exit_code, json.loads((tmp_path / "teas.json").read_bytes()), log

    healthy = 0, shop.items(url, shop.MENU), "INFO: summary of teas: ok; records: 6; pages: 1 ok"
    assert await night(shop.listing(shop.MENU)) == healthy

    assert await night(shop.no_results()) == (
        0,
        [],
        "WARNING: wrapper teas is degraded: records: none, usually 6\n"
        "INFO: summary of teas: degraded; records: 0; pages: 1 empty",
    )

    # It outlasts Scrapy's own three tries.
    code, items, log = await night(*[Reply("<h1>Back in a moment</h1>", 503)] * 3, shop.listing(shop.MENU))
    assert (code, items) == healthy[:2]
    assert re.fullmatch(f"INFO: wrapper teas has recovered: .*\n{healthy[2]}", log)

    code, items, log = await night(shop.BLOCKED)
    assert (code, items) == (4, [])
    assert re.fullmatch(
        "ERROR: wrapper teas is broken: URL: .*block.*\n"
        "INFO: no repair for teas: .*block.*\n"
        "INFO: summary of teas: broken; records: 0; pages: 1 broken",
        log,
    )
    before = store.path("teas").read_bytes()
    refused = command("vexspider", "repair", "teas", url, "--json")
    assert (refused.returncode, json.loads(refused.stdout)["repaired"]) == (4, False)

    code, items, log = await night(shop.redesigned())
    assert (code, items, store.path("teas").read_bytes()) == (4, [], before)
    assert re.fullmatch(
        "ERROR: wrapper teas is broken, as it has been since .* UTC: URL: .*\n"
        r"INFO: a repair is proposed for teas \(it reads 6 records\): vexspider repair teas URL\n"
        "INFO: summary of teas: broken; records: 0; pages: 1 broken",
        log,
    )
    evidence = tmp_path / ".vexspider" / "evidence" / "teas"
    assert (evidence / "failing.html").read_text("utf-8-sig") == shop.redesigned()
    health = command("vexspider", "health", "teas", "--json", "--html", "report.html")
    assert (health.returncode, json.loads(health.stdout)["status"]) == (4, "broken")
    assert (tmp_path / "report.html").read_text("utf-8").count("data:image/png;base64,iVBOR") == 2

    repaired = json.loads(command("vexspider", "repair", "teas", url, "--json").stdout)
    assert (repaired["repaired"], repaired["revision"], repaired["status"]) == (True, 2, "ok")

    code, items, log = await night(shop.redesigned())
    assert (code, items) == healthy[:2]
    assert re.fullmatch(f"INFO: wrapper teas has recovered: .*\n{healthy[2]}", log)
    assert [(message["type"], message["title"]) for message in map(json.loads, sent)] == [
        ("warning", "vexspider: wrapper teas is degraded"),
        ("success", "vexspider: wrapper teas has recovered"),
        ("failure", "vexspider: wrapper teas is broken"),
        ("success", "vexspider: wrapper teas has recovered"),
    ]

    assert store.load("teas").layouts[0] == menu.layouts[0]
    assert command("vexspider", "rollback", "teas").returncode == 0
    assert store.path("teas").read_bytes() == before
