"""A layer's lists of numbers as arrays. One item is quicker to get from a list, and a pass over all is from these."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]


def array_of(numbers: Sequence[int]) -> Numbers:
    return np.fromiter(numbers, np.int64, len(numbers))


def codes_of(values: Iterable[Hashable]) -> Numbers:
    """A number for each value, equal where the values are."""
    codes: dict[Hashable, int] = {}
    return array_of([codes.setdefault(value, len(codes)) for value in values])


def counts_before(amounts: NDArray[np.bool_] | Numbers) -> Numbers:
    """The sum of those before each place, and before the end."""
    return np.concatenate([[0], np.cumsum(amounts, dtype=np.int64)])


def ranks_of(keys: Numbers) -> Numbers:
    """How many equal keys come before each."""
    order = np.argsort(keys, kind="stable")
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
    return ranks
