"""Stylesheets by address, whatever their cache headers say. All tabs share them; the oldest make room."""

import base64
from collections import Counter
from typing import Any

CAPACITY = 64 * 2**20  # bytes of base64
FAILURES = 3  # times that a stylesheet may fail before pages are taken without it


class Stylesheets:
    def __init__(self) -> None:
        self._replies: dict[str, dict[str, Any]] = {}
        self._size = 0
        self._failures: Counter[str] = Counter()

    def get(self, url: str) -> dict[str, Any] | None:
        return self._replies.get(url)

    def text(self, url: str) -> str:
        reply = self._replies.get(url)
        return base64.b64decode(reply["body"]).decode(errors="replace") if reply else ""

    def put(self, url: str, headers: list[dict[str, str]], body: str) -> dict[str, Any]:
        kept = [header for header in headers if header["name"].lower().startswith(("content-type", "access-control"))]
        # With a long life, Chromium also keeps the parsed sheet and does not even ask us.
        reply = {"responseCode": 200, "responseHeaders": [*kept, {"name": "Cache-Control", "value": "max-age=86400"}]}
        if url not in self._replies:
            self._replies[url] = {**reply, "body": body}
            self._size += len(body)
        while self._size > CAPACITY:
            self._size -= len(self._replies.pop(next(iter(self._replies)))["body"])
        return {**reply, "body": body}

    def failed(self, url: str) -> bool:
        """Whether it is worth another try."""
        self._failures[url] += 1
        return self._failures[url] <= FAILURES
