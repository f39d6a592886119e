"""What a wrapper holds. docs/wrapper-format.md describes the file for people."""

# ruff: noqa: RUF012 (pydantic copies defaults, and ruff cannot see that an imported Part is a model)

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from vexspider.page.terms import Unit
from vexspider.view import View
from vexspider.wrapper.baselines import LabelledRecord, VexModel
from vexspider.wrapper.checks import check_look, check_query_url, check_selector, check_zone
from vexspider.wrapper.cut import Cut, Pattern
from vexspider.wrapper.data import DataRules
from vexspider.wrapper.limits import MOST_FIELDS
from vexspider.wrapper.navigation import Navigation
from vexspider.wrapper.part import Amount, Count, Name, Part, PositiveCount, Share, Shares
from vexspider.wrapper.profile import DateOrder, Profile
from vexspider.wrapper.program import Program

FORMAT = 2
LABEL, VALUE = "label", "value"
"""The fields of a mapping's rows."""

FieldType = Literal["text", "link", "image", "number", "records", "mapping"]
Engine = Literal["default", "vex", "deepdesign"]

_RELATION = re.compile(r"(left|top|alignx|aligny)\(([^,]+), ([^,]+)\)")

Quantifier = Annotated[Literal["1", "?", "+", "*"], BeforeValidator(str)]


class FieldSpec(Part):
    """An attribute of Vex's schema (section 3.1), and what a person has said about it."""

    type: FieldType = "text"
    quantifier: Quantifier = "1"
    parse: Literal["price", "number", "date", "paragraphs", "html"] | None = None
    """Emit a typed value in place of the text, or a long text with its paragraphs."""
    order: Annotated[DateOrder, BeforeValidator(lambda order: str(order).upper())] | None = None
    """Given by hand: how a date in numbers is read, where its page leaves that open."""
    zone: Annotated[str, AfterValidator(check_zone)] | None = None
    """Given by hand: the zone of a time that names none, or names it unclearly."""
    selector: Annotated[str, AfterValidator(check_selector)] | None = None
    """Given by hand: the value is in this element of the record, wherever learning would have looked."""
    pattern: Pattern | None = None
    """Given by hand: the value is this pattern's first group, or its whole match, in the element's text."""
    fields: Annotated[dict[Name, "FieldSpec"], Field(max_length=MOST_FIELDS)] = {}
    """Those of nested records."""

    @property
    def many(self) -> bool:
        return self.quantifier in ("+", "*")

    @property
    def optional(self) -> bool:
        return self.quantifier in ("?", "*")

    @property
    def is_url(self) -> bool:
        return self.type in ("link", "image")

    @property
    def is_nested(self) -> bool:
        return self.type in ("records", "mapping")

    @property
    def is_long(self) -> bool:
        return self.parse in ("paragraphs", "html")

    @property
    def inner_fields(self) -> dict[str, "FieldSpec"]:
        return {LABEL: FieldSpec(), VALUE: FieldSpec()} if self.type == "mapping" else self.fields

    @model_validator(mode="after")
    def _only_records_have_fields(self) -> Self:
        if bool(self.fields) != (self.type == "records") or (self.fields and not self.many):
            raise ValueError("the type `records` goes with `fields`, and with the quantifier + or *")
        if self.is_nested and (self.parse or self.selector or self.pattern):
            raise ValueError(f"a field of type {self.type} takes no parse, selector or pattern")
        return self


class Options(Part):
    """DeepDesign's three thresholds (section 4)."""

    tolerance: Share = 0.8
    """How unlike the example's markup a record's may be, as a pq-gram distance."""
    grouping: Amount = 0.5
    """How far apart two elements may be and still be values of one list."""
    optionality: Share = 0.5
    """The least share of the example's fields that a record must have."""


class Slot(Part):
    """Where the template last had a field."""

    unit: Unit
    shared: bool = False
    """The value stands once above, or beside, all the records that it belongs to."""
    columns: list[Count] = []
    """For such a value: the columns of a table that it stood in, from 1, or 0 for a row or block of its own."""
    programs: list[Program] = []
    """In a list: each takes the field's piece from a record. Where they differ, the cues decide."""
    cues: dict[str, Shares]
    inner: list[str] = []
    """Named elements that most of its values had in them."""
    span: Count | None = None
    """For a list: how many blocks part one value from the next."""
    variety: Amount = 0.0
    """For a list: how differently its values were built and set."""
    exclusive: bool = False
    """For a list: none of its values was another field's too."""

    @field_validator("programs")
    @classmethod
    def _programs_look_within_a_record(cls, programs: list[Program]) -> list[Program]:
        if any(program.follows or program.heading or program.nth > 1 or program.cut != Cut() for program in programs):
            raise ValueError("a list's program has no follows, heading, nth or cut")
        return programs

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
    other_sections: list[str] = []
    """For a list that was one of several sections: the headings of the others."""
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
        if any(program.column for own in self.programs.values() for program in own):
            raise ValueError("only a list's program has a column")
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


class GroupNames(Part):
    """The lines that name the groups of a list."""

    field: Name
    steps: list[str] = []
    looks: list[str] = []
    cut: Cut = Cut()
    above: list[str] = []
    """The keys of the lines over the whole list, which name no group."""


class Nesting(Part):
    """How a field of nested records, or a mapping, is shown. It is read on its own, and then shared out by place."""

    layouts: list[Layout] = []
    nested: dict[Name, "Nesting"] = {}
    groups: GroupNames | None = None
    """Set if the records are groups of one list. The layouts then read that list."""
    wrapped: bool = True
    """Each outer record had an element to itself, which held its inner ones."""
    others: list[str] = []
    """Digests of the paths of the training page's other lists."""


class Wrapper(Part):
    """Everything that is stored about one source. One with no rules yet is a draft for `learn`."""

    format: Annotated[Literal[1, 2], AfterValidator(lambda _: FORMAT)] = 2
    start_url: str | None = None
    query_url: Annotated[str, AfterValidator(check_query_url)] | None = None
    """An address with `{query}` in it."""
    post: str | None = None
    """The body with which a feed is asked for: JSON, or a form's fields."""
    render: Literal["layout", "live", "none"] = "layout"
    """A feed is not rendered."""
    unfold: bool = False
    folds: list[Annotated[str, AfterValidator(check_selector)]] = []
    """With `unfold`: elements that are shown if they are hidden, whatever the page offers to open them."""
    dismiss: Annotated[list[Annotated[str, Field(min_length=1, max_length=200)]], Field(max_length=10)] = []
    """On a live page: the texts of buttons that are pressed, if a dialog shows one."""
    viewport: tuple[Annotated[int, Field(ge=200, le=20000)], Annotated[int, Field(ge=200, le=20000)]] = (1366, 900)
    engine: Engine = "default"
    options: Options = Options()
    navigation: Navigation = Navigation()
    doubt: Annotated[str, Field(min_length=1, max_length=1000)] | None = None
    """What the example has left open, and the remedy. No page is `ok` until a person settles it."""
    fields: Annotated[dict[Name, FieldSpec], Field(max_length=MOST_FIELDS)] = {}
    layouts: list[Layout] = []
    nested: dict[Name, Nesting] = {}
    data: list[DataRules] = []

    @property
    def view(self) -> View:
        return View(self.viewport, self.unfold, tuple(self.folds), tuple(self.dismiss))

    @property
    def mode(self) -> Literal["layout", "live"]:
        """In which a page is tried first. A feed is downloaded, as a page is that is laid out."""
        return "live" if self.render == "live" else "layout"

    @property
    def is_feed(self) -> bool:
        return self.render == "none"

    @property
    def taught_counts(self) -> list[int]:
        """How many records each page had that it has learned from. Empty for a draft."""
        counts = [each.records for each in self.layouts] or [each.records for each in self.data if not self.nested]
        return counts or [1] * bool(self.nested)

    @property
    def shown_fields(self) -> set[str]:
        return {name for layout in self.layouts for name in layout.profiles} | self.nested.keys()

    @property
    def stated_fields(self) -> set[str]:
        """Those that the data has."""
        return {name for rules in self.data for name in rules.fields}

    def profiles_of(self, name: str) -> list[Profile]:
        """Those of the layouts that show the field, or if there are none, those of the data that has it."""
        shown = [layout.profiles[name] for layout in self.layouts if name in layout.profiles]
        return shown or [rules.fields[name].profile for rules in self.data if name in rules.fields]

    def inner(self, name: str) -> "Wrapper":
        """The wrapper that reads a nested field's records, a mapping's rows, or the list that its groups part."""
        nesting, spec = self.nested.get(name, Nesting()), self.fields[name]
        fields = {key: own for key, own in spec.fields.items() if not nesting.groups or key != nesting.groups.field}
        if spec.type == "mapping":
            fields = {"rows": FieldSpec(quantifier="+")}
        parts = {"fields": fields, "layouts": nesting.layouts, "nested": nesting.nested}
        return Wrapper(options=self.options).model_copy(update=parts)

    def with_inner(self, name: str, inner: "Wrapper", groups: GroupNames | None = None) -> Self:
        """With what `inner(name)` has learned since. Its groups stay as they are, unless others are given."""
        old, spec = self.nested.get(name, Nesting()), self.fields[name]
        parts = {"layouts": inner.layouts, "nested": inner.nested, "groups": groups or old.groups}
        own = {key: inner.fields.get(key, each) for key, each in spec.fields.items()}
        if groups:
            own[groups.field] = own[groups.field].model_copy(update={"quantifier": "?"})
        fields = self.fields | {name: spec.model_copy(update={"fields": own})}
        return self.model_copy(update={"fields": fields, "nested": self.nested | {name: old.model_copy(update=parts)}})

    @model_validator(mode="after")
    def _rules_use_its_fields(self) -> Self:
        self._check_shown()
        for rules in self.data:
            _check_data(rules, self.fields)
        return self

    def _check_shown(self) -> None:
        for name, nesting in self.nested.items():
            if name not in self.fields or not self.fields[name].is_nested:
                raise ValueError(f"`nested` has {name}, which is no field of type records or mapping")
            own = self.fields[name].fields
            if nesting.groups and (nesting.groups.field not in own or len(own) != 2):
                raise ValueError(f"the groups of {name} need two fields, of which {nesting.groups.field} is one")
            self.inner(name)._check_shown()
        for number, layout in enumerate(self.layouts, 1):
            if unknown := set(layout.profiles) - set(self.fields):
                raise ValueError(f"layout {number} has {', '.join(sorted(unknown))}, which `fields` does not list")
            if nested := [name for name in layout.profiles if self.fields[name].is_nested]:
                raise ValueError(f"layout {number} has {nested[0]}, which is nested")

    @model_validator(mode="after")
    def _navigation_uses_its_fields(self) -> Self:
        for name in self.navigation.keys:
            if name not in (*self.fields, "_url"):
                raise ValueError(f"the key {name!r} is no field; there are: {', '.join(self.fields)}")
        for name in self.navigation.details:
            if name not in self.fields or self.fields[name].type != "link" or self.fields[name].many:
                raise ValueError(f"a detail page needs a field that holds one link, and {name!r} is none")
        return self


def _check_data(rules: DataRules, fields: dict[str, FieldSpec]) -> None:
    if unknown := (rules.fields.keys() - fields.keys()) | (set(rules.join) - rules.fields.keys()):
        raise ValueError(f"`data` has {', '.join(sorted(unknown))}, which `fields` does not list")
    for name, rule in rules.fields.items():
        if bool(rule.inner) != fields[name].is_nested:
            raise ValueError(f"in `data`, {name} has `inner` rules if, and only if, it is nested")
        if rule.inner:
            _check_data(rule.inner, fields[name].inner_fields)
