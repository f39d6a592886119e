"""Feed formats that Scrapy's own exporters would get wrong for records, or write slowly."""

import re
from collections.abc import Iterable, Mapping
from io import BytesIO
from typing import Any

from scrapy.exporters import CsvItemExporter, JsonLinesItemExporter, XmlItemExporter

from vexspider.spreadsheet import as_text, cell, with_currencies

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class CsvExporter(CsvItemExporter):
    """No cell is a formula, a price is a number beside its currency, and a list can be split again."""

    def __init__(self, file: BytesIO, join_multivalued: str = ",", **kwargs: Any) -> None:
        super().__init__(file, **kwargs)
        self._separator = join_multivalued

    def export_item(self, item: Any) -> None:
        super().export_item(with_currencies(item, self._columns) if isinstance(item, dict) else item)

    def serialize_field(self, field: Mapping[str, Any], name: str, value: Any) -> Any:
        return cell(field["serializer"](value) if "serializer" in field else value, self._separator)

    @property
    def _columns(self) -> list[str] | None:
        """None if the first item has yet to decide them."""
        return None if self.fields_to_export is None else list(self.fields_to_export)

    def _build_row(self, values: Iterable[Any]) -> Iterable[Any]:
        """Scrapy passes the header through here too, and lists once they are joined."""
        return map(as_text, super()._build_row(values))


class JsonLinesExporter(JsonLinesItemExporter):
    """Writes what Scrapy's does. A dict declares no fields and no serializers, so they are not looked up."""

    def get_serialized_fields(self, item: Any, *args: Any, **kwargs: Any) -> Iterable[tuple[str, Any]]:
        is_plain = type(item) is dict and self.fields_to_export is None
        return item.items() if is_plain else super().get_serialized_fields(item, *args, **kwargs)


class XmlExporter(XmlItemExporter):
    """An absent value is an empty element, not the text "None", and any field name or text gives well-formed XML."""

    def get_serialized_fields(self, *args: Any, **kwargs: Any) -> Iterable[tuple[str, Any]]:
        for name, value in super().get_serialized_fields(*args, **kwargs):
            yield _tag(name), _clean(value)


def _tag(name: object) -> str:
    """Python takes signs such as ² and ⅓ for letters, and XML does not."""
    return re.sub(r"^(?=[\d.-])|^$|[^\w.:-]|[\x80-\xbf\u2150-\u2bff]", "_", str(name))


def _clean(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {_tag(name).replace(":", "_"): _clean(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [_clean(each) for each in value]
    if isinstance(value, str):
        return _NOT_IN_XML.sub("", value)
    return "" if value is None else value
