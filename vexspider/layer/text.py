"""Text as a person reads it: joining tokens, and comparing what was typed with what is shown."""

import re
import unicodedata
from functools import cache

_PLAIN = str.maketrans("“”„«»‘’‚`´–—−‐‑", "\"\"\"\"\"'''''-----")
_WHOLE = re.compile(r"(?<![\d.,])\d{1,3}(?:([., ])?\d{3})*$|(?<![\d.,])\d+$")
_CENTS = re.compile(r"\d\d(?!\d)\W*$")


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


def usual_decimal_mark(text: str) -> str:
    commas, points = (len(re.findall(rf"\d{mark}\d\d\b", text)) for mark in (",", r"\."))
    return "," if commas > points else "."


def decimal_mark(whole: str, cents: str, usual: str) -> str:
    """The mark that a reader puts between a number and the small raised digits after it, or "" if they are no cents.

    It is the one that the number does not group its thousands with, or else the page's usual one.
    """
    number = _WHOLE.search(whole)
    if not number or not _CENTS.match(cents):
        return ""
    return {".": ",", ",": "."}.get(number[1], usual)
