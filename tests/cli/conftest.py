import json
import os
import shutil
import subprocess
import sys

import pytest

from tests import in_process
from tests.reader import shop


def run_in(folder, *arguments, **environment):
    command = [sys.executable, "-m", "vexspider", *map(str, arguments)]
    done = subprocess.run(
        command, cwd=folder, env=os.environ | environment, capture_output=True, encoding="utf-8", timeout=120
    )
    return with_rows(done)


def with_rows(done):
    assert "Traceback" not in done.stderr, done.stderr
    done.rows = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
    return done


@pytest.fixture
def vexspider(tmp_path, warm):
    """Runs the command in the test's own folder, and in this process. `run_in` gives it one of its own."""
    return lambda *arguments: with_rows(in_process.run(tmp_path, *arguments))


@pytest.fixture(scope="session")
def taught(tmp_path_factory, workers):
    folder = tmp_path_factory.mktemp("taught")
    (folder / "page.html").write_text(shop.listing())
    (folder / "example.json").write_text(json.dumps(shop.EXAMPLE))
    done = in_process.run(folder, "learn", "books", "page.html", "--example", "example.json")
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture
def books(taught, tmp_path):
    """Puts page.html, example.json and the wrapper learned from them in the test's folder. Gives the wrapper's file."""
    shutil.copytree(taught, tmp_path, dirs_exist_ok=True)
    return tmp_path / "wrappers" / "books.yaml"
