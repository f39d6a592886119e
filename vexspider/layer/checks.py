"""Whether a layer's arrays agree. A saved one may be damaged, and a live page's scripts can tamper with its own."""

import math
from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np

from vexspider.layer.arrays import Numbers

MOST_SIBLINGS = 10_000_000
NEEDED_PROPERTIES = ("display", "position", "fontSize", "fontWeight", "fontStyle", "color", "backgroundColor")


def check(raw: dict[str, Any]) -> None:
    """Raises a ValueError that names the part which is wrong."""
    elements, tokens = len(raw["tags"]), len(raw["texts"])
    for key in ("url", "title", "language"):
        _need(key, isinstance(raw[key], str))
    for key in ("tags", "texts", "properties"):
        _need(key, isinstance(raw[key], list) and _all_text(raw[key]) and all(raw[key]))
    for key in ("jsonLd", "missingStylesheets"):
        _need(key, isinstance(texts := raw.get(key, []), list) and _all_text(texts))
    _need("metas", all(isinstance(m, list) and len(m) == 2 and _all_text(m) for m in raw.get("metas", [])))
    for key in ("encoding", "markup", "linkHeader"):
        _need(key, isinstance(raw.get(key, ""), str))
    _need("status", isinstance(raw["status"], int))
    _need("elementBoxes", len(raw["elementBoxes"]) == 4 * elements)
    _need("tokenBoxes", len(raw["tokenBoxes"]) == 4 * tokens)
    values = chain.from_iterable(map(dict.values, raw["attributes"]))
    _need("attributes", len(raw["attributes"]) == elements and _all_text(values))
    _numbers(raw, "siblingIndex", elements, 0, MOST_SIBLINGS)
    _numbers(raw, "flags", tokens, 0, 255)
    _numbers(raw, "styleIndex", elements, 0, len(raw["styles"]) - 1)
    _check_styles(raw["properties"], raw["styles"])
    hrefs = dict(raw["hrefs"])
    _need("hrefs", all(isinstance(e, int) and 0 <= e < elements for e in hrefs) and _all_text(hrefs.values()))
    _need("carriedOver", all(isinstance(e, int) and 0 <= e < elements for e in raw.get("carriedOver", [])))
    _numbers(raw, "links", tokens, -1, elements - 1)
    _need("links", set(raw["links"]) <= {-1, *hrefs})
    _check_tree(raw, elements, tokens)


def _check_styles(properties: list[str], styles: list[list[str]]) -> None:
    _need("properties", set(NEEDED_PROPERTIES).issubset(properties))
    _need("styles", all(isinstance(s, list) and len(s) == len(properties) and _all_text(s) for s in styles))
    size, weight = properties.index("fontSize"), properties.index("fontWeight")
    numbers = {text for style in styles for text in (style[size].removesuffix("px"), style[weight])}
    _need("styles", all(math.isfinite(float(text or 0)) for text in numbers))


def _check_tree(raw: dict[str, Any], elements: int, tokens: int) -> None:
    """Each element's ranges hold exactly its descendants, and the tokens that they own."""
    parents = _numbers(raw, "parents", elements, -1, elements - 1)
    ends = _numbers(raw, "elementEnd", elements, 1, elements)
    first, last = (_numbers(raw, key, elements, 0, tokens) for key in ("tokenStart", "tokenEnd"))
    owners = _numbers(raw, "owners", tokens, 0, elements - 1)
    element, token, above = np.arange(elements), np.arange(tokens), parents[1:]
    _need("parents", (parents < element).all() and (above >= 0).all())

    def add_up(own: Numbers | int, sizes: Numbers) -> bool:
        return bool((sizes == own + np.bincount(above, sizes[1:], elements)).all())

    _need("elementEnd", add_up(1, ends - element) and (ends[1:] <= ends[above]).all())
    _need("tokenStart", (first[:-1] <= first[1:]).all())
    _need("tokenEnd", add_up(np.bincount(owners, minlength=elements), last - first) and (last[1:] <= last[above]).all())
    _need("owners", (first[owners] <= token).all() and (token < last[owners]).all())


def _numbers(raw: dict[str, Any], key: str, count: int, least: int, most: int) -> Numbers:
    numbers = np.array(raw[key])
    _need(key, isinstance(raw[key], list) and numbers.shape == (count,))
    _need(key, not count or (numbers.dtype.kind == "i" and least <= numbers.min() and numbers.max() <= most))
    return numbers.astype(np.int64, copy=False)


def _all_text(values: Iterable[object]) -> bool:
    return set(map(type, values)) <= {str}


def _need(key: str, holds: object) -> None:
    if not holds:
        raise ValueError(f"`{key}` is malformed")
