"""Session ids in addresses. A site may write a new one into every page, which makes the same record look new."""

import re
from collections.abc import Container, Sequence
from typing import Any

from vexspider.extract.records import Record

# Parameters of web frameworks, and the path segment of ASP.NET.
_SURE = re.compile(
    r"(?i)(?<=[?&;])(?:jsessionid|phpsessid|aspsessionid\w*|cfid|cftoken|oscsid|zenid)=[^?&;#]*"
    r"|(?<=/)\((?:[a-z]\([\w-]+\))+\)"
)
# These may as well name a story or a conference's session.
_LIKELY = re.compile(r"(?i)(?<=[?&;])(?:s|sid|sess|sess_?id|session|session_?id)=[\w.%-]{12,}")
_ADDRESS = ("http://", "https://", "file://")


def without_sessions(records: Sequence[Record]) -> list[Record]:
    """One page's records, for comparing with others."""
    shared = session_ids(records)
    return [{name: without_ids(value, shared) for name, value in record.items()} for record in records]


def session_ids(records: Sequence[Record]) -> set[str]:
    """The likely ids on one page. One counts only if all its records have the same."""
    shared = _likely_ids(records[0]) if len(records) > 1 else set()
    for record in records[1:] if shared else ():
        shared &= _likely_ids(record)
    return shared


def without_ids(value: Any, likely: Container[str]) -> Any:
    """A field's value, without the ids that are surely of a session, and without these likely ones."""
    if isinstance(value, list):
        return [without_ids(each, likely) for each in value]
    if isinstance(value, dict):
        return {name: without_ids(each, likely) for name, each in value.items()}
    if not _is_address(value) or ("=" not in value and "(" not in value):
        return value
    return _LIKELY.sub(lambda found: "" if found[0] in likely else found[0], without_session(value))


def without_session(url: str) -> str:
    """For comparing only: it may no longer be valid."""
    return _SURE.sub("", url)


def telling_parts(records: Sequence[Record]) -> list[Record]:
    """What tells a page from others: the texts, if they tell its records apart. An address can hold any token."""
    whole = without_sessions(records)
    texts = [{name: value for name, value in record.items() if not _addresses(value)} for record in records]
    distinct = len(set(map(repr, texts)))
    return texts if distinct > 1 and distinct == len(set(map(repr, whole))) else whole


def _likely_ids(record: Record) -> set[str]:
    return {found for value in record.values() for url in _addresses(value) for found in _LIKELY.findall(url)}


def _addresses(value: Any) -> list[str]:
    return list(filter(_is_address, value if isinstance(value, list) else [value]))


def _is_address(value: Any) -> bool:
    return isinstance(value, str) and value.startswith(_ADDRESS)
