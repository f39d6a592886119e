"""Verticals, through the crawl. tests/store has their rules."""

import json
from pathlib import Path

import pytest

from tests.nightly.conftest import lines_in, new, rows_in
from tests.nightly.court import Court
from vexspider.errors import WrapperError

FILE = """\
format: 1
fields: {court: text, docket: text, name: {required: true}, fee: number}
keys: [docket]
sources:
  cases:
    constants: {court: high}
    rename: {title: name}
    filters: {title: {is_not: Withdrawn}}
  lower:
    urls: URL
    defaults: {court: low}
    rename: {title: name}
"""


@pytest.fixture
def lower(other_site):
    return Court(other_site, 8)


@pytest.fixture
def write(store, save, lower):
    save("lower", keys=[])
    (store.folder / "verticals").mkdir()
    return lambda text=FILE: (store.folder / "verticals" / "courts.yaml").write_text(text.replace("URL", lower.url))


async def test_all_sources_get_one_shape_and_no_record_vanishes(court, lower, write, night):
    write(f"{FILE}  missing:\n")
    court.cases[1]["title"] = "Withdrawn"
    court.cases[2]["fee"] = "$5 to $9"
    lower.cases[7]["docket"] = lower.cases[6]["docket"]
    settings = {"VEXSPIDER_REJECTS": "rejects.jsonl", "FEEDS": {"all.csv": {"format": "csv"}}}
    outcome = await night("courts", settings, changes=None)
    lines = Path("all.csv").read_text().splitlines()
    assert (lines[0], len(lines) - 1) == ("court,docket,name,fee,_url,_wrapper", 28 + 7)
    assert f"low,S26A0000,Alder v. Alder and Others,100.5,{lower.url},lower" in lines
    assert [outcome.stats[f"vexspider/{fate}"] for fate in ("filtered", "rejected", "repeated")] == [1, 1, 1]
    assert sorted((line["_wrapper"], line["docket"], line["_reason"]) for line in lines_in("rejects.jsonl")) == [
        ("cases", "S26A0002", "fee: '$5 to $9' is no number"),
        ("lower", "S26A0006", "docket: an earlier record has the same"),
    ]
    assert outcome.exit_code == 1 and "source missing is left out: unknown wrapper" in outcome.alerts[0]
    assert "cases: 1 of 30 records do not fit (see rejects.jsonl): fee in 1, the first: '$5" in outcome.alerts[1]


async def test_each_source_has_its_own_changes_in_one_table(court, lower, write, night, command):
    write()
    settings = {"VEXSPIDER_DATABASE": "index.db"}
    assert (await night("courts", settings)).told == sorted(new(*range(30), *range(8)))
    court.cases[1]["title"] = "Withdrawn"
    court.cases[2]["fee"] = "$5 to $9"  # it is still there
    del lower.cases[3]
    for number in (4, 5):
        lower.cases[number]["fee"] = "$5 to $9"
    second = await night("courts", settings)
    assert (second.told, second.items[0]["name"]) == ([("gone", 1)], court.case(1)["title"])
    health = map(json.loads, command("vexspider", "health", "courts", "--json").stdout.splitlines())
    states = [(line["wrapper"], line["status"], line["arguments"]) for line in health]
    assert states == [("lower", "degraded", {"vertical": "courts"}), ("cases", "ok", {})]
    rows = rows_in("index.db", "courts")
    assert [(row["_wrapper"], row["docket"]) for row in rows if row["_gone"]] == [("cases", "S26A0001")]
    assert (len(rows), {type(row["fee"]) for row in rows}) == (38, {float})


async def test_a_filter_that_leaves_nothing_empties_no_index(write, night):
    write()
    await night("courts")
    write(FILE.replace("is_not: Withdrawn", "is: Published"))
    none = await night("courts")
    assert none.told == [] and "the vertical's filters leave no record" in none.alerts[0]


async def test_a_file_with_another_ending_is_named(write, night):
    write()
    Path("wrappers/verticals/courts.yaml").rename("wrappers/verticals/Courts.YML")
    with pytest.raises(WrapperError, match=r"must be .*courts.yaml, and is .*Courts.YML"):
        await night("courts")


async def test_a_vertical_with_no_keys_has_no_changes(write, night):
    write(FILE.replace("keys: [docket]\n", ""))
    with pytest.raises(WrapperError, match=r"courts has no keys .* unique on each source's training page: docket"):
        await night("courts")
