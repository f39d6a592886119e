"""Joining texts as a person reads them."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

import numpy as np

from vexspider.layer.arrays import array_of
from vexspider.layer.geometry import Flags, aligny

if TYPE_CHECKING:
    from vexspider.layer.layer import Layer

WORD_GAP = 3  # pixels between two boxes that a reader takes for a space
CENTS_SIZE = 0.85  # digits this much smaller than the number before them are its cents

_WHOLE = re.compile(r"(?<![\d.,])\d{1,3}(?:([., ])?\d{3})*$|(?<![\d.,])\d+$")
_CENTS = re.compile(r"\d\d(?!\d)\W*$")


def joints_of(layer: Layer, follows_space: Flags, starts_line: Flags) -> dict[int, str]:
    """What a reader puts before each visible text: nothing, a space, or the decimal mark of a split price."""
    if not layer.shown:
        return {}
    shown = array_of(layer.shown)
    before, after = layer.token_boxes[shown[:-1]], layer.token_boxes[shown[1:]]
    gaps = np.maximum(after[:, 0] - before[:, 0] - before[:, 2], before[:, 0] - after[:, 0] - after[:, 2])
    level = aligny(before, after)
    touching = level & (abs(gaps) < WORD_GAP)
    apart = follows_space[shown[1:]] | (starts_line[shown[1:]] & ~touching) | (level & (gaps >= WORD_GAP))
    joints = dict(zip(layer.shown, ["", *np.where(apart, " ", "").tolist()], strict=True))
    raised = level & (gaps < 2 * WORD_GAP) & (after[:, 1] + after[:, 3] < before[:, 1] + before[:, 3] - 1)
    usual = ""
    for previous, token in zip(shown[:-1][raised].tolist(), shown[1:][raised].tolist(), strict=True):
        if layer.texts[token][0].isdigit() and layer.look(token).size <= CENTS_SIZE * layer.look(previous).size:
            usual = usual or _usual_decimal_mark(" ".join(layer.texts[each] for each in layer.shown))
            joints[token] = decimal_mark(layer.texts[previous], layer.texts[token], usual) or joints[token]
    return joints


def _usual_decimal_mark(text: str) -> str:
    commas, points = (len(re.findall(rf"\d{mark}\d\d\b", text)) for mark in (",", r"\."))
    return "," if commas > points else "."


def could_be_cents(whole: str, cents: str, mark: str = "") -> bool:
    """By their characters alone, and with this decimal mark between them if one is given."""
    own = cents[0].isdigit() and whole[-1].isdigit() and decimal_mark(whole, cents, mark or ".")
    return own == mark if mark else bool(own)


def decimal_mark(whole: str, cents: str, usual: str) -> str:
    """The mark that a reader puts between a number and the small raised digits after it, or "" if they are no cents.

    It is the one that the number does not group its thousands with, or else the page's usual one.
    """
    number = _WHOLE.search(whole)
    if not number or not _CENTS.match(cents):
        return ""
    return {".": ",", ",": "."}.get(number[1], usual)
