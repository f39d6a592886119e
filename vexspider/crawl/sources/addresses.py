"""Where a crawl starts: the spider's arguments, turned into URLs."""

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote_plus, urlsplit

from w3lib.encoding import html_to_unicode
from w3lib.url import file_uri_to_path, safe_url_string

from vexspider.errors import PageError
from vexspider.reader.address import url_of
from vexspider.wrapper.model import Wrapper

DEMOS = Path(__file__).parents[1] / "demo"
"""A page of invented records for each bundled wrapper, under its name."""


class Start(NamedTuple):
    url: str
    query: str | None = None
    is_form: bool = False
    """The page has the search form that takes the query."""


def starts_of(
    name: str, wrapper: Wrapper, url: str | None, urls: str | None, query: str | None, queries: str | None
) -> list[Start]:
    """All that the arguments name, each once. With no argument, it is the wrapper's own start URL, or its demo."""
    found = []
    if url is not None:
        found.append(Start(to_url(url)))
    if urls is not None:
        found += map(Start, _listed_in(urls))
    if query is not None:
        found.append(search_for(name, wrapper, query.strip()))
    if queries is not None:
        found += (search_for(name, wrapper, each) for each in _queries_in(queries))
    if found:
        return list(dict.fromkeys(found))
    if wrapper.start_url:
        return [Start(to_url(wrapper.start_url))]
    if (demo := DEMOS / f"{name}.html").is_file():
        return [Start(demo.as_uri())]
    search = "-a query=WORDS, " if wrapper.query_url or wrapper.navigation.form else ""
    raise PageError(f"wrapper {name} has no start URL: give {search}-a url=ADDRESS or -a urls=FILE")


def is_demo(url: str) -> bool:
    return url.startswith(f"{DEMOS.as_uri()}/")


def to_url(address: str) -> str:
    """A URL that Scrapy takes, for a web address or a file that exists."""
    address = address.strip()
    if re.search(r"(?i)[\t\0\ufffd]|\shttps?://", address):
        raise PageError(f"{address!r} is not one address, in UTF-8")
    try:
        url = safe_url_string(url_of(address))
        parts = urlsplit(url)
        if parts.scheme == "file":
            if not Path(file_uri_to_path(url)).is_file():
                raise PageError(f"cannot read {address}: there is no such file")
        elif not parts.hostname or " " in parts.hostname or parts.port == 0:
            raise ValueError("it names no host")
    except (ValueError, OSError) as error:
        raise PageError(f"cannot read {address}: {error}") from error
    return url


def _lines_of(file: str, what: str) -> list[str]:
    try:
        _, text = html_to_unicode(
            "charset=utf-8", Path(file).expanduser().read_bytes()
        )  # or what a byte order mark says
    except OSError as error:
        raise PageError(f"cannot read the list of {what} {file!r}: {error.strerror}") from error
    except RuntimeError as error:
        raise PageError(f"cannot read the list of {what} {file!r}: there is no such user") from error
    return text.splitlines()


def _queries_in(file: str) -> list[str]:
    """Quotes and `#` mean something to search engines, so each line counts as it is."""
    lines = [line.strip() for line in _lines_of(file, "queries")]
    for number, line in enumerate(lines, 1):
        if re.search(r"[\t\0\ufffd]", line):
            raise PageError(f"{file}, line {number}: {line!r} is not one query, in UTF-8")
    if not any(lines):
        raise PageError(f"{file} lists no queries")
    return list(filter(None, lines))


def _listed_in(file: str) -> list[str]:
    found = []
    for number, line in enumerate(_lines_of(file, "addresses"), 1):
        if (address := line.strip().strip('"“”')) and not address.startswith("#"):
            try:
                found.append(to_url(address))
            except PageError as error:
                raise PageError(f"{file}, line {number}: {error}") from error
    if not found:
        raise PageError(f"{file} lists no addresses")
    return found


def search_for(name: str, wrapper: Wrapper, query: str) -> Start:
    if not query:
        raise PageError("the query is empty")
    if form := wrapper.navigation.form:
        return Start(to_url(form.url), query, is_form=True)
    if not wrapper.query_url:
        raise PageError(f"wrapper {name} takes no query: learn it with --query-url or --query-form")
    words = quote_plus(query, errors="replace")
    in_path = "?" not in wrapper.query_url.partition("{query}")[0]
    return Start(to_url(wrapper.query_url.replace("{query}", words.replace("+", "%20") if in_path else words)), query)
