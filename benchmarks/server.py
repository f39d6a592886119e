"""Serves the invented shop on 127.0.0.1, from a process of its own: `/KIND/PAGE`, with `?size=` for another length."""

import asyncio
import json
import re
import struct
import subprocess
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks import pages

ROOT = Path(__file__).parents[1]


def _png(width: int, height: int) -> bytes:
    def chunk(name: bytes, data: bytes) -> bytes:
        return struct.pack("!I", len(data)) + name + data + struct.pack("!I", zlib.crc32(name + data))

    rows = b"".join(b"\0" + bytes((x * y) % 251 for x in range(width)) for y in range(height))
    head = struct.pack("!IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


PHOTO = _png(160, 120)


def _reply(path: str) -> bytes:
    status, kind, body, life = "404 Not Found", "text/plain", b"", 0
    if page := re.fullmatch(r"/(light|heavy|long)/(\d+)(?:\?size=(\d+))?", path):
        status, kind = "200 OK", "text/html; charset=utf-8"
        body = pages.html(page[1], int(page[2]), int(page[3] or 0)).encode()
    elif page := re.fullmatch(r"/json/(\d+)", path):
        status, kind = "200 OK", "application/json"
        body = json.dumps({"page": int(page[1]), "items": pages.records("json", int(page[1]))}).encode()
    elif path.endswith(".css"):
        status, kind, body, life = "200 OK", "text/css", pages.stylesheet(path[1:-4]).encode(), 86400
    elif path.endswith(".png"):
        status, kind, body, life = "200 OK", "image/png", PHOTO, 86400
    head = f"HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nCache-Control: max-age={life}\r\nContent-Length: {len(body)}"
    return f"{head}\r\n\r\n".encode() + body


async def _answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(asyncio.IncompleteReadError, ConnectionError):
        while True:
            writer.write(_reply((await reader.readuntil(b"\r\n\r\n")).split()[1].decode()))
            await writer.drain()
    writer.close()


async def _serve() -> None:
    server = await asyncio.start_server(_answer, "127.0.0.1", 0, backlog=1024)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


@contextmanager
def shop() -> Iterator[str]:
    """The shop's origin."""
    with subprocess.Popen([sys.executable, "-m", "benchmarks.server"], stdout=subprocess.PIPE, cwd=ROOT) as process:
        try:
            assert process.stdout
            yield f"http://127.0.0.1:{int(process.stdout.readline())}"
        finally:
            process.terminate()


if __name__ == "__main__":
    asyncio.run(_serve())
