"""The names that a page's model shares with a wrapper's file."""

from typing import Literal

Unit = Literal["element", "line", "text", "link", "image"]
Kind = Literal["price", "date", "time", "percent", "number", "version", "phone", "email", "address"]
JOIN = " > "
"""Stands between the steps of a path."""
