"""The access file: each source's cookies, headers, proxy and saved browser state. No message quotes a value of it."""

# ruff: noqa: RUF012 (pydantic copies defaults)

import json
import os
import re
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar
from urllib.parse import urlsplit

import yaml
from pydantic import AfterValidator, BaseModel, BeforeValidator, FiniteFloat, ValidationError

from vexspider.browser.access import Access, origin_of
from vexspider.errors import VexspiderError
from vexspider.wrapper.file import first_fault
from vexspider.wrapper.part import Part

SETTING = "VEXSPIDER_ACCESS"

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


_Address = Annotated[str, AfterValidator(_address)]
_Token = Annotated[str, _like(r"[!#-'*+.0-9A-Z^-z|~-]+", "a name with no spaces or punctuation")]


class _Entry(Part):
    site: Annotated[list[_Address], BeforeValidator(lambda one: [one] if isinstance(one, str) else one)] = []
    headers: dict[_Token, Annotated[str, _like(r"[ -~]*", "one line of ASCII")]] = {}
    cookies: dict[_Token, Annotated[str, _like(r"[ -:<-~]*", "one line of ASCII with no semicolon")]] = {}
    state: str | None = None
    proxy: _Address | None = None


class _Cookie(BaseModel):
    name: str
    value: str
    domain: str
    path: str = "/"
    expires: FiniteFloat = -1
    httpOnly: bool = False
    secure: bool = False
    sameSite: Literal["Strict", "Lax", "None"] = "Lax"


class _State(BaseModel):
    cookies: list[_Cookie]
    origins: list[dict[str, Any]] = []


class Logins:
    """With no `file`, it is the one that the environment names, if any."""

    def __init__(self, file: str | Path | None = None) -> None:
        self._entries: dict[str, tuple[_Entry, dict[str, Any] | None]] = {}
        if not (file := file or os.environ.get(SETTING)):
            return
        path = Path(file).expanduser()
        try:
            entries = yaml.load(_content(path), yaml.BaseLoader)  # every scalar stays the text that it is
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            raise VexspiderError(f"{path}{f', line {mark.line + 1}' if mark else ''}: not valid YAML") from None
        if not isinstance(entries, dict):
            raise VexspiderError(f"{path} should map the names of wrappers to their site, cookies, headers and proxy")
        for names, given in entries.items():
            entry = _checked(_Entry, given, f"{path}: {names}")
            if not entry.site and (entry.headers or entry.cookies or entry.state):
                raise VexspiderError(f"{path}: {names}: say where its login may be sent, as `site: https://…`")
            if "cookie" in map(str.lower, entry.headers):
                raise VexspiderError(f"{path}: {names}: give cookies under `cookies`, and not as a header")
            self._entries[names] = entry, _state(entry, path.parent)

    def of(self, name: str) -> Access:
        """By the first entry whose names or patterns, parted by commas, match."""
        for names, (entry, state) in self._entries.items():
            if any(fnmatchcase(name, pattern.strip()) for pattern in names.split(",")):
                return Access(name, entry.proxy, tuple(map(origin_of, entry.site)), entry.headers, state)
        return Access(name)


def _state(entry: _Entry, folder: Path) -> dict[str, Any] | None:
    """The entry's cookies, and what its saved state has for its sites. A browser saves that of every site it saw."""
    state = _State(cookies=[])
    if entry.state:
        path = folder / Path(entry.state).expanduser()
        try:
            state = _checked(_State, json.loads(_content(path)), f"{path} is not Playwright's storage state")
        except ValueError as error:
            line = f", line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise VexspiderError(f"{path}{line}: not valid JSON") from None
    sites = [urlsplit(site) for site in entry.site]
    cookies = [c for c in state.cookies if any(f".{s.hostname}".endswith(f".{c.domain.lstrip('.')}") for s in sites)]
    if entry.state and not cookies and not state.origins:
        raise VexspiderError(f"{folder / entry.state} has no login for {', '.join(map(origin_of, entry.site))}")
    for site in sites:
        where = {"domain": site.hostname, "secure": site.scheme == "https"}
        cookies += [_Cookie.model_validate({"name": n, "value": v, **where}) for n, v in entry.cookies.items()]
    origins = [each for each in state.origins if each.get("origin") in set(map(origin_of, entry.site))]
    return _State(cookies=cookies, origins=origins).model_dump() if cookies or origins else None


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise VexspiderError(f"cannot read {path}: {error.strerror}") from error


def _checked(model: type[M], data: object, where: str) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        place, cause = first_fault(error)
        # A line that lacks the space after its colon becomes a key, secret and all.
        known = [str(step) for step in place if re.fullmatch(r"[\w-]{1,24}", str(step))]
        raise VexspiderError(": ".join(filter(None, (where, ".".join(known), cause)))) from None
