"""The words by which a page names a candidate."""

import re
from functools import lru_cache
from typing import NamedTuple

from vexspider.discover.candidates import Candidate
from vexspider.extract.judge.profile import PLAIN_WORDS
from vexspider.page.labels import LONGEST
from vexspider.page.model import Page
from vexspider.page.pieces import Piece

ABOVE = 4  # elements around a value whose names are read
_WORD = re.compile(r"[A-Z]+(?![^\W\dA-Z_])|[A-Z]?[^\W\dA-Z_]+|#")

Words = frozenset[str]


@lru_cache(maxsize=2**14)
def words_in(text: str) -> Words:
    """The words of a label or an identifier, in the singular."""
    words = (word.casefold() for word in _WORD.findall(text))
    return frozenset(
        w.removesuffix("s") if len(w) > 3 else w for w in words if len(w) > 1 or not w.isascii() or w == "#"
    )


class Names(NamedTuple):
    label: Words = frozenset()
    """Of its column's heading, its key in the data, and the text beside it."""
    previous: Words = frozenset()
    """Of a short text right before it, on whichever line."""
    heading: Words = frozenset()
    classes: Words = frozenset()
    around: Words = frozenset()
    """Of the classes further out."""

    @classmethod
    def of(cls, candidate: Candidate) -> "Names":
        if not (piece := candidate.first):
            return cls(label=key_words(candidate.path))
        page, profile = candidate.page, candidate.profile
        root = candidate.regions[next(iter(candidate.cells))].root
        above = [element for element in page.layer.ancestors(piece.element)[: ABOVE + 1] if element > root]
        around = " ".join(page.steps[element].partition(".")[2] for element in above)
        headings = page.headings_over(piece)[-2:] if candidate.records == 1 else []
        return cls(
            words_in(" ".join(profile.labels)),
            words_in(text_before(page, piece) if not candidate.margins[0][0] else ""),
            words_in(" ".join(each.key for each in headings if each.rank > 1 and len(each.key) <= LONGEST)),
            words_in(" ".join(profile.class_words)),
            words_in(around) - PLAIN_WORDS,
        )


def key_words(path: str) -> Words:
    """Those of the last key and, where that is as plain as `name`, of the one before it."""
    keys = path.split(".")
    return words_in(" ".join(keys[1:][-2:] if keys[-1] in ("name", "value", "text") else keys[-1:]) or path)


def text_before(page: Page, piece: Piece) -> str:
    layer = page.layer
    count = layer.shown_before[piece.start]
    earlier = [layer.texts[token] for token in layer.shown[max(count - 2, 0) : count]]
    text = next((text for text in reversed(earlier) if any(map(str.isalnum, text))), "")
    return text if len(text) <= LONGEST else ""
