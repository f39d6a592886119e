"""Saved layers of the tests' own pages, so that logic is tested with no browser. `make layers` renders them anew."""

import gzip
import hashlib
import os
from pathlib import Path

import pytest

from vexspider.browser import Download
from vexspider.layer import Layer

FOLDER = Path(__file__).with_name("layers")
ADDRESS = "http://127.0.0.1:9/page"  # Chromium sends nothing to this port


@pytest.fixture(scope="session")
def render(request):
    """HTML in, layer out. A page that has no saved layer yet is rendered, and its layer is to be committed."""

    def render(html, status=200):
        path = FOLDER / f"{hashlib.sha1(f'{status} {html}'.encode()).hexdigest()[:12]}.json.gz"
        if not path.exists():
            assert os.environ.get("CI") != "true", "this page has no saved layer: run `make layers`, and commit it"
            background, renderer = map(request.getfixturevalue, ("background", "renderer"))
            layer = background.run(renderer.lay_out(Download(ADDRESS, html, status)))
            FOLDER.mkdir(exist_ok=True)
            scratch = path.with_suffix(f".{os.getpid()}")
            scratch.write_bytes(gzip.compress(layer.to_json().encode(), mtime=0))
            scratch.replace(path)
        return Layer.from_json(gzip.decompress(path.read_bytes()))

    return render
