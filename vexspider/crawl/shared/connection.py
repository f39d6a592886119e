"""The connection to Redis, whose errors are one line without the password."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from redis import RedisError
from scrapy.settings import BaseSettings, Settings
from scrapy_redis import get_redis_from_settings

from vexspider.errors import VexspiderError

PATIENCE = 15  # seconds to wait for an answer


class RedisFailure(VexspiderError):
    """Redis cannot be reached, refuses, or has lost what it was told."""


class Connection:
    def __init__(self, settings: BaseSettings, script: str) -> None:
        url = str(settings["REDIS_URL"])
        waits = {"socket_timeout": PATIENCE, "socket_connect_timeout": PATIENCE}
        # A call is never sent again, since the first may have been carried out.
        fixed = {"retry_on_timeout": False, "decode_responses": True}
        params = waits | settings.getdict("REDIS_PARAMS") | fixed
        try:
            parts = urlsplit(url)
            if url.count("@") != parts.netloc.count("@"):  # a part of the password would be taken for the host
                raise ValueError
            self.server = get_redis_from_settings(Settings({"REDIS_URL": url, "REDIS_PARAMS": params}))
            self.server.connection_pool.make_connection()  # checks the options, and does not connect
        except (ValueError, TypeError, RedisError):
            shape = "redis://USER:PASSWORD@HOST:PORT/DATABASE (write @ / ? # in a password as %40 %2F %3F %23)"
            raise RedisFailure(f"REDIS_URL is not like {shape}") from None
        self._name = parts.netloc.rpartition("@")[2] + parts.path
        self._password = self.server.connection_pool.connection_kwargs.get("password")
        self._script = self.server.register_script(script)

    def call(self, keys: Sequence[str], arguments: Sequence[str]) -> Any:
        try:
            return self._script(keys, arguments)
        except (RedisError, OSError) as error:
            cause = str(error).partition(" script: ")[0].rstrip(".")
            cause = cause.replace(self._password, "***") if self._password else cause
            raise RedisFailure(f"cannot use Redis at {self._name}: {cause}") from None

    def close(self) -> None:
        self.server.close()
