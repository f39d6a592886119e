"""Whom the browser visits a source as, and through which proxy."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote, urlsplit

from vexspider.browser.certificates import Trust

_PORTS = {"http": 80, "https": 443}


def origin_of(url: str) -> str:
    parts = urlsplit(url)
    host = parts.netloc.rpartition("@")[2].lower().removesuffix(f":{_PORTS.get(parts.scheme)}")
    return f"{parts.scheme}://{host}"


@dataclass(frozen=True, repr=False)
class Access:
    """Those that are equal share a browser context, and so their cookies."""

    source: str = ""
    proxy: str | None = None
    origins: tuple[str, ...] = ()
    """Where the headers and cookies may go."""
    headers: Mapping[str, str] = field(default_factory=dict, compare=False)
    state: Mapping[str, Any] | None = field(default=None, compare=False)
    """Playwright's storage state."""
    verify: Trust | None = None
    """Which certificates the origins may have, if the user has said so."""
    verify_others: bool = True
    """Whether certificates are checked where no login is sent."""
    relayed: tuple[str, ...] = ()
    """The origins to which we send a request ourselves if Chromium, with authorities of its own, refuses to."""

    def trust(self, url: str) -> Trust:
        """Which certificates the server may have. One that gets a login must show that it is the named one."""
        if origin_of(url) not in self.origins:
            return self.verify_others
        if self.verify is not None:
            return self.verify
        return bool(self.headers or self.state) or self.verify_others

    def context_options(self) -> dict[str, Any]:
        options: dict[str, Any] = {"accept_downloads": False, "storage_state": self.state}
        # A context checks all certificates or none, so the named origins decide for the other hosts too.
        trusts = [self.trust(origin) for origin in self.origins if origin.startswith("https:")]
        options["ignore_https_errors"] = not any(trusts or [self.verify_others])
        if self.proxy:
            parts = urlsplit(self.proxy)
            options["proxy"] = {"server": f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"}
            if parts.username:
                options["proxy"] |= {"username": unquote(parts.username), "password": unquote(parts.password or "")}
        return options
