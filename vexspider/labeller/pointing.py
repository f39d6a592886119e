"""What was pointed at: a spot of the page, or a line of its data."""

import re

from pydantic import NonNegativeInt

from vexspider.errors import ExampleError
from vexspider.labeller.choices import Choice, choices_at
from vexspider.labeller.outline import Line
from vexspider.labeller.snapshot import Snapshot
from vexspider.labeller.spots import Spot
from vexspider.layer import Layer
from vexspider.learn.example import Given
from vexspider.learn.folds import hidden_holders
from vexspider.page.documents.fragments import addresses_in
from vexspider.wrapper.part import Part

LONGEST_BUTTON = 60  # characters
_ADDRESS = re.compile(r"(?:https?:)?/\S*|[\w.-]+/\S+")


class Pointed(Part):
    """A click on a spot of a sheet, or a drag from there over a span of the layer's text."""

    sheet: str
    spot: NonNegativeInt
    span: tuple[int, int] | None = None


def spot_of(snapshot: Snapshot, pointed: Pointed) -> Spot:
    if pointed.sheet != snapshot.key or pointed.spot >= len(snapshot.spots):
        raise ExampleError("that is not on the page that is now shown")
    return snapshot.spots[pointed.spot]


def line_at(snapshot: Snapshot, pointed: Pointed) -> Line | None:
    """None unless it is on the sheet of the page's data."""
    is_line = pointed.sheet == snapshot.data_key and pointed.spot < len(snapshot.outline.lines)
    return snapshot.outline.lines[pointed.spot] if is_line else None


def choices_of(snapshot: Snapshot, pointed: Pointed) -> list[Choice]:
    """The likeliest first."""
    if not (line := line_at(snapshot, pointed)):
        return choices_at(snapshot.page, spot_of(snapshot, pointed), pointed.span)
    if line.keys is None or not (node := snapshot.outline.node(line.keys)) or not node.text:
        return []
    choices = [Choice("Text", "text", line.value, keys=line.keys)] * bool(line.value)
    plain = [line.value] if _ADDRESS.fullmatch(line.value) else []
    for label, kind, attribute in (("Link", "link", "href"), ("Image", "image", "src")):
        found = plain or list(addresses_in(node.text, attribute))[:1]
        choices += [Choice(label, "link" if kind == "link" else "image", value, keys=line.keys) for value in found]
    if isinstance(node.key, str) and line.value and len(line.keys) > 1:
        choices.append(Choice("All keys and values here", "mapping", line.value, keys=line.keys, row_label=node.key))
    return choices


def button_at(layer: Layer, spot: Spot) -> str | None:
    """What the spot says, if it may be a button of a dialog."""
    attributes = layer.attributes[spot.element]
    named = (attributes.get(name) for name in ("value", "aria-label", "title"))
    text = layer.texts[spot.token] if spot.words and spot.token is not None else next(filter(None, named), "")
    is_fixed = any(layer.style(element).get("position") == "fixed" for element in layer.ancestors(spot.element))
    return text if (spot.covers or is_fixed) and 0 < len(text) <= LONGEST_BUTTON else None


def dialog_button(snapshot: Snapshot, pointed: Pointed) -> str:
    if not (text := button_at(snapshot.layer, spot_of(snapshot, pointed))):
        raise ExampleError("only a button of a dialog can be pressed")
    return text


def hidden_holder(snapshot: Snapshot, pointed: Pointed) -> str:
    """A selector for the like of the element that hides the line's text."""
    line = line_at(snapshot, pointed)
    if not line or not (found := hidden_holders(snapshot.layer, [{"": Given((line.value,))}])):
        raise ExampleError("that text cannot be shown: nothing around it has a name to know it by")
    return found[0]
