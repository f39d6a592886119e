"""The fitted judge: linear models over named features. `benchmarks/fit.py` writes their weights."""

import math
from collections.abc import Mapping
from importlib.resources import files

import orjson

Features = dict[str, float]
"""Most run from 0 to 1. One that is left out is 0."""

WEIGHTS: dict[str, dict[str, float]] = orjson.loads(files(__package__).joinpath("weights.json").read_bytes())

KEPT = 0.5
"""The log-odds below which a column is left out. Higher gives fewer wrong values, and more nulls."""
KEPT_STAND_IN = 3.5
"""The same for a column in place of an absent field. Lower follows a field that moved, and makes up more values."""
SURE = 2.0
"""The log-odds from which it is not reported. Higher misses fewer wrong columns, and raises more false alarms."""
CERTAIN = 3.0
"""Those of every field from which the search stops. Lower is faster, and overlooks a better table more often."""


def field_odds(features: Mapping[str, float]) -> float:
    """The log-odds that a column's values are the field's.

    How much a column resembles the field counts for less, the more the stored rules vouch for it.
    """
    return _weigh("field", features) + (1 - _weigh("discount", features)) * _weigh("likeness", features)


def weight_of(feature: str) -> float:
    """What a column's feature counts for, at most."""
    return WEIGHTS["field"].get(feature) or WEIGHTS["likeness"].get(feature, 0.0)


def table_odds(features: Mapping[str, float]) -> float:
    """The log-odds that a table's rows are the wrapper's records. Below 0, there are none."""
    return _weigh("table", features)


def table_rank(features: Mapping[str, float]) -> float:
    """Of the tables of one page, the highest is the likeliest to be right and whole."""
    return _weigh("rank", features)


def proposal_rank(features: Mapping[str, float]) -> float:
    """Of the ways to take an example, the highest is the likeliest to be meant."""
    return _weigh("proposal", features)


def program_odds(features: Mapping[str, float]) -> float:
    """Of the programs that give an example back, the highest is the likeliest to read another page rightly."""
    return _weigh("program", features)


def cut_odds(features: Mapping[str, float]) -> float:
    """Of the cuts that give an example back, the highest is the likeliest to read the rest of its column rightly."""
    weights = WEIGHTS["cut"]
    return sum([weights.get(name, 0.0) * value for name, value in features.items()])


def chance(odds: float) -> float:
    return (1 + math.tanh(odds / 2)) / 2


def _weigh(model: str, features: Mapping[str, float]) -> float:
    weights = WEIGHTS[model]
    return sum([weight * features[name] for name, weight in weights.items() if name in features])
