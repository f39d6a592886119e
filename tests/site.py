"""A web site on 127.0.0.1 whose pages a test sets."""

import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Reply:
    body: str | bytes = ""
    status: int = 200
    content_type: str = "text/html; charset=utf-8"
    headers: dict = field(default_factory=dict)


class Site:
    """`pages` maps a path, with or without its query, to HTML, a Reply, or a function of the request that gives one."""

    def __init__(self, tls=None):
        """With an `ssl.SSLContext`, it speaks HTTPS."""
        self._scheme = "https" if tls else "http"
        self.pages = {}
        self.requests = []
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                site.requests.append(self)
                page = site.pages.get(self.path, site.pages.get(self.path.partition("?")[0], Reply("Not found", 404)))
                reply = page(self) if callable(page) else page
                reply = Reply(reply) if isinstance(reply, str) else reply
                body = reply.body.encode() if isinstance(reply.body, str) else reply.body
                self.send_response(reply.status)
                for name, value in {"Content-Type": reply.content_type, **reply.headers}.items():
                    for each in value if isinstance(value, list) else [value]:
                        self.send_header(name, each)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            do_POST = do_GET

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None  # a browser hangs up on what it no longer needs
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True, do_handshake_on_connect=False)
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def url(self, path="/"):
        return f"{self._scheme}://127.0.0.1:{self._server.server_port}{path}"

    def put(self, path, page):
        self.pages[path] = page
        return self.url(path)

    def inbox(self, path):
        """A list that gets the body of each request posted to the path."""
        bodies = []
        self.put(path, lambda request: bodies.append(request.rfile.read(int(request.headers["Content-Length"]))) or "")
        return bodies

    def hits(self, path):
        return sum(request.path == path for request in self.requests)

    def close(self):
        self._server.shutdown()
        self._server.server_close()
