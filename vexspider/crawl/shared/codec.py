"""Requests as JSON. A pickle would run the code of whoever can write to Redis."""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable
from typing import Any

_KINDS: dict[str, Callable[[Any], Any]] = {"$bytes": b64decode, "$tuple": tuple, "$set": set, "$dict": dict}


def dumps(value: object) -> str:
    """Raises `TypeError` for anything that would not come back as it is."""
    return json.dumps(_tagged(value), separators=(",", ":"))


def loads(text: str) -> Any:
    return json.loads(text, object_hook=_untagged)


def _tagged(value: Any) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, bytes):
        return {"$bytes": b64encode(value).decode()}
    if type(value) is list:
        return list(map(_tagged, value))
    if type(value) in (tuple, set):
        return {f"${type(value).__name__}": list(map(_tagged, value))}
    if type(value) is not dict:
        raise TypeError(f"it holds a {type(value).__name__}, which is not plain data")
    if all(isinstance(key, str) and key not in _KINDS for key in value):
        return {key: _tagged(each) for key, each in value.items()}
    return {"$dict": [[_tagged(key), _tagged(each)] for key, each in value.items()]}


def _untagged(value: dict[str, Any]) -> Any:
    kind = next(iter(value), "")
    return _KINDS[kind](value[kind]) if kind in _KINDS else value
