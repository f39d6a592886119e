"""Text from pages stays text."""

from io import BytesIO
from xml.etree import ElementTree

from vexspider.crawl.exporters import XmlExporter
from vexspider.crawl.monitor import plain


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
