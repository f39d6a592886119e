"""The access file: each source's cookies, headers, proxy, CA and browser state. No message quotes a secret of it."""

# ruff: noqa: RUF012 (pydantic copies defaults)

import json
import os
import re
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, FiniteFloat, ValidationError

from vexspider.browser.access import Access, origin_of
from vexspider.browser.certificates import Trust, ssl_context
from vexspider.errors import VexspiderError
from vexspider.wrapper.document import Document, Fault
from vexspider.wrapper.file import first_fault
from vexspider.wrapper.limits import byte_limit, read_within
from vexspider.wrapper.part import Part

SETTING = "VEXSPIDER_ACCESS"
STATE_FACTOR = 20  # times the limit on a file's bytes, for a saved state: it holds the local storage of many sites

_NAMES = re.compile(r"[\w.*?\[\]!-]*")

M = TypeVar("M", bound=BaseModel)


def _address(url: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return url
    except ValueError:
        pass
    raise ValueError("should be an http or https address")


def _like(pattern: str, what: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"should be {what}")
        return text

    return AfterValidator(check)


def _switch(value: object) -> object:
    if not isinstance(value, bool | str) or value == "":
        raise ValueError("should be true, false, or the file with a CA's certificate")
    return {"true": True, "false": False}.get(str(value).lower(), value)


_Address = Annotated[str, AfterValidator(_address)]
_Token = Annotated[str, _like(r"[!#-'*+.0-9A-Z^-z|~-]+", "a name with no spaces or punctuation")]


class _Entry(Part):
    site: Annotated[list[_Address], BeforeValidator(lambda one: [one] if isinstance(one, str) else one)] = []
    headers: dict[_Token, Annotated[str, _like(r"[ -~]*", "one line of ASCII")]] = {}
    cookies: dict[_Token, Annotated[str, _like(r"[ -:<-~]*", "one line of ASCII with no semicolon")]] = {}
    state: str | None = None
    proxy: _Address | None = None
    verify: Annotated[bool | str, BeforeValidator(_switch)] | None = None


class _Cookie(BaseModel):
    name: str
    value: str
    domain: str
    path: str = "/"
    expires: FiniteFloat = -1
    httpOnly: bool = False
    secure: bool = False
    sameSite: Literal["Strict", "Lax", "None"] = "Lax"


class _StorageState(BaseModel):
    cookies: list[_Cookie]
    origins: list[dict[str, Any]] = []


class Logins:
    """With no `file`, it is the one that the environment names, if any."""

    def __init__(self, file: str | Path | None = None) -> None:
        self._entries: dict[str, tuple[_Entry, dict[str, Any] | None, Trust | None]] = {}
        if not (file := file or os.environ.get(SETTING)):
            return
        path = _expanded(file)
        try:
            document = Document(read_within(path, byte_limit(), VexspiderError), nulls=False)
        except Fault as fault:
            raise VexspiderError(f"{path}, line {fault.line}: {fault.cause}") from None
        if not isinstance(entries := document.data, dict):
            raise VexspiderError(f"{path} should map the names of wrappers to their site, cookies, headers and proxy")
        for names, given in entries.items():
            if not all(_NAMES.fullmatch(name.strip()) for name in names.split(",")):
                raise VexspiderError(
                    f"{path}, line {document.line((names,))}: should be names of wrappers, or patterns"
                    ' like "*", parted by commas'
                )
            entry = _checked(_Entry, given, f"{path}: {names}")
            if not entry.site and (entry.headers or entry.cookies or entry.state):
                raise VexspiderError(f"{path}: {names}: say where its login may be sent, as `site: https://…`")
            if not entry.site and entry.verify is not None:
                raise VexspiderError(f"{path}: {names}: say whose certificate `verify` is about, as `site: https://…`")
            if "cookie" in map(str.lower, entry.headers):
                raise VexspiderError(f"{path}: {names}: give cookies under `cookies`, and not as a header")
            self._entries[names] = entry, _state(entry, path.parent), _trust(entry, path.parent)

    def of(self, name: str) -> Access:
        """By the first entry whose names or patterns, parted by commas, match."""
        for names, (entry, state, trust) in self._entries.items():
            if any(fnmatchcase(name, pattern.strip()) for pattern in names.split(",")):
                return Access(name, entry.proxy, tuple(map(origin_of, entry.site)), entry.headers, state, trust)
        return Access(name)


def _state(entry: _Entry, folder: Path) -> dict[str, Any] | None:
    """The entry's cookies, and what its saved state has for its sites. A browser saves that of every site it saw."""
    state = _StorageState(cookies=[])
    if entry.state:
        path = folder / _expanded(entry.state)
        content = read_within(path, STATE_FACTOR * byte_limit(), VexspiderError)
        try:
            state = _checked(_StorageState, json.loads(content), f"{path} is not Playwright's storage state")
        except ValueError as error:
            line = f", line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise VexspiderError(f"{path}{line}: not valid JSON") from None
        except RecursionError:
            raise VexspiderError(f"{path} is nested too deeply") from None
    sites = [urlsplit(site) for site in entry.site]
    cookies = [c for c in state.cookies if any(f".{s.hostname}".endswith(f".{c.domain.lstrip('.')}") for s in sites)]
    if entry.state and not cookies and not state.origins:
        raise VexspiderError(f"{folder / entry.state} has no login for {', '.join(map(origin_of, entry.site))}")
    for site in sites:
        where = {"domain": site.hostname, "secure": site.scheme == "https"}
        cookies += [_Cookie.model_validate({"name": n, "value": v, **where}) for n, v in entry.cookies.items()]
    origins = [each for each in state.origins if each.get("origin") in list(map(origin_of, entry.site))]
    return _StorageState(cookies=cookies, origins=origins).model_dump() if cookies or origins else None


def _trust(entry: _Entry, folder: Path) -> Trust | None:
    if not isinstance(entry.verify, str):
        return entry.verify
    path = (folder / _expanded(entry.verify)).absolute()
    try:
        ssl_context(str(path))
    except (OSError, ValueError) as error:
        cause = "it holds no certificate in PEM form" if path.is_file() else "there is no such file"
        raise VexspiderError(f"cannot use {path} as a CA: {cause}") from error
    return str(path)


def _expanded(file: str | Path) -> Path:
    return Path(os.path.expanduser(file))  # noqa: PTH111 (pathlib's raises on the name of no user)


def _checked(model: type[M], data: object, where: str) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        place, cause = first_fault(error)
        # A line that lacks the space after its colon becomes a key, secret and all.
        known = [str(step) for step in place if re.fullmatch(r"[\w-]{1,24}", str(step))]
        raise VexspiderError(": ".join(filter(None, (where, ".".join(known), cause)))) from None
