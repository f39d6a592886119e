"""How much a value that a cut gives, and what it leaves on either side, resembles a taught one."""

import math
import re
from collections import defaultdict

from vexspider.extract.cut.margins import is_in_a_run
from vexspider.extract.cut.spans import (
    BRACKETS,
    LINE,
    RANGED,
    SEPARATORS,
    Span,
    Text,
    kind_of_range,
    splits_word,
    value_spans,
)
from vexspider.extract.cut.taught import LONGEST_TEXT, Parts, Taught, are_codes, parts_of
from vexspider.extract.judge.model import Features
from vexspider.page.labels import is_a_label, label_key
from vexspider.page.values import JOINT, LONGEST_TYPED, kind_of, shape_likeness, shape_of
from vexspider.wrapper.cut import Cut

SIDE = 60  # characters beside a value that are compared
_SIGNS = re.compile(r"\W{0,3}")
_FIGURE = re.compile(r"\W{0,4}\d")
_WORD = re.compile(r"\W{1,3}[^\W\d]{2,}")
_CODES = Cut(pattern="(?&code)", runs=True)


class Likeness:
    """Compares with one taught value."""

    def __init__(self, lesson: Taught) -> None:
        self._parts = before, self._value, _ = lesson.parts
        self._sort = "text" if _is_free_text(self._value) else "typed"
        self._is_labelled = is_a_label(before) or before.rstrip().endswith(tuple(BRACKETS))
        self._label = _label_of(before)
        self._has_named_prefix = lesson.has_named_prefix
        within = _steps_in(lesson.text, lesson.span)
        self._beside = {step for step, _, _ in lesson.text.elements} - within - {LINE}

    def of(self, text: Text, span: Span | None) -> Features:
        """The features of the value at `span`, or of there being none."""
        if not span:
            return {f"{self._sort}_none": 1.0, "none_labelled": self._is_labelled}
        found = parts_of(text, span)
        features: Features = defaultdict(float, self._of_value(found[1]))
        for start in (True, False):
            for name, value in self._of_side(found, start=start).items():
                features[name] += value
        for whole, splits in (("word", splits_word), ("codes", _splits_codes), ("range", _splits_range)):
            features[f"splits_{whole}"] = splits(*found) and not splits(*self._parts)
        features["element_taken"] = not self._beside.isdisjoint(_steps_in(text, span))
        features["other_label"] = bool(self._label) and _label_of(found[0]) != self._label
        # All that follows a label is its value, whatever its shape: a size may be "36", or "S / M".
        is_all = self._is_labelled and found[::2] == self._parts[::2]
        features["under_its_label"] = is_all and shape_of(found[1]) != shape_of(self._value)
        return features

    def _of_value(self, value: str) -> Features:
        taught, sort = self._value, self._sort
        if are_codes(taught) and are_codes(value):  # a record may have several numbers
            value, taught = (JOINT.split(text)[0] for text in (value, taught))
        is_same_kind = kind_of(taught) != "text" and kind_of(taught) in (kind_of(value), kind_of_range(value))
        has_digits, had_digits = (any(map(str.isdigit, text[:LONGEST_TEXT])) for text in (value, taught))
        return {
            f"{sort}_shape": (1 - shape_likeness(value, taught)) * (not is_same_kind),
            f"{sort}_length": _length_apart(value, taught) ** 2 * (not is_same_kind),
            "other_kind": _is_of_another_kind(value, taught) and not is_same_kind,
            "typed_for_words": sort == "text" and not _is_free_text(value),
            "code_with_words": are_codes(taught) and not are_codes(value) and any(map(are_codes, JOINT.split(value))),
            "lone_bracket": _has_a_lone_bracket(value) and not _has_a_lone_bracket(taught),
            "new_digits": has_digits > had_digits,
            f"{sort}_without_digits": has_digits < had_digits,
            "other_first": shape_of(value[0]) != shape_of(taught[0]),
            "other_last": value[-1].isalnum() != taught[-1].isalnum(),
        }

    def _of_side(self, found: Parts, *, start: bool) -> Features:
        """Each text is read away from its value."""
        name, value = "start" if start else "end", found[1][:LONGEST_TEXT]
        own, taught = (before[-SIDE:][::-1] if start else after[:SIDE] for before, _, after in (found, self._parts))
        if not taught:
            return {f"{name}_new": bool(own), "new_without_space": bool(own[:1].strip())}
        sign, word = (match[0] if (match := pattern.match(taught)) else "" for pattern in (_SIGNS, _WORD))
        word = word[::-1] if start else word
        features: Features = {"word_taken": bool(word) and word in value and word not in self._value}
        if not own:
            beside = self._parts[0 if start else 2].strip(SEPARATORS + "-")
            lead = shape_likeness(value, beside) - shape_likeness(value, self._value)
            return features | {
                f"{name}_gone": 1.0,
                "label_gone": start and self._is_labelled,
                "named_prefix_gone": start and self._has_named_prefix,
                "sign_gone": not any(map(str.isalnum, taught)),
                "like_what_is_gone": lead,
                "as_long_as_what_is_gone": _length_apart(value, self._value) - _length_apart(value, beside),
            }
        return features | {
            "side_shape": 1 - shape_likeness(own, taught),
            "side_sign": not own.startswith(sign),
            "side_other_figure": _FIGURE.match(own) is None and _FIGURE.match(taught) is not None,
            "side_more_signs": bool(sign.strip()) and own.count(sign) > taught.count(sign),
            "side_first_sign": own[0] != taught[0],
        }


def _label_of(before: str) -> str:
    """The last word of the label that a text ends with."""
    return label_key(before.split()[-1]) if is_a_label(before) else ""


def _steps_in(text: Text, span: Span) -> set[str]:
    return {step for step, start, end in text.elements if start < span[1] and span[0] < end}


def _length_apart(first: str, second: str) -> float:
    return min(abs(math.log((len(first) + 1) / (len(second) + 1))) / 2, 1.0)


def _is_free_text(value: str) -> bool:
    return kind_of(value) == "text" and not are_codes(value)


def _is_of_another_kind(value: str, taught: str) -> bool:
    """Words may stand for a code, as "pending" does. A date or a price may not, unless it has the code's shape."""
    is_typed = kind_of(value) in RANGED and shape_of(value) != shape_of(taught)
    return kind_of(taught) != "text" or (is_typed and are_codes(taught))


def _has_a_lone_bracket(value: str) -> bool:
    return any(value.count(a) != value.count(b) or value.find(b) < value.find(a) for a, b in BRACKETS.items())


def _splits_range(before: str, value: str, after: str) -> bool:
    if (kind := kind_of(value)) not in RANGED:
        return False
    near = Taught.of(before[-SIDE:], value, after[:SIDE])
    return is_in_a_run(*near, Cut.model_validate({"kind": kind}))


def _splits_codes(before: str, value: str, after: str) -> bool:
    """True if a cut falls within a list of codes of one shape, as of a case that has several numbers."""
    (string, _), edges = Taught.of(before[-LONGEST_TYPED:], value, after[:LONGEST_TYPED])
    if len(value) > LONGEST_TEXT or not any(JOINT.search(string, max(edge - 2, 0), edge + 5) for edge in edges):
        return False
    return any(first < edge < last for first, last in value_spans(string, _CODES) for edge in edges)
