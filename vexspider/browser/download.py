"""What layout mode starts from."""

from dataclasses import dataclass, field

from vexspider.browser.access import Access


@dataclass(frozen=True)
class Download:
    """An HTML page as the server sent it. `url` is where it came from, after redirects."""

    url: str
    html: str
    status: int = 200
    access: Access | None = None
    """How its stylesheets and images are fetched, if not as the renderer's own."""
    cookies: str = field(default="", repr=False)
    """The Cookie header that it was asked for with."""
    encoding: str = "utf-8"
    """The codec that it was written in, which the queries of its links and forms have too."""
