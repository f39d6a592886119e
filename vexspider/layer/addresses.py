"""The addresses that a page's markup stands for. A browser writes their queries in the page's own encoding."""

import re
from urllib.parse import quote

from ada_url import join_url

_QUERY = re.compile(r"(?<=\?)[^#]*")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_REFERENCE = re.compile(rb"&#(\d+);")


def output_encoding(encoding: str) -> str:
    """The codec in which a page of that codec sends its queries and forms."""
    return "utf-8" if encoding.startswith(("utf-16", "replacement")) else encoding


def with_encoded_query(address: str, encoding: str) -> str:
    """The address with all of its query that is not ASCII escaped, as `absolute` in browser/capture.js does it."""
    if address.isascii() or (encoding := output_encoding(encoding)) == "utf-8":
        return address

    def escaped(run: re.Match[str]) -> str:
        written = run[0].encode(encoding, "xmlcharrefreplace")
        # The second byte of a character may be ASCII, which stays as it is.
        return quote(_REFERENCE.sub(rb"%26%23\1%3B", written), safe="!$%&()*+,/:;=?@[\\]^`{|}")

    before, mark, fragment = address.partition("#")
    return _QUERY.sub(lambda query: _NOT_ASCII.sub(escaped, query[0]), before, count=1) + mark + fragment


def resolve(base: str, address: str, encoding: str) -> str | None:
    """The absolute address, or None if it is not valid."""
    try:
        return str(join_url(base, with_encoded_query(address.strip(), encoding)))
    except ValueError:
        return None
