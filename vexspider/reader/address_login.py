"""A login that an address holds as `user:password@`."""

import re
from base64 import b64encode
from dataclasses import replace
from urllib.parse import unquote_to_bytes

from vexspider.browser.access import Access, origin_of

_LOGIN = re.compile(r"(\s*[a-z][a-z\d+.-]*://)([^/?#]*)@", re.IGNORECASE)


def split_login(address: str) -> tuple[str, str | None]:
    """The address without its login, and that as an Authorization header."""
    if not (found := _LOGIN.match(address)):
        return address, None
    user, _, password = found[2].partition(":")
    header = f"Basic {b64encode(unquote_to_bytes(f'{user}:{password}')).decode()}"
    return found[1] + address[found.end() :], header if found[2] else None


def with_login(access: Access, url: str, header: str | None) -> Access:
    """The access that sends the header to the address's origin alone. One from the access file comes first."""
    if not header:
        return access
    origin = origin_of(url)
    if origin not in access.origins:
        return Access(access.source, access.proxy, (origin,), {"Authorization": header})
    if "authorization" in map(str.lower, access.headers):
        return access
    return replace(access, origins=(origin,), headers={"Authorization": header, **access.headers})
