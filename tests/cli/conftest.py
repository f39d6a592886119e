import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.reader import shop


def run_in(folder, *arguments, **environment):
    command = [sys.executable, "-m", "vexspider", *map(str, arguments)]
    done = subprocess.run(
        command, cwd=folder, env=os.environ | environment, capture_output=True, encoding="utf-8", timeout=120
    )
    assert "Traceback" not in done.stderr, done.stderr
    done.rows = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
    return done


@pytest.fixture
def vexspider(tmp_path):
    """Runs the command in the test's own folder."""
    return lambda *arguments, **environment: run_in(tmp_path, *arguments, **environment)


@pytest.fixture(scope="session")
def taught(tmp_path_factory):
    folder = tmp_path_factory.mktemp("taught")
    (folder / "page.html").write_text(shop.listing())
    (folder / "example.json").write_text(json.dumps(shop.EXAMPLE))
    done = run_in(folder, "learn", "books", "page.html", "--example", "example.json")
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture
def books(taught, tmp_path):
    """Puts page.html, example.json and the wrapper learned from them in the test's folder. Gives the wrapper's file."""
    shutil.copytree(taught, tmp_path, dirs_exist_ok=True)
    return tmp_path / "wrappers" / "books.yaml"
