"""Finding the object in a tree of data that is an example's record, and the rules that read all like it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from vexspider.extract.cut.dates import proven_order
from vexspider.extract.cut.search import find_cut
from vexspider.extract.cut.spans import WHOLE, Text, same_value
from vexspider.extract.cut.taught import Taught
from vexspider.extract.data.rules import digest, paths_in, rows_of, texts_in
from vexspider.extract.judge.profile import SAMPLE, describe_values, spread
from vexspider.layer.text import fold
from vexspider.learn.data.leaves import Leaf, Match, field_path, is_repeated, matches_of, records_path
from vexspider.learn.example import Example, Given
from vexspider.learn.layout import CONTEXT, KNOWN, LONGEST_KNOWN
from vexspider.page.documents.tree import KEY, PARENT, VALUES, Node, select
from vexspider.page.values import name_words
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.data import DataField, DataRules
from vexspider.wrapper.model import LABEL, VALUE, FieldSpec
from vexspider.wrapper.profile import Profile

# Costs, on the scale of one step out of the record.
NOT_FOUND, COUNTED, DEEPER, NAMED, TAKEN = 8.0, 1.2, 0.05, -0.5, 0.4
ANCHORS = 20  # matches of each of the rarest values that a record is sought around
MOST_KEYS = 300  # paths within a record that are remembered

Chain = tuple[Node, ...]


class Found(NamedTuple):
    """One way to read a field from a record."""

    cost: float
    rule: DataField
    taught: Taught | None = None


class Candidate(NamedTuple):
    cost: float
    chain: Chain
    """Down to the example's record."""
    fields: dict[str, Found]


class Search:
    """For one example, among the leaves below one node."""

    def __init__(self, leaves: Sequence[Leaf], example: Example, specs: Mapping[str, FieldSpec], url: str) -> None:
        self._leaves, self._example, self._specs, self._url = leaves, example, specs, url
        self._matches = {
            name: [matches_of(leaves, given, value, url) for value in given.values]
            for name, given in example.items()
            if given.values
        }

    def whole_matches(self, name: str) -> list[Match]:
        return [match for own in self._matches.get(name, [])[:1] for match in own if not match.cost]

    def candidates(self, wanted: Collection[str], *, depth: int = 0, repeated: bool | None = None) -> list[Candidate]:
        """Records below `depth` that have some of the `wanted` fields, the likeliest first.

        With `repeated`, they must be members of a list, or must not be.
        """
        chains: dict[int, Chain] = {}
        for leaf in self._anchors(wanted):
            for end in range(len(leaf.chain), depth, -1):
                is_member = end > depth + 1 and is_repeated(leaf.chain[end - 1])
                if (is_member or end == depth + 1) and repeated in (None, is_member):
                    chains.setdefault(id(leaf.chain[end - 1]), leaf.chain[:end])
        found = (self._candidate(chain, depth) for chain in chains.values())
        return sorted((each for each in found if not each.fields.keys().isdisjoint(wanted)), key=lambda c: c.cost)

    def _anchors(self, wanted: Collection[str]) -> Iterator[Leaf]:
        own = [matches[0] for matches in self._matches.values() if matches[0]]
        own = sorted(own, key=len)[:2] + [self._matches[n][0] for n in wanted if n in self._matches][:1]
        yield from (match.leaf for matches in own for match in matches[:ANCHORS])
        for name, given in self._example.items():
            if given.records and name in wanted:
                inner = given.records[0] if given.kind == "records" else {VALUE: given.records[0][VALUE]}
                yield from Search(self._leaves, inner, self._specs[name].inner_fields, self._url)._anchors(inner)

    def _candidate(self, chain: Chain, depth: int) -> Candidate:
        fields: dict[str, Found] = {}
        for name, given in self._example.items():
            ways = self._nested(chain, name, given) if given.records else self._plain(chain, name, given, depth)
            taken = [each.rule.path for each in fields.values()]
            if best := min(ways, key=lambda way: way.cost + TAKEN * (way.rule.path in taken), default=None):
                fields[name] = best
        cost = sum(each.cost for each in fields.values()) + NOT_FOUND * (len(self._example) - len(fields))
        return Candidate(cost, chain, fields)

    def _plain(self, record: Chain, name: str, given: Given, depth: int) -> Iterator[Found]:
        first, *others = self._matches[name]
        for match in first:
            if not (way := _way_to(record, match.leaf.chain, depth, many=given.many)):
                continue
            path, cost = way
            rule, taught = match.rule.model_copy(update={"path": path}), match.taught
            if not all(any(_way_to(record, m.leaf.chain, depth, many=True) == way for m in own) for own in others):
                continue
            if given.many and match.cost and not rule.address:
                rule, taught = _as_split(rule, match, [m for own in others for m in own if m.leaf is match.leaf])
            is_named = any(name_words(name) & name_words(step) for step in path[-2:])
            yield Found(cost + match.cost + NAMED * is_named, rule, taught)

    def _nested(self, record: Chain, name: str, given: Given) -> Iterator[Found]:
        depth = len(record) - 1
        leaves = [leaf for leaf in self._leaves if len(leaf.chain) > depth and leaf.chain[depth] is record[-1]]
        if given.kind == "mapping":
            yield from (Found(0.0, DataField(inner=rules)) for rules in _mappings(leaves, depth, given))
            return
        specs, merged = self._specs[name].fields, None
        for example in given.records:
            if merged and example.keys() <= merged.fields.keys():
                continue
            found = Search(leaves, example, specs, self._url).candidates(example, depth=depth, repeated=True)
            if not found or len(found[0].fields) < len(example):
                return
            merged = found[0]._replace(fields=found[0].fields | (merged.fields if merged else {}))
        if merged:
            yield Found(0.0, DataField(inner=rules_of(merged, depth)))


def _way_to(record: Chain, leaf: Chain, depth: int, *, many: bool) -> tuple[list[str], float] | None:
    """The path from a record to a leaf, and its cost. One outside it must not be another record's."""
    shared = next(
        (n for n, (a, b) in enumerate(zip(record, leaf, strict=False)) if a is not b), min(len(record), len(leaf))
    )
    up = len(record) - shared
    if shared <= depth or (up and isinstance(leaf[shared - 1].value, list)):
        return None
    path, counted = field_path(leaf[shared - 1 :], many=many)
    if up and (counted or any(map(is_repeated, leaf[shared : shared + 1]))):
        return None
    return [PARENT] * up + path, bool(up) + DEEPER * (up + len(path)) + COUNTED * counted


def _as_split(rule: DataField, first: Match, others: Sequence[Match]) -> tuple[DataField, Taught]:
    """A list whose values stand in one text."""
    text, (_, end) = first.taught
    joint = text.string[end : others[0].taught.span[0]] if others else text.string[end:].lstrip()[:1]
    joint = joint.strip() or joint or text.string[: first.taught.span[0]].rstrip()[-1:]
    if not joint or any(map(str.isalnum, joint)):
        return rule, first.taught
    return rule.model_copy(update={"profile": Profile(cut=Cut(split=[joint]))}), Taught(text, (0, len(text.string)))


def _mappings(leaves: Sequence[Leaf], depth: int, given: Given) -> Iterator[DataRules]:
    """A mapping is an object with the labels as its keys, or a list of objects that each have a label and a value."""
    label, value = (given.records[0][key].values[0] for key in (LABEL, VALUE))
    for leaf in (leaf for leaf in leaves if same_value(leaf.text, value) and len(leaf.chain) > depth + 1):
        chain, node = leaf.chain[depth:], leaf.chain[-1]
        if fold(str(node.key)) == fold(label):
            yield DataRules(
                path=[*records_path(chain[:-1]), VALUES], fields={LABEL: DataField(path=[KEY]), VALUE: DataField()}
            )
        for sibling in chain[-2].children() if isinstance(chain[-2].key, int) else ():
            if sibling.key != node.key and same_value(sibling.text, label):
                paths = (field_path([chain[-2], own], many=False)[0] for own in (sibling, node))
                fields = {name: DataField(path=path) for name, path in zip((LABEL, VALUE), paths, strict=True)}
                yield DataRules(path=records_path(chain[:-1]), fields=fields)


def rules_of(candidate: Candidate, depth: int = 0) -> DataRules:
    """They have no cuts yet, and their profiles hold only what was taught."""
    fields = {}
    for name, found in candidate.fields.items():
        taught = [found.taught.parts] if found.taught else []
        fields[name] = found.rule.model_copy(
            update={"profile": found.rule.profile.model_copy(update={"taught": taught})}
        )
    return DataRules(path=records_path(candidate.chain[depth:]), fields=fields)


def finished(tops: Sequence[Node], rules: DataRules, specs: Mapping[str, FieldSpec], url: str) -> DataRules:
    """The rules with the cuts, profiles, keys and known records that all their records show."""
    records = select(tops, rules.path)
    sample = [records[index] for index in spread(records, SAMPLE)]
    fields = {name: _with_cut(sample, rule, specs[name], url) for name, rule in rules.fields.items()}
    cut = rules.model_copy(update={"fields": fields})
    rows = [row for top in tops for row in rows_of(top, cut, specs, url)]
    for name, rule in fields.items():
        traits: dict[str, object] = {"fill": round(sum(name in row for row in rows) / max(len(rows), 1), 2)}
        if not rule.inner and (values := [value for row in rows for value in row.get(name, ())]):
            traits |= describe_values([values[index] for index in spread(values, SAMPLE)], urls=specs[name].is_url)
            traits["order"] = None if specs[name].is_url else proven_order(values)
        taught = [
            (before[-CONTEXT:], value[:LONGEST_KNOWN], after[:CONTEXT]) for before, value, after in rule.profile.taught
        ]
        profile = Profile.model_validate(rule.profile.model_dump() | traits | {"taught": taught})
        fields[name] = rule.model_copy(update={"profile": profile})
    keys = dict.fromkeys(digest(path) for record in sample for path in paths_in(record))
    plain = [name for name, rule in fields.items() if not rule.inner]
    known = [
        {
            n: row[n] if specs[n].many else row[n][0]
            for n in plain
            if n in row and sum(map(len, row[n])) <= LONGEST_KNOWN
        }
        for row in (rows[index] for index in spread(rows, KNOWN))
    ]
    parts = {"fields": fields, "records": max(len(rows), 1), "keys": list(keys)[:MOST_KEYS], "known": known}
    return rules.model_copy(update=parts)


def _with_cut(records: Sequence[Node], rule: DataField, spec: FieldSpec, url: str) -> DataField:
    if rule.inner:
        return rule.model_copy(update={"inner": finished(records, rule.inner, spec.inner_fields, url)})
    lessons = [Taught.of(*parts) for parts in rule.profile.taught]
    if spec.pattern or not any(before or after for before, _, after in rule.profile.taught):
        return rule
    nodes = [member for node in select(records, rule.path) for member in node.members()]
    column = [Text(text) for node in nodes for text in texts_in(node.text, rule) if text]
    return rule.model_copy(
        update={"profile": rule.profile.model_copy(update={"cut": find_cut(lessons, column, WHOLE)})}
    )
