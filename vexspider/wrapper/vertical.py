"""A vertical: many sources under one schema, as data in one YAML file. docs/vertical-format.md describes it."""

# ruff: noqa: RUF012 (pydantic copies defaults, and ruff cannot see that an imported Part is a model)

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError

from vexspider.errors import WrapperError
from vexspider.wrapper.checks import WRAPPER_NAME, check_pattern, check_wrapper_name
from vexspider.wrapper.document import Document, Fault, KeyPath
from vexspider.wrapper.file import first_fault, format_of, refusal
from vexspider.wrapper.limits import MOST_FIELDS
from vexspider.wrapper.part import Count, Name, Part
from vexspider.wrapper.profile import DateOrder
from vexspider.wrapper.store import SUFFIX, Store

FORMAT = 1
FOLDER = "verticals"

ValueType = Literal["text", "link", "integer", "number", "price", "date", "datetime", "boolean", "json"]
NUMERIC: tuple[ValueType, ...] = ("integer", "number", "price")


def _unquoted(text: Any) -> Any:
    """YAML takes curly quotes for a part of the text."""
    is_quoted = isinstance(text, str) and len(text) > 1 and text[0] + text[-1] in ("“”", "‘’")
    return text[1:-1] if is_quoted else text


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _in_lower_case(value: Any) -> Any:
    return _unquoted(value).lower() if isinstance(value, str) else value


def _spelled_out(field: Any) -> Any:
    return {"type": field} if isinstance(field, str) else field or {}


def _by_name(sources: Any) -> Any:
    """A source that needs no rules may be a bare name."""
    if isinstance(sources, list) and all(isinstance(name, str) for name in sources):
        sources = dict.fromkeys(sources)
    return {name: rules or {} for name, rules in sources.items()} if isinstance(sources, dict) else sources


Text = Annotated[str, BeforeValidator(_unquoted)]
Texts = Annotated[list[Text], BeforeValidator(_listed)]
FieldName = Annotated[Name, BeforeValidator(_unquoted)]
Pattern = Annotated[Text, AfterValidator(check_pattern)]


class SchemaField(Part):
    type: Annotated[ValueType, BeforeValidator(_in_lower_case)] = "text"
    many: bool = Field(False, alias="list")
    required: bool = False
    choices: Texts = []
    """If there are any, no other text fits."""


class Filter(Part):
    """What a field's value must be for its record to be kept."""

    one_of: Texts = Field([], alias="is")
    is_not: Texts = []
    matches: Pattern | None = None
    present: bool | None = None
    within_days: Count | None = None
    at_least: float | None = None
    at_most: float | None = None


class SourceRules(Part):
    """How one wrapper's records get the vertical's shape."""

    urls: Texts = []
    queries: Texts = []
    rows: FieldName | None = None
    """A field of nested records, each of which is a record of the vertical."""
    rename: dict[FieldName, FieldName] = {}
    """The wrapper's name for a field, and the vertical's."""
    constants: dict[FieldName, Text | list[Text]] = {}
    from_url: dict[FieldName, Pattern] = {}
    values: dict[FieldName, dict[Text, Text | None]] = {}
    defaults: dict[FieldName, Text | list[Text]] = {}
    filters: dict[FieldName, Filter] = {}
    date_order: Annotated[DateOrder, BeforeValidator(lambda order: str(order).upper())] | None = None
    language: Text = ""
    """That of its dates and numbers, such as `de`."""


class Vertical(Part):
    format: Literal[1] = 1
    fields: Annotated[
        dict[FieldName, Annotated[SchemaField, BeforeValidator(_spelled_out)]],
        Field(min_length=1, max_length=MOST_FIELDS),
    ]
    keys: Texts = []
    sources: Annotated[
        dict[Annotated[Text, AfterValidator(check_wrapper_name)], SourceRules],
        BeforeValidator(_by_name),
        Field(min_length=1),
    ]
    """By the names of their wrappers."""


class Verticals:
    """The verticals beside a store's wrappers."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def path(self, name: str) -> Path:
        return self._store.folder / FOLDER / self._store.path(name).name

    def names(self) -> list[str]:
        files = (self._store.folder / FOLDER).glob(f"*{SUFFIX}")
        return sorted(file.stem for file in files if WRAPPER_NAME.fullmatch(file.stem) and file.is_file())

    def __contains__(self, name: str) -> bool:
        return name in self.names()

    def misnamed(self, name: str) -> Path | None:
        """A file that was meant to be this vertical's, and has another ending or letter case."""
        files = (self._store.folder / FOLDER).glob("*")
        return next((file for file in files if file.name.casefold().partition(".y")[0] == name.casefold()), None)

    def load(self, name: str) -> Vertical:
        path = self.path(name)
        if name not in self:
            known = ", ".join(self.names()) or "none"
            raise WrapperError(f"unknown vertical {name!r}: there is no {path}; known verticals: {known}")
        return parse_vertical(self._store.read(path), str(path))


def parse_vertical(content: bytes, file: str) -> Vertical:
    """`file` is its name in error messages."""
    try:
        return _vertical(Document(content))
    except Fault as fault:
        raise refusal(fault, file) from None


def _vertical(document: Document) -> Vertical:
    if not isinstance(document.data, dict):
        raise document.fault((), "not a vertical: it should be a mapping with format, fields and sources")
    format_of(document, FORMAT)
    try:
        vertical = Vertical.model_validate({**document.data, "format": FORMAT})
    except ValidationError as error:
        raise document.fault(*first_fault(error)) from error
    for place, cause in _contradictions(vertical):
        raise document.fault(place, cause)
    return vertical


def _contradictions(vertical: Vertical) -> Iterator[tuple[KeyPath, str]]:
    fields = vertical.fields
    named: list[tuple[KeyPath, str]] = [(("keys", number), key) for number, key in enumerate(vertical.keys)]
    for source, rules in vertical.sources.items():
        given = [(("sources", source, "rename", own), name) for own, name in rules.rename.items()]
        given += [(("sources", source, "constants", name), name) for name in rules.constants]
        given += [(("sources", source, "from_url", name), name) for name in rules.from_url]
        for number, (place, name) in enumerate(given):
            if name in (earlier for _, earlier in given[:number]):
                yield place, f"{name} gets its value in two ways"
        named += given
        named += [(("sources", source, "values", name), name) for name in rules.values]
        named += [(("sources", source, "defaults", name), name) for name in rules.defaults]
        for name, condition in rules.filters.items():
            if cause := _unfit_filter(condition, fields.get(name)):
                yield ("sources", source, "filters", name), cause
    for where, name in named:
        if name not in fields:
            yield where, f"{name!r} is no field of the vertical; there are: {', '.join(fields)}"
    for name, field in fields.items():
        if field.choices and field.type != "text":
            yield ("fields", name, "choices"), "only a field of the type text has choices"


def _unfit_filter(condition: Filter, field: SchemaField | None) -> str | None:
    kind = field.type if field and not field.many else None
    if not condition.model_dump(exclude_defaults=True):
        return "give is, is_not, matches, present, within_days, at_least or at_most"
    if condition.within_days is not None and kind not in ("date", "datetime"):
        return "within_days needs a field of the vertical that holds one date or datetime"
    if (condition.at_least, condition.at_most) != (None, None) and kind not in NUMERIC:
        return "at_least and at_most need a field of the vertical that holds one integer, number or price"
    return None
