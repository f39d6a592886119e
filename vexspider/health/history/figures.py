"""What a crawl's records add up to. History stores these figures, and later crawls are compared with them."""

import math
import random
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median
from typing import Self

from pydantic import BaseModel

from vexspider.extract.records import Record
from vexspider.page.values import kind_of
from vexspider.spreadsheet import is_price
from vexspider.wrapper.model import FieldSpec

SAMPLE = 400  # records whose values are looked at; all are counted
KNOWN = 50  # records that are kept for a repair to look for
LONGEST = 300  # characters of a value that is kept
UNCHANGED = "unchanged"
"""The outcome of a page that was not asked for, since its last reading still holds. Its records are not counted."""


_PLACEHOLDER = re.compile(
    r"(?i)[\s\-–—_.…?\u200b]*|n/?a|null|nil|none|undefined|\W?nan|tb[ad]|loading\W*|lorem ipsum.*"
    r"|\[object \w+\]|.*(?:\{\{.*\}\}|\$\{.*\}).*|data:.{0,200}|about:blank"
)


class FieldFigures(BaseModel):
    """One field. `filled` counts records, and the other counts are of the `values` in the sample."""

    filled: int = 0
    values: int = 0
    kinds: dict[str, int] = {}
    placeholders: int = 0
    repeats: int = 0
    """How many values are a further copy of the commonest."""
    commonest: str = ""
    length: float | None = None
    """The median length of the texts."""
    amount: float | None = None
    """The median of the prices."""


class Figures(BaseModel):
    pages: dict[str, int] = {}
    """How many had each outcome."""
    followed: int = 0
    """How many of them a next control led to."""
    listed: int = 0
    """How many pages a sitemap, or the links that the wrapper follows, named."""
    records: int = 0
    fields: dict[str, FieldFigures] = {}

    @property
    def records_a_page(self) -> float:
        return self.records / (sum(self.pages.get(status, 0) for status in ("ok", "degraded", "empty")) or 1)

    @property
    def pages_a_list(self) -> float:
        return 1 + self.followed / max(sum(self.pages.values()) - self.followed, 1)

    @property
    def records_a_list(self) -> float:
        return self.records / max(sum(self.pages.values()) - self.followed, 1)

    def fill(self, name: str) -> float | None:
        return self.fields[name].filled / self.records if self.records and name in self.fields else None


class Counts(BaseModel):
    """A tally as plain data, which can be added to others."""

    pages: dict[str, int]
    followed: int
    listed: int = 0
    records: int
    filled: dict[str, int]
    sample: list[Record]
    known: list[Record]


class Tally:
    """Adds pages up, in constant memory and at little cost for each."""

    def __init__(self, fields: Mapping[str, FieldSpec]) -> None:
        self.pages: Counter[str] = Counter()
        self.followed = 0
        self.listed = 0
        self.known: list[Record] = []
        """The first records, with only the values that are as the page showed them."""
        self._fields = fields
        self._records = 0
        self.filled: Counter[str] = Counter()
        self._sample: list[Record] = []
        self._random = random.Random(0)

    def add(self, outcome: str, records: Sequence[Record] = ()) -> None:
        self.pages[outcome] += 1
        for name in self._fields:
            self.filled[name] += sum(record.get(name) is not None for record in records)
        self.known += map(self._as_shown, records[: KNOWN - len(self.known)])
        for record in records:  # reservoir sampling; copies, since a callback may change its records
            self._records += 1
            if len(self._sample) < SAMPLE:
                self._sample.append(dict(record))
            elif (place := int(self._random.random() * self._records)) < SAMPLE:
                self._sample[place] = dict(record)

    def counts(self) -> Counts:
        return Counts(
            pages=self.pages,
            followed=self.followed,
            listed=self.listed,
            records=self._records,
            filled=self.filled,
            sample=self._sample,
            known=self.known,
        )

    @classmethod
    def of_all(cls, fields: Mapping[str, FieldSpec], parts: Sequence[Counts]) -> Self:
        """Each part's share of the sample is its share of the records."""
        tally = cls(fields)
        tally._records = sum(part.records for part in parts)
        for part in parts:
            tally.pages.update(part.pages)
            tally.followed += part.followed
            tally.listed += part.listed
            tally.filled.update(part.filled)
            tally.known += part.known[: KNOWN - len(tally.known)]
            share = round(SAMPLE * part.records / max(tally._records, SAMPLE))
            kept = sorted(tally._random.sample(range(len(part.sample)), share))
            tally._sample += (part.sample[place] for place in kept)
        return tally

    def figures(self) -> Figures:
        fields = {name: self._column(name, spec) for name, spec in self._fields.items()}
        return Figures(
            pages=dict(self.pages), followed=self.followed, listed=self.listed, records=self._records, fields=fields
        )

    def _as_shown(self, record: Record) -> Record:
        shown = (name for name, spec in self._fields.items() if not spec.parse and record.get(name) is not None)
        return {name: record[name] for name in shown if len(str(record[name])) <= LONGEST}

    def _column(self, name: str, spec: FieldSpec) -> FieldFigures:
        found = [value for record in self._sample if (value := record.get(name)) is not None]
        texts = [_text(value) for value in found if value != []]
        if not texts:
            return FieldFigures(filled=self.filled[name])
        kinds = [kind_in(text, spec) for text in texts]
        lengths = [len(text) for text, kind in zip(texts, kinds, strict=True) if kind == "text"]
        amounts = [_amount(text) for text, kind in zip(texts, kinds, strict=True) if kind == "price"]
        commonest, copies = Counter(texts).most_common(1)[0]
        return FieldFigures(
            filled=self.filled[name],
            values=len(texts),
            kinds=dict(Counter(kinds)),
            placeholders=sum(bool(_PLACEHOLDER.fullmatch(text[:LONGEST])) for text in texts),
            repeats=copies - 1,
            commonest=commonest[:60],
            length=median(lengths) if 2 * len(lengths) > len(texts) else None,
            amount=median(amounts) if 2 * len(amounts) > len(texts) else None,
        )


def kind_in(value: object, spec: FieldSpec) -> str:
    """The kind of a value in a record."""
    return "address" if spec.is_url else kind_of(_text(value))


def _text(value: object) -> str:
    """A list goes by its first value. A parsed price becomes one that `kind_of` knows, whatever its currency."""
    value = value[0] if isinstance(value, list) else value
    if is_price(value) and isinstance(value["amount"], int | float):
        return f"¤{value['amount']:.2f}"
    if isinstance(value, dict):  # a nested record, or a mapping
        return " ".join(_text(own) for own in value.values() if own is not None)
    return str(value)


def _amount(price: str) -> float:
    """Good enough to tell its order of size: one or two digits after the last mark are its cents."""
    whole, cents = re.findall(r"(\d[\d.,'’ ]*?)(?:[.,](\d\d?))?(?:,-)?\D*$", price)[0]
    amount = float(f"{re.sub(r'[^0-9]', '', whole) or 0}.{cents or 0}")
    return amount if math.isfinite(amount) else 0.0
