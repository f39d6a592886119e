"""An example: the values of one record, as a person gives them."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from vexspider.errors import ExampleError
from vexspider.wrapper.checks import check_field_name
from vexspider.wrapper.limits import MOST_DEPTH, MOST_FIELDS, byte_limit, read_within
from vexspider.wrapper.model import LABEL, VALUE, FieldSpec

MOST_LEVELS = 3  # of records within records
GivenKind = Literal["text", "link", "image", "records", "mapping"]
_KINDS: dict[object, GivenKind] = {"text": "text", "link": "link", "image": "image"}
_HALF_A_CHARACTER = re.compile(r"[\ud800-\udfff]")


@dataclass(frozen=True)
class Given:
    """The value of one field, or some of its values if it is a list. A link or image is given by its address."""

    values: tuple[str, ...]
    kind: GivenKind = "text"
    many: bool = False
    records: tuple["Example", ...] = ()
    """In place of `values`: nested records, or a record with a label and a value for each row of a mapping."""
    names: tuple[str, ...] = ()
    """The fields that the nested records name, in their order, with or without a value."""
    is_long: bool = False
    """It is a text whose paragraphs are to be kept apart."""

    def __bool__(self) -> bool:
        return bool(self.values or self.records)


Example = dict[str, Given]
"""As it is typed, it has an empty `Given` for each field that its record is said to lack."""


def load_examples(path: Path, known: Mapping[str, FieldSpec]) -> list[Example]:
    """The examples in a JSON file. Numbers are kept as they are spelled, since the page shows 140.50 and not 140.5."""

    def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if twice := [key for key, count in Counter(key.strip() for key, _ in pairs).items() if count > 1]:
            raise ExampleError(f"{path}: {twice[0]!r} is given twice: put several values in one list")
        return dict(pairs)

    content = read_within(path, byte_limit(), ExampleError)
    try:
        data = json.loads(content, parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=mapping)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ExampleError(f"{path}, line {line}: not UTF-8 text: save it as UTF-8") from error
    except json.JSONDecodeError as error:
        raise ExampleError(
            f"{path}, line {error.lineno}, column {error.colno}: not valid JSON: {_cause(error)}"
        ) from error
    except RecursionError as error:
        raise ExampleError(f"{path}: nested more than {MOST_DEPTH} deep") from error
    return examples_from(data, known, str(path))


def _cause(error: json.JSONDecodeError) -> str:
    found, before = error.doc[error.pos : error.pos + 1], error.doc[: error.pos].rstrip()
    if found and found in "“”„‘’'":
        return f'write straight double quotes ("), not {found}'
    if found and found in "]}" and before.endswith(","):
        return f"remove the comma before {found}"
    if error.msg == "Extra data":
        return "more follows the first record: put several records in one list"
    if error.msg.startswith("Expecting"):
        rest = error.doc[error.pos :].partition("\n")[0][:20]
        return f"{error.msg.lower()}, but {f'found {rest!r}' if found else 'the file ends'}"
    return error.msg.removesuffix(" at").removesuffix(" starting")


def examples_from_fields(arguments: Iterable[str], known: Mapping[str, FieldSpec]) -> list[Example]:
    """The one example in `name=value` arguments. A name may end in `:link` or `:image`, and in `:list`."""
    values: dict[str, list[object]] = {}
    lists = set()
    for argument in arguments:
        key, equals, value = argument.partition("=")
        name, *marks = (part.strip() for part in key.split(":"))
        kinds = [mark for mark in marks if mark != "list"]
        if not equals:
            raise ExampleError(f"--field {argument!r}: write it as name=value")
        if len(kinds) > 1 or not set(kinds) <= set(_KINDS):
            raise ExampleError(f"--field {key}: a name may end in :link or :image, and in :list")
        if "list" in marks or name in values:
            lists.add(name)
        values.setdefault(name, []).append({kinds[0]: value} if kinds else value)
    return examples_from(
        {name: given if name in lists else given[0] for name, given in values.items()}, known, "--field"
    )


def examples_from(data: object, known: Mapping[str, FieldSpec], source: str = "example") -> list[Example]:
    """The examples in one record or a list of them. `source` starts each error message.

    A null or empty value says that the record lacks the field. `known` are the fields of the wrapper that is being
    taught: their types need not be repeated, so a record that it emitted will do as an example.
    """
    records = data if isinstance(data, list | tuple) else [data]
    if not records:
        raise ExampleError(f"{source}: the list holds no record")
    places = [f"{source}, record {number}" if len(records) > 1 else source for number in range(1, len(records) + 1)]
    return _records(records, known, source, places, 0)


def _records(
    records: Sequence[object], known: Mapping[str, FieldSpec], source: str, places: Sequence[str], level: int
) -> list[Example]:
    """Within another record, a field may have no value at all: the one group of a list need have no name."""
    examples = [_record(record, known, place, level) for record, place in zip(records, places, strict=True)]
    by_name: dict[str, list[Given]] = defaultdict(list)
    for example in examples:
        for name, given in example.items():
            by_name[name] += [given] if given else []
    if len(by_name) > MOST_FIELDS:
        raise ExampleError(f"{source}: has more than {MOST_FIELDS} fields")
    for name, givens in by_name.items():
        if not givens and name not in known and not level:
            raise ExampleError(f"{source}: {name}: has no value: show a record that has one, or leave the field out")
        _one_kind([given.kind for given in givens], f"{source}: {name}")
    lists = {name for example in examples for name, given in example.items() if given.many}
    examples = [{name: replace(given, many=name in lists) for name, given in example.items()} for example in examples]
    if empty := [place for place, example in zip(places, examples, strict=True) if not any(example.values())]:
        raise ExampleError(f"{empty[0]}: the record has no values")
    return without_nulls(examples) if level else examples


def without_nulls(examples: Iterable[Example]) -> list[Example]:
    return [{name: given for name, given in example.items() if given} for example in examples]


def _record(record: object, known: Mapping[str, FieldSpec], place: str, level: int) -> Example:
    if not isinstance(record, Mapping):
        raise ExampleError(f'{place}: should be a record, like {{"title": "…", "price": "…"}}')
    example = {}
    for key, value in record.items():
        if (name := str(key).strip()) == "_url":
            continue
        try:
            check_field_name(name)
        except ValueError as error:
            raise ExampleError(f"{place}: {error}") from error
        spec = known.get(name, FieldSpec())
        given = _nested(value, spec, f"{place}: {name}", level)
        given = _given(value, _KINDS.get(spec.type, "text"), f"{place}: {name}") if given is None else given
        example[name] = replace(given, many=given.many or spec.many, is_long=given.is_long or spec.is_long)
    return example


def _is_object(value: object, spec: FieldSpec) -> bool:
    """One whose lone key is a kind of value is that value, unless the field is known to be nested."""
    return isinstance(value, Mapping) and (spec.is_nested or len(value) != 1 or next(iter(value)) not in _KINDS)


def _nested(value: object, spec: FieldSpec, place: str, level: int) -> Given | None:
    """A list of objects is nested records, and one object is a mapping. None for any other value."""
    if isinstance(value, list | tuple) and any(_is_object(member, spec) for member in value):
        if level == MOST_LEVELS:
            raise ExampleError(f"{place}: records can be nested {MOST_LEVELS} levels deep, and no more")
        records = _records(value, spec.fields, place, [f"{place}[{n}]" for n in range(len(value))], level + 1)
        names = dict.fromkeys(str(key).strip() for member in value for key in member)
        return Given((), "records", True, tuple(records), tuple(names))
    if not isinstance(value, Mapping) or not _is_object(value, spec):
        return None
    rows = [{LABEL: _given(label, "text", place), VALUE: _given(own, "text", place)} for label, own in value.items()]
    if any(row[VALUE].many or row[VALUE].kind != "text" for row in rows):
        raise ExampleError(f"{place}: an object stands for a table of labels and texts; put nested records in a list")
    return Given((), "mapping", records=tuple(row for row in rows if all(row.values())))


def specs_of(known: Mapping[str, FieldSpec], examples: Sequence[Example]) -> dict[str, FieldSpec]:
    """The known fields, and then those that the examples add."""
    specs = dict(known)
    for name, given in (entry for example in without_nulls(examples) for entry in example.items()):
        spec = specs.get(name) or FieldSpec().model_copy(update={"type": given.kind})
        if (spec.type if spec.type != "number" else "text") != given.kind:
            raise ExampleError(f"{name}: the field is of type {spec.type}, and the example gives a {given.kind}")
        update: dict[str, object] = {"quantifier": "+"} if given.many and not spec.many else {}
        update |= {"parse": "paragraphs"} if given.is_long and not spec.parse else {}
        if given.kind == "records":
            own = specs_of(spec.fields, given.records)
            update["fields"] = {
                key: own.get(key, FieldSpec(quantifier="?")) for key in (*spec.fields, *given.names, *own)
            }
        specs[name] = spec.model_copy(update=update)
    return specs


def _given(value: object, kind: GivenKind, place: str, depth: int = 1) -> Given:
    if depth > MOST_DEPTH:
        raise ExampleError(f"{place.removesuffix('[0]' * MOST_DEPTH)}: nested more than {MOST_DEPTH} deep")
    if isinstance(value, Mapping):
        if len(value) != 1 or next(iter(value)) not in _KINDS:
            raise ExampleError(f'{place}: should be a text, a list, {{"link": "URL"}} or {{"image": "URL"}}')
        [(key, inner)] = value.items()
        return _given(inner, _KINDS[key], place, depth + 1)
    if isinstance(value, list | tuple):
        members = [_given(member, kind, f"{place}[{index}]", depth + 1) for index, member in enumerate(value)]
        if any(member.many for member in members):
            raise ExampleError(f"{place}: a list cannot hold another list")
        kind = _one_kind([member.kind for member in members if member.values], place)
        return Given(tuple(text for member in members for text in member.values), kind, many=True)
    text = "" if value is None else str(value).lower() if isinstance(value, bool) else str(value).strip()
    if _HALF_A_CHARACTER.search(text):
        raise ExampleError(f"{place}: not UTF-8 text, or a \\u escape that is half a character")
    return Given((text,) if text else (), kind, is_long=kind == "text" and "\n" in text)


def _one_kind(kinds: Sequence[GivenKind], place: str) -> GivenKind:
    if len(set(kinds)) > 1:
        raise ExampleError(f"{place}: is given as {' and as '.join(dict.fromkeys(kinds))}: choose one")
    return kinds[0] if kinds else "text"
