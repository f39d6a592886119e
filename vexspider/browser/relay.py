"""Making a request in the browser's place, with our authorities: Chromium cannot be told of any."""

import base64
from typing import Any

from aiohttp import ClientConnectorCertificateError, ClientError, ClientSession, ClientTimeout, DummyCookieJar
from yarl import URL

from vexspider.browser.access import Access
from vexspider.browser.certificates import ssl_context, unverified
from vexspider.browser.fetcher import LONGEST_HEADER, body_of
from vexspider.errors import PageError
from vexspider.limits import Limits

_OF_THE_TRANSFER = ("accept-encoding", "content-encoding", "content-length", "transfer-encoding")


async def relay(
    url: str, method: str, headers: dict[str, str], body: bytes, access: Access, limits: Limits
) -> dict[str, Any]:
    """The answer, as CDP's `Fetch.fulfillRequest` takes it. The browser follows a redirect itself."""
    # Any other proxy is our own for public pages, which this origin is one of.
    proxy = access.proxy if access.proxy and access.proxy.startswith("http") else None
    session = ClientSession(
        headers={name: value for name, value in headers.items() if name not in _OF_THE_TRANSFER},
        cookie_jar=DummyCookieJar(),
        timeout=ClientTimeout(),
        proxy=proxy,
        max_field_size=LONGEST_HEADER,
    )
    address, context = URL(url, encoded=True), ssl_context(access.trust(url))
    try:
        async with (
            session,
            session.request(method, address, data=body or None, ssl=context, allow_redirects=False) as response,
        ):
            content = await body_of(response, url, limits)
    except ClientConnectorCertificateError as error:
        raise unverified(url, str(error.certificate_error)) from error
    except (ClientError, ValueError) as error:
        raise PageError(f"cannot reach {url}: {type(error).__name__}") from error
    kept = ((name, value) for name, value in response.headers.items() if name.lower() not in _OF_THE_TRANSFER)
    return {
        "responseCode": response.status,
        "responsePhrase": response.reason or "Unknown",
        "responseHeaders": [{"name": name, "value": value} for name, value in kept],
        "body": base64.b64encode(content).decode(),
    }
