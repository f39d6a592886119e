"""The way out for a public page in the browser: a SOCKS 5 proxy on 127.0.0.1 that connects to public addresses only.

Interception within the browser would miss WebSockets and workers, and the address that a name has on connecting.
"""

import asyncio
from asyncio import StreamReader, StreamWriter
from collections import deque
from contextlib import closing, suppress
from ipaddress import ip_address

from vexspider.browser import private

_NO_LOGIN = b"\x05\x00"
_CONNECTED, _FAILED = (b"\x05" + code + b"\x00\x01" + bytes(6) for code in (b"\x00", b"\x01"))
_NAME, _ADDRESS_BYTES = 3, {1: 4, 4: 16}
CHUNK = 2**16


class PublicProxy:
    def __init__(self, network: private.Network) -> None:
        self._network = network
        self._server: asyncio.Server | None = None
        self._opening = asyncio.Lock()
        self._connections: set[asyncio.Task[None]] = set()
        self._failures: deque[tuple[str, str]] = deque(maxlen=1000)
        """The latest hosts that were not connected to, and why."""

    async def address(self) -> str:
        """The port opens at the first call."""
        async with self._opening:
            self._server = self._server or await asyncio.start_server(self._accept, "127.0.0.1", 0)
        return f"socks5://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    def failure(self, host: str) -> str | None:
        """Why the host could not be reached, which the browser does not pass on."""
        return next((cause for failed, cause in reversed(self._failures) if failed == host), None)

    async def close(self) -> None:
        if self._server:
            self._server.close()
            self._server = None
        for connection in self._connections:
            connection.cancel()
        await asyncio.gather(*self._connections, return_exceptions=True)

    def _accept(self, reader: StreamReader, writer: StreamWriter) -> None:
        self._connections.add(task := asyncio.create_task(self._serve(reader, writer)))
        task.add_done_callback(self._connections.discard)

    async def _serve(self, reader: StreamReader, writer: StreamWriter) -> None:
        with closing(writer), suppress(OSError, EOFError, LookupError, ValueError):
            await reader.readexactly((await reader.readexactly(2))[1])
            writer.write(_NO_LOGIN)
            host, port = await _destination(reader)
            try:
                their_reader, their_writer = await self._connect(host, port)
            except OSError as error:
                self._failures.append((host, str(error)))
                writer.write(_FAILED)
                return
            with closing(their_writer):
                writer.write(_CONNECTED)
                await asyncio.gather(_pipe(reader, their_writer), _pipe(their_reader, writer))

    async def _connect(self, host: str, port: int) -> tuple[StreamReader, StreamWriter]:
        if private.may_reach({"public"}, await self._network.spaces(host)):
            reader, writer = await asyncio.open_connection(host, port, happy_eyeballs_delay=0.25)
            if _peer_is_public(writer):  # the name may have been given another address since
                return reader, writer
            writer.close()
        raise PermissionError(f"{host} is a private address")


def _peer_is_public(writer: StreamWriter) -> bool:
    return private.space_of(writer.get_extra_info("peername")[0]) == "public"


async def _destination(reader: StreamReader) -> tuple[str, int]:
    kind = (await reader.readexactly(4))[3]
    if kind == _NAME:
        host = (await reader.readexactly((await reader.readexactly(1))[0])).decode("ascii")
    else:
        host = str(ip_address(await reader.readexactly(_ADDRESS_BYTES[kind])))
    return host, int.from_bytes(await reader.readexactly(2))


async def _pipe(source: StreamReader, target: StreamWriter) -> None:
    with closing(target), suppress(OSError):
        while chunk := await source.read(CHUNK):
            target.write(chunk)
            await target.drain()
