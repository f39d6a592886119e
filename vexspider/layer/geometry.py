"""Boxes, and the four visual relations of Vex (section 3.1, Definition 1).

A box is `x, y, width, height` in CSS pixels along the last axis of an array. Functions broadcast over the other axes.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Boxes = NDArray[np.int32]
Flags = NDArray[np.bool_]

# Glyph boxes of neighbouring words and tightly set lines overlap by a pixel or two.
OVERLAP = 2


def left(a: Boxes, b: Boxes) -> Flags:
    return _precedes(a, b, 0)


def top(a: Boxes, b: Boxes) -> Flags:
    return _precedes(a, b, 1)


def alignx(a: Boxes, b: Boxes) -> Flags:
    return ~left(a, b) & ~left(b, a)


def aligny(a: Boxes, b: Boxes) -> Flags:
    return ~top(a, b) & ~top(b, a)


RELATIONS: dict[str, Callable[[Boxes, Boxes], Flags]] = {"left": left, "top": top, "alignx": alignx, "aligny": aligny}


def _precedes(a: Boxes, b: Boxes, axis: int) -> Flags:
    start, size = axis, axis + 2
    ends_before = a[..., start] + a[..., size] <= b[..., start] + OVERLAP
    # Comparing centres keeps the relation one-way for boxes smaller than the overlap.
    return np.asarray(ends_before & (2 * a[..., start] + a[..., size] < 2 * b[..., start] + b[..., size]))


def union(boxes: Boxes) -> Boxes:
    """The smallest box around one or more boxes."""
    if len(boxes) == 1:
        return np.asarray(boxes[0])
    corner = boxes[:, :2].min(axis=0)
    return np.concatenate([corner, (boxes[:, :2] + boxes[:, 2:]).max(axis=0) - corner])


def distance(a: Boxes, b: Boxes) -> NDArray[np.float64]:
    """The length of the shortest line between two boxes; zero where they touch."""
    gaps = np.maximum(np.maximum(a[..., :2] - b[..., :2] - b[..., 2:], b[..., :2] - a[..., :2] - a[..., 2:]), 0)
    return np.asarray(np.hypot(gaps[..., 0], gaps[..., 1]))
