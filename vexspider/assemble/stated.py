"""The records that a feed, or a page's data, states; and what is amiss with them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from vexspider.extract.data.moved import relocated
from vexspider.extract.data.rules import rows_of
from vexspider.extract.judge.features import FEW, overlap
from vexspider.extract.judge.profile import SAMPLE, describe_values, spread
from vexspider.extract.records import Values
from vexspider.health.verdict.fields import commonest_kind, fill_reason
from vexspider.page.documents.embedded import SOURCES
from vexspider.page.documents.tree import Node, spelled
from vexspider.page.model import Page
from vexspider.wrapper.data import DataRules
from vexspider.wrapper.model import FieldSpec
from vexspider.wrapper.profile import Profile

SAME_KIND = 0.3  # the share of values of the usual kinds below which a key has come to hold something else


class Stated(NamedTuple):
    rules: DataRules
    """With the paths at which the values were found."""
    rows: list[Values]
    reasons: dict[str, list[str]]
    """For each field that something is amiss with."""
    fit: Mapping[str, float]
    """For each field that has moved."""

    @property
    def names(self) -> set[str]:
        return {name for row in self.rows for name in row}


def document_for(page: Page, rules: DataRules) -> Node:
    """Only the source that the rules start in is parsed."""
    return page.document(rules.path[:1])


def read_stated(page: Page, rules: DataRules, specs: Mapping[str, FieldSpec]) -> Stated:
    return _checked(rules, rows_of(document_for(page, rules), rules, specs, page.layer.url), specs)


def read_relocated(page: Page, rules: DataRules, specs: Mapping[str, FieldSpec]) -> Stated | None:
    """The records, if keys have evidently been renamed. Each field that has moved gets a reason."""
    top = page.document(SOURCES)
    if not (found := relocated(top, rules, specs, page.layer.url)):
        return None
    stated = _checked(found.rules, rows_of(top, found.rules, specs, page.layer.url), specs)
    for name in stated.names:
        if found.rules.fields[name] != rules.fields[name] or found.rules.path != rules.path:
            now, then = (own.places[name] for own in (found.rules, rules))
            reason = f"is read at {now}, since {then} is gone" if now != then else "keys within it are renamed"
            stated.reasons.setdefault(name, []).append(f"{name}: {reason}")
    return stated._replace(fit=found.fit)


def _checked(rules: DataRules, rows: list[Values], specs: Mapping[str, FieldSpec]) -> Stated:
    """A column that has come to hold something else is taken out of the rows."""
    reasons = {name: list(_reasons(rules, rows, name, specs[name])) for name in rules.fields} if rows else {}
    return Stated(rules, list(filter(None, rows)), {name: own for name, own in reasons.items() if own}, {})


def _reasons(rules: DataRules, rows: Sequence[Values], name: str, spec: FieldSpec) -> Iterator[str]:
    rule = rules.fields[name]
    values = [value for row in rows for value in row.get(name, ())]
    if lacking := fill_reason(rule.profile, spec, rules.records, sum(name in row for row in rows), len(rows)):
        yield f"{name}: {lacking}"
    elif rule.inner and spec.fields:
        inner = _checked(rule.inner, values, spec.fields).reasons
        yield from (f"{name}.{reason}" for own in inner.values() for reason in own)
    elif values and not rule.inner and not spec.is_long and (kind := _other_kind(rule.profile, rules, values, spec)):
        place = spelled([*rules.path, *rule.path])
        holds = f"holds {kind}, such as {values[0][:60]!r}, and used to hold {commonest_kind(rule.profile)}"
        yield f"{name}: left out, since {place} {holds}"
        for row in rows:
            row.pop(name, None)


def _other_kind(known: Profile, rules: DataRules, values: Sequence[str], spec: FieldSpec) -> str | None:
    """A few texts may happen to be numbers, and a few identifiers to have letters."""
    if not known.kinds or spec.is_url:
        return None
    seen = known.model_copy(update=describe_values([values[i] for i in spread(values, SAMPLE)], urls=False))
    is_typed = known.kinds.get("text", 0.0) + known.kinds.get("number", 0.0) < SAME_KIND
    has_digits = seen.characters.get("digit", 0.0) > 0 or not known.characters.get("digit")
    is_telling = min(rules.records, len(values)) >= FEW or (not has_digits and (is_typed or "number" in known.kinds))
    return commonest_kind(seen) if is_telling and overlap(known.kinds, seen.kinds) < SAME_KIND else None
