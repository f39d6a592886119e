"""A proxy with a password, which reaches nothing but a test's own sites."""

import socket
import threading
from base64 import b64encode
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit


class Proxy:
    def __init__(self, *sites):
        self.ports = set()
        """The local ports of its connections, by which a site knows them."""
        allowed = {urlsplit(site.url()).netloc: urlsplit(site.url()).port for site in sites}
        ports = self.ports

        class Handler(BaseRequestHandler):
            def handle(self):
                head = self.request.recv(65536)
                if b64encode(b"me:pr@xy-secret") not in head:
                    refusal = b"HTTP/1.0 407 No\r\nProxy-Authenticate: Basic realm=x\r\nContent-Length: 0\r\n\r\n"
                    return self.request.sendall(refusal)
                method, target, _ = head.decode("latin-1").split(" ", 2)
                host = urlsplit(target).netloc if "://" in target else target
                with socket.create_connection(("127.0.0.1", allowed[host])) as onward:
                    ports.add(onward.getsockname()[1])
                    if method == "CONNECT":
                        self.request.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
                    else:
                        onward.sendall(head.replace(f"http://{host}".encode(), b"", 1))
                    threading.Thread(target=_pipe, args=(self.request, onward), daemon=True).start()
                    return _pipe(onward, self.request)

        self._server = ThreadingTCPServer(("127.0.0.1", 0), Handler)
        self._server.daemon_threads = True
        self._server.handle_error = lambda *_: None
        self.url = f"http://me:pr%40xy-secret@127.0.0.1:{self._server.server_address[1]}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()


def _pipe(source, target):
    with suppress(OSError):
        while data := source.recv(65536):
            target.sendall(data)
