"""The changes that a person can make to a draft. Each method gives the new draft, or refuses with one line.

`within` has the names of the fields that a field is nested in.
"""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

from vexspider.errors import ExampleError
from vexspider.extract.exclusions import exclusions_of, with_exclusions
from vexspider.labeller.boundary import other_root
from vexspider.labeller.choices import Choice, narrowed
from vexspider.labeller.draft import Draft, FieldPath
from vexspider.labeller.examples import seed_of, with_rejection
from vexspider.labeller.marking import marked
from vexspider.labeller.onward import with_next, without_next
from vexspider.labeller.pointing import Pointed, choices_of
from vexspider.labeller.renaming import pruned, renamed, without
from vexspider.labeller.result import DraftResult
from vexspider.reader.teaching import check_status
from vexspider.wrapper.checks import check_field_name
from vexspider.wrapper.model import FieldSpec, Options
from vexspider.wrapper.profile import DateOrder

EDITS = (
    *("mark", "reject", "forget", "rename", "remove", "describe", "keep", "drop_suggested", "key", "resize", "tune"),
    *("date", "lead_on", "stay", "scroll", "stop_pressing"),
)
Name = Annotated[str, Field(max_length=100)]
Parse = Literal["price", "number", "date", "paragraphs", "html"]


class Editor:
    def __init__(self, now: DraftResult) -> None:
        self._now = now
        self._draft = now.draft

    def choices(self, pointed: Pointed) -> list[Choice]:
        return choices_of(self._draft.snapshot, pointed)

    def mark(
        self,
        pointed: Pointed,
        name: Name,
        choice: NonNegativeInt = 0,
        part: str | None = None,
        example: NonNegativeInt | None = None,
        within: tuple[Name, ...] = (),
    ) -> Draft:
        """Name one of the choices at a place, or the `part` of its text."""
        check_status(self._draft.snapshot.url, self._draft.snapshot.layer.status)
        path = tuple(map(_checked, (*within, name)))
        return pruned(marked(self._now, path, self._choice(pointed, choice, part), example))

    def reject(self, row: NonNegativeInt, name: str | None = None, index: NonNegativeInt = 0) -> Draft:
        """A record of the table is none, or one value of its field `name` is wrong."""
        if name is not None:
            self._spec((name,))
        return pruned(self._draft.with_marks(with_rejection(self._now, row, name, index)))

    def forget(self, example: NonNegativeInt | None = None) -> Draft:
        """Drop an example of this page, or else every rejection."""
        draft, marks = self._draft, self._now.marks
        if example is not None:
            examples = marks.examples[:example] + marks.examples[example + 1 :]
            return pruned(draft.with_marks(replace(marks, examples=examples)))
        layouts = [
            layout.model_copy(update={"template": with_exclusions(layout.template, ())})
            if layout.template and exclusions_of(layout.template)
            else layout
            for layout in draft.base.layouts
        ]
        return replace(draft.with_base(layouts=layouts), marks=tuple(replace(m, rejections=()) for m in draft.marks))

    def rename(self, name: str, to: Name, within: FieldPath = ()) -> Draft:
        draft = self.keep(name, within)
        fields = self._spec(within).fields if within else draft.base.fields
        if (to := _checked(to)) != name and to in fields:
            raise ExampleError(f"there is a field {to} already")
        return renamed(draft, {each: each for each in fields} | {name: to}, within)

    def remove(self, name: str, within: FieldPath = ()) -> Draft:
        self._spec((*within, name))
        return without(self._draft, [name], within)

    def describe(self, name: str, parse: Parse | None, many: bool, within: FieldPath = ()) -> Draft:
        """Say what type a field's values are emitted as, and whether a record may have several."""
        spec = self._spec(path := (*within, name))
        if spec.is_nested:
            raise ExampleError(f"{name} is nested, and has no type of its own")
        if parse and spec.is_url:
            raise ExampleError(f"only a text can be parsed, and {name} is an address")
        if many and not within and name in self._draft.base.navigation.details:
            raise ExampleError(f"{name} leads to a detail page, so a record has only one")
        draft = self._draft.with_field(path, spec.model_copy(update={"parse": parse}))
        if many == spec.many:
            return draft
        # A field that was learned earlier has the rules of what it was, until one record teaches it again.
        if not within and not any(name in example for marks in draft.marks for example in marks.examples):
            draft = self._with_example(draft, name)
        return replace(draft.as_list(path, many), guessed=draft.guessed - {path[0]})

    def date(self, name: str, order: DateOrder | None = None, zone: str = "", within: FieldPath = ()) -> Draft:
        """Say how a field's dates are read where their page leaves that open."""
        spec = self._spec(path := (*within, name))
        return self._draft.with_field(
            path, FieldSpec.model_validate(dict(spec) | {"order": order, "zone": zone or None})
        )

    def keep(self, name: str, within: FieldPath = ()) -> Draft:
        """A suggested field is wanted."""
        return self._draft.with_field((*within, name), self._spec((*within, name)))

    def drop_suggested(self) -> Draft:
        return without(self._draft, self._draft.suggested)

    def key(self, name: str, on: bool) -> Draft:
        """Say whether a field is one of those by which records are told apart."""
        others = [key for key in self._draft.base.navigation.keys if key != name]
        return self.keep(name).with_navigation(keys=[*others, name] if on else others)

    def resize(self, to: Literal["smaller", "larger", "page"]) -> Draft:
        """Say how much of the page one record is."""
        marks, table = self._now.marks, self._now.table
        if not marks.examples or not table:
            raise ExampleError("name a value of this page first")
        root = 0 if to == "page" else other_root(marks, table, larger=to == "larger")
        return self._draft.with_marks(replace(marks, root=root))

    def tune(self, options: Options) -> Draft:
        return self._draft.with_base(options=options)

    def lead_on(self, pointed: Pointed | None = None) -> Draft:
        return with_next(self._now, pointed)

    def stay(self) -> Draft:
        return without_next(self._draft)

    def scroll(self, on: bool) -> Draft:
        return self._draft.with_navigation(scroll=on)

    def stop_pressing(self) -> Draft:
        return self._draft.with_base(dismiss=[])

    def _spec(self, path: FieldPath) -> FieldSpec:
        if not (spec := self._draft.spec_at(path)):
            raise ExampleError(f"there is no field {'.'.join(path)!r}")
        return spec

    def _choice(self, pointed: Pointed, number: int, part: str | None) -> Choice:
        choices, page = self.choices(pointed), self._draft.snapshot.page
        if number >= len(choices):
            raise ExampleError("there is no value there to name")
        choice = choices[number]
        if part is None or choice.kind != "text":
            return choice
        if not (part := " ".join(part.split())) or (offset := choice.value.find(part)) < 0:
            raise ExampleError(f"the value must be a part of {choice.value[:80]!r}: cut it at its ends only")
        place = choice.place
        span = (place.span[0] + offset, place.span[0] + offset + len(part)) if place else (0, 0)
        return choice._replace(value=part, place=place and narrowed(page, place, span))

    def _with_example(self, draft: Draft, name: str) -> Draft:
        """With the fullest record that has the field as an example, if the page shows one."""
        rows = self._now.table.rows if self._now.table else []
        if not (having := [number for number, row in enumerate(rows) if name in row]):
            return draft
        seed, marks = seed_of(self._now, max(having, key=lambda number: len(rows[number]))), self._now.marks
        return draft.with_marks(replace(marks, examples=(*marks.examples, seed)))


def _checked(name: str) -> str:
    if not name.strip():
        raise ExampleError("give the field a name, such as title or price")
    try:
        return check_field_name(name.strip())
    except ValueError as error:
        raise ExampleError(str(error)) from error
