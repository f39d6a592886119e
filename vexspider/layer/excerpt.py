"""A layer without some of its elements, and the numbers that the rest have in either."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Any

import orjson

from vexspider.layer.layer import Layer


class Excerpt:
    """Each element that is `dropped` takes all within it along."""

    def __init__(self, whole: Layer, dropped: Iterable[int]) -> None:
        is_kept = [True] * len(whole.tags)
        for element in dropped:
            is_kept[element : whole.element_end[element]] = [False] * (whole.element_end[element] - element)
        self.elements = [element for element, kept in enumerate(is_kept) if kept]
        self.tokens = [token for token, owner in enumerate(whole.owners) if is_kept[owner]]
        """The number in the whole layer of each token, as `elements` has that of each element."""
        self.elements_before = [0, *accumulate(is_kept)]
        self.tokens_before = [0, *accumulate(is_kept[owner] for owner in whole.owners)]
        """For each token of the whole layer, and for its end: how many that are kept come before it."""
        raw = orjson.loads(whole.to_json())
        self.layer = Layer(raw | self._parts(raw, is_kept))

    def _parts(self, raw: dict[str, Any], is_kept: list[bool]) -> dict[str, Any]:
        of_elements = ("tags", "attributes", "parents", "siblingIndex", "elementEnd", "tokenStart", "tokenEnd")
        parts = {key: [raw[key][e] for e in self.elements] for key in (*of_elements, "styleIndex")}
        parts |= {key: [raw[key][t] for t in self.tokens] for key in ("texts", "owners", "links", "flags")}
        for key in ("parents", "elementEnd", "owners", "links"):
            parts[key] = [self.elements_before[element] if element >= 0 else -1 for element in parts[key]]
        for key in ("tokenStart", "tokenEnd"):
            parts[key] = [self.tokens_before[token] for token in parts[key]]
        for key, kept in (("elementBoxes", self.elements), ("tokenBoxes", self.tokens)):
            parts[key] = [side for number in kept for side in raw[key][4 * number : 4 * number + 4]]
        return parts | {"hrefs": [(self.elements_before[e], href) for e, href in raw["hrefs"] if is_kept[e]]}
