"""Session ids in addresses. A site may write a new one into every page, which makes the same record look new."""

import re
from collections import Counter
from collections.abc import Sequence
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
    """One page's records, for comparing with others. A likely id counts only if all of them have the same."""
    likely = Counter(found for record in records for found in _likely_ids(record))
    shared = {found for found, count in likely.items() if count == len(records) > 1}

    def plain(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(plain, value))
        if not _is_address(value):
            return value
        return _LIKELY.sub(lambda found: "" if found[0] in shared else found[0], without_session(value))

    return [{name: plain(value) for name, value in record.items()} for record in records]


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
