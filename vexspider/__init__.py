"""Scrapy wrappers learned from one example record, which read pages as a person sees them.

The names below are the Python API; docs/python-api.md describes them. Each is imported on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vexspider.errors import VexspiderError
    from vexspider.reader.api import Reader
    from vexspider.reader.reading import Reading
    from vexspider.wrapper.model import Wrapper
    from vexspider.wrapper.store import Store

__all__ = ["Reader", "Reading", "Store", "VexspiderError", "Wrapper"]

_HOMES = {
    "Reader": "reader.api",
    "Reading": "reader.reading",
    "Store": "wrapper.store",
    "VexspiderError": "errors",
    "Wrapper": "wrapper.model",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
