"""Every entry reads in worker processes, which are killed at the time limit and never left behind."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests import in_process
from tests.reader import shop, slow_reading
from vexspider import Reader, Store
from vexspider.errors import PageError, RefusedError
from vexspider.layer import Layer
from vexspider.learn.example import examples_from
from vexspider.learn.induce import learn
from vexspider.limits import Limits
from vexspider.reader import pool, reading, worker
from vexspider.wrapper.model import Wrapper

TOO_SLOW = "/slow is refused: reading it takes more than 1 seconds (VEXSPIDER_MAX_EXTRACTION_SECONDS)"


@pytest.fixture(scope="module")
def layer(render):
    return render(shop.listing())


@pytest.fixture(scope="module")
def books(layer):
    return learn(Wrapper(), layer, examples_from(shop.EXAMPLE, {}))


@pytest.fixture(autouse=True)
def some_pages_are_slow(monkeypatch):
    monkeypatch.setattr(worker, "_read_sent", slow_reading.read_sent)


@pytest.fixture
def new_workers():
    """Gives the worker processes that the test has started, and that still run."""
    before = set(psutil.Process().children())
    return lambda: [each for each in set(psutil.Process().children()) - before if is_worker(each)]


def is_worker(process):
    try:
        return "popen_loky" in " ".join(process.cmdline())
    except psutil.NoSuchProcess:
        return False


def at(path, layer):
    return Layer(json.loads(layer.to_json()) | {"url": f"http://127.0.0.1{path}"})


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_worker_that_dies_costs_one_more_try(books, layer, new_workers, monkeypatch):
    monkeypatch.setattr(reading, "read", None)  # this process cannot read now
    own = pool.ReadingPool(1)
    with own.running(), ThreadPoolExecutor(3) as threads:
        found = [own.read(books, layer, Limits())]
        (process,) = new_workers()
        process.kill()
        found += threads.map(lambda _: own.read(books, layer, Limits()), range(3))
        assert [each.records for each in found] == [shop.books()] * 4
        with pytest.raises(RefusedError, match="two processes have died"):
            own.read(books, at("/fatal", layer), Limits())
    assert not new_workers()


def test_a_frozen_worker_is_killed_at_the_limit(books, layer, new_workers):
    own = pool.ReadingPool(1)
    with own.running():
        own.read(books, layer, Limits())
        (process,) = new_workers()
        process.suspend()
        large = Layer(json.loads(layer.to_json()) | {"title": "more than a pipe holds " * 10_000})
        with pytest.raises(RefusedError, match="VEXSPIDER_MAX_EXTRACTION_SECONDS"):
            own.read(books, large, Limits(extraction_seconds=1))
        assert not process.is_running()


def test_a_slow_page_holds_up_neither_the_others_nor_the_end(books, layer, new_workers):
    own = pool.ReadingPool(2)
    with ThreadPoolExecutor(1) as thread, own.running():
        slow = thread.submit(own.read, books, at("/slow", layer), Limits())
        until(lambda: not own._idle)
        assert own.read(books, layer, Limits()).records == shop.books()
        assert len(new_workers()) == 2
    assert isinstance(slow.exception(), PageError)
    assert not new_workers()


def test_where_no_process_starts_pages_are_read_with_one_warning(books, layer, monkeypatch, caplog):
    def refuse(*_, **__):
        raise NotImplementedError("no semaphores")

    monkeypatch.setattr(worker, "ProcessPoolExecutor", refuse)
    own = pool.ReadingPool(2)
    with own.running():
        assert [own.read(books, layer, Limits()).records for _ in range(2)] == [shop.books()] * 2
    (warning,) = caplog.messages
    assert "VEXSPIDER_MAX_EXTRACTION_SECONDS does not hold: no semaphores" in warning


def test_the_limit_holds_in_the_python_api(books, site, monkeypatch):
    monkeypatch.setenv("VEXSPIDER_MAX_EXTRACTION_SECONDS", "1")
    with Reader() as reader:
        with pytest.raises(RefusedError) as refusal:
            reader.read(books, site.put("/slow", shop.listing()))
        assert TOO_SLOW in str(refusal.value)
        monkeypatch.delenv("VEXSPIDER_MAX_EXTRACTION_SECONDS")
        assert reader.read(books, site.put("/", shop.listing())).records == shop.books()


@pytest.mark.parametrize("command", ["extract", "verify"])
def test_the_limit_holds_in_a_command(books, site, tmp_path, warm, command):
    Store(tmp_path / "wrappers").save("books", books)
    done = in_process.run(
        tmp_path, command, "books", site.put("/slow", shop.listing()), VEXSPIDER_MAX_EXTRACTION_SECONDS="1"
    )
    assert done.returncode == 1
    assert TOO_SLOW in done.stderr


SCRIPT = """
import multiprocessing, os, psutil, vexspider

def count():
    with vexspider.Reader() as reader:
        return len(reader.read(vexspider.Store().load("books"), "page.html").records)

print("read", count())
print("workers", sum("popen_loky" in " ".join(each.cmdline()) for each in psutil.Process().children()))
with multiprocessing.get_context("fork").Pool(1) as daemons:
    print("read", daemons.apply(count))
"""


def test_a_script_needs_no_guard_and_no_file_of_its_folder_is_run(books, tmp_path):
    (folder := tmp_path / "data").mkdir()
    Store(folder / "wrappers").save("books", books)
    (folder / "page.html").write_text(shop.listing())
    (folder / "signal.py").write_text("print('imported')")
    (tmp_path / "script.py").write_text(SCRIPT)
    # The output ends only when every process that has inherited it has ended.
    done = subprocess.run([sys.executable, "../script.py"], cwd=folder, capture_output=True, text=True, timeout=120)
    assert done.stdout.splitlines() == ["read 6", "workers 0", "read 6"]
    (warning,) = done.stderr.splitlines()
    assert "does not hold" in warning


SLOW_TO_FREE = """
import threading, time
from multiprocessing.connection import Connection
from importlib import import_module
from vexspider.reader.worker import Worker

synchronize = import_module("loky.backend.synchronize")

def unlink(name, unlink=synchronize.sem_unlink):
    unlink(name)
    time.sleep(0.2 * threading.current_thread().daemon)

def close(connection, close=Connection.close):
    time.sleep(0.1 * threading.current_thread().daemon)
    close(connection)

synchronize.sem_unlink, Connection.close = unlink, close
worker = Worker()
while worker.is_starting:
    time.sleep(0.01)
worker.kill()
time.sleep(0.15)
"""


def test_an_exit_soon_after_a_kill_warns_of_no_leaked_semaphore():
    done = subprocess.run([sys.executable, "-c", SLOW_TO_FREE], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
