"""Finding records and fields again by their meaning, after their keys have been renamed or moved."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from vexspider.extract.data.rules import Steps, digest, paths_in, values_of
from vexspider.extract.judge.features import FEW, overlap, value_features
from vexspider.extract.judge.profile import describe_values, spread
from vexspider.page.documents.tree import MEMBERS, PARENT, Node, select, step_for, walk
from vexspider.page.values import name_words
from vexspider.wrapper.data import DataField, DataRules
from vexspider.wrapper.model import FieldSpec
from vexspider.wrapper.profile import Profile

SAMPLE = 30  # records that are looked at
MOST_LISTS, MOST_PATHS = 40, 200  # that are tried as the records, and as a field
FITS = 0.7
"""The likeness from which a new key can be a field's. Lower follows more renamings, and takes up more strangers."""
LEAD = 0.15  # by which it must lead the next key, and the next field
NAMED, KNOWN = 0.4, 1.0  # what it adds to share a word with the old name, and to have the known records' values


class Relocation(NamedTuple):
    rules: DataRules
    fit: dict[str, float]
    """For each field that has moved, from 0 to 1."""


def relocated(top: Node, rules: DataRules, specs: Mapping[str, FieldSpec], url: str) -> Relocation | None:
    """The rules as they would have to be, or None if nothing has evidently moved."""
    if records := select([top], rules.path):
        found = _in_records(records, rules, specs, url)
        return found if found.fit or found.rules != rules else None
    scored = []
    for path in _places(top, is_list=rules.records > 1 or MEMBERS in rules.path[-1:]):
        records = select([top], path)
        found = _in_records(records, rules.model_copy(update={"path": list(path)}), specs, url)
        fits = [found.fit.get(name, float(_has_key(records, rule))) for name, rule in found.rules.fields.items()]
        scored.append((fmean(fits) + KNOWN * _known_share(records, found.rules, specs, url), fmean(fits), found))
    if not scored:
        return None
    best, *others = sorted(scored, key=lambda entry: -entry[0])
    return best[2] if best[1] > 0.5 and all(best[0] - other[0] >= LEAD for other in others[:1]) else None


def _places(top: Node, *, is_list: bool) -> list[Steps]:
    """The paths of lists of records, or of lone objects; the commonest first."""
    paths: Counter[Steps] = Counter()
    for node in walk(top):
        if isinstance(node.value, dict | list) and (isinstance(node.key, int) or not is_list):
            steps, above = [], node
            while above.parent:
                steps.append(MEMBERS if isinstance(above.key, int) else step_for(above.key))
                above = above.parent
            paths[tuple(reversed(steps))] += is_list or isinstance(node.value, dict)
    return [path for path, count in paths.most_common(MOST_LISTS) if count and (is_list or count == 1)]


def _has_key(records: Sequence[Node], rule: DataField) -> bool:
    """Null and an empty list count: the field is then absent, and has not moved."""
    path = (rule.inner or rule).path
    path = path[:-1] if path[-1:] == [MEMBERS] else path
    return any(select([record], path) for record in records)


def _in_records(records: Sequence[Node], rules: DataRules, specs: Mapping[str, FieldSpec], url: str) -> Relocation:
    fields, fit = dict(rules.fields), {}
    lost = [name for name, rule in fields.items() if not _has_key(records, rule)]
    sample = [records[index] for index in spread(records, SAMPLE)]
    for name, rule in rules.fields.items():
        if rule.inner and (inner := _inner(sample, rule.inner, specs[name].inner_fields, url, is_lost=name in lost)):
            fields[name], fit[name] = rule.model_copy(update={"inner": inner.rules}), min(inner.fit.values(), default=1)
    lost = [name for name in lost if not fields[name].inner and fields[name].path[:1] != [PARENT]]
    paths = Counter(path for record in sample if lost for path in set(paths_in(record)))
    taken = {*rules.keys, *(digest(rule.path) for name, rule in fields.items() if name not in lost)}
    new = sorted(path for path, _ in paths.most_common() if digest(path) not in taken)[:MOST_PATHS]
    scores = {(name, path): _likeness(sample, rules, name, path, specs[name], url) for name in lost for path in new}
    while scores and (score := max(scores.values())) >= FITS:
        name, path = max(scores, key=scores.__getitem__)
        rivals = {key: own for key, own in scores.items() if (key[0] == name) != (key[1] == path)}
        if is_clear := score - max(rivals.values(), default=0.0) >= LEAD:
            fields[name], fit[name] = fields[name].model_copy(update={"path": list(path)}), min(score, 1.0)
        scores = {key: own for key, own in scores.items() if key[0] != name and not (is_clear and key[1] == path)}
        if not is_clear:  # whichever field it would have been, the key is in doubt
            scores = {key: own for key, own in scores.items() if key[1] != path}
    return Relocation(rules.model_copy(update={"fields": fields}), fit)


def _inner(
    records: Sequence[Node], rules: DataRules, specs: Mapping[str, FieldSpec], url: str, *, is_lost: bool
) -> Relocation | None:
    if is_lost:
        return next(filter(None, (relocated(record, rules, specs, url) for record in records[:FEW])), None)
    members = select(records, rules.path)
    return found if members and (found := _in_records(members, rules, specs, url)).fit else None


def _likeness(records: Sequence[Node], rules: DataRules, name: str, path: Steps, spec: FieldSpec, url: str) -> float:
    """Values like the field's give up to 1."""
    rule = rules.fields[name]
    moved = rule.model_copy(update={"path": list(path)})
    values = [str(value) for record in records for value in values_of(record, moved, spec, url)]
    if not values:
        return 0.0
    known = {value for record in rules.known for value in _listed(record.get(name, []))}
    has_known = 2 * len(known.intersection(values)) >= len(known) > 0
    words = name_words(name).union(*map(name_words, rule.path[-2:]))
    is_named = any(words & name_words(step) for step in [step for step in path if step != MEMBERS][-1:])
    return likeness(rule.profile, values, spec, rules.records) + NAMED * is_named + KNOWN * has_known


def likeness(known: Profile, values: Sequence[str], spec: FieldSpec, trained_on: int) -> float:
    """From 0 to 1, by the values alone."""
    seen = known.model_copy(update=describe_values([values[i] for i in spread(values, SAMPLE)], urls=spec.is_url))
    if spec.is_url:
        return overlap(known.url_shapes, seen.url_shapes)
    features = value_features(known, seen, min(trained_on, len(values)) >= FEW)
    unlike = [features.get(name, 0.0) for name in ("length", "characters", "constant", "varied")]
    return (1 - features.get("other_kind", 0.0)) * max(fmean([features.get("shape", 0.0), 1.0]) - max(unlike), 0.0)


def _known_share(records: Sequence[Node], rules: DataRules, specs: Mapping[str, FieldSpec], url: str) -> float:
    known = {(name, value) for record in rules.known for name, own in record.items() for value in _listed(own)}
    plain = {name: rule for name, rule in rules.fields.items() if not rule.inner}
    read = {
        (n, v)
        for record in records[:MOST_PATHS]
        for n, rule in plain.items()
        for v in values_of(record, rule, specs[n], url)
    }
    return len(known & read) / (len(known) or 1)


def _listed(value: str | list[str]) -> list[str]:
    return value if isinstance(value, list) else [value]
