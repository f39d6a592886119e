"""What a wrapper holds. docs/wrapper-format.md describes the file for people."""

# ruff: noqa: RUF012 (pydantic copies defaults, and ruff cannot see that an imported Part is a model)

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from vexspider.page.terms import Unit
from vexspider.wrapper.baselines import LabelledRecord, VexModel
from vexspider.wrapper.checks import check_field_name, check_look, check_query_url, check_selector, check_zone
from vexspider.wrapper.cut import Cut, Pattern
from vexspider.wrapper.limits import MOST_FIELDS
from vexspider.wrapper.navigation import Navigation
from vexspider.wrapper.part import LARGEST, Amount, Count, Part, PositiveCount
from vexspider.wrapper.program import Program

FORMAT = 2
LEAST_FILL = 0.001  # a field with a profile was in some record, even if its share rounds to 0

FieldType = Literal["text", "link", "image", "number"]
DateOrder = Literal["DMY", "MDY", "YMD"]
Engine = Literal["default", "vex", "deepdesign"]
Share = Annotated[float, Field(ge=0, le=1)]
Shares = dict[str, Share]
"""The values that something took, each with the share of records that had it."""

_RELATION = re.compile(r"(left|top|alignx|aligny)\(([^,]+), ([^,]+)\)")

Name = Annotated[str, AfterValidator(check_field_name)]
Offset = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]
Quantifier = Annotated[Literal["1", "?", "+", "*"], BeforeValidator(str)]


class FieldSpec(Part):
    """An attribute of Vex's schema (section 3.1), and what a person has said about it."""

    type: FieldType = "text"
    quantifier: Quantifier = "1"
    parse: Literal["price", "number", "date"] | None = None
    """Emit a typed value in place of the text."""
    order: Annotated[DateOrder, BeforeValidator(lambda order: str(order).upper())] | None = None
    """Given by hand: how a date in numbers is read, where its page leaves that open."""
    zone: Annotated[str, AfterValidator(check_zone)] | None = None
    """Given by hand: the zone of a time that names none, or names it unclearly."""
    selector: Annotated[str, AfterValidator(check_selector)] | None = None
    """Given by hand: the value is in this element of the record, wherever learning would have looked."""
    pattern: Pattern | None = None
    """Given by hand: the value is this pattern's first group, or its whole match, in the element's text."""

    @property
    def many(self) -> bool:
        return self.quantifier in ("+", "*")

    @property
    def optional(self) -> bool:
        return self.quantifier in ("?", "*")

    @property
    def is_url(self) -> bool:
        return self.type in ("link", "image")


class Options(Part):
    """DeepDesign's three thresholds (section 4)."""

    tolerance: Share = 0.8
    """How unlike the example's markup a record's may be, as a pq-gram distance."""
    grouping: Amount = 0.5
    """How far apart two elements may be and still be values of one list."""
    optionality: Share = 0.5
    """The least share of the example's fields that a record must have."""


class Profile(Part):
    """What a field looks like to a reader, over all records of the training page."""

    fill: Annotated[Share, AfterValidator(lambda fill: max(fill, LEAST_FILL))] = 1.0
    distinct: Share = 1.0
    kinds: Shares = {}
    shapes: Shares = {}
    words: Shares = {}
    length: tuple[Amount, Amount] = (0.0, 0.0)
    """The geometric mean of the values' lengths, and the factor by which they typically stray from it."""
    characters: Shares = {}
    labels: Shares = {}
    class_words: Shares = {}
    url_shapes: Shares = {}
    data: Shares = {}
    """Paths in the page's own data that stated the example's value, each with how closely."""
    margins: Shares = {}
    """The shapes of the text that was cut off on either side."""
    size: Amount = 1.0
    """Font size, or an image's side, against the record's ordinary text."""
    styles: Shares = {}
    looks: Shares = {}
    """Its exact size, weight and colour, which outlast a change of markup."""
    offset: tuple[Offset, Offset] = (0, 0)
    """Typical place of its top left corner within the record, in pixels."""
    order: DateOrder | None = None
    """The order of day and month that its dates showed."""
    cut: Cut = Cut()
    taught: list[tuple[str, str, str]] = []
    """The examples' values, each with the text before and after it."""


class Slot(Part):
    """Where the template last had a field."""

    unit: Unit
    shared: bool = False
    """The value stands once above, or beside, all the records that it belongs to."""
    cues: dict[str, Shares]
    inner: list[str] = []
    """Named elements that most of its values had in them."""
    span: Count | None = None
    """For a list: how many blocks part one value from the next."""
    variety: Amount = 0.0
    """For a list: how differently its values were built and set."""

    @field_validator("cues")
    @classmethod
    def _looks_can_be_compared(cls, cues: dict[str, Shares]) -> dict[str, Shares]:
        for look in cues.get("look", ()):
            check_look(look)
        return cues


class Template(Part):
    """The markup as last seen. It makes reading fast and exact, and the wrapper works without it."""

    record: str
    """Path of the element that wraps a record, or that holds the runs of siblings."""
    also: list[str] = []
    """Other such paths, where further examples lay."""
    others: list[str] = []
    """Paths of look-alikes on the training page that list something else."""
    pivot: Name | None = None
    """Set if records are runs of siblings: the field that marks each run."""
    lead: Count = 0
    """How many siblings of a run come before the one that holds the pivot."""
    rows: dict[Name, str] = {}
    """Set if records are the columns of a table, whose path `record` then is: the heading of each field's row."""
    slots: dict[Name, Slot]


class Layout(Part):
    """One look of a source: Vex's model of it (Definition 2), and a profile of each field that it shows."""

    records: PositiveCount
    """How many records the training page had. 1 makes this a layout of single-record pages."""
    profiles: Annotated[dict[Name, Profile], Field(min_length=1)]
    relations: Shares = {}
    """`left(cover, title)` and the like, each with its probability. One that never held is left out."""
    threshold: Share = 0.0
    """Vex's generative threshold."""
    surroundings: list[str] = []
    """Short texts from around the records, by which the source's own pages are known."""
    surrounding_length: Count = 0
    """Characters of text around the records."""
    unread: Amount = 0.0
    """Blocks that stood like the records and were none, such as advertisements, for each record."""
    look_alikes: Amount | None = None
    """The same of blocks anywhere on the page whose parts were like the records'. Format 1 did not count them."""
    title: str = ""
    notices: list[str] = []
    """Lines around the records that sound like an error or "no results", and are not."""
    known: list[dict[Name, str | list[str]]] = []
    """A few of the training page's records, which a repair is checked against."""
    programs: dict[Name, list[Program]] = {}
    """On single-record pages: the ways to read each field, which vote."""
    template: Template | None = None
    vex: VexModel | None = None
    deepdesign: list[LabelledRecord] = []

    @property
    def single(self) -> bool:
        return self.records == 1

    def relation(self, predicate: str, first: str, second: str) -> float:
        return self.relations.get(relation_key(predicate, first, second), 0.0)

    @model_validator(mode="after")
    def _names_its_own_fields(self) -> Self:
        named = set(self.programs)
        for key in self.relations:
            if not (match := _RELATION.fullmatch(key)):
                raise ValueError(f"{key[:100]!r} is no relation: write it like 'left(cover, title)'")
            named |= {match[2], match[3]}
        if self.template:
            named |= set(self.template.slots)
            if self.template.pivot and self.template.pivot not in self.template.slots:
                raise ValueError(f"the pivot {self.template.pivot!r} has no slot")
            if lacking := self.template.rows.keys() - self.template.slots.keys():
                raise ValueError(f"the row of {min(lacking)!r} has no slot")
        named.update(self.vex.types if self.vex else (), *(record.labels for record in self.deepdesign))
        if unknown := named - set(self.profiles):
            raise ValueError(f"no profile for {', '.join(sorted(unknown))}")
        return self


def relation_key(predicate: str, first: str, second: str) -> str:
    return f"{predicate}({first}, {second})"


class Wrapper(Part):
    """Everything that is stored about one source. One with no layouts yet is a draft for `learn`."""

    format: Annotated[Literal[1, 2], AfterValidator(lambda _: FORMAT)] = 2
    start_url: str | None = None
    query_url: Annotated[str, AfterValidator(check_query_url)] | None = None
    """An address with `{query}` in it."""
    render: Literal["layout", "live"] = "layout"
    viewport: tuple[Annotated[int, Field(ge=200, le=20000)], Annotated[int, Field(ge=200, le=20000)]] = (1366, 900)
    engine: Engine = "default"
    options: Options = Options()
    navigation: Navigation = Navigation()
    fields: Annotated[dict[Name, FieldSpec], Field(max_length=MOST_FIELDS)] = {}
    layouts: list[Layout] = []

    @model_validator(mode="after")
    def _layouts_use_its_fields(self) -> Self:
        for number, layout in enumerate(self.layouts, 1):
            if unknown := set(layout.profiles) - set(self.fields):
                raise ValueError(f"layout {number} has {', '.join(sorted(unknown))}, which `fields` does not list")
        return self

    @model_validator(mode="after")
    def _navigation_uses_its_fields(self) -> Self:
        for name in self.navigation.keys:
            if name not in self.fields:
                raise ValueError(f"the key {name!r} is no field; there are: {', '.join(self.fields)}")
        for name in self.navigation.details:
            if name not in self.fields or self.fields[name].type != "link" or self.fields[name].many:
                raise ValueError(f"a detail page needs a field that holds one link, and {name!r} is none")
        return self
