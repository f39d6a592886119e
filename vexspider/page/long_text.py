"""A stretch of a page as HTML, from which its paragraphs can be told apart."""

from bisect import bisect_left
from html import escape
from itertools import takewhile

from vexspider.page.documents.fragments import KEPT
from vexspider.page.model import Page

BESIDE = ("aside", "nav", "form", "button")  # these stand within an article, and are not of its text


def html_of(page: Page, start: int, end: int) -> str:
    """The elements that hold a span of the layer's text, and the images within it. Any other block is a paragraph."""
    layer = page.layer
    first, last = page.tokens_at(start, end)
    root = page.common_ancestor(layer.owners[first], layer.owners[last])
    breaks = [layer.token_start[e] for e in range(root, layer.element_end[root]) if layer.tags[e] == "br"]
    parts: list[str] = []
    opened: list[tuple[int, str]] = []
    reached, previous = start, first
    for token in range(first, last + 1):
        inner = list(takewhile(lambda element: element != root, layer.ancestors(layer.owners[token])))
        if any(layer.tags[element] in BESIDE for element in inner) or not (
            layer.is_shown_text(token) or layer.is_image(token)
        ):
            continue
        tags = _tags(page, root, inner[::-1])
        while opened != tags[: len(opened)]:
            parts.append(f"</{opened.pop()[1]}>")
        lines = bisect_left(breaks, token + 1) - bisect_left(breaks, previous + 1)
        if opened and all(page.is_inline(element) for element, _ in tags[len(opened) :]):
            parts.append("<br>" * lines or " " * (layer.text_start[token] > reached))
        parts += (_start_tag(page, *tag) for tag in tags[len(opened) :])
        opened, previous = tags, token
        if layer.is_image(token):
            alternative = layer.attributes[layer.owners[token]].get("alt", "")
            parts.append(f'<img src="{escape(layer.texts[token])}" alt="{escape(alternative)}">')
        else:
            own = max(layer.text_start[token], start), min(layer.text_end[token], end)
            mark = layer.text[reached : own[0]] if own[0] == reached + 1 else ""  # that of raised cents
            parts.append(escape(mark.strip() + layer.text[slice(*own)], quote=False))
            reached = own[1]
    return "".join(parts) + "".join(f"</{tag}>" for _, tag in reversed(opened))


def _tags(page: Page, root: int, chain: list[int]) -> list[tuple[int, str]]:
    """The tags around a token, outermost first, each with its element."""
    layer = page.layer
    chain = [root, *chain]
    tags = [
        (e, layer.tags[e]) for e in chain if layer.tags[e] in KEPT - {"img"} and (e != root or _is_kept_root(page, e))
    ]
    blocks = [element for element in chain if not page.is_inline(element)] or [root]
    if all(page.is_inline(element) or tag in ("figure", "blockquote") for element, tag in tags):
        tags.append((blocks[-1], "p"))
    return sorted(tags, key=lambda tag: tag[0])


def _is_kept_root(page: Page, root: int) -> bool:
    return page.layer.tags[root] in ("ul", "ol", "dl", "table", "pre")


def _start_tag(page: Page, element: int, tag: str) -> str:
    attributes = {name: text for name, text in page.layer.attributes[element].items() if name in ("colspan", "rowspan")}
    attributes |= {"href": page.layer.hrefs[element]} if element in page.layer.hrefs else {}
    return "".join([f"<{tag}", *(f' {name}="{escape(text)}"' for name, text in attributes.items()), ">"])
