"""Turning one source's records into those of its vertical, by the source's rules."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

from vexspider.errors import RefusedError, WrapperError
from vexspider.extract.cut.spans import timed_matches
from vexspider.extract.records import Record
from vexspider.layer.text import fold
from vexspider.spreadsheet import is_price
from vexspider.store.values import Misfit, Notation, quoted, typed
from vexspider.wrapper.profile import DateOrder
from vexspider.wrapper.vertical import Filter, SchemaField, Vertical


class Shaped(NamedTuple):
    record: Record
    """It has every field of the vertical. One whose value does not fit is None."""
    misfits: dict[str, str]
    """For each field that does not fit, the reason."""
    filtered_by: str | None
    """The field whose filter leaves the record out."""


class Shaper:
    def __init__(self, vertical: Vertical, source: str, own: Mapping[str, DateOrder | None], today: date) -> None:
        """`own` has the source's fields, each with the order that its dates showed. Raises if the rules need others."""
        self._fields = vertical.fields
        self._rules = rules = vertical.sources[source]
        self._today = today
        given = {*rules.constants, *rules.from_url, *rules.rename.values()}
        self._origins = {name: name for name in own if name in vertical.fields and name not in {*given, *rules.rename}}
        self._origins |= {name: origin for origin, name in rules.rename.items()}
        if cause := next(self._lacks(vertical, own), None):
            raise WrapperError(cause)
        self._notations = {
            name: Notation(rules.language, rules.date_order or own.get(self._origins.get(name, "")))
            for name in vertical.fields
        }
        self._values = {name: {fold(a): b for a, b in pairs.items()} for name, pairs in rules.values.items()}
        for name, value in (*rules.constants.items(), *rules.defaults.items()):
            try:
                self._typed(name, self._mapped(name, value))
            except Misfit as misfit:
                raise WrapperError(f"its constant or default for {name} does not fit: {misfit}") from None

    def names_for(self, own: Collection[str]) -> set[str]:
        """The fields of the vertical that take their values from these of the source."""
        outer = self._rules.rows and any(f"{self._rules.rows}.".startswith(f"{name}.") for name in own)
        nested = tuple(f"{name}." for name in own) if outer else ()
        return {name for name, origin in self._origins.items() if origin in own or origin.startswith(nested)}

    def shape(self, own: Record) -> Shaped:
        record: Record = dict.fromkeys(self._fields)
        misfits, spellings = {}, {}
        for name, field in self._fields.items():
            try:
                given = self._given(name, own)
                value = self._mapped(name, given)
                value = self._rules.defaults.get(name) if value is None else value
                spellings[name] = given, value
                record[name] = self._typed(name, value)
            except (Misfit, RefusedError) as misfit:
                misfits[name] = str(misfit)
            if field.required and record[name] is None:
                misfits.setdefault(name, "it is required, and has no value")
        for name, condition in self._rules.filters.items():
            value = record[name] if name in record else own.get(name)
            texts = _texts([*spellings.get(name, ()), value])
            if not self._passes(condition, value, texts, fits=name not in misfits):
                return Shaped(record, misfits, name)
        return Shaped(record, misfits, None)

    def _lacks(self, vertical: Vertical, own: Collection[str]) -> Iterator[str]:
        rules, has = self._rules, f"it has: {', '.join(own)}"
        for origin in rules.rename:
            if origin not in own:
                yield f"the vertical renames {origin!r}, which is no field of the wrapper; {has}"
        for name in rules.filters:
            if name not in own and name not in vertical.fields:
                yield f"the vertical filters by {name!r}, which is no field of it or of the wrapper; {has}"
        filled = {*self._origins, *rules.constants, *rules.from_url, *rules.defaults}
        for name, field in vertical.fields.items():
            if name not in filled and (field.required or name in vertical.keys):
                yield f"the vertical needs {name!r}, so rename a field to that or give a constant; {has}"

    def _given(self, name: str, own: Record) -> Any:
        if name in self._origins:
            return own.get(self._origins[name])
        if pattern := self._rules.from_url.get(name):
            found = timed_matches(pattern, own["_url"])
            return (found[0][int(bool(found[0].re.groups))] or None) if found else None
        return self._rules.constants.get(name)

    def _mapped(self, name: str, value: Any) -> Any:
        if isinstance(value, list):
            return [each for each in (self._mapped(name, each) for each in value) if each is not None] or None
        if name in self._values and isinstance(value, str | int | float):
            return self._values[name].get(fold(str(value)), value)
        return value

    def _typed(self, name: str, value: Any) -> Any:
        field = self._fields[name]
        if value is None or (field.type == "json" and not field.many):
            return value
        values = [_fitted(each, field, self._notations[name]) for each in (value if type(value) is list else [value])]
        if not field.many and len(values) > 1:
            raise Misfit(f"{quoted(value)} is a list, and the field holds one value")
        return values if field.many else values[0]

    def _passes(self, condition: Filter, value: Any, texts: list[str], *, fits: bool) -> bool:
        """A value that does not fit is tested only as a text, so that no filter hides it by chance."""
        folded = set(map(fold, texts))
        if condition.present not in (None, bool(texts)) or not folded.isdisjoint(map(fold, condition.is_not)):
            return False
        if not fits and not texts:
            return True
        if condition.one_of and folded.isdisjoint(map(fold, condition.one_of)):
            return False
        with suppress(RefusedError):
            if condition.matches and not any(timed_matches(condition.matches, text) for text in texts):
                return False
        return not fits or self._is_in_range(condition, value)

    def _is_in_range(self, condition: Filter, value: Any) -> bool:
        if (days := condition.within_days) is not None:
            return value is not None and (self._today - date.fromisoformat(value[:10])).days <= days
        least, most = condition.at_least, condition.at_most
        if (number := value["amount"] if is_price(value) else value) is None:
            return least is None and most is None
        return (least is None or number >= least) and (most is None or number <= most)


def _fitted(value: Any, field: SchemaField, notation: Notation) -> Any:
    value = typed(value, field.type, notation)
    if not field.choices:
        return value
    if (choice := next((choice for choice in field.choices if fold(choice) == fold(value)), None)) is None:
        raise Misfit(f"{quoted(value)} is none of {', '.join(field.choices)}: map it under `values`")
    return choice


def _texts(values: list[Any]) -> list[str]:
    flat = (each for value in values for each in (value if isinstance(value, list) else [value]))
    return [str(value) for value in flat if value is not None]
