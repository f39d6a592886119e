import json
from pathlib import Path

import pytest
import sqlalchemy as sa

from tests.crawl.conftest import closed_url, command, crawl  # noqa: F401
from tests.nightly.court import Court, detail_wrapper, going, list_wrapper
from vexspider.sql import DatabaseAddress
from vexspider.wrapper.store import Store

QUICK = {"ROBOTSTXT_OBEY": False, "RETRY_ENABLED": False, "COOKIES_ENABLED": False, "VEXSPIDER_REPAIR": "off"}


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Store(tmp_path / "wrappers")


@pytest.fixture(scope="session")
def wrappers():
    return list_wrapper(), detail_wrapper()


@pytest.fixture
def court(site):
    return Court(site)


@pytest.fixture
def save(store, court, wrappers):
    """Saves the list's wrapper, with this navigation beside its key and its next page, and `case` for details."""

    def save(name="cases", **navigation):
        store.save(name, going(wrappers[0], **navigation).model_copy(update={"start_url": court.url}))
        store.save("case", wrappers[1])

    save()
    return save


@pytest.fixture
def night(crawl):  # noqa: F811
    """A crawl into a feed, by default of the changes. `told` has what each item says of which docket."""

    async def night(wrapper="cases", settings=None, **arguments):
        feed = {"FEEDS": {"night.jsonl": {"format": "jsonl", "overwrite": True}}}
        arguments = {name: value for name, value in ({"changes": "1"} | arguments).items() if value}
        outcome = await crawl(wrapper=wrapper, settings=QUICK | feed | (settings or {}), **arguments)
        outcome.told = sorted(
            (item.get("_change", ""), int((item.get("docket") or "-1")[-4:]), *item.get("_changed", ()))
            for item in outcome.items
        )
        return outcome

    return night


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    return f"sqlite:///{tmp_path}/index.db" if request.param == "sqlite" else request.getfixturevalue("postgres_url")


def rows_in(database, name, order="_id"):
    """As SQLAlchemy gives them by the types that the database declares."""
    engine = DatabaseAddress(database, "database", AssertionError).engine(10, poolclass=sa.NullPool)
    with engine.connect() as connection:
        table = sa.Table(name, sa.MetaData(), autoload_with=connection)
        return list(map(dict, connection.execute(table.select().order_by(table.c[order])).mappings()))


def lines_in(file):
    return list(map(json.loads, Path(file).read_text().splitlines()))


def new(*numbers):
    return [("new", number) for number in numbers]
