"""Cells that a spreadsheet shows, and does not run."""

import re
from typing import TypeVar

_T = TypeVar("_T")

# Spreadsheets may trim a cell first, and East Asian ones take the full-width signs too.
_FORMULA = re.compile(r"[\t\r\n]|[\s\0\ufeff]*[=+\-@＝＋－＠]")
_SIGNED_NUMBER = re.compile(r"[+-][$€£¥]?[.,]?\d+(?:[.,]\d+)*(?:[eE][+-]?\d+)?(?: ?[%€])?|-")


def as_text(value: _T) -> _T | str:
    """Text that would be taken as a formula gets an apostrophe before it. Numbers, and all else, stay as they are."""
    if isinstance(value, str) and _FORMULA.match(value) and not _SIGNED_NUMBER.fullmatch(value):
        return f"'{value}"
    return value
