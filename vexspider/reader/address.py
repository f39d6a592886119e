"""A page as a person names it: by its URL or its file."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit

from vexspider.errors import PageError

PageName = str | os.PathLike[str]

_URL = re.compile(r"\s*([a-z][a-z\d+.-]+)://", re.IGNORECASE)
_BARE_HOST = re.compile(r"(?:localhost|[\w-]+(?:\.[\w-]+)+)(?:[:/?]|$)")


def url_of(page: PageName) -> str:
    name = os.fspath(page)
    if scheme := _URL.match(name):
        if scheme[1].lower() not in ("http", "https", "file"):
            raise PageError(f"cannot read {name}: give an http or https URL, or a file")
        try:
            urlsplit(name.strip())
        except ValueError as error:
            raise PageError(f"cannot read {name}: {error}") from error
        return name.strip()
    if not name:
        raise PageError("a page is a URL or a file, and this one is empty")
    if _BARE_HOST.match(name) and not name.endswith((".html", ".htm")) and not os.path.lexists(name):
        raise PageError(f"cannot read {name}: there is no such file, and a URL starts with http:// or https://")
    return Path(name).resolve().as_uri()
