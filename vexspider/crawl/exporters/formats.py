"""Feed formats that Scrapy's own exporters would get wrong for records."""

import re
from collections.abc import Iterable
from typing import Any

from scrapy.exporters import CsvItemExporter, XmlItemExporter

from vexspider.spreadsheet import as_text

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class CsvExporter(CsvItemExporter):
    """No cell is a formula."""

    def _build_row(self, values: Iterable[Any]) -> Iterable[Any]:
        """Scrapy passes the header through here too, and lists once they are joined."""
        return map(as_text, super()._build_row(values))


class XmlExporter(XmlItemExporter):
    """An absent value is an empty element, not the text "None", and any field name or text gives well-formed XML."""

    def get_serialized_fields(self, *args: Any, **kwargs: Any) -> Iterable[tuple[str, Any]]:
        for name, value in super().get_serialized_fields(*args, **kwargs):
            yield re.sub(r"^(?=\d)| ", "_", name), _clean(value)


def _clean(value: Any) -> Any:
    if isinstance(value, list):
        return [_clean(each) for each in value]
    if isinstance(value, str):
        return _NOT_IN_XML.sub("", value)
    return "" if value is None else value
