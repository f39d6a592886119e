"""Links that are no records and lead to more, such as categories, years or letters: learned from one, and found again.

They are known by the form of their addresses, which outlasts a redesign. Their markup is kept only where other links of
the page have that form too.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import urldefrag, urlsplit

from selectolax.lexbor import LexborNode, SelectolaxError

from vexspider.errors import ExampleError, PageError
from vexspider.extract.cut.spans import timed_matches
from vexspider.layer.text import fold
from vexspider.navigate.sessions import without_session
from vexspider.navigate.words import address_from
from vexspider.plan.document import HtmlDocument
from vexspider.wrapper.navigation import Links

_SEPARATORS = re.compile(r"([/?&=;])")
_WORDS = re.compile(r"[^\W\d_]+|\d+|.", re.DOTALL)
_PLAIN_NAME = re.compile(r"[A-Za-z][A-Za-z_-]*")


class _Link(NamedTuple):
    node: LexborNode
    url: str

    @property
    def parts(self) -> list[str]:
        """Of its path and query. Every second one is a separator."""
        return _SEPARATORS.split(_tail(self.url))

    @property
    def text(self) -> str:
        labels = (self.node.attributes.get("title"), *(i.attributes.get("alt") for i in self.node.css("img")))
        return " ".join((self.node.text().strip() or next(filter(None, labels), "")).split())


def addresses_of(links: Links, document: HtmlDocument) -> list[str]:
    """Each once, in the order of the page."""
    host = links.host or urlsplit(document.url).netloc
    try:
        found = [link.url for link in _links(document, links.within or "a") if urlsplit(link.url).netloc == host]
    except SelectolaxError:
        raise PageError(f"the selector {links.within!r} of the links to follow cannot be used") from None
    return [url for url in dict.fromkeys(found) if timed_matches(f"^(?:{links.pattern})$", _tail(url))]


def links_like(document: HtmlDocument, example: str) -> tuple[Links, str]:
    """The rule for the links like the one with this text or address, and where that one leads."""
    every, address = list(_links(document, "a")), document.absolute(example)
    named = [link for link in every if fold(link.text) == fold(example.strip("“”‘’"))]
    if not (named := named or [link for link in every if address and link.url == urldefrag(address).url]):
        raise ExampleError(f"--follow {example!r}: no link in the HTML of {document.url} says that, or leads there")
    own, (holder, group) = max(((link, _group(link, every)) for link in named), key=lambda found: len(found[1][1]))
    host = urlsplit(own.url).netloc
    rule = Links(
        text=own.text[:80], pattern=_pattern(group), host=host if host != urlsplit(document.url).netloc else None
    )
    steps = _steps(group, holder)
    wanted = addresses_of(rule.model_copy(update={"within": " > ".join(steps)}), document)
    for within in (None, *(" > ".join(steps[start:]) for start in range(len(steps) - 1, -1, -1))):
        if set(addresses_of(rule := rule.model_copy(update={"within": within}), document)) == set(wanted):
            break
    return rule, own.url


def _links(document: HtmlDocument, selector: str) -> Iterator[_Link]:
    for node in document.tree.css(selector):
        if (href := node.attributes.get("href")) and (url := address_from(document.url, document.absolute(href))):
            yield _Link(node, urldefrag(url).url)


def _tail(url: str) -> str:
    parts = urlsplit(without_session(url))
    return parts.path.rstrip(";") + (f"?{query}" if (query := parts.query.strip("&")) else "")


def _line(node: LexborNode) -> list[LexborNode]:
    """The node and those above it, outermost first."""
    line = [node]
    while (parent := line[-1].parent) is not None and parent.tag not in ("html", "-document"):
        line.append(parent)
    return line[::-1]


def _group(own: _Link, every: Sequence[_Link]) -> tuple[int, list[_Link]]:
    """The depth of the nearest element that holds more links like this one, and all of those in it."""
    line, parts, host = _line(own.node), own.parts, urlsplit(own.url).netloc
    tags = [node.tag for node in line]
    alike = [link for link in every if link.parts[1::2] == parts[1::2] and urlsplit(link.url).netloc == host]
    lines = [(link, _line(link.node)) for link in alike]
    lines = [(link, other) for link, other in lines if [node.tag for node in other] == tags]
    for depth in range(len(line) - 2, -1, -1):
        group = [link for link, other in lines if other[depth].mem_id == line[depth].mem_id]
        if len({link.url for link in group}) > 1:
            return depth, group
    return len(line) - 1, [own]


def _pattern(group: Sequence[_Link]) -> str:
    """One link alone stands for all that differ from it in their numbers."""
    columns = zip(*(link.parts for link in group), strict=True)
    if len({link.url for link in group}) == 1:
        return "".join(r"\d+" if word.isdecimal() else re.escape(word) for word in _WORDS.findall(_tail(group[0].url)))
    return "".join(_part(list(dict.fromkeys(column))) for column in columns)


def _part(texts: list[str]) -> str:
    """The words and marks that all start and end with, around what differs."""
    if len(texts) == 1:
        return re.escape(texts[0])
    words = [_WORDS.findall(text) for text in texts]
    start = _shared(words)
    end = _shared([own[start:][::-1] for own in words])
    middles = ["".join(own[start : len(own) - end]) for own in words]
    varying = r"\d+" if all(map(str.isdecimal, middles)) else "[^/?&=;]+" if all(middles) else "[^/?&=;]*"
    return re.escape("".join(words[0][:start])) + varying + re.escape("".join(words[0][len(words[0]) - end :]))


def _shared(lists: list[list[str]]) -> int:
    """How many items all the lists start with."""
    differing = (place for place, column in enumerate(zip(*lists, strict=False)) if len(set(column)) > 1)
    return next(differing, min(map(len, lists)))


def _steps(group: Sequence[_Link], holder: int) -> list[str]:
    """For each depth, the tag and the names that all the links have there. Below their holder, those may be states."""
    steps = []
    for depth, nodes in enumerate(zip(*(_line(link.node) for link in group), strict=True)):
        classes = set.intersection(*(set((node.attributes.get("class") or "").split()) for node in nodes))
        names = [f".{name}" for name in sorted(classes) if _PLAIN_NAME.fullmatch(name)][:1]
        if not names and depth <= holder and _PLAIN_NAME.fullmatch(own := nodes[0].attributes.get("id") or ""):
            names = [f"#{own}"]
        tag = nodes[0].tag or ""
        steps.append("".join([tag if re.fullmatch(r"[a-z][a-z\d-]*", tag) else "*", *(names if depth else ())]))
    return steps
