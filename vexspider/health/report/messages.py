"""Mail, chat and webhooks, through Apprise. Its URLs hold secrets, so they are named only by their number."""

import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from vexspider.errors import VexspiderError

_TALKATIVE = ("apprise", "urllib3", "requests_oauthlib", "oauthlib")
_TYPES = {"broken": "failure", "failed": "failure", "degraded": "warning"}
_one_at_a_time = threading.Lock()


class Messenger:
    def __init__(self, urls: Sequence[str]) -> None:
        try:
            from apprise import Apprise, OverflowMode
        except ImportError as error:
            raise VexspiderError("VEXSPIDER_ALERTS needs `pip install vexspider[alerts]`") from error
        self._services = [Apprise() for _ in urls]
        with _unlogged():
            for number, (service, url) in enumerate(zip(self._services, urls, strict=True), 1):
                if not service.add(url):
                    raise VexspiderError(f"address {number} of VEXSPIDER_ALERTS is not one that Apprise knows")
                if "overflow=" not in url:  # Apprise would send a long text whole, and its service refuse it
                    for plugin in service:
                        plugin.overflow_mode = OverflowMode.TRUNCATE

    def send(self, status: str, title: str, body: str) -> list[int]:
        """Blocks, and gives the numbers of the addresses that it did not reach."""
        kind = _TYPES.get(status, "success")
        with _unlogged():
            sent = [service.notify(body, title, notify_type=kind, body_format="text") for service in self._services]
        return [number for number, success in enumerate(sent, 1) if not success]


@contextmanager
def _unlogged() -> Iterator[None]:
    """These libraries log the addresses that they call."""
    loggers = list(map(logging.getLogger, _TALKATIVE))
    with _one_at_a_time:
        before = [logger.level for logger in loggers]
        for logger in loggers:
            logger.setLevel(logging.CRITICAL + 1)
        try:
            yield
        finally:
            for logger, level in zip(loggers, before, strict=True):
                logger.setLevel(level)
