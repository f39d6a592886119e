"""Comparing what a person has typed with what is shown."""

import unicodedata
from functools import cache

_PLAIN = str.maketrans("“”„«»‘’‚`´–—−‐‑", "\"\"\"\"\"'''''-----")


@cache
def _fold_character(character: str) -> str:
    if character.isspace() or unicodedata.category(character) == "Cf":
        return ""
    return "".join(unicodedata.normalize("NFKD", character.translate(_PLAIN)).casefold().split())


def fold(text: str) -> str:
    """The text without what a person would not retype exactly: spacing, case, and the style of quotes and dashes."""
    return "".join(map(_fold_character, text))


def fold_with_offsets(text: str) -> tuple[str, list[int]]:
    """`fold(text)`, and for each of its characters the offset in `text` that it came from."""
    pieces = list(map(_fold_character, text))
    return "".join(pieces), [offset for offset, piece in enumerate(pieces) for _ in piece]
