"""A Redis server of the tests' own, on 127.0.0.1."""

import shutil
import socket
import subprocess
import tempfile
import time

from redis import Redis, RedisError

PASSWORD = "s3cret-of-the-tests"


class RedisServer:
    """It writes each change to disk, so that it can be killed and started again."""

    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"redis://:{PASSWORD}@127.0.0.1:{self.port}/0"
        self.client = Redis.from_url(self.url, decode_responses=True)

    @staticmethod
    def is_installed():
        return bool(shutil.which("redis-server"))

    def __enter__(self):
        self._folder = tempfile.TemporaryDirectory(prefix="vexspider-redis-")
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self._folder.cleanup()

    def start(self):
        options = f"--bind 127.0.0.1 --port {self.port} --requirepass {PASSWORD} --appendonly yes --appendfsync no"
        line = ["redis-server", *options.split(), "--save", ""]
        self._process = subprocess.Popen(line, cwd=self._folder.name, stdout=subprocess.DEVNULL)
        deadline = time.monotonic() + 60
        while True:
            try:
                self.client.ping()
                return
            except RedisError:
                if self._process.poll() is not None or time.monotonic() > deadline:
                    self.kill()
                    raise
                time.sleep(0.01)

    def kill(self):
        self.client.close()
        self._process.kill()
        self._process.wait()
