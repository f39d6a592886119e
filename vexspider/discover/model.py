"""Linear models over named features, for pages that have no wrapper. `benchmarks/fit_discovery.py` writes the weights."""

from collections.abc import Mapping
from importlib.resources import files
from typing import Literal

import orjson

Model = Literal["regions", "columns", "in_list", "on_page", "has_records"]
"""Which regions are the records; which of overlapping columns a person would name; which candidate is a sibling's field,
in a list and on a page of one record; and whether a page has the siblings' records at all."""

WEIGHTS: dict[str, dict[str, float]] = orjson.loads(files(__package__).joinpath("weights.json").read_bytes())


def odds(model: Model, features: Mapping[str, float]) -> float:
    return sum([weight * features[name] for name, weight in WEIGHTS[model].items() if name in features])
