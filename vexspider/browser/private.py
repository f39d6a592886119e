"""Sites on a private network.

A tab's own document comes from no server, so Chromium takes it for a public page, and keeps it from the private
addresses that the site's own pages can reach.
"""

import asyncio
from ipaddress import ip_address
from urllib.parse import urlsplit


def is_localhost(url: str) -> bool:
    """Chromium trusts such a page enough to let it have a permission."""
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def space_of(address: str) -> str:
    """`public`, `private`, `loopback`, or `reserved`, which has link-local addresses."""
    parsed = ip_address(address)
    parsed = getattr(parsed, "ipv4_mapped", None) or parsed
    if parsed.is_loopback:
        return "loopback"
    if parsed.is_link_local or parsed.is_unspecified or parsed.is_multicast:
        return "reserved"
    return "public" if parsed.is_global else "private"


async def spaces_of(url: str) -> set[str]:
    """Where the addresses of the URL's host lie. It has none if it is not on the web, or is not found."""
    parts = urlsplit(url)
    try:
        if parts.scheme in ("http", "https") and parts.hostname:
            found = await asyncio.get_running_loop().getaddrinfo(parts.hostname, None)
            return {space_of(str(entry[4][0])) for entry in found}
    except (OSError, ValueError):
        pass
    return set()


def may_reach(page: set[str], target: set[str]) -> bool:
    """Whether we fetch for a page what Chromium will not: only if both are private, and the page no less so."""
    allowed = {"loopback", "private"} if page == {"loopback"} else {"private"}
    return bool(page and target) and page <= {"loopback", "private"} and target <= allowed
