"""Writing records to feeds. A project's FEED_EXPORTERS may name the two classes below."""

from vexspider.crawl.exporters.formats import CsvExporter, XmlExporter

__all__ = ["CsvExporter", "XmlExporter"]
