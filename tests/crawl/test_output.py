"""Text from pages stays text."""

import csv
from io import BytesIO, StringIO
from xml.etree import ElementTree

import pytest
from pytest_twisted import ensureDeferred
from scrapy.exporters import JsonLinesItemExporter
from scrapy.utils.test import get_crawler

from tests.crawl import shop
from vexspider.crawl.exporters import CsvExporter, JsonLinesExporter, XmlExporter
from vexspider.crawl.logformatter import SparingLogFormatter
from vexspider.crawl.monitor.alerts import plain
from vexspider.spreadsheet import as_text


def test_a_log_line_has_no_breaks_or_terminal_codes():
    assert plain("thé\r\nERROR forged \x1b[2J\u202e") == r"thé ERROR forged \x1b[2J\u202e"


def test_xml_is_well_formed_whatever_the_names_and_values():
    file = BytesIO()
    exporter = XmlExporter(file)
    exporter.start_exporting()
    exporter.export_item({"list price": "<b>\x08&", "2nd": ["a\x01", 2]})
    exporter.finish_exporting()
    (item,) = ElementTree.fromstring(file.getvalue())
    assert {field.tag: list(field.itertext()) for field in item} == {"list_price": ["<b>&"], "_2nd": ["a", "2"]}


@pytest.mark.parametrize(
    "text", ["=1+1", "+A1", "-2+3", "-1-1", "@SUM(A1)", "\t5", "\r5", "\n=1", "  =1", "＝1", "-5\n=1", "+1 555 0100"]
)
def test_a_formula_is_marked_as_text(text):
    assert as_text(text) == f"'{text}"


@pytest.mark.parametrize(
    "value", ["-5", "+3.2", "-1,234.50", "-1.234,50 €", "-.5", "-1e-3", "-20%", "-$5", "-", "", "a=b", -5, None]
)
def test_a_number_and_plain_text_stay_as_they_are(value):
    assert as_text(value) == value


def test_csv_guards_its_header_and_joined_lists():
    file = BytesIO()
    exporter = CsvExporter(file, fields_to_export={"tags": "=tags", "raw": "raw", "change": "change"})
    exporter.export_item({"tags": ["=1+1", "b"], "raw": b"@x", "change": -5})
    exporter.finish_exporting()
    assert file.getvalue() == b"'=tags,raw,change\r\n\"'=1+1,b\",'@x,-5\r\n"


def test_a_crawled_formula_stays_text_in_the_csv_feed(site, store, command, tmp_path):
    first, second, *rest = shop.TEAS
    teas = [{**first, "name": "=SUM(A1) Mountain Black"}, {**second, "price": "-5"}, *rest]
    url = site.put("/teas", shop.listing(teas))
    done = command("vexspider", "crawl", "teas", "-a", f"url={url}", "-O", "x.csv", "-s", "AUTOTHROTTLE_ENABLED=0")
    assert done.returncode == 0, done.stderr
    teas[0]["name"] = "'=SUM(A1) Mountain Black"
    rows = csv.DictReader((tmp_path / "x.csv").read_text("utf-8").splitlines())
    assert [{key: value or None for key, value in row.items()} for row in rows] == shop.items(url, teas)


def rows_of(*items, **options):
    file = BytesIO()
    exporter = CsvExporter(file, **options)
    for item in items:
        exporter.export_item(item)
    exporter.finish_exporting()
    return list(csv.DictReader(StringIO(file.getvalue().decode())))


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        (["black", "smoked"], "black,smoked"),
        (["[1]", "note"], "[1],note"),
        ([], ""),
        ([1, 234], "[1, 234]"),
        (["Smith, J.", "Zoë"], '["Smith, J.", "Zoë"]'),
        (["Smith, J."], '["Smith, J."]'),
        (["[1]"], '["[1]"]'),
        (["a", None], '["a", null]'),
        ([{"amount": 5, "currency": None}], '[{"amount": 5, "currency": null}]'),
        ({"size": "L"}, '{"size": "L"}'),
        (False, "False"),
        (None, ""),
    ],
)
def test_a_csv_cell_is_joined_where_it_can_be_split_again_and_else_json(value, cell):
    assert rows_of({"field": value, "other": "x"})[0]["field"] == cell


def test_a_price_is_a_number_beside_its_currency_or_else_before_it():
    items = [{"price": {"amount": -12.5, "currency": "$"}}, {"price": {"amount": 3, "currency": None}}]
    assert rows_of(*items) == [{"price": "-12.5", "price_currency": "$"}, {"price": "3", "price_currency": ""}]
    assert rows_of(*items[::-1], fields_to_export=["price"]) == [{"price": "3"}, {"price": "'-12.5 $"}]


@pytest.mark.parametrize("options", [{}, {"encoding": "utf-8"}, {"fields_to_export": {"tags": "kinds", "no": "no"}}])
def test_json_lines_are_as_scrapy_writes_them(options):
    ours, scrapys = BytesIO(), BytesIO()
    for exporter in (JsonLinesExporter(ours, **options), JsonLinesItemExporter(scrapys, **options)):
        exporter.export_item({"name": "thé", "tags": ["a", "b"], "price": {"amount": 1.5}, "note": None})
    assert ours.getvalue() == scrapys.getvalue()


@pytest.mark.parametrize(("level", "is_logged"), [("DEBUG", True), (10, True), ("INFO", False)])
def test_an_item_is_logged_only_at_the_level_that_shows_it(level, is_logged):
    formatter = SparingLogFormatter.from_crawler(get_crawler(settings_dict={"LOG_LEVEL": level}))
    assert bool(formatter.scraped({"name": "Assam"}, "a response", None)) == is_logged


def test_xml_never_says_none():
    file = BytesIO()
    exporter = XmlExporter(file)
    exporter.start_exporting()
    exporter.export_item({"prices": [{"amount": 3, "currency": None}, None], "a/b": {"1 c": "\x01"}})
    exporter.finish_exporting()
    prices = b"<prices><value><amount>3</amount><currency></currency></value><value></value></prices>"
    assert prices + b"<a_b><_1_c></_1_c></a_b>" in file.getvalue()


@ensureDeferred
async def test_a_feed_has_the_currency_column_though_its_first_price_is_text(site, store, teas, crawl, tmp_path):
    priced = teas.fields | {"price": teas.fields["price"].model_copy(update={"parse": "price"})}
    store.save("teas", teas.model_copy(update={"fields": priced}))
    url = site.put("/teas", shop.listing([shop.TEAS[0] | {"price": "$1.2k"}, *shop.TEAS[1:]]))
    await crawl(wrapper="teas", url=url, settings={"FEEDS": {"x.csv": {"format": "csv"}}})
    assert (tmp_path / "x.csv").read_text("utf-8").splitlines()[:3] == [
        "name,origin,price,price_currency,_url",
        f"Smoked Mountain Black,Fujian,$1.2k,,{url}",
        f"First Flush Garden,Darjeeling,18.0,$,{url}",
    ]
