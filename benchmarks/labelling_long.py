"""The labeller on lists of 400 and 1,000 records, from its command to a real browser.

It must open within ten seconds, and answer the naming of a value in the last record within one.
"""

import signal
import subprocess
import sys
import tempfile
import time
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.labelling import STOPWATCH
from tests.labeller import shop
from tests.labeller.hand import Hand
from tests.site import Site
from vexspider.browser.chromium import find_chromium

COUNTS = (400, 1000)
OPENS, ANSWERS = 10.0, 1.0  # seconds


def measure(browser: Browser, site: Site, count: int) -> bool:
    papers = shop.papers([f"{shop.TOPICS[number % 7]} {number}" for number in range(count)])
    url, last = site.put("/list", shop.listing(map(shop.item, papers, range(count)))), papers[-1]
    values = {"title": last["title"], "price": last["price"], "venue": last["year"], "authors": last["authors"][0]}
    command = [sys.executable, "-m", "vexspider", "label", "papers", url, "--no-open"]
    started = time.monotonic()
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process,
    ):
        try:
            hand = Hand(browser, process.stdout.readline().strip())
            opened = time.monotonic() - started
            hand.page.evaluate(STOPWATCH)
            hand.press("Start from nothing")
            for name, text in values.items():
                hand.page.locator(".spot", has_text=text).last.click()
                hand.page.locator("#choices :checked").wait_for()
                hand.page.keyboard.type(f"{name}\n")
                hand.wait()
            started = time.monotonic()
            hand.wait_for_review()
            whole, records = time.monotonic() - started, hand.records
            answers = [step / 1000 for step in hand.page.evaluate("steps")[1:]]
            hand.page.close()
        finally:
            process.send_signal(signal.SIGINT)
    is_right = all(
        record[name] == paper[name]
        for record, paper in zip(records, papers, strict=True)
        for name in ("title", "authors")
    )
    print(
        f"{count} records, {'all right' if is_right else 'WRONG'}: opens in {opened:.1f} s (target {OPENS:g});",
        f"a click is answered in {median(answers):.2f} s, at worst {max(answers):.2f} (target {ANSWERS:g});",
        f"all records and doubts follow in {whole:.1f} s",
    )
    return is_right and opened <= OPENS and max(answers) <= ANSWERS


def main() -> int:
    site = Site()
    try:
        with sync_playwright() as playwright, playwright.chromium.launch(executable_path=find_chromium()) as browser:
            met = [measure(browser, site, count) for count in COUNTS]
    finally:
        site.close()
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
