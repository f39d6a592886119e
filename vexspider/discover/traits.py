"""What speaks for or against a candidate, whichever field it may be: is each of its values one whole thing?"""

import math
from collections.abc import Sequence
from statistics import fmean

from vexspider.discover.candidates import Candidate
from vexspider.extract.cut.spans import WHOLE, splits_word
from vexspider.extract.judge.model import Features
from vexspider.extract.propose.options import LEADING_LABEL
from vexspider.page.headings import rank_of
from vexspider.page.model import HIGHLIGHTS, Page
from vexspider.page.pieces import Piece
from vexspider.page.values import KINDS, kind_of

LOOKED_AT = 12  # values of a candidate
PROSE = 60  # characters from which a text is a sentence, and may mention anything


def traits_of(candidate: Candidate) -> Features:
    texts = candidate.texts[:LOOKED_AT]
    features: Features = {"fill": candidate.fill, "full": candidate.fill == 1}
    if candidate.kind != "text":
        return features | {"empty_address": fmean(text.endswith("#") or "://" not in text for text in texts)}
    features |= _text_traits(texts)
    if candidate.cells:
        features |= _piece_traits(candidate) | (_cut_traits(candidate) if candidate.cut != WHOLE else {})
    return features


def _text_traits(texts: Sequence[str]) -> Features:
    words = [text.split() for text in texts if " " in text]
    is_varied = len(set(texts)) > 2 and len(words) == len(texts)
    return {
        "unbalanced": fmean(text.count("(") != text.count(")") for text in texts),
        "has_label": fmean(bool(LEADING_LABEL.match(text)) for text in texts),
        "ends_in_colon": fmean(text.endswith(":") for text in texts),
        "starts_with_sign": fmean(text[0] in ".,;:-–—|/)]" for text in texts),
        "holds_typed": fmean(map(_holds_typed, texts)),
        "same_edge": is_varied and any(len({own[edge] for own in words}) == 1 for edge in (0, -1)),
        "has_separator": fmean(any(sign in text for sign in (" / ", " | ", " · ", " • ")) for text in texts),
    }


def _holds_typed(text: str) -> bool:
    return kind_of(text) == "text" and len(text) < 2 * PROSE and any(KINDS[k].search(text) for k in ("date", "price"))


def _piece_traits(candidate: Candidate) -> Features:
    page, styles = candidate.page, candidate.profile.styles
    pieces = [cell.piece for own in candidate.cells.values() for cell in own][:LOOKED_AT]
    return {
        "several_lines": styles.get("lines", 0.0),
        "several_looks": styles.get("mixed", 0.0),
        "is_shared": candidate.is_shared,
        "several_parts": fmean(min(math.log(_parts(page, piece)), 1.5) for piece in pieces),
        "in_a_sentence": fmean(_is_in_a_sentence(page, piece) for piece in pieces),
        "one_of_a_list": 0.0 if candidate.many else fmean(_has_its_like(page, piece) for piece in pieces),
        "has_headings": candidate.many and 0 < sum(bool(rank_of(page, piece)) for piece in pieces) < len(pieces),
        "unlike_items": candidate.many and len({page.steps[piece.element] for piece in pieces}) > 1,
    }


def _parts(page: Page, piece: Piece) -> int:
    """How many links and named elements its words are in."""
    layer = page.layer
    tokens = [
        token for token in layer.shown_in(piece.start, piece.end)[:30] if any(map(str.isalnum, layer.texts[token]))
    ]
    named = {layer.owners[token] for token in tokens if "." in page.steps[layer.owners[token]]}
    return max(len({layer.links[token] for token in tokens}), len(named), 1)


def _is_in_a_sentence(page: Page, piece: Piece) -> bool:
    """It is a stressed word of a longer line, or the text up to one."""
    layer = page.layer
    if not (shown := layer.shown_in(piece.start, piece.end)):
        return False
    line = page.line_at(shown[0])
    rest = [token for token in layer.shown_in(line.start, line.end) if not piece.start <= token < piece.end]
    beside = [token for token in rest if piece.start - 1 <= token <= piece.end]
    is_stressed = any(layer.tags[layer.owners[token]] in HIGHLIGHTS for token in (*beside, shown[0]))
    has_caption = any(layer.texts[token].endswith(":") for token in beside)
    return bool(beside) and not has_caption and (is_stressed or sum(len(layer.texts[t]) for t in rest) > 2 * PROSE)


def _has_its_like(page: Page, piece: Piece) -> bool:
    """A sibling is named as it is, and they are items or links. The cells of a row are no list."""
    layer = page.layer
    for element in layer.ancestors(piece.element)[:3]:
        if page.shown_count(element) > layer.shown_before[piece.end] - layer.shown_before[piece.start] or not element:
            break
        if layer.tags[element] in ("li", "a", "option"):
            siblings = layer.children[layer.parents[element]][:LOOKED_AT]
            if any(other != element and page.steps[other] == page.steps[element] for other in siblings):
                return True
    return False


def _cut_traits(candidate: Candidate) -> Features:
    cut, values = candidate.cut, [own[0].value for own in candidate.cells.values()][:LOOKED_AT]
    parts = [(before, value, after) for (before, after), value in zip(candidate.margins, values, strict=False)]
    return {
        "cut": fmean(bool(before or after) for before, _, after in parts),
        "cut_off": fmean(math.log1p(len(before + after)) / 5 for before, _, after in parts),
        "cut_prose": fmean(len(before) > PROSE or len(after) > PROSE for before, _, after in parts),
        "cut_label": fmean(bool(LEADING_LABEL.fullmatch(before)) and not after for before, _, after in parts),
        "cut_start": fmean(not before and bool(after) for before, _, after in parts),
        "cut_middle": fmean(bool(before and after) for before, _, after in parts),
        "cut_typed": cut.kind in ("date", "price"),
        "cut_later": cut.nth != 1,
        "cut_word": fmean(splits_word(*each) or each[0][-1:].isalnum() or each[2][:1].isalnum() for each in parts),
        "cut_number": fmean(before.strip()[-1:].isdigit() or after.strip()[:1].isdigit() for before, _, after in parts),
    }
