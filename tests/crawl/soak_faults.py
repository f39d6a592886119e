"""For `make soak`: the name keeps it out of an ordinary run."""

from itertools import cycle

from pytest_twisted import ensureDeferred

from tests.crawl import shop
from tests.crawl.faults import KINDS, drop
from tests.crawl.test_faults import by_page, errors, faults, listed  # noqa: F401

PAGES = 1000
UNREADABLE = {"/0555": drop, "/0777": "<script>for (;;);</script>"}


@ensureDeferred
async def test_a_fault_on_every_tenth_page_costs_no_record_and_repeats_none(site, crawl, faults):  # noqa: F811
    kinds, urls, expected = cycle(KINDS), [], []
    for number in range(PAGES):
        path = f"/{number:04}"
        teas = [tea | {"price": f"${number + 1}.{place}0"} for place, tea in enumerate(shop.TEAS)]
        if number % 10 == 9:
            urls.append(faults.put(next(kinds), path, teas))
        else:
            urls.append(site.put(path, UNREADABLE.get(path) or shop.listing(teas)))
        expected += shop.items(urls[-1], teas) if path not in UNREADABLE else []
    settings = {"DOWNLOAD_TIMEOUT": 15, "VEXSPIDER_COMPILE": 0}
    done = await crawl(wrapper="teas", urls=listed(urls), settings=settings)
    assert by_page(done.items) == expected
    # Playwright logs this when a browser dies inside one of scrapy-playwright's route callbacks.
    ours = [line for line in errors(done) if "Error occurred in event listener" not in line]
    assert sorted(line.split()[3] for line in ours) == [f"{site.url(path)}:" for path in UNREADABLE]
    assert not faults.waiting, sorted(faults.waiting)
