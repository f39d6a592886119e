"""The guard on a page's values as a whole, which is what a verdict goes by."""

from collections.abc import Iterator, Mapping, Sequence

from vexspider.page.values import url_shape
from vexspider.plan.memo.outline import value_kind
from vexspider.plan.refusal import Refusal
from vexspider.wrapper.model import FieldSpec

Texts = dict[str, list[str]]

# The factor by which each figure may lie outside the range of the pages that the engine read. Wider is faster, and may
# pass one that a verdict would have doubted.
LEEWAY = {"records": 2.0, "fill": 1.5, "distinct": 1.5, "length": 1.5, "digits": 1.5}
_NO_DIGITS = str.maketrans("", "", "0123456789")
SAMPLE = 20  # values of a column whose characters are counted


class Ranges:
    def __init__(self, specs: Mapping[str, FieldSpec]) -> None:
        self._specs = specs
        self._ranges: dict[tuple[str, str], tuple[float, float]] = {}
        self._kinds: dict[str, set[str]] = {name: set() for name in specs}

    def learn(self, rows: Sequence[Texts]) -> None:
        for key, figure in self._figures(rows):
            low, high = self._ranges.get(key, (figure, figure))
            self._ranges[key] = min(low, figure), max(high, figure)
        for name, kinds in self._kinds.items():
            kinds |= self._kinds_in(name, rows, every=True)

    def check(self, rows: Sequence[Texts]) -> None:
        if not rows:
            raise Refusal
        for key, figure in self._figures(rows):
            low, high = self._ranges.get(key, (0, 0))
            if not low / LEEWAY[key[1]] <= figure <= high * LEEWAY[key[1]]:
                raise Refusal
        if len(rows) > self._ranges["", "records"][1]:  # the further ones may be another list's
            raise Refusal
        if not all(self._kinds_in(name, rows, every=False) <= kinds for name, kinds in self._kinds.items()):
            raise Refusal

    def _figures(self, rows: Sequence[Texts]) -> Iterator[tuple[tuple[str, str], float]]:
        yield ("", "records"), len(rows)
        for name, spec in self._specs.items():
            values = [row[name][0] for row in rows if name in row]
            yield (name, "fill"), len(values) / len(rows)
            if values:
                yield (name, "distinct"), len(set(values)) / len(values)
            if values and not spec.is_url:
                sample = values[:: len(values) // SAMPLE + 1]
                text = "".join(sample)
                yield (name, "length"), len(text) / len(sample) + 4  # a character more is no news in a short value
                yield (name, "digits"), 1.3 - len(text.translate(_NO_DIGITS)) / len(text)

    def _kinds_in(self, name: str, rows: Sequence[Texts], *, every: bool) -> set[str]:
        values = [value for row in rows for value in row.get(name, ())]
        if self._specs[name].is_url:  # an address takes long to take apart
            return set(map(url_shape, values if every else values[:1] + values[-1:]))
        return set(map(value_kind, values))
