"""What layout mode starts from."""

from dataclasses import dataclass, field

from w3lib.encoding import html_body_declared_encoding, html_to_unicode, http_content_type_encoding

from vexspider.browser.access import Access


@dataclass(frozen=True)
class Download:
    """An HTML page, or a feed, as the server sent it. `url` is where it came from, after redirects."""

    url: str
    html: str
    status: int = 200
    access: Access | None = None
    """How its stylesheets and images are fetched, if not as the renderer's own."""
    cookies: str = field(default="", repr=False)
    """The Cookie header that it was asked for with."""
    encoding: str = "utf-8"
    """The codec that it was written in, which the queries of its links and forms have too."""
    is_feed: bool = False
    """`html` is then its text, whatever that is."""
    link_header: str = ""
    post: str | None = None
    """The body that it was asked for with."""


def feed_headers(post: str | None) -> dict[str, str]:
    """Some servers give HTML to whoever takes it."""
    accepted = {"Accept": "application/json, application/rss+xml, application/atom+xml, application/xml, */*;q=0.5"}
    kind = "json" if (post or "").lstrip().startswith(("{", "[")) else "x-www-form-urlencoded"
    return accepted | ({} if post is None else {"Content-Type": f"application/{kind}"})


def feed_text(content_type: str, body: bytes) -> tuple[str, str]:
    """Its encoding and its text. Unlike a page, one that declares no encoding is UTF-8."""
    declared = http_content_type_encoding(content_type) or html_body_declared_encoding(body)
    return html_to_unicode(f"charset={declared or 'utf-8'}", body)
