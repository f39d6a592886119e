"""Pages that forward their reader, by `<meta http-equiv=refresh>` or a `Refresh` header."""

from html import escape
from urllib.parse import urldefrag, urlsplit

from w3lib.html import get_meta_refresh
from w3lib.url import safe_url_string

LONGEST_DELAY = 10  # seconds; a page that waits longer is there to be read, as before a session runs out


def forwarded_to(url: str, html: str, encoding: str, header: str = "", longest: float = LONGEST_DELAY) -> str | None:
    """Where a browser goes on to. It ignores `<noscript>`, and a page that only reloads itself goes nowhere."""
    if header:
        html = f'<meta http-equiv=refresh content="{escape(header)}">{html}'
    delay, target = get_meta_refresh(html, url, encoding)
    if delay is None or target is None or delay > longest:
        return None
    if urlsplit(target).scheme not in ("http", "https", urlsplit(url).scheme):
        return None
    try:
        here, there = (urldefrag(safe_url_string(address)).url for address in (url, target))
    except ValueError:
        return None
    return None if there == here else target
