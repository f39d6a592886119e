"""Seeded changes to a saved layer, as a site makes them to its pages. No browser is needed."""

import random
from collections.abc import Collection, Mapping
from itertools import accumulate
from typing import Any

import orjson

from vexspider.layer import Layer
from vexspider.page.model import NAMING_ATTRIBUTES

KEPT_TAGS = ("html", "body", "a", "img", "br", "iframe")
BLOCK_TAGS, INLINE_TAGS = ("div", "section", "article"), ("span", "font")


def _raw(layer: Layer) -> dict[str, Any]:
    raw: dict[str, Any] = orjson.loads(layer.to_json())
    return raw


def with_other_names(layer: Layer, seed: int) -> Layer:
    """Every class, id and test id has a new name that means nothing."""
    raw = _raw(layer)

    def renamed(name: str) -> str:
        return "".join(random.Random(f"{seed} {name}").choices("bcdfghjklmnpqrstvwxz", k=6))

    for attributes in raw["attributes"]:
        for key in attributes.keys() & {"class", "id", *NAMING_ATTRIBUTES}:
            attributes[key] = " ".join(map(renamed, attributes[key].split()))
    return Layer(raw)


def with_other_tags(layer: Layer, seed: int) -> Layer:
    """So has every tag that is no link or picture, while the page looks as it did."""
    raw = _raw(with_other_names(layer, seed))
    for element, tag in enumerate(raw["tags"]):
        if tag not in KEPT_TAGS:
            choices = INLINE_TAGS if layer.style(element)["display"].startswith("inline") else BLOCK_TAGS
            raw["tags"][element] = random.Random(f"{seed} {tag}").choice(choices)
    return Layer(raw)


def with_other_styles(layer: Layer, seed: int) -> Layer:
    """Type has other sizes, in the same order, and other colours."""
    raw = _raw(layer)
    size, colour = (raw["properties"].index(name) for name in ("fontSize", "color"))
    scale = random.Random(seed).uniform(0.8, 1.3)
    for style in raw["styles"]:
        style[size] = f"{float(style[size].removesuffix('px') or 0) * scale:.1f}px"
        style[colour] = "rgb({}, {}, {})".format(*random.Random(f"{seed} {style[colour]}").choices(range(140), k=3))
    return Layer(raw)


def with_texts(layer: Layer, texts: Mapping[int, str]) -> Layer:
    raw = _raw(layer)
    for token, text in texts.items():
        raw["texts"][token] = text
    return Layer(raw)


def without_tokens(layer: Layer, tokens: Collection[int]) -> Layer:
    raw = _raw(layer)
    kept = [token for token in range(len(layer.texts)) if token not in tokens]
    before = [0, *accumulate(token not in tokens for token in range(len(layer.texts)))]
    for key in ("texts", "owners", "links", "flags"):
        raw[key] = [raw[key][token] for token in kept]
    raw["tokenBoxes"] = layer.token_boxes[kept].ravel().tolist()
    for key in ("tokenStart", "tokenEnd"):
        raw[key] = [before[token] for token in raw[key]]
    return Layer(raw)
