"""Asking for a feed, and for its next page: by a link, a cursor, an offset or a page number."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, quote_plus, urlsplit

from w3lib.url import add_or_replace_parameter

from vexspider.errors import ExampleError
from vexspider.layer import Layer
from vexspider.layer.addresses import resolve
from vexspider.learn.data.leaves import field_path, is_repeated, leaves_of
from vexspider.navigate.words import may_lead_to
from vexspider.page.documents.tree import select
from vexspider.page.model import Page
from vexspider.wrapper.navigation import NextPage

_NEXT_IN_HEADER = re.compile(r"""<([^<>]*)>[^<]*?;\s*rel=["']?(?:[\w ]* )?next\b""", re.IGNORECASE)
_ADDRESS = re.compile(r"https?://|/|\?|[\w./-]+\?\w")
_COUNTS_PAGES = re.compile(r"page|^pg?$|seite", re.IGNORECASE)
_COUNTS_RECORDS = re.compile(r"offset|start|skip|from", re.IGNORECASE)


class FeedRequest(NamedTuple):
    url: str
    post: str | None = None


def next_request(way: NextPage, layer: Layer, post: str | None, records: int) -> FeedRequest | None:
    """What follows a page of so many records, which was asked for with `post`. None at the end."""
    request = FeedRequest(layer.url, post)
    if way.by in ("offset", "page"):
        present = _parameters(request).get(way.parameter, "1" if way.by == "page" else "0")
        step = 1 if way.by == "page" else records
        return _with_parameter(request, way.parameter, int(present) + step) if _is_count(present) else None
    if way.by == "header":
        value = match[1] if (match := _NEXT_IN_HEADER.search(layer.link_header)) else ""
    else:
        value = next((node.text for node in select([Page(layer).document()], way.path)), "")
    if value in ("", "false"):
        return None
    if way.by == "cursor":
        return _with_parameter(request, way.parameter, value)
    url = resolve(layer.url, value, "utf-8")
    is_allowed = url and may_lead_to(layer.url, url)
    return FeedRequest(url, post) if url and is_allowed else None


def _is_count(text: str) -> bool:
    return text.isdecimal() and len(text) < 16


def _json(post: str | None) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        return body if isinstance(body := json.loads(post or ""), dict) else None
    return None


def _objects(body: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """It and those within it, as a GraphQL request has its variables."""
    yield body
    for value in body.values():
        yield from _objects(value) if isinstance(value, dict) else ()


def _parameters(request: FeedRequest) -> dict[str, str]:
    body = _json(request.post)
    posted = (
        [pair for own in _objects(body) for pair in own.items()]
        if body is not None
        else parse_qsl(request.post or "", True)
    )
    return {name: str(value) for name, value in (*posted, *parse_qsl(urlsplit(request.url).query, True))}


def _with_parameter(request: FeedRequest, name: str, value: str | int) -> FeedRequest:
    """It is set where the request has it, or else in the body, if there is one."""
    if request.post is None or name in dict(parse_qsl(urlsplit(request.url).query, True)):
        return request._replace(url=add_or_replace_parameter(request.url, name, str(value)))
    if (body := _json(request.post)) is None:
        others = [pair for pair in request.post.split("&") if pair and parse_qsl(pair, True)[0][0] != name]
        return request._replace(post="&".join([*others, f"{quote_plus(name)}={quote_plus(str(value))}"]))
    holder = next((own for own in _objects(body) if name in own), body)
    holder[name] = str(value) if isinstance(holder.get(name), str) else value
    return request._replace(post=json.dumps(body))


def next_page_named(layer: Layer, post: str | None, text: str) -> NextPage:
    """The way on that a person names: by a key or its value, a parameter, or as `parameter=key`."""
    ways = _ways(layer, post)
    parameter, _, key = text.strip().rpartition("=")
    for name in (text.strip(), key):
        if way := next((way for names, way in ways if name.casefold() in names), None):
            return way if name == text.strip() else NextPage(by="cursor", path=way.path, parameter=parameter)
    if counting := _counting(text.strip()):
        return counting
    known = ", ".join(sorted({names[0] for names, _ in ways})[:20]) or "none"
    raise ExampleError(
        f"--next {text!r} is no key outside the records, and no page number or offset; there are: {known}"
    )


def likely_next(layer: Layer, post: str | None) -> str | None:
    """What `next_page_named` could be given."""
    ways = _ways(layer, post)
    named = (names[0] for names, way in ways if "next" in names[0] or (way.by == "cursor" and "cursor" in names[0]))
    return next(named, None) or next((names[0] for names, way in ways if way.by in ("offset", "page")), None)


def _ways(layer: Layer, post: str | None) -> list[tuple[tuple[str, ...], NextPage]]:
    """Each with the texts that name it."""
    parameters = _parameters(FeedRequest(layer.url, post))
    ways: list[tuple[tuple[str, ...], NextPage]] = [
        ((name.casefold(),), way) for name, own in parameters.items() if _is_count(own) and (way := _counting(name))
    ]
    ways += [(("next",), NextPage(by="header"))] * bool(_NEXT_IN_HEADER.search(layer.link_header))
    for leaf in leaves_of(Page(layer).document()):
        holder = leaf.chain[-2].value if len(leaf.chain) > 1 else None
        relation = holder.get("@rel", holder.get("rel")) if isinstance(holder, dict) else None
        if any(map(is_repeated, leaf.chain[: -2 if relation else None])) or leaf.text in (relation, "true", "false"):
            continue
        path, _ = field_path(leaf.chain, many=False)
        keys = [step for step in path if not step.startswith("[") and step.strip("@") not in ("href", "url")]
        if relation and not path[-2].startswith("["):  # the only link of this page; later ones have others too
            path[-1:] = [f"[{'@' * ('@rel' in (holder or ()))}rel={relation}]", path[-1]]
        name = str(relation or (keys or path or [""])[-1])
        if _ADDRESS.match(leaf.text):
            way = NextPage(by="link", path=path)
        else:
            way = (name.casefold() in ("page", "offset", "start") and _counting(name)) or _cursor(
                path, name, parameters
            )
        ways.append(((name.casefold(), leaf.text.casefold()), way))
    return ways


def _counting(parameter: str) -> NextPage | None:
    if re.search(r"(?i)size|per|count|limit|total|token|cursor|next|=", parameter):
        return None
    if _COUNTS_PAGES.search(parameter):
        return NextPage(by="page", parameter=parameter)
    return NextPage(by="offset", parameter=parameter) if _COUNTS_RECORDS.search(parameter) else None


def _cursor(path: list[str], key: str, parameters: dict[str, str]) -> NextPage:
    """`next_cursor` is sent back as `cursor`, and `nextPageToken` as `pageToken`."""
    bare = re.sub(r"(?i)^next[_-]?(.)", lambda match: match[1].lower(), key)
    parameter = next((name for name in parameters if name.casefold() in (key.casefold(), bare.casefold())), bare)
    return NextPage(by="cursor", path=path, parameter=parameter)
