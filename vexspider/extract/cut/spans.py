"""Cutting a value out of the piece that holds it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import regex

from vexspider.errors import RefusedError
from vexspider.extract.table import Cell
from vexspider.layer.addresses import resolve
from vexspider.layer.text import fold
from vexspider.page.model import Page
from vexspider.page.patterns import written_out
from vexspider.page.pieces import Piece
from vexspider.page.terms import Kind
from vexspider.page.values import JOINT, KINDS, LONGEST_TYPED, kind_of, shape_of, words_of
from vexspider.wrapper.cut import Cut, Mark
from vexspider.wrapper.model import FieldSpec

Span = tuple[int, int]
WHOLE, PRICE = Cut(), Cut(kind="price")
PATTERN_SECONDS = 2
SALE_WORDS = 4  # beside an old price and the current one, as in "Regular price $9, sale price $5"
LINE = "line"  # the step of each line in a text of several
_START_OF_WORD = re.compile(r"[A-Za-z0-9]-?$")
_DASH = re.compile(r" [-–—] ")
_REST_OF_WORD = re.compile(r"[-/_][^\W_]+[-/_\d]")
RANGE = re.compile(r" ?[-–—~] ?| to ")  # what joins its ends
BRACKETS = {"(": ")", "[": "]", "（": "）"}
RANGED: tuple[Kind, ...] = ("price", "date")
BARS = "·•|"
SEPARATORS = " ,;:|·•–—，、：›»/"
_EDGE_SIGNS = SEPARATORS + ".\"'“”-"


class Text(NamedTuple):
    """The text of a piece, and where each of its inner elements lies in it, by step."""

    string: str
    elements: Sequence[tuple[str, int, int]] = ()


def text_of(page: Page, piece: Piece, attribute: str | None = None, *, elements: bool = True) -> Text:
    layer = page.layer
    if attribute:
        return Text(" ".join(layer.attributes[piece.element].get(attribute, "").split()))
    if piece.unit in ("link", "image"):
        return Text(layer.hrefs[piece.element] if piece.unit == "link" else layer.texts[piece.start])
    string = layer.text_of(piece.start, piece.end)
    if not elements or len(shown := layer.shown_in(piece.start, piece.end)) < 2:
        return Text(string)
    origin = layer.text_start[shown[0]]
    inner: dict[int, tuple[str, int, int]] = {}
    for token in shown:
        element = layer.owners[token]
        while (
            element not in inner and piece.start <= layer.token_start[element] <= layer.token_end[element] <= piece.end
        ):
            own = layer.shown_in(layer.token_start[element], layer.token_end[element])
            if len(own) == len(shown):
                break
            inner[element] = (page.steps[element], layer.text_start[own[0]] - origin, layer.text_end[own[-1]] - origin)
            element = layer.parents[element]
    lines = [page.line_at(token) for token in shown if token == shown[0] or layer.starts_line(token)]
    spans = [(LINE, layer.text_start[line.start] - origin, layer.text_end[line.end - 1] - origin) for line in lines]
    return Text(string, [inner[element] for element in sorted(inner)] + spans * (len(spans) > 1))


@lru_cache(maxsize=2**12)
def _mark_pattern(text: str) -> re.Pattern[str]:
    """A mark that is a word does not match inside another."""
    head = r"(?<![a-z])" if text[0].isascii() and text[0].isalpha() else ""
    tail = r"(?![a-z])" if text[-1].isascii() and text[-1].isalpha() else ""
    return re.compile(head + re.escape(text) + tail, re.IGNORECASE)


def occurrences(text: Text, mark: Mark, start: int = 0) -> list[Span]:
    if mark.text:
        found = [match.span() for match in _mark_pattern(mark.text).finditer(text.string, start)]
        is_a_dash = not found and _DASH.fullmatch(mark.text)  # an editor types now one, now another
        return [match.span() for match in _DASH.finditer(text.string, start)] if is_a_dash else found
    if mark.kind or mark.pattern:
        return matches(text.string, mark, start, len(text.string))
    return [(begin, end) for step, begin, end in text.elements if step == mark.element and begin >= start]


def find(text: Text, mark: Mark, start: int = 0) -> Span | None:
    found = _nth(occurrences(text, mark, start), mark.nth)
    if not found and _is_a_link(mark.element or ""):  # its class may only say what it leads to
        links = [(begin, end) for step, begin, end in text.elements if _is_a_link(step) and begin >= start]
        found = _nth([span for span in links if mark.required or not span[0]], mark.nth)
    return found if found or not mark.otherwise else find(text, mark.otherwise, start)


def _is_a_link(step: str) -> bool:
    return step.partition(".")[0] == "a"


def _nth(spans: Sequence[Span], nth: int) -> Span | None:
    return spans[nth - 1 if nth > 0 else -1] if len(spans) >= max(nth, 1) else None


def matches(text: str, cut: Cut | Mark, start: int, end: int) -> list[Span]:
    part = text[start:end]
    found = KINDS[cut.kind].finditer(part) if cut.kind else timed_matches(cut.pattern or ".+", part)
    spans = (match.span(int(bool(match.re.groups))) for match in found)
    return [(start + begin, start + stop) for begin, stop in spans if begin < stop]


@lru_cache(maxsize=2**10)
def _compiled(pattern: str) -> regex.Pattern[str]:
    return regex.compile(written_out(pattern))


def timed_matches(pattern: str, text: str) -> list[regex.Match[str]]:
    """A person's pattern may backtrack without end on a page's text, and `re` cannot be stopped."""
    try:
        return list(_compiled(pattern).finditer(text, timeout=PATTERN_SECONDS))
    except TimeoutError:
        raise RefusedError(f"the pattern {pattern!r} takes more than {PATTERN_SECONDS} seconds on one text") from None


def span_of(text: Text, cut: Cut) -> Span | None:
    """Where the value lies in the text, or None if the text has none."""
    string = text.string
    start, end = 0, len(string)
    dropped = [(begin, stop) for step, begin, stop in text.elements if step in cut.drop] if cut.drop else []
    for begin, stop in dropped:
        if not string[start:begin].strip():
            start = max(start, stop)
        elif not string[stop:end].strip():
            end = min(end, begin)
    if cut.after:
        if mark := find(text, cut.after):
            start = mark[1]
        elif cut.after.required or string == (cut.after.text or "").strip():  # it is the label alone
            return None
    if start:
        start = len(string) - len(string[start:].lstrip(_signs(cut.after)))
    if cut.before:
        if mark := find(text, cut.before, start + 1):
            end = mark[0]
        elif cut.before.required:
            return None
    if end < len(string):
        end = len(string[:end].rstrip(_signs(cut.before)))
    if cut.kind or cut.pattern:
        return _nth(value_spans(string, cut, start, end, dropped), cut.nth)
    if any(start < stop and begin < end for begin, stop in dropped) and len(words_of(string[start:end])) <= SALE_WORDS:
        prices = matches(string, PRICE, start, end)
        if len(current := _outside(prices, dropped)) == 1 < len(prices):
            return current[0]
    return (start, end) if start < end else None


def _signs(mark: Mark | None) -> str:
    return SEPARATORS.removesuffix("/") + (mark.signs if mark else "")


def kind_of_range(value: str) -> str | None:
    """That of its ends, if the value is a range of prices or of dates."""
    joints = RANGE.finditer(value) if len(value) <= LONGEST_TYPED else ()
    ends = ({kind_of(value[: joint.start()]), kind_of(value[joint.end() :])} for joint in joints)
    return next((kind for kinds in ends for kind in RANGED if kinds == {kind}), None)


def broad_kind(value: str) -> str:
    """A number with letters in it, as of a case or an article, counts as a number, and a range as its ends do."""
    if (kind := kind_of(value)) != "text":
        return kind
    is_a_code = value.count(" ") < 2 and sum(map(str.isdigit, value)) > len(value) / 2
    return kind_of_range(value) or ("number" if is_a_code else kind)


def value_spans(
    string: str, cut: Cut, start: int = 0, end: int | None = None, dropped: Sequence[Span] = ()
) -> list[Span]:
    """The matches that `nth` counts. With `runs`, a range's ends are one, and so are listed codes of one shape."""
    spans = _outside(matches(string, cut, start, len(string) if end is None else end), dropped)
    if not cut.runs:
        return spans
    runs = spans[:1]
    for (first, last), (start, end) in pairwise(spans):
        if cut.kind:
            is_joined = cut.kind in RANGED and bool(RANGE.fullmatch(string, last, start))
        else:
            is_alike = shape_of(string[first:last]) == shape_of(string[start:end])
            is_joined = is_alike and bool(JOINT.fullmatch(string, last, start))
        runs.append((runs.pop()[0] if is_joined else start, end))
    return runs


def _outside(spans: list[Span], dropped: Sequence[Span]) -> list[Span]:
    return [(a, b) for a, b in spans if not any(begin <= a and b <= stop for begin, stop in dropped)]


def with_marks(cut: Cut, *, required: bool) -> Cut:
    marks = {side: mark for side in ("after", "before") if (mark := getattr(cut, side))}
    return cut.model_copy(update={side: mark.model_copy(update={"required": required}) for side, mark in marks.items()})


def cells_of(page: Page, piece: Piece, cut: Cut) -> list[Cell]:
    """The value in a piece, or its values if the cut splits it. There are none if the cut does not fit."""
    text = text_of(page, piece, cut.attribute, elements=cut.needs_elements)
    return [Cell(value, piece) for value in values_in(text, cut, page.layer.url)]


def values_in(text: Text, cut: Cut, url: str) -> list[str]:
    if not (span := span_of(text, cut)):
        return []
    values = parted(text.string[span[0] : span[1]], cut)
    return list(filter(None, (resolve(url, value, "utf-8") for value in values))) if cut.address else values


def parted(value: str, cut: Cut) -> list[str]:
    """The values of a list that stand in one text. A joint within brackets parts nothing."""
    if not cut.split:
        return [value.strip()] if value.strip() else []
    joints = "|".join(map(re.escape, cut.split)) + (r"|(?<=,) and " if "," in cut.split else "")
    return [part.strip() for part in re.split(rf"(?:{joints})(?![^()]{{0,80}}\))", value) if part.strip()]


def by_hand(spec: FieldSpec, learned: Cut) -> Cut:
    """A pattern that a person gave comes before the cut that was learned."""
    return Cut(attribute=learned.attribute, pattern=spec.pattern, address=learned.address) if spec.pattern else learned


def same_value(read: str, given: str) -> bool:
    return read == given or comparable(read) == comparable(given)


def comparable(value: str) -> str:
    """Less what a person would not retype: spacing, case, quotes, and signs at the edges."""
    return fold(value.strip(_EDGE_SIGNS))


def splits_word(before: str, value: str, after: str) -> bool:
    """True if the value is only a part of an identifier, as `2025` is of `2025-MO-045` and `17` of `B-17`."""
    starts_late = value[:1].isdigit() and _START_OF_WORD.search(before[-2:])
    return bool(starts_late or (value[-1:].isalnum() and _REST_OF_WORD.match(after)))
