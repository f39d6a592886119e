"""Which certificates a connection accepts."""

import ssl
from functools import cache

from vexspider.errors import RefusedError

Trust = bool | str
"""False accepts any certificate, True those of the system's authorities, and a path those of the ones in that file."""


@cache
def ssl_context(trust: Trust) -> ssl.SSLContext:
    context = ssl.create_default_context(cafile=trust if isinstance(trust, str) else None)
    if not trust:
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


def unverified(url: str, cause: str) -> RefusedError:
    return RefusedError(
        f"cannot reach {url}: its certificate cannot be verified ({cause}); in the access file, give its site"
        " `verify: FILE` with the certificate of its CA, or `verify: false`"
    )
