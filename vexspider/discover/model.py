"""Linear models over named features, for pages with no wrapper. `benchmarks/fit_discovery.py` writes the weights."""

import math
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Literal

import orjson

Model = Literal["regions", "columns", "is_lone", "in_list", "on_page", "has_records"]
"""Which regions are the records; which of overlapping columns a person would name; whether a page is about one
record; which candidate is a sibling's field, in a list and on a page of one record; and whether a page has the
siblings' records at all."""

WEIGHTS: dict[str, dict[str, float]] = orjson.loads(files(__package__).joinpath("weights.json").read_bytes())


def odds(model: Model, features: Mapping[str, float]) -> float:
    return sum([weight * features[name] for name, weight in WEIGHTS[model].items() if name in features])


def chances(rivals: Sequence[float]) -> list[float]:
    """From the odds of rivals, of which one or none is right."""
    top = max([0.0, *rivals])
    weights = [math.exp(each - top) for each in rivals]
    total = math.exp(-top) + sum(weights)
    return [weight / total for weight in weights]
