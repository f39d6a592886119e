"""The rate of four workers against that of one, on a site that is slow to answer."""

import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from benchmarks import crawls, pages
from tests.redis_server import RedisServer
from tests.site import Reply, Site

KIND = "light"
LATENCY = 2.0  # seconds that the site takes for a page
AT_ONCE = 2  # requests of one worker
PAGES = 40  # for each worker
TARGET = 3.5


def rate(site: Site, redis: RedisServer, workers: int, folder: Path) -> float:
    """Pages a second, from when all workers have asked for a page until the last answer."""
    count, agents, begun = PAGES * workers, set(), []
    everyone = threading.Event()

    def slow(page: int):
        def reply(request) -> str:
            agents.add(request.headers["User-Agent"])
            if len(agents) == workers:
                everyone.set()
            everyone.wait(50)
            begun.append(time.monotonic())
            time.sleep(LATENCY)
            return pages.html(KIND, page)

        return reply

    urls = [site.put(f"/{KIND}/{page}", slow(page)) for page in range(1, count + 1)]
    (folder / "urls.txt").write_text("\n".join(urls))
    settings = crawls.SETTINGS | {"REDIS_URL": redis.url, "CONCURRENT_REQUESTS_PER_DOMAIN": AT_ONCE}
    line = [*crawls.VEXSPIDER, "crawl", KIND, "-a", "urls=urls.txt", "-a", f"run={workers}", "-L", "WARNING"]
    feeds = [folder / f"{workers}-{number}.jsonl" for number in range(workers)]
    options = ([*crawls.options(settings | {"USER_AGENT": feed.stem}), "-O", feed.name] for feed in feeds)
    processes = [subprocess.Popen([*line, *each], cwd=folder) for each in options]
    if {process.wait() for process in processes} != {0}:
        raise SystemExit("a worker failed")
    (folder / "items.jsonl").write_bytes(b"".join(feed.read_bytes() for feed in feeds))
    crawls.check_items(site.url(""), KIND, count, folder)
    return count / (max(begun) + LATENCY - min(begun))


def main() -> int:
    if not RedisServer.is_installed():
        raise SystemExit("Redis is not installed: there is no redis-server")
    site = Site()
    site.put(f"/{KIND}/0", pages.html(KIND, 0))
    site.put(f"/{KIND}.css", Reply(pages.stylesheet(KIND), content_type="text/css"))
    with RedisServer() as redis, tempfile.TemporaryDirectory() as scratch:
        crawls.teach(site.url(""), KIND, Path(scratch))
        one, four = (rate(site, redis, workers, Path(scratch)) for workers in (1, 4))
    site.close()
    print(f"one worker and four: {one:.2f} and {four:.2f} pages a second, {four / one:.2f} times (target {TARGET})")
    return int(four < TARGET * one)


if __name__ == "__main__":
    sys.exit(main())
