"""YAML as plain data, within limits. Nothing is constructed from a tag, so a file cannot run code."""

import re
from collections.abc import Iterator
from typing import Any

import yaml
from w3lib.encoding import html_to_unicode

from vexspider.wrapper.limits import MOST_ALIASED, MOST_DEPTH

KeyPath = tuple[str | int, ...]

NO_MAPPING = "should be a mapping of keys to values"

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NULLS = frozenset(["", "~", "null", "Null", "NULL"])
_TOO_DEEP = f"nested more than {MOST_DEPTH} deep"
_NEEDS_QUOTES = " (a lone * or ? needs quotes)"
_SLIPS = {
    r"(?m)^```": "remove the ``` lines",
    r"(?m)^ *\t": "indent with spaces, not tabs",
    r"(?m)(?:^ *|:)\xa0": "a no-break space stands where a plain one should",
    r"(?m)(?:^|:) *[“‘]": "write straight quotes, not curly ones",
}


class Fault(Exception):
    """The cause quotes nothing of the file, which may hold secrets. The place and the parser's detail do."""

    def __init__(self, line: int, place: KeyPath, cause: str, detail: str = "") -> None:
        self.line, self.place, self.cause, self.detail = line, place, cause, detail


class Document:
    """Dicts, lists, strings and None, with the line of each place.

    Scalars stay strings until a model says what they are, so `no`, `1.10` and `2004-05-06` need no quotes. With
    `nulls` off, so does `null`. It is built from the parser's events, since libyaml's own composer overflows the
    stack on deep nesting.
    """

    def __init__(self, content: bytes, *, nulls: bool = True) -> None:
        self.data: Any = None
        self._nulls = nulls
        self._lines: dict[KeyPath, int] = {(): 1}
        self._anchors: dict[str, Any] = {}
        self._aliased = 0
        try:
            self._events: Iterator[Any] = yaml.parse(content, _Loader)
            starts = (event for event in self._events if isinstance(event, yaml.DocumentStartEvent))
            if next(starts, None):
                self.data = self._value(next(self._events), ())
            if second := next(starts, None):
                raise Fault(_line(second), (), "a second YAML document starts here: remove the ---")
        except yaml.MarkedYAMLError as error:
            # A bracket or quote that is left open is noticed lines later.
            marks = sorted({mark.line + 1 for mark in (error.context_mark, error.problem_mark) if mark})
            if "nesting depth" in str(error.problem):  # libyaml reads ahead, and may meet its own limit first
                raise Fault(marks[-1], (), _TOO_DEEP) from None
            detail = ", ".join(filter(None, (error.problem, error.context)))
            detail += f" from line {marks[0]}" if len(marks) > 1 else ""
            detail += _NEEDS_QUOTES if "alias" in detail or "keys are not allowed" in detail else ""
            # The parser stumbles on the line of a slip, or on the next.
            near = "\n".join(html_to_unicode(None, content)[1].splitlines()[max(marks[0] - 2, 0) : marks[-1]])
            slips = [advice for sign, advice in _SLIPS.items() if re.search(sign, near)][:1]
            raise Fault(marks[-1], (), ": ".join(["not valid YAML", *slips]), detail) from None
        except yaml.reader.ReaderError as error:
            raise Fault(content.count(b"\n", 0, error.position) + 1, (), "not UTF-8 text", error.reason) from None
        except UnicodeDecodeError:
            raise Fault(1, (), "not valid YAML", "a tag has a %-escape that is not UTF-8") from None

    def line(self, place: KeyPath) -> int:
        """That of the place, or of the nearest one around it."""
        return next(self._lines[place[:size]] for size in range(len(place), -1, -1) if place[:size] in self._lines)

    def has(self, place: KeyPath) -> bool:
        return place in self._lines

    def fault(self, place: KeyPath, cause: str) -> Fault:
        return Fault(self.line(place), place, cause)

    def _value(self, event: Any, place: KeyPath) -> Any:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self.fault(
                    place, "this YAML alias names nothing before it (text that starts with * needs quotes)"
                )
            self._expand(self._anchors[event.anchor], place, len(place))
            return self._anchors[event.anchor]
        self._check(event, place)
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = None if self._nulls and not event.style and event.value in _NULLS else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._list(place)
        else:
            value = self._mapping(place)
        if event.anchor:
            self._anchors[event.anchor] = value
        return value

    def _list(self, place: KeyPath) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            inner = (*place, len(items))
            self._lines[inner] = _line(event)
            items.append(self._value(event, inner))
        return items

    def _mapping(self, place: KeyPath) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        while not isinstance(key := next(self._events), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                raise Fault(_line(key), place, f"a key should be a plain name{_NEEDS_QUOTES}")
            inner = (*place, key.value)
            if key.value in mapping:
                raise Fault(_line(key), inner, f"this key is already on line {self._lines[inner]}")
            self._lines[inner] = _line(key)
            self._check(key, inner)
            mapping[key.value] = self._value(next(self._events), inner)
        return mapping

    def _check(self, event: Any, place: KeyPath) -> None:
        if event.tag:
            raise self.fault(place, "YAML tags are not allowed (text that starts with ! needs quotes)")
        if len(place) > MOST_DEPTH:
            raise Fault(_line(event), (), _TOO_DEEP)

    def _expand(self, value: Any, place: KeyPath, depth: int) -> None:
        """Count what an alias stands for, as if it were written out."""
        self._aliased += 1 + (len(value) if isinstance(value, str) else 0)
        if self._aliased > MOST_ALIASED:
            raise self.fault(place, f"YAML aliases stand for more than {MOST_ALIASED} characters")
        if depth > MOST_DEPTH:
            raise self.fault(place, _TOO_DEEP)
        if isinstance(value, list | dict):
            for member in (*value, *value.values()) if isinstance(value, dict) else value:
                self._expand(member, place, depth + 1)


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
