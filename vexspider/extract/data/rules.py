"""Running data rules on a tree."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal, InvalidOperation

from vexspider.extract.cut.spans import Text, by_hand, parted, span_of
from vexspider.extract.records import Values
from vexspider.layer.addresses import resolve
from vexspider.page.documents.fragments import addresses_in, cleaned, line_of, paragraphs_of
from vexspider.page.documents.tree import DEEPEST, MEMBERS, PARENT, TEXT, Node, select, step_for
from vexspider.wrapper.data import DataField, DataRules
from vexspider.wrapper.model import FieldSpec

LONGEST_NUMBER = 30  # characters
Steps = tuple[str, ...]


def rows_of(top: Node, rules: DataRules, specs: Mapping[str, FieldSpec], url: str) -> list[Values]:
    """A member of the list that has no value of its own is no record."""
    own = {name for name, rule in rules.fields.items() if rule.path[:1] != [PARENT]}
    rows = (row_of(record, rules, specs, url) for record in select([top], rules.path))
    return [row for row in rows if not own.isdisjoint(row)]


def row_of(record: Node, rules: DataRules, specs: Mapping[str, FieldSpec], url: str) -> Values:
    found = ((name, values_of(record, rule, specs[name], url)) for name, rule in rules.fields.items())
    return {name: values for name, values in found if values}


def values_of(record: Node, rule: DataField, spec: FieldSpec, url: str) -> list[str] | list[Values]:
    if rule.inner:
        return rows_of(record, rule.inner, spec.inner_fields, url)
    nodes = (member for node in select([record], rule.path) for member in node.members())
    values = [value for node in nodes if node.text for value in _values_in(node.text, rule, spec, url)]
    return values if spec.many else values[:1]


def texts_in(written: str, rule: DataField, *, many: bool = False) -> list[str]:
    """What a rule's cut is applied to."""
    if not rule.address:
        return [line_of(written)]
    attribute, nth = rule.address
    return addresses_in(written, attribute)[nth : None if many else nth + 1]


def _values_in(written: str, rule: DataField, spec: FieldSpec, url: str) -> Iterator[str]:
    cut = by_hand(spec, rule.profile.cut)
    for text in texts_in(written, rule, many=spec.many):
        span = span_of(Text(text), cut)
        for value in parted(text[slice(*span)], cut) if span else ():
            if spec.is_long:
                whole = written if value == text else value
                yield cleaned(whole, url) if spec.parse == "html" else paragraphs_of(whole)
            elif not spec.is_url:
                yield formatted(value, rule.number).join(rule.around)
            elif address := resolve(url, value.join(rule.around), "utf-8"):
                yield address


def formatted(text: str, number_format: str) -> str:
    with suppress(InvalidOperation):
        if number_format and len(text) <= LONGEST_NUMBER and "e" not in text.lower():
            return format(Decimal(text), number_format)
    return text


def paths_in(node: Node, path: Steps = ()) -> Iterator[Steps]:
    """The path to each value within a record, null ones too. Lists are passed through, unless they are the record."""
    if isinstance(node.value, dict) and TEXT in node.value:
        yield path
    if not (children := node.children()):
        yield path
    for child in children if len(path) < DEEPEST else ():
        if child.key != TEXT:
            step = step_for(child.key) if isinstance(child.key, str) else MEMBERS if path else f"[{child.key}]"
            yield from paths_in(child, (*path, step))


def digest(path: Sequence[str]) -> str:
    return f"{zlib.crc32(repr([step for step in path if step != MEMBERS]).encode()):x}"
