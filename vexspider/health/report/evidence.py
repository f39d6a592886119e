"""Evidence on disk: a wrapper's first failing page and a healthy one, each with its picture."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from vexspider.files import DRAFTS, write_whole

CAP = 5_000_000  # bytes for one wrapper
STALE = 7 * 86400  # seconds after which the healthy page is taken anew

Side = Literal["healthy", "failing"]


class Caption(BaseModel):
    url: str
    taken: float
    proposal: list[str] = []
    """What a repair would change. The picture then shows what the repaired wrapper reads."""
    picture_due: bool = False
    """The crawl had no time for a picture."""


class EvidenceStore:
    """Each side is SIDE.html, SIDE.png and SIDE.json, which together take at most half of the cap."""

    def __init__(self, state: Path, wrapper: str, cap: int = CAP) -> None:
        self.folder = state / "evidence" / wrapper
        self._room = cap // 2

    def keep(self, side: Side, caption: Caption, page: str, picture: bytes | None) -> None:
        """A picture that takes most of the room is left out, and a page that does not fit is cut short."""
        note = caption.model_dump_json().encode()
        room = self._room - len(note)
        if room <= 0:
            return
        picture = picture if picture and len(picture) <= 0.75 * room else b""
        # The byte order mark overrules whatever encoding the page declares.
        html = page.encode("utf-8-sig", "replace")[: room - len(picture)]
        self._clear_drafts()
        for suffix, content in (("html", html), ("png", picture), ("json", note)):
            path = self.folder / f"{side}.{suffix}"
            if content:
                write_whole(path, content)
            else:
                path.unlink(missing_ok=True)

    def _clear_drafts(self) -> None:
        """Those of crawls that were killed. A recent one may be that of a crawl that runs."""
        for draft in self.folder.glob(DRAFTS):
            with suppress(OSError):
                if draft.stat().st_mtime < time.time() - 60:
                    draft.unlink()

    def caption(self, side: Side) -> Caption | None:
        try:
            return Caption.model_validate_json((self.folder / f"{side}.json").read_bytes())
        except (OSError, ValueError):
            return None

    def picture(self, side: Side) -> bytes | None:
        try:
            return (self.folder / f"{side}.png").read_bytes()
        except OSError:
            return None

    def wants_healthy(self) -> bool:
        """After a failure the source may look different, so its picture is due again."""
        failing = self.caption("failing")
        return self.last_pictured() < max(time.time() - STALE, failing.taken if failing else 0)

    def last_pictured(self) -> float:
        """When a crawl last had time for the healthy page's picture, or 0."""
        healthy = self.caption("healthy")
        return healthy.taken if healthy and not healthy.picture_due else 0
