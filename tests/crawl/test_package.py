"""What an installation holds."""

import json
import zipfile

from tests.crawl.conftest import PROJECT


def test_a_wheel_built_from_the_sdist_crawls_the_demo_and_adds_one_package(command, tmp_path):
    built = command("build", "--no-isolation", "--outdir", tmp_path / "dist", PROJECT)
    assert built.returncode == 0, built.stderr
    installed = tmp_path / "installed"
    with zipfile.ZipFile(next((tmp_path / "dist").glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    assert [path.name for path in installed.iterdir() if path.suffix != ".dist-info"] == ["vexspider"]

    # `python -m` looks in its folder first, so the unpacked wheel runs and not the checkout.
    done = command("vexspider", "crawl", "amazon_books", "-O", "out.json", cwd=installed)
    assert done.returncode == 0, done.stderr
    books = json.loads((installed / "out.json").read_bytes())
    assert len(books) >= 20
    assert books[0]["_url"].startswith(installed.as_uri())
