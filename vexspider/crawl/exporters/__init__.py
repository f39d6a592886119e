"""Writing records to feeds. A project's FEED_EXPORTERS may name the classes below."""

from vexspider.crawl.exporters.formats import CsvExporter, JsonLinesExporter, XmlExporter

__all__ = ["CsvExporter", "JsonLinesExporter", "XmlExporter"]
