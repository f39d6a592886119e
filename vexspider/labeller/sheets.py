"""What the labeller's page draws a site's page from, as JSON: its screenshots and spots, or the lines of its data."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from vexspider.labeller.choices import Choice, span_on_page, value_at
from vexspider.labeller.outline import keys_of
from vexspider.labeller.pointing import button_at
from vexspider.labeller.snapshot import Snapshot
from vexspider.labeller.spots import NAMING_ATTRIBUTES, Box, Spot
from vexspider.learn.places import Place
from vexspider.page.documents.tree import Node, select
from vexspider.page.pieces import Piece
from vexspider.wrapper.data import DataRules
from vexspider.wrapper.model import Wrapper

Json = dict[str, Any]

DATA_WIDTH, LINE, INDENT, MARGIN = 680, 22, 18, 10  # pixels
LONGEST_LINE = 200  # characters that are sent of a value


def page_sheet(snapshot: Snapshot, viewport: tuple[int, int]) -> Json:
    spots = [_spot(snapshot, spot) for spot in snapshot.spots]
    tiles, has_cover = snapshot.screenshots.corners, bool(snapshot.screenshots.cover)
    return {"key": snapshot.key, "viewport": viewport, "tiles": tiles, "cover": has_cover, "spots": spots}


def data_sheet(snapshot: Snapshot) -> Json:
    spots = [
        {
            "name": ": ".join(filter(None, (line.label, line.value[:LONGEST_LINE]))),
            "label": line.label,
            "box": _line_box(number, line.depth),
            "words": (),
            "isHidden": line.keys is None and bool(line.value),
        }
        for number, line in enumerate(snapshot.outline.lines)
    ]
    size = DATA_WIDTH, len(spots) * LINE + 2 * MARGIN
    return {"key": snapshot.data_key, "viewport": size, "tiles": (), "cover": False, "spots": spots}


def choice_view(snapshot: Snapshot, choice: Choice) -> Json:
    where = place_view(snapshot, choice.place) if choice.place else {}
    value = f"{choice.row_label}: {choice.value}" if choice.row_label else choice.value
    return {"label": choice.label, "kind": choice.kind, **where, "value": value}


def place_view(snapshot: Snapshot, place: Place) -> Json:
    """A value, and its span of the page's text or else its box."""
    span = span_on_page(snapshot.page, place)
    where = {"span": span} if span else {"box": snapshot.boxes.of(place.piece.element)}
    return {"value": value_at(snapshot.page, place), **where}


def piece_view(snapshot: Snapshot, piece: Piece) -> Json:
    layer = snapshot.layer
    text = layer.text_of(piece.start, piece.end)
    return place_view(snapshot, Place(piece, (0, len(text) if piece.unit not in ("link", "image") else LONGEST_LINE)))


def data_lights(snapshot: Snapshot, wrapper: Wrapper) -> Iterator[Json]:
    """The lines that the fields which the page does not show are read from."""
    if not (names := wrapper.stated_fields - wrapper.shown_fields):
        return
    lines: Mapping[object, int] = {line.keys: number for number, line in enumerate(snapshot.outline.lines)}
    for rules in wrapper.data:
        for path, node in _nodes([snapshot.outline.top], rules):
            if path[0] in names and (number := lines.get(keys_of(node), lines.get((*keys_of(node), 0)))) is not None:
                line = snapshot.outline.lines[number]
                yield {
                    "field": ".".join(path),
                    "value": line.value[:LONGEST_LINE],
                    "box": _line_box(number, line.depth),
                }


def _nodes(tops: Sequence[Node], rules: DataRules) -> Iterator[tuple[tuple[str, ...], Node]]:
    records = select(tops, rules.path)
    for name, rule in rules.fields.items():
        if rule.inner:
            yield from (((name, *path), node) for path, node in _nodes(records, rule.inner))
        else:
            yield from (((name,), member) for node in select(records, rule.path) for member in node.members())


def _line_box(number: int, depth: int) -> Box:
    left = min(MARGIN + depth * INDENT, DATA_WIDTH // 2)
    return left, MARGIN + number * LINE, DATA_WIDTH - MARGIN - left, LINE - 2


def _spot(snapshot: Snapshot, spot: Spot) -> Json:
    flags = {"covers": spot.covers, "isButton": bool(button_at(snapshot.layer, spot))}
    own = {"name": _name_of(snapshot, spot), "box": spot.box, "words": spot.words}
    return own | {name: True for name, is_set in flags.items() if is_set}


def _name_of(snapshot: Snapshot, spot: Spot) -> str:
    layer = snapshot.layer
    if spot.words and spot.token is not None:
        return layer.texts[spot.token]
    attributes = layer.attributes[spot.element]
    said = next(filter(None, map(attributes.get, (*NAMING_ATTRIBUTES, "value"))), layer.element_text(spot.element))
    kind = "Image" if spot.token is not None else "Link" if spot.element in layer.hrefs else "Element"
    return f"{kind}: {said}" if said else kind
