"""How long a host is waited for."""

import pytest

from vexspider.crawl.politeness.hosts import Host, host_of, pause_asked

NOON = "Tue, 01 Jun 2021 12:00:00 GMT"


@pytest.mark.parametrize(
    ("status", "retry_after", "date", "seconds"),
    [
        (429, "20", "", 20),
        (503, " 1.5 ", "", 1.5),
        (503, "Tue, 01 Jun 2021 12:02:00 GMT", NOON, 120),
        (429, "Tuesday, 01-Jun-21 12:02:00 GMT", NOON, 120),
        (429, "Tue Jun  1 12:02:00 2021", NOON, 120),
        (503, NOON, "", 0),
        *((429, text, NOON, 0) for text in ("", "soon", "-5", "nan", "Tue, 99 Jun 2021 12:02:00 GMT")),
        *((503, text, NOON, None) for text in ("", "soon", "-5")),
        (200, "20", "", None),
        (403, "20", "", None),
    ],
)
def test_retry_after_is_in_seconds_or_a_date_by_the_servers_clock(status, retry_after, date, seconds):
    assert pause_asked(status, retry_after, date) == seconds


def test_a_host_is_known_whatever_the_scheme_and_login():
    urls = ["http://Shop.example/a", "https://me:pw@shop.example:443/", "http://shop.example:8080/", "file:///a.html"]
    assert list(map(host_of, urls)) == ["shop.example", "shop.example", "shop.example:8080", ""]


def test_pauses_in_a_row_double_until_the_host_is_given_up_for_a_while():
    host, now, waits = Host("shop", 600), 0, []
    while host.pause(0, now) and not host.refusal(now):
        waits.append(host.wait(now))
        now += waits[-1]
    assert (waits, host.refusal(now)) == ([1, 2, 4, 8, 16, 32], "shop still throttles the crawl after 6 pauses")
    assert host.refusal(now + 64) is None


def test_a_host_that_answers_between_its_pauses_is_never_given_up():
    host = Host("shop", 30)
    for now in range(0, 1000, 20):
        assert [host.pause(20, now + late) for late in (0, 0.1, 0.2)] == [True, False, False]
        assert host.refusal(now + 1) is None
        host.paused_until = now + 20
        host.answered(now + 20)


@pytest.mark.parametrize("asked", [[31], [float("inf")], [20, 20]])
def test_the_limit_is_on_all_waiting_since_the_last_page(asked):
    host = Host("shop", 30)
    for now, seconds in zip((0, 20), asked, strict=False):
        host.pause(seconds, now)
    host.answered(21)  # it was in flight
    assert "more than 30 seconds (VEXSPIDER_MAX_WAIT_SECONDS)" in host.refusal(21)


def test_a_crawl_delay_counts_from_the_last_request_and_has_the_same_limit():
    host = Host("shop", 30, delay=5, last_request=100)
    assert (host.wait(102), host.wait(106), host.refusal(102)) == (3, 0, None)
    assert "Crawl-delay" in Host("shop", 30, delay=31).refusal(0)
