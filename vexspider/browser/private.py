"""Where a page may lead: never to a place more private than its own."""

import asyncio
from collections.abc import Awaitable, Callable
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from ada_url import URL

from vexspider.errors import RefusedError

WEB = ("http", "https")
PAGE_SUFFIXES = (".html", ".htm", ".xhtml")
REMEMBERED = 10_000  # hosts

LookUp = Callable[[str], Awaitable[list[str]]]


def host_of(url: str) -> str:
    """As a browser reads it, to which 0x7f.1 is 127.0.0.1. It is "" where Python would read another."""
    try:
        return "" if "\\" in urlsplit(url).netloc else URL(url).hostname.strip("[]")
    except ValueError:
        return ""


def is_localhost(url: str) -> bool:
    """Chromium trusts such a page enough to let it have a permission."""
    try:
        return ip_address(host := host_of(url)).is_loopback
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


def is_public(spaces: set[str]) -> bool:
    """A host that is not found here may be by a proxy, so it counts."""
    return not spaces or "public" in spaces


def may_reach(page: set[str], target: set[str]) -> bool:
    allowed = {"public"} if is_public(page) else {"public", "private", *(page & {"loopback"})}
    return target <= allowed


def may_open(page: str, file: str) -> bool:
    """A saved page may lead to the HTML files in its folder and below. No other page leads to a file."""
    if not page.startswith("file:") or urlsplit(file).netloc != urlsplit(page).netloc:
        return False
    try:
        own, other = (Path(url2pathname(urlsplit(url).path)).resolve() for url in (page, file))
    except (OSError, ValueError, RuntimeError):
        return False
    return other == own or (other.suffix.lower() in PAGE_SUFFIXES and other.is_relative_to(own.parent))


async def addresses_of(host: str) -> list[str]:
    return [str(entry[4][0]) for entry in await asyncio.get_running_loop().getaddrinfo(host, None)]


class Network:
    """Judges each host by the first addresses that are found for it."""

    def __init__(self, look_up: LookUp = addresses_of) -> None:
        self._look_up = look_up
        self._spaces: dict[str, set[str]] = {}

    async def spaces(self, host: str) -> set[str]:
        """Where its addresses lie. It has none if it is not found."""
        if host not in self._spaces:
            try:
                found = {space_of(host)}
            except ValueError:
                try:
                    found = set(map(space_of, await self._look_up(host) if host else ()))
                except (OSError, ValueError):
                    return set()
            if len(self._spaces) >= REMEMBERED:
                del self._spaces[next(iter(self._spaces))]
            self._spaces.setdefault(host, found)
        return self._spaces[host]

    async def is_public(self, url: str) -> bool:
        return urlsplit(url).scheme in WEB and is_public(await self.spaces(host_of(url)))

    async def check_step(self, page: str, target: str) -> None:
        """Raises unless a link or a redirect of the page may lead to the target."""
        scheme, own, host = urlsplit(target).scheme, host_of(page), host_of(target)
        if scheme == "file" and may_open(page, target):
            return
        if scheme not in WEB or not host:
            raise _refusal(page, target, "a local file" if scheme == "file" else "what is not on the web")
        if host != own and not may_reach(await self.spaces(own), await self.spaces(host)):
            raise _refusal(page, target, "a private address")


def _refusal(page: str, target: str, kind: str) -> RefusedError:
    return RefusedError(f"{target} is refused: {page} may not lead to {kind}")
