"""Learning data rules: for fields that are not shown, and as a second source for those that are."""

from collections.abc import Collection, Mapping, Sequence

from rapidfuzz import fuzz, process

from vexspider.errors import ExampleError
from vexspider.extract.cut.spans import same_value
from vexspider.extract.data.join import partners
from vexspider.extract.data.rules import rows_of
from vexspider.extract.records import Values
from vexspider.learn.data.leaves import Leaf, leaves_of, matches_of
from vexspider.learn.data.search import Search, finished, rules_of
from vexspider.learn.example import Example, Given
from vexspider.learn.flat import settled
from vexspider.learn.readback import difference
from vexspider.page.documents.embedded import SOURCES
from vexspider.page.model import Page
from vexspider.page.values import name_words
from vexspider.wrapper.data import DataRules
from vexspider.wrapper.model import LABEL, FieldSpec, Wrapper

LASTING = ("json-ld", "script")
"""The sources that outlast a redesign. The others are part of the markup, or are about the page and not its record."""
AGREEING = 0.9  # the share of the shown values that the data must state to be their second source
JOINED = 0.5  # the share of the shown records that must find their partner in the data
TELLING = 9  # characters from which a lone value is not in the data by chance
TRIED = 6  # objects that may be the example's record


class DataLearner:
    def __init__(self, page: Page, specs: Mapping[str, FieldSpec], sources: Collection[str] = SOURCES) -> None:
        self._top, self._url, self._specs = page.document(sources), page.layer.url, specs
        self._depth = 0 if page.layer.is_feed else 1
        """A record lies within one source."""
        self.leaves = leaves_of(self._top)

    def search(self, example: Example) -> Search:
        return Search(self.leaves, example, self._specs, self._url)

    def has(self, given: Given) -> bool:
        """True if all its values are somewhere in the data. A mapping's labels may be keys."""
        inner = (
            own for record in given.records for name, own in record.items() if (given.kind, name) != ("mapping", LABEL)
        )
        return all(map(self.has, inner)) and all(matches_of(self.leaves, given, v, self._url) for v in given.values)

    def rules_for(self, example: Example, wanted: Collection[str], shown: Sequence[Values]) -> list[DataRules]:
        """Rules that read as many of the wanted fields as the data has. `shown` are the records that they add to."""
        search, missing = self.search(example), set(wanted)
        learned: list[DataRules] = []
        while missing:
            found = search.candidates(missing, depth=self._depth, repeated=True if len(shown) > 1 else None)
            ways = (self._joined(rules_of(each), wanted, shown, example) for each in found[:TRIED])
            if not (rules := next((way for way in ways if way and not missing.isdisjoint(way.fields)), None)):
                break
            learned.append(rules)
            missing -= rules.fields.keys()
            shown = shown or rows_of(self._top, rules, self._specs, self._url)
            wanted = set(missing)
        return learned

    def _joined(
        self, rules: DataRules, wanted: Collection[str], shown: Sequence[Values], example: Example
    ) -> DataRules | None:
        """The rules with the wanted fields, and with those others whose shown values they give too."""
        rules = finished([self._top], rules, self._specs, self._url)
        stated = rows_of(self._top, rules, self._specs, self._url)
        if not shown:
            return rules
        plain = [name for name in rules.fields if name not in wanted and not self._specs[name].is_nested]
        join = [name for name in plain if _is_a_key(name, shown, stated)] if max(len(shown), len(stated)) > 1 else []
        paired = partners(shown, stated, join)
        given = {name: example[name] for name in rules.fields if name in wanted}
        own = next((partner for row, partner in zip(shown, paired, strict=True) if not _differs(row, example)), None)
        unpaired = paired.count(None) / len(shown)
        if unpaired > 1 - JOINED or not own or difference([own], given):
            return None
        both = [n for n in rules.fields if n not in wanted and self._is_second_source(n, rules, shown, paired)]
        fields = {name: rule for name, rule in rules.fields.items() if name in (*wanted, *join, *both)}
        parts = {"fields": fields, "join": join, "unpaired": min(round(2 * unpaired, 2), 1.0)}
        known = [{name: value for name, value in record.items() if name in fields} for record in rules.known]
        return rules.model_copy(update=parts | {"known": known}) if fields else None

    def _is_second_source(
        self, name: str, rules: DataRules, shown: Sequence[Values], paired: Sequence[Values | None]
    ) -> bool:
        pairs = [(row[name], (own or {}).get(name, [])) for row, own in zip(shown, paired, strict=True) if name in row]
        if len({str(values) for values, _ in pairs}) == 1:
            is_named = any(name_words(name) & name_words(step) for step in rules.fields[name].path)
            taught = rules.fields[name].profile.taught
            is_cut = any(before or after for before, _, after in taught)
            if is_cut or not (is_named or len(str(pairs[0][0])) >= TELLING + len("['']")):
                return False
        return bool(pairs) and sum(_are_same(*pair) for pair in pairs) >= AGREEING * len(pairs)

    def second_source(self, example: Example, shown: Sequence[Values]) -> DataRules | None:
        """Rules that give some of the shown fields of just the shown records."""
        found = self.search(example).candidates(example, depth=self._depth, repeated=True if len(shown) > 1 else None)
        ways = (self._joined(rules_of(each), (), shown, example) for each in found[:TRIED])
        whole = [way for way in ways if way and way.records == len(shown) and not way.unpaired]
        return max(whole, key=lambda rules: len(rules.fields), default=None)

    def not_found(self, name: str, given: Given) -> ExampleError:
        """Why no rule reads the field."""
        for value in given.values:
            if not matches_of(self.leaves, given, value, self._url):
                return ExampleError(f"{name}: {value!r} is not in the data{_nearest(self.leaves, value)}")
        for record in given.records:
            for field, own in record.items():
                if not self.has(own):
                    return ExampleError(f"{name}.{self.not_found(field, own)}")
        return ExampleError(f"{name}: is in the data, but in nothing that belongs to the example's other values")


def _nearest(leaves: Sequence[Leaf], value: str) -> str:
    match = process.extractOne(value, [leaf.text for leaf in leaves], scorer=fuzz.ratio, processor=str.casefold)
    return f"; the nearest value is {match[0][:200]!r}" if match else ""


def _differs(row: Values, example: Example) -> bool:
    return bool(difference([row], {name: given for name, given in example.items() if name in row}))


def _are_same(shown: Sequence[object], stated: Sequence[object]) -> bool:
    return len(shown) == len(stated) and all(
        a == b or same_value(str(a), str(b)) for a, b in zip(shown, stated, strict=True)
    )


def _is_a_key(name: str, shown: Sequence[Values], stated: Sequence[Values]) -> bool:
    """True if the data states most of the field's shown values."""
    own, others = ([str(row[name][0]).casefold() for row in rows if name in row] for rows in (shown, stated))
    return sum(map(set(others).__contains__, own)) >= JOINED * len(shown)


def with_rules(wrapper: Wrapper, learned: Sequence[DataRules], *, correct: bool) -> Wrapper:
    """A correction is laid over the rules that have the same records. The fields' types follow from their values."""
    data = list(wrapper.data)
    for rules in learned:
        same = next((old for old in reversed(data) if old.path == rules.path), None)
        if same and (correct or all(same.places.get(name, place) == place for name, place in rules.places.items())):
            data.remove(same)
            rules = rules.model_copy(update={"fields": same.fields | rules.fields, "join": same.join or rules.join})
        data.append(rules)
    fields = dict(wrapper.fields)
    for rules in learned:
        fields |= {n: _typed(fields[n], rules, n) for n in rules.fields if n not in wrapper.shown_fields}
    return wrapper.model_copy(update={"data": data, "fields": fields})


def _typed(spec: FieldSpec, rules: DataRules, name: str) -> FieldSpec:
    rule = rules.fields[name]
    spec = settled(spec, [rule.profile], optional=bool(rule.inner and spec.fields and rules.records == 1))
    if rule.inner and spec.fields:
        inner = {
            key: _typed(own, rule.inner, key) if key in rule.inner.fields else own for key, own in spec.fields.items()
        }
        spec = spec.model_copy(update={"fields": inner})
    return spec
