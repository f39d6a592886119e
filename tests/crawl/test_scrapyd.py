"""This project on a real Scrapyd, deployed and scheduled as docs/schedule.md says."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from tests.crawl import shop
from tests.crawl.conftest import PROJECT
from vexspider.health.history.crawls import History
from vexspider.wrapper.revisions import Revisions
from vexspider.wrapper.store import Store

BIN = Path(sys.executable).parent


class Scrapyd:
    def __init__(self, folder):
        self.folder = folder
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        folder.mkdir()
        options = f"bind_address = 127.0.0.1\nhttp_port = {self.port}\nitems_dir = items\npoll_interval = 0.1\n"
        (folder / "scrapyd.conf").write_text(f"[scrapyd]\n{options}")
        with (folder / "scrapyd.log").open("w") as log:
            self.process = psutil.Popen([BIN / "scrapyd", "--pidfile="], cwd=folder, stdout=log, stderr=log)

    def ask(self, path, **form):
        url, body = f"http://127.0.0.1:{self.port}/{path}", urlencode(form, doseq=True).encode() or None
        with build_opener(ProxyHandler({})).open(url, body, timeout=60) as answer:
            return answer.read()

    def wait_for(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert self.process.poll() is None and time.monotonic() < deadline, self.log()
            time.sleep(0.1)

    def log(self):
        return "".join(file.read_text("utf-8") for file in self.folder.rglob("*.log"))

    def crawl(self, **arguments):
        job = json.loads(self.ask("schedule.json", project="vexspider", spider="source", **arguments))["jobid"]
        self.wait_for(lambda: json.loads(self.ask(f"status.json?job={job}"))["currstate"] == "finished")
        assert not any(sign in self.log() for sign in ("Process died", " ERROR: ", "Traceback")), self.log()
        return list(map(json.loads, self.ask(f"items/vexspider/source/{job}.jl").splitlines()))


@pytest.fixture
def scrapyd(tmp_path):
    scrapyd = Scrapyd(tmp_path / "server")
    try:
        scrapyd.wait_for(lambda: "Site starting" in scrapyd.log())
        yield scrapyd
    finally:
        for process in (*scrapyd.process.children(recursive=True), scrapyd.process):
            process.kill()
        scrapyd.process.wait()


@pytest.fixture
def deploy(scrapyd, tmp_path):
    """From a copy of the project's own files, with a setting that shows which version crawls."""
    project = tmp_path / "project"
    shutil.copytree(PROJECT / "settings", project / "settings")
    for name in ("setup.py", "pyproject.toml"):
        shutil.copy(PROJECT / name, project)
    (project / "scrapy.cfg").write_text((PROJECT / "scrapy.cfg").read_text().replace(":6800", f":{scrapyd.port}"))

    def deploy(version):
        with (project / "settings" / "__init__.py").open("a") as settings:
            settings.write(f"USER_AGENT = 'version {version}'\nAUTOTHROTTLE_ENABLED = False\n")
        line, environment = [BIN / "scrapyd-deploy", "--version", version], os.environ | {"no_proxy": "127.0.0.1"}
        done = subprocess.run(line, cwd=project, env=environment, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        assert json.loads(done.stdout).get("spiders") == 1, done.stdout

    return deploy


def test_a_repaired_wrapper_its_revisions_and_the_history_outlive_a_redeploy(site, menu, scrapyd, deploy):
    store = Store(scrapyd.folder / "wrappers")
    store.save("teas", menu)
    url = site.put("/teas", shop.redesigned())

    deploy("1")
    assert scrapyd.crawl(wrapper="teas", url=url, setting="VEXSPIDER_REPAIR=apply") == shop.items(url, shop.MENU)
    assert {request.headers["User-Agent"] for request in site.requests} == {"version 1"}

    deploy("2")
    assert json.loads(scrapyd.ask("delversion.json", project="vexspider", version="1"))["status"] == "ok"
    assert scrapyd.crawl(wrapper="teas", url=url, setting="VEXSPIDER_REPAIR=off") == shop.items(url, shop.MENU)
    assert site.requests[-1].headers["User-Agent"] == "version 2"

    revisions = Revisions(store, "teas")
    assert (revisions.in_force(), revisions.restore(), store.load("teas")) == (2, 1, menu)
    history = History(str(scrapyd.folder / ".vexspider" / "history.sqlite"))
    (state,) = history.states()
    assert [crawl.status for crawl in history.crawls(state.series)] == ["ok", "ok"]
