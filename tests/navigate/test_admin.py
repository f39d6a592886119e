"""A real application behind its login. `make soak` runs this with ADMIN_ROWS=1000."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

ROWS = int(os.environ.get("ADMIN_ROWS", 45))


@pytest.fixture
def admin(tmp_path):
    line = [sys.executable, "-P", Path(__file__).with_name("admin.py"), tmp_path / "db", str(ROWS)]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f"http://127.0.0.1:{int(server.stdout.readline())}"
        finally:
            server.kill()


def test_one_example_gives_the_rows_of_the_database(admin, background, renderer, command, tmp_path):
    async def log_in():
        async with await (await renderer.start()).new_context() as context:
            page = await context.new_page()
            await page.goto(f"{admin}/admin/")
            await page.fill("[name=username]", "keeper")
            await page.fill("[name=password]", "open sesame")
            await page.click("[type=submit]")
            await page.wait_for_url(f"{admin}/admin/")
            await context.storage_state(path=tmp_path / "state.json")

    def vexspider(*arguments):
        done = command("vexspider", *arguments, "--access", "access.yaml", timeout=120 + ROWS)
        assert (done.returncode, "WARNING" in done.stderr) == (0, False), done.stderr

    background.run(log_in())
    (tmp_path / "access.yaml").write_text(f"user, users:\n  site: {admin}\n  state: state.json\n")
    with closing(sqlite3.connect(tmp_path / "db")) as database:
        query = "select id, username, first_name, last_name, email from auth_user where not is_staff"
        rows = [(f"{admin}/admin/auth/user/{key}/change/", *rest) for key, *rest in database.execute(query)]
    url, name, first, last, email = rows[2]
    vexspider("learn", "user", url, f"--field=name={name}", f"--field=email={email}")
    fields = [f"--field={each}" for each in (f"url:link={url}", f"name={name}", f"first={first}", f"last={last}")]
    vexspider("learn", "users", f"{admin}/admin/auth/user/", *fields, "--next", "2", "--detail", "url=user")
    vexspider("crawl", "users", "-O", "users.json", "-s", "AUTOTHROTTLE_ENABLED=0")
    items = json.loads((tmp_path / "users.json").read_text())
    for item in items:
        item["url"] = item["url"].partition("?")[0]  # the admin adds the way back to its list
    assert len(rows) == ROWS
    assert sorted(tuple(item[key] for key in ("url", "name", "first", "last", "email")) for item in items) == sorted(
        rows
    )
