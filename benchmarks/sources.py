"""A corpus: a folder of sources, each with `source.json`, `example.json` and its pages as `NAME.html`."""

import json
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from vexspider import Reader, VexspiderError, Wrapper


@dataclass(frozen=True)
class Source:
    name: str
    wrapper: Wrapper | None
    """None if it could not be learned."""
    roles: dict[str, str]
    """The role of the page at each address, the training page first."""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def learned(corpus: Path) -> Iterator[list[Source]]:
    """Each source, served from a port of its own on 127.0.0.1."""
    folders = sorted(path.parent for path in corpus.glob("*/source.json"))
    if not folders:
        raise SystemExit(f"{corpus} has no sources")
    with ExitStack() as servers:
        with Reader() as reader:
            sources = [_learn(reader, folder, _serve(folder, servers)) for folder in folders]
        yield sources


def _serve(folder: Path, servers: ExitStack) -> str:
    server = servers.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=str(folder))))
    server.handle_error = lambda *_: None
    threading.Thread(target=server.serve_forever, daemon=True).start()
    servers.callback(server.shutdown)
    return f"http://127.0.0.1:{server.server_port}"


def _learn(reader: Reader, folder: Path, origin: str) -> Source:
    pages = json.loads((folder / "source.json").read_text())["pages"]
    roles = {f"{origin}/{page['name']}.html": page["role"] for page in pages}
    try:
        wrapper = reader.learn(next(iter(roles)), json.loads((folder / "example.json").read_text()))
    except VexspiderError:
        wrapper = None
    return Source(folder.name, wrapper, roles)
