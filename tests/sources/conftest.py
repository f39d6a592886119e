import json

import pytest

from tests import in_process
from tests.crawl.conftest import crawl, store, teas  # noqa: F401


@pytest.fixture
def vexspider(tmp_path, workers):
    """Runs a command in the test's own folder."""

    def vexspider(*arguments, **environment):
        done = in_process.run(tmp_path, *arguments, **environment)
        done.rows = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
        return done

    return vexspider
